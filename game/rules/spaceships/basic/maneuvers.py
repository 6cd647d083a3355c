"""A slot's turn: its tasks, its maneuver, then its attacks (ss.turn)."""

from collections import defaultdict

from game.engine.edits import reveal
from game.engine.events import Callout
from game.engine.orders import AWAIT_ORDERS, begin_phase
from game.engine.ship import ShipId
from game.engine.steps import step
from game.physics.hulls import Section
from game.rules.common.ending import spare_the_victors, withdraw
from game.rules.common.initiative import call_initiative
from game.rules.spaceships import attacks, flight, tasks
from game.rules.spaceships.attach import attached
from game.rules.spaceships.basic import closing
from game.rules.spaceships.basic.battle import CLOSING, DRIFTS, BasicBattle, BasicTable, ManeuverOrder
from game.rules.spaceships.basic.closing import Prize
from game.rules.spaceships.basic.staging import stage
from game.rules.spaceships.battle import HOLD_FIRE
from game.rules.spaceships.gunnery import on_point_defense
from game.rules.spaceships.ship import SECTIONS, Approach, Maneuver, SsShip
from game.rules.spaceships.terrain.hazards import meet_terrain

NAMES: dict[Maneuver, str] = {
    "closing": "Closing",
    "dedicated": "Dedicated Closing",
    "ambush": "Ambush",
    "evasive": "Evasive Action",
    "hold course": "Hold Course",
    "retreat": "Retreat",
    "controlled drift": "Controlled Drift",
    "uncontrolled drift": "Uncontrolled Drift",
}


@step
def call_turns(table: BasicTable) -> None:
    battle = table.battle
    if battle.turn == 1:
        # House ruling: everyone starts at the ready, or the fastest side's missiles would meet nothing.
        table.put(*(on_point_defense(battle, s, HOLD_FIRE) for s in battle.ships.values() if s.on_map))
    table.then(*(take_turn.later(slot) for slot in call_initiative(table)))


@step
def take_turn(table: BasicTable, slot: list[ShipId]) -> None:
    ships = []
    for id in slot:
        ship = table.battle.ships[id]
        if ship.condition == "working" and ship.escaping:
            withdraw(table, id)
        elif ship.condition == "working":
            ships.append(id)
            tasks.begin_turn(table, id)
    table.rules.part(table)
    if ships:
        table.update(acting=tuple(ships))
        table.then(
            *(begin_phase.later("maneuver"), spare_the_victors.later(), AWAIT_ORDERS, open_maneuvers.later()),
            *(begin_phase.later("gunnery"), AWAIT_ORDERS, open_gunnery.later()),
            *(tasks.end_turns.later(ships), end_slot.later()),
        )


@step
def open_maneuvers(table: BasicTable) -> None:
    battle = table.battle
    staying = [
        s.id
        for s in battle.taking_orders
        if s.condition == "working" and flight.take_effect(table, s.id, battle.flight_order(s.id))
    ]
    table.then(
        *(tasks.do_tasks.later(id, battle.flight_order(id).foe) for id in staying),
        make_maneuvers.later(staying),
    )


@step
def make_maneuvers(table: BasicTable, ships: list[ShipId]) -> None:
    """Ships with one maneuver act as one formation, at the bonus of its slowest (ss.formation)."""
    battle = table.battle
    wings: dict[object, list[ShipId]] = defaultdict(list)
    orders = {}
    for id in ships:
        ship, order = battle.ships[id], battle.flight_order(id)
        if ship.condition == "working":
            # Its tasks, or the GM, may have taken away what the maneuver needs.
            if closing.maneuver_problem(battle, ship, order.but(launch=(), dock=None)):
                plain = (ManeuverOrder(maneuver=maneuver) for maneuver in ("hold course", *DRIFTS))
                order = next(one for one in plain if not closing.maneuver_problem(battle, ship, one))
            orders[id] = order
            wings[
                order.maneuver,
                order.foe if order.maneuver in CLOSING else None,
                order.strategy,
                ship.hidden,
                order.form_on == id and id,
            ].append(id)
    for wing in wings.values():
        bonus = min(orders[id].bonus for id in wing)
        for id in wing:
            orders[id] = orders[id].but(bonus=bonus)
            _begin_maneuver(table, id, orders[id], wing[0] if len(wing) > 1 else None)
        order = orders[wing[0]]
        if order.maneuver in CLOSING:
            table.then(close_on.later(wing))
        elif order.maneuver != "hold course":
            boost = f", at +{bonus}" if bonus else ""
            table.tell("ss.maneuvers", f"{_called(battle, wing)}: {NAMES[order.maneuver]}{boost}.", wing[0])
    table.update(orders=orders)
    table.then(end_maneuvers.later(list(orders)))


def _called(battle: BasicBattle, wing: list[ShipId]) -> str:
    first = battle.ships[wing[0]]
    return first.name if len(wing) == 1 else f"{first.squadron}, {len(wing)} in formation"


