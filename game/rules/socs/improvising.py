"""Maneuvers whose effects are the GM's to pick (socs.unorthodox, socs.custom-maneuver)."""

from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.socs.battle import Custom, SocsBattle, SocsTable
from game.rules.socs.damage import hurt
from game.rules.socs.piloting import ROLLED
from game.rules.socs.screens import live_screens
from game.rules.socs.ship import SocsShip
from game.rules.socs.universe import Harm

# The suggested gain and price at each danger: the more real the risk, the more it can win.
_STAKES = {
    "slight": ("shake", "aim"),
    "real": ("sure hit", "light"),
    "grave": ("screen", "heavy"),
    "suicidal": ("heavy", "great"),
}
_PRICES = {
    "nothing": "Nothing",
    "aim": "Its Aiming Bonuses",
    "light": "Light damage",
    "heavy": "Heavy damage",
    "great": "Great damage",
}
_HARMS: dict[str, Harm] = {"light": "light", "heavy": "heavy", "great": "great"}


@simultaneous
def set_danger(table: SocsTable, id: ShipId) -> None:
    battle = table.battle
    order = battle.maneuver_order(id)
    question = f"{battle.ships[id].name}: “{order.text}” How dangerous is it?"
    danger = table.ruling(
        "socs.unorthodox", id, question, {name: name.capitalize() for name in _STAKES}, "real"
    )
    table.update(orders={**battle.orders, id: order.but(danger=danger)})


@step
def rule_on_effects(table: SocsTable, id: ShipId) -> None:
    battle = table.battle
    ship, order, roll = battle.ships[id], battle.maneuver_order(id), battle.maneuver_rolls.get(id)
    if roll is None or order.maneuver not in ("unorthodox", "custom") or not ship.on_map:
        return
    rule, foe = ROLLED[order.maneuver][0], battle.ships.get(order.foe or "")
    gains = _gains(battle, ship, foe if foe and battle.opposed(ship, foe) else None)
    if order.maneuver == "custom":
        uses = battle.customs[order.text].uses if order.text in battle.customs else 0
        # Every side may read the list, so it holds only what has been seen.
        if not ship.hidden:
            custom = Custom(modifier=order.modifier, uses=uses + 1)
            table.update(customs={**battle.customs, order.text: custom})
        history = f"used {uses} time{'s' * (uses != 1)} before" if uses else "never seen before"
        gain, price = ("position" if uses else "position twice"), "aim"
    else:
        history = f"{order.danger} danger"
        gain, price = _STAKES[order.danger]
    about = f"{ship.name}’s “{order.text}” ({history}) is a {roll.outcome}."
    suggestion = (
        next(name for name in (gain, "sure hit", "shake") if name in gains) if roll.succeeded else "nothing"
    )
    gain = table.ruling(rule, id, f"{about} What does it gain?", gains, suggestion, "gain")
    price = table.ruling(
        rule, id, f"{about} What does it cost?", _PRICES, "nothing" if roll.succeeded else price, "price"
    )
    table.tell(
        rule, f"{ship.name}, “{order.text}”: gains {_lower(gains[gain])}; pays {_lower(_PRICES[price])}.", id
    )
    _gain(table, ship, foe, gain, rule)
    if price == "aim":
        table.put(table.battle.ships[id].without_bonuses())
    elif price in _HARMS:
        hurt(table, id, _HARMS[price], None, rule)


def _lower(label: str) -> str:
    return label[0].lower() + label[1:]


def _gains(battle: SocsBattle, ship: SocsShip, foe: SocsShip | None) -> dict[str, str]:
    gains = {"nothing": "Nothing", "shake": "The end of all bonuses on it"}
    if foe:
        if not ship.outclasses(foe) and foe.quarry != ship.id and battle.came_within_short_range(ship, foe):
            gains |= {"position": "Position +1", "position twice": "Position +2"}
        gains["sure hit"] = "Sure hits next turn"
        if live_screens(battle, foe):
            gains["screen"] = "The foe’s outer screen down"
        gains |= {"light": "A light hit on the foe", "heavy": "A heavy hit on the foe"}
    return gains


def _gain(table: SocsTable, ship: SocsShip, foe: SocsShip | None, gain: str, rule: str) -> None:
    if gain == "shake":
        for other in table.battle.ships.values():
            if other.quarry == ship.id or any(weapon.target == ship.id for weapon in other.weapons):
                guns = tuple(w.but(sustained=0) if w.target == ship.id else w for w in other.weapons)
                table.put(
                    other.with_position(other.quarry, other.position - other.position_on(ship.id)).but(
                        weapons=guns
                    )
                )
    elif foe is None:
        return
    elif gain.startswith("position"):
        table.put(ship.with_position(foe.id, ship.position_on(foe.id) + 1 + (gain != "position")))
    elif gain == "sure hit":
        table.change(ship.id, sure_hit_on=foe.id)
    elif gain == "screen":
        outer, black = live_screens(table.battle, foe)[0], table.battle.universe.black
        table.change(
            foe.id, screens=tuple(s.but(level=black) if i == outer else s for i, s in enumerate(foe.screens))
        )
        table.stir(foe.id)
    elif gain in _HARMS:
        hurt(table, foe.id, _HARMS[gain], None, rule, ship.id)
