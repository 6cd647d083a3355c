"""The greater battle breaking in on the party's corner of it (cine.large-battles)."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from annotated_types import Interval, MaxLen

from game.engine.asks import Refused
from game.engine.edits import MOST_SHIPS, edited
from game.engine.events import Banner, Callout
from game.engine.orders import forget_suggestions
from game.engine.ruleset import Figure, GmTool, named
from game.engine.ship import BOT, Crew, ShipId
from game.engine.steps import action
from game.engine.table import Table
from game.frozen import Frozen
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import SsBattle, SsTable
from game.rules.spaceships.cinematic.large_phases import ID, outcomes
from game.rules.spaceships.crew import usual_duties
from game.rules.spaceships.ship import Approach, SsShip
from game.space.grid import Spot
from game.typography import unused_name

# A badge, which holds the number of people adrift.
MAYDAY = "MAYDAY"
_TONES = ("News", "Inspiring orders", "Panicked orders")
_LINES = {
    "winning": ("The enemy’s line is buckling.", "Their left wing has broken, and ours is through the gap."),
    "losing": ("Our center is giving way.", "The second squadron no longer answers."),
    "even": ("The fleets are locked together, and neither gives.", "Both vans are burning."),
    "Inspiring orders": ("All ships: the fleet is watching you. Press on!", "Hold fast. Help is coming."),
    "Panicked orders": ("They’re everywhere! All ships, cover the flag!", "Fall back! No, hold! Hold!"),
}


class Signal(Frozen):
    tone: Literal["News", "Inspiring orders", "Panicked orders"] = "News"
    words: Annotated[str, MaxLen(200)] = ""


class Chase(Frozen):
    # The ships that the two are of a class with.
    ally: ShipId = ""
    pursuer: ShipId = ""
    pursuers: Annotated[int, Interval(ge=1, le=6)] = 1


class Lifeboat(Frozen):
    survivors: Annotated[int, Interval(ge=1, le=1000)] = 6


@action
def signal_from_fleet(table: SsTable, signal: Signal) -> None:
    lines = _LINES[_fortunes(table.battle) if signal.tone == "News" else signal.tone]
    words = signal.words or lines[table.battle.story_rolls % len(lines)]
    table.update(story_rolls=table.battle.story_rolls + 1)
    source = "News from the fleet" if signal.tone == "News" else "Orders from the flag"
    table.tell(ID, f"{source}: “{words}”", cue=Banner(text=source, caption=words))


@action
def ally_arrives_pursued(table: SsTable, at: Spot, chase: Chase) -> None:
    battle, grid = table.battle, table.battle.grid
    if not {chase.ally, chase.pursuer} <= battle.ships.keys():
        raise Refused("Pick a class for the ally and for its pursuer.")
    friend, foe = battle.ships[chase.ally], battle.ships[chase.pursuer]
    heading = grid.square_up(grid.bearing(at, friend.at))
    ally = _sister(friend).but(at=at, facing=heading, seat=BOT, injury=friend.hp * 3 // 4)
    for system in [one for one in ally.systems if one.kind in ("battery", "force screen", "ecm")][:2]:
        ally = ally.with_system(system, state="disabled")
    ally = _bring_on(table, ally, "Straggler")
    taken = {ship.at for ship in table.battle.ships.values() if ship.in_sight}
    astern = grid.around(grid.ahead(at, heading, -2 - (friend.length + foe.length) / 2), 8)
    for spot in [spot for spot in astern if spot not in taken][: chase.pursuers]:
        hunter = _sister(foe).but(at=spot, facing=grid.square_up(grid.bearing(spot, at)))
        if isinstance(battle, BasicBattle):
            tail = Approach(target=ally.id, course="attack vector", engaged=True)
            hunter = hunter.but(maneuver="closing", approach=tail)
        _bring_on(table, hunter, "Pursuer")
    hunters = "an enemy" if chase.pursuers == 1 else f"{chase.pursuers} enemies"
    cue = Callout(ship=ally.id, text="I’m hit! Get them off me!", tone="radio")
    table.tell(ID, f"{ally.name} limps in, badly damaged, with {hunters} on its tail.", ally.id, cue=cue)
    forget_suggestions(table)


@action
def survivors_call(table: SsTable, at: Spot, boat: Lifeboat) -> None:
    hull = SsShip(id="", name="Lifeboat", side=table.battle.party, hull="shuttle", length=0.6, sm=4)
    adrift = hull.but(at=at, tons=10, hp=15, condition="disabled", seat=BOT, feats={MAYDAY: boat.survivors})
    adrift = _bring_on(table, adrift.but(crew=(Crew(name="Survivors", named=False),)), "Lifeboat")
    text = f"{adrift.name} calls for rescue, with {boat.survivors:,} aboard. A rendezvous picks them up."
    table.tell(ID, text, adrift.id, cue=Callout(ship=adrift.id, text="Mayday! Anyone!", tone="radio"))
    forget_suggestions(table)


class LargeBattles(Attachment):
    id = ID

    def gm_tools(self, view: SsBattle) -> Sequence[GmTool]:
        allies, foes = (_classes(view, friendly) for friendly in (True, False))
        chase = GmTool(
            "A crippled ally, pursued",
            "spot",
            [
                Figure("The ally is like", "ally", "choice", allies),
                Figure("Its pursuers are like", "pursuer", "choice", foes),
                Figure("Pursuers", "pursuers"),
            ],
            {"ally": allies[0][0], "pursuer": foes[0][0], "pursuers": 1} if allies and foes else {},
            lambda at, values: ally_arrives_pursued.later(at, edited(Chase(), values)),
        )
        rescue = GmTool(
            "Survivors calling for rescue",
            "spot",
            [Figure("Survivors", "survivors")],
            Lifeboat().model_dump(),
            lambda at, values: survivors_call.later(at, edited(Lifeboat(), values)),
        )
        news = GmTool(
            "News or orders from the fleet",
            "battle",
            [
                Figure("Words, or blank for stock ones", "words", "text"),
                Figure("Kind", "tone", "choice", named(*_TONES)),
            ],
            Signal().model_dump(),
            lambda _, values: signal_from_fleet.later(edited(Signal(), values)),
        )
        return (chase, rescue, news) if chase.start else (rescue, news)

    def turn_ends(self, table: Table[Any], ship: ShipId) -> None:
        battle: SsBattle = table.battle
        ours = battle.ships[ship]
        if ours.hidden or not ours.controlled or battle.party not in battle.sides:
            return
        skirmish = battle.large.phases[-1] if battle.large else None
        port = skirmish.prize if skirmish and skirmish.blow == "commandos" else None
        for other in battle.ships.values():
            if not ((MAYDAY in other.feats or other.id == port) and other.in_sight):
                continue
            if not (battle.allied(ours.side, battle.party) and battle.rendezvoused(ours, other)):
                continue
            if other.id != port:
                table.change(other.id, condition="removed")
                text, call = f"picks up {other.feats[MAYDAY]:,} from {other.name}", "Survivors aboard"
            elif other.condition == "working":
                table.change(other.id, condition="surrendered")
                goals = (one.but(kind="destroy") if one.ships == (port,) else one for one in battle.goals)
                table.update(goals=tuple(goals))
                text, call = f"lands commandos, who seize {other.name}", "Commandos away"
            else:
                continue
            table.tell(ID, f"{ours.name} {text}.", ship, cue=Callout(ship=ship, text=call, tone="good"))
            table.rules.part(table)


def _classes(view: SsBattle, friendly: bool) -> list[tuple[object, str]]:
    """One ship of each kind that a camp has shown."""
    kinds = {
        (ship.tons, ship.hull): ship
        for ship in reversed(list(view.ships.values()))
        if ship.batteries and not ship.hidden and ship.condition != "removed" and view.party in view.sides
        if view.allied(ship.side, view.party) == friendly
    }
    return [(kinds[kind].id, kinds[kind].name) for kind in sorted(kinds)]


def _sister(ship: SsShip) -> SsShip:
    """Another of its class, undamaged, with a nameless crew."""
    design = ("side", "hull", "length", "withheld", "sm", "tl", "tons", "hp", "ht", "handling", "sr")
    posts = [(person.stations or ("crew",))[0].capitalize() for person in ship.crew]
    crew = [
        Crew(name=post if posts.count(post) == 1 else f"{post} {number}", named=False, stations=one.stations)
        for number, (post, one) in enumerate(zip(posts, ship.crew, strict=True), 1)
    ]
    return SsShip(id="", name="Ship", **{name: getattr(ship, name) for name in design}).but(
        streamlined=ship.streamlined,
        systems=tuple(one.but(state="working", fuel=one.delta_v) for one in ship.systems),
        batteries=tuple(
            one.but(lost=0, ammo=None if one.ammo is None else one.load) for one in ship.batteries
        ),
        crew=tuple(crew),
        duties=usual_duties(tuple(crew), armed=True),
    )


def _bring_on(table: SsTable, ship: SsShip, name: str) -> SsShip:
    if len(table.battle.ships) >= MOST_SHIPS:
        raise Refused(f"A battle holds at most {MOST_SHIPS:,} ships.")
    name = unused_name(name, table.battle.ships.__contains__)
    table.put(ship.but(id=name, name=name))
    return table.battle.ships[name]


def _fortunes(battle: SsBattle) -> str:
    if battle.large is None:
        return "even"
    now = outcomes(battle)[-1]
    lead = {"ours": 1, "theirs": -1, "neither": now.theirs - now.ours}[now.winner]
    return "winning" if lead > 0.1 else "losing" if lead < -0.1 else "even"


RULE = LargeBattles()
