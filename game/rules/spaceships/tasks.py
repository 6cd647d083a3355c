"""The crew's tasks, at the start and the end of a ship's turn (ss.tasks, ss.space-tactics, ss.volatile)."""

from game.engine.dice import Check, Modifier, contest
from game.engine.events import Callout
from game.engine.ship import Crew, ShipId
from game.engine.steps import simultaneous, step
from game.rules.common.ending import foe_ids, nearest_foe
from game.rules.spaceships.attach import Situation, attached
from game.rules.spaceships.battle import SsBattle, SsTable
from game.rules.spaceships.crew import HALT, man_guns, roll_for, tasks_of
from game.rules.spaceships.damage import blow_up
from game.rules.spaceships.ship import SsShip

# What is mended first.
_URGENCY = ("control room", "reactor", "engine", "battery", "force screen", "fuel tank", "ecm")


def begin_turn(table: SsTable, id: ShipId) -> None:
    """Last turn's help runs out, and the screen is whole again (ss.screen)."""
    ship = table.battle.ships[id]
    spent = 0 if table.battle.settings.screens_recover else ship.spent
    table.change(id, spent=spent, bonus=0, busy={}, motivated=(), navigated=False, outwitted=None)
    for rule in attached(table.battle):
        rule.turn_begins(table, id)


@simultaneous
def do_tasks(table: SsTable, id: ShipId, foe: ShipId | None) -> None:
    ship = table.battle.ships[id]
    if ship.condition != "working":
        return
    crew = [person for person in ship.crew if person.fate == "aboard"]
    busy = {person.name: tuple(tasks_of(ship.but(busy={}), person)) for person in crew}
    if ship.doomed and crew:
        engineer = ship.at_station("engineer")
        trying = {**busy, engineer.name: (HALT, *(task for task in busy[engineer.name] if task != "repair"))}
        # An attempt that is not allowed must not cost him on his other rolls.
        busy = trying if _halt_check(table.battle, ship.but(busy=trying), engineer).allowed else busy
    table.change(id, busy=busy)
    for kind in (
        HALT,
        "repair",
        "motivate pilot",
        "motivate gunner",
        "navigate",
        "attack tactics",
        "defense tactics",
    ):
        for person in (person for person in crew if kind in busy[person.name]):
            ship = table.battle.ships[id]
            if kind in (HALT, "repair"):
                _mend(table, ship, person, halting=kind == HALT)
            elif ship.controlled and kind.endswith("tactics"):
                _outwit(table, ship, person, foe, kind == "attack tactics")
            elif ship.controlled:
                _assist(table, ship, person, kind)


def _task(
    battle: SsBattle,
    ship: SsShip,
    person: Crew,
    why: str,
    skill: str,
    *modifiers: Modifier,
    rule: str = "ss.tasks",
) -> Check:
    return roll_for(
        battle, Situation("task", ship, person), f"{why} {person.name}", rule, why, skill, *modifiers
    )


def _haste(battle: SsBattle) -> Modifier:
    return Modifier("Turn length", battle.tables.repair[battle.settings.column], "house")


def _halt_check(battle: SsBattle, ship: SsShip, person: Crew) -> Check:
    why = "fights to halt the catastrophe"
    return _task(battle, ship, person, why, "engineer", _haste(battle), rule="ss.volatile")


def repair_check(battle: SsBattle, ship: SsShip, person: Crew) -> Check:
    return _task(battle, ship, person, "makes emergency repairs", "engineer", _haste(battle))


def _mend(table: SsTable, ship: SsShip, person: Crew, *, halting: bool) -> None:
    battle = table.battle
    broken = [system for system in ship.systems if system.state == "disabled"]
    broken.sort(key=lambda system: _URGENCY.index(system.kind) if system.kind in _URGENCY else len(_URGENCY))
    if halting:
        check = _halt_check(battle, ship, person)
        if check.allowed and table.check(check).succeeded:
            table.change(ship.id, doomed=0)
            table.tell(
                "ss.volatile",
                f"{ship.name} is safe.",
                ship.id,
                cue=Callout(ship=ship.id, text="Saved", tone="good"),
            )
    elif broken:
        check = repair_check(battle, ship, person)
        if check.allowed and table.check(check).succeeded:
            table.put(ship.with_system(broken[0], state="working"))
            table.stir(ship.id)
            vague = f"{ship.name} mends something."
            table.tell("ss.tasks", f"{ship.name}’s {broken[0].name} works again.", ship.id, vague=vague)


def _assist(table: SsTable, ship: SsShip, person: Crew, task: str) -> None:
    if task == "navigate":
        skill = min(("navigation", "sensors"), key=person.skill)
        check = _task(table.battle, ship, person, "plots a course", skill)
        if check.allowed and table.check(check).succeeded:
            table.change(ship.id, navigated=True)
        return
    gunners = [
        one for crew in man_guns(ship, [(battery, 1) for battery in ship.batteries]).values() for one in crew
    ]
    helped = ship.pilot if task == "motivate pilot" else next(iter(gunners), None)
    check = _task(table.battle, ship, person, f"rallies its {task.removeprefix('motivate ')}", "shiphandling")
    if helped and helped is not person and check.allowed and table.check(check).succeeded:
        table.change(ship.id, motivated=(*ship.motivated, helped.name))


def _outwit(table: SsTable, ship: SsShip, person: Crew, named: ShipId | None, attacking: bool) -> None:
    battle = table.battle
    chosen = named and named in foe_ids(battle, ship.side, ("working",))
    foe = battle.ships[named] if named and chosen else nearest_foe(battle, ship, ("working",))
    if foe is None or ship.hidden:
        return

    def tactics(one: SsShip, commander: Crew, other: SsShip, key: str) -> Check:
        situation = Situation("tactics", one, commander, other)
        return roll_for(
            battle, situation, key, "ss.space-tactics", f"matches wits with {other.name}", "tactics"
        )

    # The foe's own tasks may be under way too, so it answers as it stood before them.
    rival = foe.but(busy={}, motivated=())
    ours = table.check(tactics(ship, person, foe, f"tactics {person.name} {attacking}"))
    if (
        contest(
            ours,
            table.check(
                tactics(
                    rival, foe.at_station("commander"), ship, f"outwit {ship.id} {person.name} {attacking}"
                )
            ),
        )
        > 0
    ):
        table.change(ship.id, outwitted=(foe.id, "attack" if attacking else "defense"))
        effect = f"{foe.name} is at −1 to dodge it" if attacking else f"it is at +1 to dodge {foe.name}"
        table.tell("ss.space-tactics", f"{ship.name} has the better plan: {effect}.", ship.id)


@step
def end_turns(table: SsTable, ships: list[ShipId]) -> None:
    for id in ships:
        for rule in attached(table.battle):
            rule.turn_ends(table, id)
        ship = table.battle.ships[id]
        if ship.doomed and ship.on_map:
            table.change(id, doomed=ship.doomed - 1)
            if ship.doomed == 1:
                table.then(blow_up.later(id))
