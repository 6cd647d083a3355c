"""What reaches the hull, and the crew's work to undo it (socs.damage, socs.locations, socs.override)."""

from collections.abc import Iterable
from typing import Literal

from game.engine.dice import Modifier
from game.engine.events import Callout, Impact
from game.engine.ship import ShipId
from game.engine.steps import simultaneous
from game.rules.common.fate import Violence, destroy, risk_life
from game.rules.socs.battle import Hit, SocsTable
from game.rules.socs.ship import BRIDGE, ENGINES, WHOLE, SocsShip
from game.rules.socs.universe import HARMS, Harm

_ENDS = {"heavy": "is destroyed", "great": "is vaporized", "stark": "is blasted to atoms"}


def take_hits(table: SocsTable, id: ShipId, hits: Iterable[Hit]) -> None:
    """Apply the hits that got through, worst first, so that nobody is asked about those that add nothing."""
    for hit in sorted(hits, key=lambda hit: (-hit.rung, hit.attacker, hit.weapon)):
        if table.battle.ships[id].on_map:
            hurt(
                table,
                id,
                _after_plot_armor(table, hit),
                hit.location,
                "socs.damage",
                hit.attacker,
                hit.weapon,
            )


def hurt(
    table: SocsTable,
    id: ShipId,
    harm: Harm,
    location: str | None,
    rule: str,
    source: ShipId | None = None,
    key: str = "",
) -> None:
    ship = table.battle.ships[id]
    if harm == "none" or not ship.on_map:
        return
    seen = source if source and table.battle.ships[source].in_sight else None
    table.tell(rule, "", id, cue=Impact(ship=id, source=seen, power=HARMS.index(harm) / 5))
    # House ruling: short of stark damage, a planet only loses what is built on it.
    scattered = harm == "light" or (ship.kind == "planet" and harm in ("heavy", "great"))
    if location not in ship.locations:
        location = (
            table.pick(f"location {source} {key}", id, ship.locations)
            if scattered and ship.locations
            else None
        )
    if harm == "cosmetic" or (ship.kind == "planet" and harm != "stark" and location is None):
        _report(table, ship, rule, f"{ship.name} is only scorched.", "Scorched", "plain")
    elif harm == "light" and ship.state(location or WHOLE).burning != "old":
        _stun(table, ship, location or WHOLE, rule)
    elif harm == "stark" or (harm == "great" and ship.kind != "planet"):
        lose(table, id, rule, _ENDS[harm], harm)
    else:
        _knock_out(table, ship, location or WHOLE, rule)


def lose(table: SocsTable, id: ShipId, rule: str, how: str, violence: Violence) -> None:
    if table.battle.ships[id].on_map and not destroy(table, id, rule, how, violence):
        _disable(table, table.battle.ships[id], "battle.fate")


def _after_plot_armor(table: SocsTable, hit: Hit) -> Harm:
    """A minor gunner rarely harms a major character (socs.characters)."""
    battle = table.battle
    ship, harm = battle.ships[hit.target], battle.universe.harm(hit.rung)
    cap: Harm = "light" if hit.critical else "cosmetic"
    if not (battle.settings.plot_armor and hit.by_minor and ship.majors) or HARMS.index(harm) <= HARMS.index(
        cap
    ):
        return harm
    question = f"A minor gunner on {battle.ships[hit.attacker].name} lands a {harm} hit on {ship.name}."
    choices = {"cap": f"Only {cap}", "full": f"The plot wants it {harm}"}
    if (
        table.ruling("socs.characters", ship.id, question, choices, "cap", f"{hit.attacker} {hit.weapon}")
        == "full"
    ):
        return harm
    table.tell("socs.characters", f"It will take more than that to stop {ship.majors[0].name}.", ship.id)
    return cap


def _stun(table: SocsTable, ship: SocsShip, location: str, rule: str) -> None:
    if ship.state(location).dead:
        what = ship.name if location == WHOLE else f"{ship.name}’s {location}"
        table.tell(rule, f"{what} is hit again, and is already out.", ship.id)
        return
    table.put(_without_aim_from(ship, location).with_state(location, stunned_next=True, burning="new"))
    table.stir(ship.id)
    if location == WHOLE:
        _report(
            table,
            ship,
            rule,
            f"{ship.name} takes light damage: it burns, and will lose the whole of next turn.",
            "Light hit",
        )
    else:
        text = f"{ship.name} takes light damage to its {location}: out next turn, and burning."
        _report(table, ship, "socs.locations", text, f"{location} hit")


