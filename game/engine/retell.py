"""Beats for a stretch of history, of which only the events and the states at its two ends were kept."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from game.engine.battle import Battle
from game.engine.events import Beam, Beat, Crash, Event, Explosion, Fireball, Impact, Shake
from game.engine.ship import Ship, ShipId

Kind = Literal["turn", "end", "fire", "harm", "talk", "move"]
Cut = tuple[Kind, list[Event]]


def retold(before: Battle, events: Sequence[Event], after: Battle) -> list[Beat]:
    """The last beat's battle is `after`. In the others, each ship is as it was until its events come."""
    in_turn = after.acting is not None
    cuts = _cut(events, after, in_turn)
    turns = _turns(cuts, before)
    # Most happens in one turn: a stretch may also hold the first moments of the next.
    fought = [turn for turn, (kind, _) in zip(turns, cuts, strict=True) if kind in ("fire", "harm")]
    main = fought[-1] if fought else before.turn if before.agenda or not turns else turns[0]
    changed = [ship for id, ship in after.ships.items() if ship != before.ships.get(id)]
    moving = [ship for ship in changed if (old := before.ships.get(ship.id)) and _place(old) != _place(ship)]
    together = _moment_to_move(cuts, turns, main, in_turn)
    if moving or not cuts:
        cuts.insert(together, ("move", []))
        turns.insert(together, main)
    settled = max((n for n, turn in enumerate(turns) if turn <= main and cuts[n][0] != "end"), default=0)

    named: defaultdict[ShipId, list[int]] = defaultdict(list)
    for number, (_, told) in enumerate(cuts):
        for id in {id for event in told for id in ships_in(event)}:
            named[id].append(number)
    arrives = _arrivals(before, changed, cuts, named)
    # What a ship has become may speak of a newcomer, so it waits for them all.
    all_here = max(arrives.values(), default=0)
    settled = max(settled, all_here)
    if any(_has_vanished(old, after.ships.get(id)) for id, old in before.ships.items()):
        settled = 0
    own = _own_moves(cuts, after) if in_turn else {}
    moves = {ship.id: own.get(_flight(ship), together) for ship in moving}
    lands = {
        ship.id: max(_landing(ship, cuts, named[ship.id], settled), all_here if ship.on_map else 0)
        for ship in changed
    }
    due: defaultdict[int, list[ShipId]] = defaultdict(list)
    for id, number in (*arrives.items(), *moves.items(), *lands.items()):
        due[number].append(id)

    def ship_at(id: ShipId, number: int) -> Ship:
        new, old = after.ships[id], before.ships.get(id)
        landed = number >= lands[id]
        if old is None or (id in arrives and number >= arrives[id]):
            return new if landed else (old or new).but(**_place(new), hidden=new.hidden, condition="working")
        if landed and not new.on_map:
            return new
        return (new if landed else old).but(**_place(new if number >= moves.get(id, 0) else old))

    beats, battle = [], before.but(sides=after.sides)
    for number, (_, told) in enumerate(cuts):
        if number >= settled:
            battle = after if number == len(cuts) - 1 else after.but(verdict=None)
        elif ships := [
            ship_at(id, number) for id in due[number] if id in before.ships or number >= arrives[id]
        ]:
            battle = _with_wrecks(battle, ships, after)
        battle = battle if battle.turn == turns[number] else battle.but(turn=turns[number])
        beats.append(Beat(tuple(told), battle))
    return beats


def ships_in(event: Event) -> Iterator[ShipId]:
    roles = (getattr(event.cue, role, None) for role in ("ship", "source", "target"))
    return filter(None, (event.ship, *roles))


def _kind(event: Event, current: Kind | None) -> Kind:
    if event.type in ("turn", "end"):
        return "turn" if event.type == "turn" else "end"
    if isinstance(event.cue, Beam):
        return "fire"
    if (
        event.type in ("damage", "screen", "destroyed", "radio")
        or isinstance(event.cue, Impact | Explosion | Crash | Shake | Fireball)
        or (current == "fire" and event.type == "summary")
    ):
        return "harm"
    return current if current in ("fire", "harm") and not event.cue else "talk"