def _begin_maneuver(table: BasicTable, id: ShipId, order: ManeuverOrder, formation: ShipId | None) -> None:
    battle = table.battle
    ship, maneuver = battle.ships[id], order.maneuver
    won = ship.approach
    # Advantage, and a course that is not engaged, lapse now. So does any facing forced on this ship.
    keeps = (
        won
        and (won.engaged or won.course == "rendezvous")
        and (
            (
                maneuver == "hold course"
                and (won.course != "rendezvous" or closing.is_willing(battle, ship, battle.ships[won.target]))
            )
            or (maneuver in CLOSING and order.foe and battle.approach(ship, battle.ships[order.foe]))
        )
    )
    for other in battle.closed_on(id):
        if theirs := other.approach:
            left = (
                theirs.course == "rendezvous"
                and maneuver not in ("hold course", *DRIFTS)
                and order.foe != other.id
            )
            parted = left and closing.is_willing(battle, other, ship)
            table.change(other.id, approach=None if parted else theirs.but(pinned=None))
    usual: dict[Maneuver, Section] = {
        "evasive": "rear",
        "retreat": "rear",
        "hold course": ship.shows,
        "controlled drift": ship.shows,
    }
    shows = usual.get(maneuver, "front")
    if maneuver == "uncontrolled drift":
        shows = table.pick("tumble", id, SECTIONS)
    elif maneuver in ("evasive", "controlled drift"):
        shows = order.shows or shows
    squadron = ship.squadron
    if order.form_on:
        friend = battle.ships[order.form_on]
        squadron = "" if friend is ship else friend.squadron or f"{friend.name}’s formation"
        table.change(friend.id, squadron=squadron)
    table.put(
        table.battle.ships[id]
        .burning(closing.fuel_for(battle, ship, order.bonus))
        .but(
            maneuver=maneuver,
            bonus=order.bonus,
            shows=shows,
            approach=won.but(advantaged=False, pinned=None) if won and keeps else None,
            formation=formation,
            squadron=squadron,
            escaping=maneuver == "retreat",
            ambushed=(*ship.ambushed, order.foe) if maneuver == "ambush" and order.foe else ship.ambushed,
        )
    )


@step
def close_on(table: BasicTable, ids: list[ShipId]) -> None:
    ids = [id for id in ids if table.battle.ships[id].condition == "working"]
    order = table.battle.flight_order(ids[0]) if ids else None
    if order is None or order.foe is None or not table.battle.ships[order.foe].on_map:
        return
    battle, foe = table.battle, table.battle.ships[order.foe]
    if foe.hidden and not (
        battle.ships[ids[0]].hidden and battle.allied(battle.ships[ids[0]].side, foe.side)
    ):
        return
    for id in ids:
        if not battle.allied(battle.ships[id].side, foe.side):
            reveal(table, id)
    if closing.is_willing(battle, battle.ships[ids[0]], foe):
        _hold(table, ids, Approach(target=foe.id, course="rendezvous"))
        table.tell(
            "ss.rendezvous",
            f"{_called(battle, ids)} makes a rendezvous with {foe.name}.",
            ids[0],
        )
        return
    battle = table.battle
    wing = [battle.ships[id] for id in ids]
    if len(wing) > 1:
        table.tell("ss.formation", f"{_called(battle, ids)}, closes as one.", ids[0])
    result = closing.closing(
        table, *closing.closing_checks(battle, wing, foe, order), battle.settings.decisive_margin
    )
    had = wing[0].approach
    if result in ("won", "decisive"):
        _take_prize(table, wing, foe, order, result)
    elif had and (had.course == "rendezvous" or (result == "lost" and foe.maneuver == "evasive")):
        _hold(table, ids, Approach(target=foe.id))
        table.tell(
            "ss.engaged",
            f"{foe.name} breaks away from {wing[0].name}.",
            foe.id,
            cue=Callout(ship=foe.id, text="Breaks away"),
        )
    else:
        _hold(table, ids, had or Approach(target=foe.id))
        table.tell(
            "ss.closing",
            (
                f"{wing[0].name} {'ties' if result == 'tied' else 'is outflown'}, and gains nothing "
                f"on {foe.name}."
            ),
            ids[0],
        )


def _hold(table: BasicTable, ids: list[ShipId], approach: Approach) -> None:
    table.put(*(table.battle.ships[id].but(approach=approach) for id in ids))


