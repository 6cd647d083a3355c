"""A slot's moves: Stunts first, then the flights, the terrain on the way, and whoever follows."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from game.engine.edits import reveal
from game.engine.events import Callout, Impact
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.common.ending import surrender, withdraw
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import BANDS, EXTREME, Flight, MoveOrder, PsiBattle, PsiTable
from game.rules.psi_wars.damage import settle_injury
from game.rules.psi_wars.ship import AllOut, PsiShip
from game.space.crowd import Crowd
from game.space.grid import Spot

_ALL_OUT: dict[AllOut, tuple[str, str]] = {
    "attack": ("psi.all-out-attack", "goes all out to attack, and will not defend"),
    "defend": ("psi.all-out-defend", "goes all out to defend"),
    "aggressive": ("psi.all-out-stunt", "throws everything into an aggressive Stunt"),
    "evasive": ("psi.all-out-stunt", "throws everything into an evasive Stunt"),
}
# How far a ship may sidestep from its line to find room.
_SIDESTEP = 3


@step
def open_moves(table: PsiTable) -> None:
    battle = table.battle
    wings: dict[object, list[ShipId]] = defaultdict(list)
    flights = []
    for id in battle.acting or ():
        ship, order = battle.ships[id], battle.move_order(id)
        if ship.condition != "working":
            continue
        stance = (
            "stunting" if order.maneuver == "stunt" else "moving" if order.maneuver == "move" else "stopped"
        )
        table.change(id, stance=stance, all_out=order.all_out, opponent=order.foe, came_from=None, denied=())
        if order.maneuver == "withdraw":
            withdraw(table, id)
        elif order.maneuver == "surrender":
            surrender(table, id)
        else:
            flights += [] if order.maneuver == "stop" else [Flight(id, order.to or ship.at)]
            # Minor ships with one order act as one (psi.turn).
            wings[id if ship.majors else order.but(to=None, plotted=False, by_hand=False)].append(id)
    table.update(flights=tuple(flights))
    for wing in wings.values():
        order = battle.move_order(wing[0])
        if order.all_out != "no":
            rule, words = _ALL_OUT[order.all_out]
            table.tell(rule, f"{_called(battle, wing)} {words}.", wing[0])
        if order.maneuver == "stop" and not battle.ships[wing[0]].static:
            table.tell("psi.stop", f"{_called(battle, wing)} stops.", wing[0])
        elif order.maneuver == "stunt":
            table.then(dare.later(wing))
    table.then(fly.later())


def _called(battle: PsiBattle, wing: Sequence[ShipId]) -> str:
    first = battle.ships[wing[0]]
    return first.name if len(wing) == 1 else f"{first.squadron}, {len(wing)} strong,"


@step
def dare(table: PsiTable, wing: list[ShipId]) -> None:
    """One Stunt, rolled by the wing's best pilot. All share its result, but only the leader can be wrecked."""
    wing = [id for id in wing if table.battle.ships[id].condition == "working"]
    order = table.battle.move_order(wing[0]) if wing else None
    if (
        order is None
        or not order.foe
        or table.battle.ships[order.foe].condition != "working"
        or table.battle.ships[order.foe].hidden
    ):
        return
    for id in wing:
        reveal(table, id)
    battle = table.battle
    leader, foe = (
        max((battle.ships[id] for id in wing), key=lambda ship: ship.pilot.skill("piloting")),
        battle.ships[order.foe],
    )
    order = battle.move_order(leader.id)
    if len(wing) > 1:
        table.tell("psi.turn", f"{leader.name} leads {len(wing) - 1} more into a Stunt.", leader.id)
    result = piloting.stunt(table, *piloting.stunt_rolls(battle, leader, foe, order))
    if order.lucky:
        _spend_lucky_break(table, leader, order)
    if result in ("close call", "wreck"):
        for id in wing:
            wipe_out(table, id, result if id == leader.id else "close call", quietly=id != leader.id)
        return
    if lost := [id for id in wing if id in foe.advantage]:
        table.change(foe.id, advantage={id: turns for id, turns in foe.advantage.items() if id not in lost})
        table.tell("psi.advantage", f"{foe.name} loses its advantage.", foe.id)
    if result == "matched":
        table.tell("psi.stunt", f"{foe.name} matches it.", foe.id, cue=Callout(ship=foe.id, text="Matched"))
    else:
        _take_reward(table, wing, leader, foe, order)