def _cut(events: Sequence[Event], battle: Battle, in_turn: bool) -> list[Cut]:
    """A volley plays together, and then what it does. A roll goes with whatever it leads to."""
    cuts: list[Cut] = []
    rolls: list[Event] = []
    cast: set[ShipId] = set()
    actor = None
    for event in events:
        if event.rolled:
            rolls.append(event)
            continue
        current = cuts[-1][0] if cuts else None
        # A plain remark goes with a volley or its harm, unless it begins something else.
        follows = (event.group or event.ship in cast) if in_turn else (current == "fire" or not rolls)
        kind = _kind(event, current if follows else None)
        who = event.cue.source if isinstance(event.cue, Beam) else event.ship if kind == "talk" else None
        last, actor = actor, _flight(battle.ships[who]) if in_turn and who and who in battle.ships else actor
        if kind in ("turn", "end") and rolls:
            cuts.append(("talk", rolls))
            rolls = []
        if kind != current or kind in ("turn", "end") or actor != last:
            cuts.append((kind, []))
            cast.clear()
        cast.update(ships_in(event))
        cuts[-1][1].extend((*rolls, event))
        rolls = []
    return [*cuts, ("talk", rolls)] if rolls else cuts


def _turns(cuts: Sequence[Cut], before: Battle) -> list[int]:
    return [max(before.turn, events[-1].turn) for _, events in cuts]


def _moment_to_move(cuts: Sequence[Cut], turns: Sequence[int], main: int, in_turn: bool) -> int:
    """Where ships move together, they do so once the shooting is over, and before any crash."""
    moment = 0
    for number, (kind, events) in enumerate(cuts):
        if turns[number] > main or kind == "end" or any(isinstance(e.cue, Crash) for e in events):
            break
        if in_turn or kind != "talk":
            moment = number + 1
    return moment


def _own_moves(cuts: Sequence[Cut], battle: Battle) -> dict[str, int]:
    """Where ships take turns, each flight moves as it first does anything."""
    moves: dict[str, int] = {}
    for number, (kind, events) in enumerate(cuts):
        for event in events:
            acts = event.ship if kind == "talk" and not event.rolled else None
            if ship := battle.ships.get(event.cue.source if isinstance(event.cue, Beam) else acts or ""):
                moves.setdefault(_flight(ship), number)
    return moves


def _flight(ship: Ship) -> str:
    return f"{ship.side}/{ship.squadron or ship.id}"


def _place(ship: Ship) -> dict[str, object]:
    return {"at": ship.at, "facing": ship.facing, "perch": ship.perch}


def _is_new(old: Ship | None, ship: Ship) -> bool:
    launched = old is not None and old.condition == "docked" != ship.condition
    return old is None or launched or (old.hidden and not ship.hidden)


def _has_vanished(old: Ship, ship: Ship | None) -> bool:
    """Whether the GM has taken it, or its figures, from anybody's sight."""
    return ship is None or (
        (ship.hidden, ship.withheld, ship.condition == "removed", ship.side)
        != (old.hidden and ship.hidden, old.withheld and ship.withheld, old.condition == "removed", old.side)
    )


def _arrivals(
    before: Battle, changed: Sequence[Ship], cuts: Sequence[Cut], named: Mapping[ShipId, Sequence[int]]
) -> dict[ShipId, int]:
    arrivals: dict[ShipId, int] = {}
    leaders: dict[str, int] = {}
    for ship in (ship for ship in changed if _is_new(before.ships.get(ship.id), ship)):
        number = _first_named(ship, cuts, named[ship.id])
        revealed = any(e.rule == "battle.hidden" and e.ship == ship.id for e in cuts[number][1])
        if ship.id not in before.ships and not revealed:
            # A squadron's coming is told of its first ship alone.
            number = min(number, leaders.setdefault(_flight(ship), number))
        arrivals[ship.id] = number
    return arrivals


def _first_named(ship: Ship, cuts: Sequence[Cut], named: Sequence[int]) -> int:
    """The first beat that names it openly."""
    for number in named:
        if any(ship.id in ships_in(e) and (e.seen_by is None or ship.hidden) for e in cuts[number][1]):
            return number
    return len(cuts) - 1


def _landing(ship: Ship, cuts: Sequence[Cut], named: Sequence[int], settled: int) -> int:
    harmed = [number for number in named if cuts[number][0] == "harm"]
    if ship.condition == "destroyed":
        for number in reversed(harmed):
            if any(isinstance(e.cue, Explosion) and e.cue.ship == ship.id for e in cuts[number][1]):
                return number
    return (harmed if ship.on_map else named)[-1] if harmed or (named and not ship.on_map) else settled


def _with_wrecks(battle: Battle, ships: Sequence[Ship], after: Battle) -> Battle:
    battle = battle.but(ships=dict(sorted({**battle.ships, **{ship.id: ship for ship in ships}}.items())))
    if not (lost := {ship.id for ship in ships if ship.condition == "destroyed"}):
        return battle
    # Wreckage is named for its ship.
    pieces = {id: one for id, one in after.pieces.items() if id.rpartition(" piece ")[0] in lost}
    fields = {id: one for id, one in after.fields.items() if id.removeprefix("wreck of ") in lost}
    return battle.but(pieces={**battle.pieces, **pieces}, fields={**battle.fields, **fields})