def _take_prize(
    table: BasicTable, wing: list[SsShip], foe: SsShip, order: ManeuverOrder, result: closing.Result
) -> None:
    battle, ship, had = table.battle, wing[0], wing[0].approach
    passing = bool(ship.fast_pass or foe.fast_pass)
    offered = closing.prizes(result, easy=bool(had and had.engaged) or battle.drifting(foe), passing=passing)
    if had and had.course == "rendezvous":
        offered = list(dict.fromkeys([Prize("rendezvous"), *offered]))
    for option in attached(battle):
        offered = option.prizes(order, result == "decisive", offered)
    may_engage = not passing and order.bonus >= (0 if battle.drifting(foe) else foe.bonus)
    # Engaging is a choice for a ship with warheads, which hit harder at speed. For any other it is all gain.
    may_decline = (
        may_engage and not (had and had.engaged) and any(battery.kind != "beam" for battery in ship.batteries)
    )
    choices: dict[str, tuple[Prize, bool]] = {}
    for prize in offered:
        engages = prize.course in ("attack vector", "collision course") and (
            may_engage or bool(had and had.engaged)
        )
        choices[prize.words + ", engaged" * engages] = (prize, engages)
        if engages and may_decline:
            choices[prize.words] = (prize, False)
    how = " decisively" * (result == "decisive")
    meanings = {
        "Advantage picks the section that it must show you.": any(p.advantaged for p, _ in choices.values()),
        "An attack vector or a collision course shortens the range.": any(
            p.course != "neutral" for p, _ in choices.values()
        ),
        "Engaged, you keep that range, but warheads arrive slower.": any(on for _, on in choices.values()),
    }
    question = " ".join(
        [f"{ship.name} outflies {foe.name}{how}. What does it take?", *filter(meanings.get, meanings)]
    )
    usual = closing.usual_prize(battle, ship, foe, offered)
    suggestion = next(words for words, (prize, _) in choices.items() if prize == usual)
    words = table.choose("ss.closing", ship.id, ship.pilot, question, {w: w for w in choices}, suggestion)
    prize, engaged = choices[words]
    pinned = _pick_section(table, ship, foe, order) if prize.advantaged else None
    course = had.course if had and had.engaged and prize.course == "neutral" else prize.course
    _hold(
        table,
        [one.id for one in wing],
        Approach(target=foe.id, course=course, engaged=engaged, advantaged=prize.advantaged, pinned=pinned),
    )
    table.put(*(mate.but(escaping=False) for mate in (foe, *battle.escorts(foe)) if mate.escaping))
    table.stir(ship.id)
    where = f", off its {pinned} section" if pinned else ""
    rule = "ss.rendezvous" if course == "rendezvous" else "ss.engaged" if engaged else "ss.closing"
    table.tell(
        rule,
        f"{ship.name} outflies {foe.name}{how}: {words.lower()}{where}.",
        ship.id,
        cue=Callout(ship=ship.id, text=prize.words, tone="good"),
    )


def _pick_section(table: BasicTable, ship: SsShip, foe: SsShip, order: ManeuverOrder) -> Section:
    seen = foe.stand_in() if foe.withheld else foe
    # Of equally thin sections, the rear has the engines.
    weakest = min(SECTIONS[::-1], key=lambda section: seen.armor_on(section) + seen.screen_on(section))
    if not order.picks_section:
        return weakest
    choices: dict[str, str] = {
        s: s.capitalize() + f", dDR {foe.armor_on(s)}" * (not foe.withheld) for s in SECTIONS
    }
    answer = table.choose(
        "ss.maneuvers",
        ship.id,
        ship.pilot,
        f"Which section of {foe.name} is to face {ship.name}?",
        choices,
        weakest,
    )
    return next(section for section in SECTIONS if section == answer)


@step
def end_maneuvers(table: BasicTable, ships: list[ShipId]) -> None:
    stage(table, ships)
    for id in ships:
        if table.battle.ships[id].condition == "working":
            flight.after_flight(table, id, table.battle.flight_order(id))
    if table.battle.fields or table.battle.settings.solid_hulls:
        table.then(meet_terrain.later(ships, False))


@step
def open_gunnery(table: BasicTable) -> None:
    fire = attacks.open_fire(table)
    battle = table.battle
    rams = [
        attacks.ram.later(ship.id, target)
        for ship in battle.taking_orders
        if (target := battle.gunnery_order(ship.id).ram)
    ]
    if fire or rams:
        table.then(*(attacks.shoot.later(ship.id, attack.key) for ship, attack in fire), *rams)
        table.then(attacks.reload.later(), attacks.resolve_strikes.later())


@step
def end_slot(table: BasicTable) -> None:
    table.update(acting=(), orders={}, strikes=())
    table.rules.part(table)


@step
def end_idle_turns(table: BasicTable) -> None:
    """A hulk or a prize takes no turn, so its time runs out with the round (ss.volatile)."""
    tasks.end_turns(table, [ship.id for ship in table.battle.ships.values() if ship.condition != "working"])


@step
def end_fast_passes(table: BasicTable) -> None:
    """A fast pass gives one turn of attacks, and then the range is neutral (ss.fast-pass)."""
    battle = table.battle
    passed = [ship.id for ship in battle.ships.values() if ship.fast_pass and ship.on_map]
    for ship in battle.ships.values() if passed else ():
        if ship.id in passed or (ship.approach and ship.approach.target in passed):
            table.change(ship.id, approach=None, fast_pass=0)
    for id in passed:
        ship = battle.ships[id]
        table.change(id, at=battle.grid.ahead(ship.at, ship.facing, 8), came_from=ship.at, shows="rear")
        table.tell("ss.fast-pass", f"{ship.name} has flashed past.", id)