def _knock_out(table: SocsTable, ship: SocsShip, location: str, rule: str) -> None:
    if location != WHOLE:
        struck = _without_aim_from(ship, location)
        table.put(struck.with_state(location, out=True, overridden=False, burning="no", stunned_next=False))
        table.stir(ship.id)
        _report(table, ship, "socs.locations", f"{ship.name} loses its {location}.", f"{location} out")
    elif ship.rank <= 1:
        lose(table, ship.id, rule, _ENDS["heavy"], "heavy")
    elif ship.condition == "working":
        _disable(table, ship, rule)
        for person in ship.crew:
            if not person.major and person.fate == "aboard":
                risk_life(table, ship, person, "socs.damage", "aboard")
    else:
        table.tell(rule, f"{ship.name} is hit again, and is already out of the fight.", ship.id)


def _disable(table: SocsTable, ship: SocsShip, rule: str) -> None:
    dark = ship.without_bonuses().with_state(
        WHOLE, out=True, overridden=False, burning="no", stunned_next=False
    )
    table.put(dark.but(condition="disabled"))
    table.stir(ship.id)
    _report(table, ship, rule, f"{ship.name} is disabled.", "Disabled")


def _without_aim_from(ship: SocsShip, location: str) -> SocsShip:
    if location == WHOLE:
        return ship.without_bonuses()
    if location in (ENGINES, BRIDGE):
        return ship.with_position(None, 0)
    return ship.with_weapon(location, sustained=0)


def _report(
    table: SocsTable,
    ship: SocsShip,
    rule: str,
    text: str,
    word: str,
    tone: Literal["good", "bad", "plain"] = "bad",
) -> None:
    table.tell(rule, text, ship.id, cue=Callout(ship=ship.id, text=word, tone=tone))


@simultaneous
def damage_control(table: SocsTable, id: ShipId) -> None:
    """At the turn's end: fight old fires, clear jams, let time pass, and try overrides for the next turn."""
    for location, state in table.battle.ships[id].damage.items():
        ship = table.battle.ships[id]
        if not ship.on_map:
            return
        if state.burning == "old":
            _fight_fire(table, ship, location)
        if state.jammed and not state.dead and ship.condition == "working":
            _clear_jam(table, table.battle.ships[id], location)
    ship = table.battle.ships[id]
    if not ship.on_map:
        return
    for location, state in ship.damage.items():
        burning = "no" if state.burning == "no" else "old"
        ship = ship.with_state(
            location, stunned=state.stunned_next, stunned_next=False, burning=burning, overridden=False
        )
    if ship.state(WHOLE).out and ship.condition == "working":
        ship = ship.but(condition="disabled")
    table.put(ship)
    if ship.condition != "surrendered":
        _try_overrides(table, id)


def _fight_fire(table: SocsTable, ship: SocsShip, location: str) -> None:
    where = "" if location == WHOLE else f" in its {location}"
    engineer = ship.at_station("engineer")
    roll = table.check(
        ship.check(f"fire {location}", "socs.damage", f"fights the fire{where}", engineer, "engineer")
    )
    if roll.succeeded:
        table.put(ship.with_state(location, burning="no"))
    elif roll.critical_failure:
        _knock_out(table, ship, location, "socs.damage")


def _clear_jam(table: SocsTable, ship: SocsShip, weapon: str) -> None:
    jam = Modifier("Jam", table.battle.settings.unjam, "house")
    gunner = ship.gunner(ship.weapon(weapon))
    check = ship.check(
        f"jam {weapon}", "socs.critical-miss", f"works on its jammed {weapon}", gunner, "gunner", jam
    )
    if check.allowed and table.check(check).succeeded:
        table.put(ship.with_state(weapon, jammed=False))


def _try_overrides(table: SocsTable, id: ShipId) -> None:
    for person in table.battle.ships[id].majors:
        ship = table.battle.ships[id]
        # With the whole ship dark, nothing else is worth the try.
        dark = [WHOLE] if ship.state(WHOLE).dead else ship.locations
        out = [name for name in dark if ship.state(name).dead and not ship.state(name).lost]
        if not out:
            return
        question = f"What does {person.name} try to override on {ship.name}?"
        location = table.choose("socs.override", id, person, question, {name: name for name in out}, out[0])
        why = f"has {person.name} try a manual override" + (
            "" if location == WHOLE else f" of its {location}"
        )
        check = ship.check(f"override {person.name}", "socs.override", why, person, "engineer")
        if check.allowed and table.check(check).succeeded:
            revived = ship.with_state(location, overridden=True)
            table.put(revived.but(condition="working") if location == WHOLE else revived)
            _report(
                table, ship, "socs.override", f"{person.name} has it working for a turn.", "Override", "good"
            )