def _spend_lucky_break(table: PsiTable, ship: PsiShip, order: MoveOrder) -> None:
    lucky = piloting.lucky_break_for(table.battle, ship, order.to)
    if lucky is not None:
        table.change(ship.id, lucky_break=None)
        table.update(lucky_breaks=tuple(one for one in table.battle.lucky_breaks if one is not lucky))
        table.tell("psi.lucky-break", f"{lucky.name} is spent.", ship.id)


def _take_reward(
    table: PsiTable, wing: list[ShipId], leader: PsiShip, foe: PsiShip, order: MoveOrder
) -> None:
    battle = table.battle
    steps = battle.steps_apart(leader.at, foe.at)
    rewards = (
        {"advantage": "The advantage"} if battle.steps_apart(order.to or leader.at, foe.at) <= EXTREME else {}
    )
    rewards |= {"closer": f"Close to {_band_name(steps - 1)}"} if steps else {}
    rewards["farther"] = f"Open to {_band_name(steps + 1)}"
    suggestion = order.reward if order.reward in rewards else next(iter(rewards))
    question = f"{leader.name} outflies {foe.name}. What does it take?"
    reward = table.choose("psi.stunt", leader.id, leader.pilot, question, rewards, suggestion)
    if reward == "advantage":
        for id in wing:
            table.change(id, advantage={**battle.ships[id].advantage, foe.id: 2})
        cue = Callout(ship=leader.id, text="Advantage", tone="good")
        table.tell(
            "psi.advantage", f"{_called(battle, wing)} has the advantage on {foe.name}.", leader.id, cue=cue
        )
        return
    bands = -1 if reward == "closer" else 1
    bought = [Flight(id, piloting.shifted(battle, battle.ships[id], foe, bands), True) for id in wing]
    table.update(flights=(*(flight for flight in battle.flights if flight.ship not in wing), *bought))
    table.change(foe.id, denied=tuple(sorted({*foe.denied, *wing})))
    table.tell("psi.stunt", f"{_called(battle, wing)} wins a shift, and cancels {foe.name}’s.", leader.id)


def _band_name(steps: int) -> str:
    return BANDS[min(steps, len(BANDS) - 1)][0]


def wipe_out(table: PsiTable, id: ShipId, mishap: str, *, quietly: bool = False) -> None:
    """psi.wipeout"""
    battle = table.battle
    ship = battle.ships[id]
    # Its own turn's end, if this is its turn, and then its next.
    table.change(id, advantage={}, shaken=2 if id in (battle.acting or ()) else 1)
    if mishap == "close call":
        if not quietly:
            cue = Callout(ship=id, text="Close call", tone="bad")
            table.tell(
                "psi.wipeout",
                f"{ship.name} has a close call: no Stunt or attack until its next turn ends.",
                id,
                cue=cue,
            )
        return
    rolled = sum(table.dice("wreck", id, max(ship.hp // battle.settings.wreck_divisor, 1)))
    table.change(id, stance="stopped", injury=ship.injury + rolled)
    table.update(flights=tuple(flight for flight in battle.flights if flight.ship != id))
    table.tell("psi.wipeout", "", id, cue=Callout(ship=id, text="Wipeout!", tone="bad"))
    table.tell(
        "psi.wipeout",
        f"{ship.name} wipes out: it is Static, and loses {rolled:,} HP.",
        id,
        type="damage",
        cue=Impact(ship=id, power=0.7),
        facts={"rolled": rolled, "injury": rolled},
        vague=f"{ship.name} wipes out, and is Static.",
    )
    settle_injury(table, ship, "wreck")


@step
def fly(table: PsiTable) -> None:
    before = table.battle
    flights = [flight for flight in before.flights if before.ships[flight.ship].condition == "working"]
    _make_flights(table, flights)
    battle = table.battle
    fled = {flight.ship for flight in flights if not flight.bought}
    followers: dict[object, list[ShipId]] = defaultdict(list)
    for foe in battle.ships.values() if fled else ():
        if foe.opponent and foe.opponent in fled and not foe.static and foe.opponent not in foe.denied:
            quarry = battle.ships[foe.opponent]
            if foe.speed > quarry.speed and _bands_lost(battle, foe, quarry) > 0:
                alone = foe.majors or foe.hidden or not foe.squadron
                followers[foe.id if alone else (foe.side, foe.squadron, quarry.id)].append(foe.id)
    if followers:
        table.then(*(follow.later(wing) for wing in followers.values()), catch_up.later())


def _bands_lost(battle: PsiBattle, ship: PsiShip, quarry: PsiShip) -> int:
    return battle.steps_apart(ship.at, quarry.at) - battle.steps_apart(ship.at, quarry.came_from or quarry.at)


@simultaneous
def follow(table: PsiTable, wing: list[ShipId]) -> None:
    """A faster foe may keep the band on the ship that it last named (psi.move)."""
    battle = table.battle
    ships = [ship for id in wing if (ship := battle.ships[id]).opponent and not ship.static]
    if not ships:
        return
    leader, quarry = ships[0], battle.ships[ships[0].opponent or ""]
    question = f"{quarry.name} is pulling away. Does {_called(battle, wing)} follow?"
    hunts = leader.armed and not any(
        leader.id in goal.ships and goal.kind != "destroy" and goal.kind != "protect" for goal in battle.goals
    )
    choices = {"follow": "Follow", "stay": "Let it go"}
    if (
        table.choose("psi.move", leader.id, leader.pilot, question, choices, "follow" if hunts else "stay")
        == "follow"
    ):
        flights = [
            Flight(s.id, piloting.shifted(battle, s, quarry, -_bands_lost(battle, s, quarry))) for s in ships
        ]
        table.update(flights=(*battle.flights, *flights))


@step
def catch_up(table: PsiTable) -> None:
    _make_flights(table, sorted(table.battle.flights))


def _make_flights(table: PsiTable, flights: Sequence[Flight]) -> None:
    battle, grid = table.battle, table.battle.grid
    moving = {flight.ship for flight in flights if flight.to != battle.ships[flight.ship].at}
    crowd = Crowd()
    ends = [flight.to for flight in flights if flight.ship in moving]
    spread = max((grid.distance(ends[0], end) for end in ends), default=0) + _SIDESTEP + 4
    for other in battle.ships.values() if moving else ():
        if grid.within(other.at, ends[0], spread) and other.in_sight and other.id not in moving:
            crowd.add(grid.point(other.at), other.length)
    shifts: dict[tuple[str, str, ShipId], dict[ShipId, int]] = defaultdict(dict)
    for id, to, bought in flights:
        ship, foe = battle.ships[id], battle.ships.get(battle.ships[id].opponent or "")
        if id in moving:
            to = (
                to
                if battle.move_order(id).plotted and not bought
                else _room_near(battle, ship, foe, to, crowd)
            )
            if not ship.hidden:
                crowd.add(grid.point(to), ship.length)
            table.change(
                id,
                at=to,
                came_from=ship.at,
                facing=grid.bearing(ship.at, to) if to != ship.at else ship.facing,
            )
            if foe and (steps := battle.steps_apart(to, foe.at)) != battle.steps_apart(ship.at, foe.at):
                shifts[ship.side, id if ship.hidden else ship.squadron or id, foe.id][id] = steps
        if field := piloting.terrain_on(battle, ship, ship.at, to):
            table.then(thread.later(id, field.id))
    for (*_, foe_id), reached in shifts.items():
        band = _band_name(Counter(reached.values()).most_common(1)[0][0])
        text = f"{_called(battle, list(reached))} is now at {band} from {battle.ships[foe_id].name}."
        table.tell("psi.move", text, next(iter(reached)))
    table.update(flights=())


def _room_near(battle: PsiBattle, ship: PsiShip, foe: PsiShip | None, to: Spot, crowd: Crowd) -> Spot:
    """The nearest free spot in the same band, and in no more danger. With none, ships share."""
    grid = battle.grid
    if crowd.has_room(grid.point(to), ship.length):
        return to
    steps = battle.steps_apart(to, foe.at) if foe else 0
    rough = piloting.terrain_on(battle, ship, ship.at, to)
    for spot in grid.around(to, _SIDESTEP):
        fits = (
            battle.steps_apart(spot, foe.at) == steps
            if foe
            else not piloting.flight_problem(battle, ship, None, spot)
        )
        if (
            fits
            and crowd.has_room(grid.point(spot), ship.length)
            and piloting.terrain_on(battle, ship, ship.at, spot) in (rough, None)
        ):
            return spot
    return to


@simultaneous
def thread(table: PsiTable, id: ShipId, field: str) -> None:
    """psi.terrain"""
    battle = table.battle
    ship = battle.ships[id]
    if field in battle.fields and ship.condition == "working":
        table.change(id, terrain_turn=battle.turn)
        roll = table.check(piloting.terrain_check(battle, ship, battle.fields[field]))
        if not roll.succeeded:
            wipe_out(table, id, piloting.mishap(roll, ship.sr))
