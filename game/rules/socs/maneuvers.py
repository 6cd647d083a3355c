"""The maneuver phase: choices that interrupt it, the moves, the rolls, and what they do to the bonuses."""

from typing import Literal

from game.engine.dice import Outcome
from game.engine.edits import reveal
from game.engine.events import Callout
from game.engine.odds import chance, outcomes, percent
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.common.collisions import sweep_moves
from game.rules.common.ending import surrender, withdraw
from game.rules.socs import piloting, squadrons
from game.rules.socs.battle import Crash, ManeuverOrder, SocsBattle, SocsTable
from game.rules.socs.furball import collide, is_furball, note_blunder, note_crash
from game.rules.socs.improvising import rule_on_effects, set_danger
from game.rules.socs.movement import follow, make_moves, meet_hazards, take_perches
from game.rules.socs.relations import part
from game.rules.socs.ship import SocsShip


@step
def open_maneuvers(table: SocsTable) -> None:
    battle = table.battle
    orders = {ship.id: battle.maneuver_order(ship.id) for ship in battle.ships.values() if ship.on_map}
    table.put(
        *(
            battle.ships[id].but(flew_against=o.foe)
            for id, o in orders.items()
            if o.foe != battle.ships[id].flew_against
        )
    )
    for id, order in orders.items():
        if order.foe:
            reveal(table, id)
    table.update(furball=is_furball(table.battle), chasers=(), maneuver_rolls={}, crashes=())
    leaders = [id for id, order in orders.items() if order.maneuver == "follow-the-leader"]
    table.then(
        *(approve_penalty.later(id) for id in leaders),
        *(set_danger.later(id) for id, order in orders.items() if order.maneuver == "unorthodox"),
        ask_chasers.later(),
        move.later(),
        close_maneuvers.later(),
        *(
            rule_on_effects.later(id)
            for id, order in orders.items()
            if order.maneuver in ("unorthodox", "custom")
        ),
        part.later(),
        *[sweep_moves.later(list(orders), False)] * battle.settings.solid_hulls,
        take_perches.later(),
        follow.later(),
        meet_hazards.later(),
        collide.later(),
        end_maneuvers.later(),
    )


@simultaneous
def approve_penalty(table: SocsTable, id: ShipId) -> None:
    battle = table.battle
    order = battle.maneuver_order(id)
    penalties = {
        str(p): f"Allow {p}" if p else "No penalty" for p in (order.modifier, -(-order.modifier // 2), 0)
    }
    question = f"{battle.ships[id].name} leads the chase in at {order.modifier}."
    allowed = table.ruling("socs.follow-the-leader", id, question, penalties, str(order.modifier))
    table.update(orders={**battle.orders, id: order.but(modifier=int(allowed))})


@step
def ask_chasers(table: SocsTable) -> None:
    battle = table.battle
    table.then(
        *(follow_or_break.later(ship.id) for ship in battle.ships.values() if _leader_of(battle, ship))
    )


@simultaneous
def follow_or_break(table: SocsTable, id: ShipId) -> None:
    battle = table.battle
    ship = battle.ships[id]
    leader = _leader_of(battle, ship)
    if leader is None or not ship.can_maneuver or ship.rank >= 3:
        return
    check = piloting.maneuver_check(battle, ship, _chase_order(battle, leader))
    # Odds that counted the GM's secret modifiers would give them away.
    keeps, dies = chance(check.known), outcomes(check.known)["critical failure"]
    choices = {
        "follow": f"Follow: {percent(keeps)} to stay on, {percent(dies)} to crash",
        "break": "Break off",
    }
    penalty = battle.maneuver_order(leader.id).modifier
    question = f"{leader.name} dives into danger at {penalty}. Does {ship.name} follow?"
    suggestion = "follow" if keeps >= 0.45 and dies < 0.05 else "break"
    if (
        check.allowed
        and table.choose("socs.follow-the-leader", id, ship.pilot, question, choices, suggestion) == "follow"
    ):
        table.update(chasers=(*battle.chasers, id))


def _leader_of(battle: SocsBattle, ship: SocsShip) -> SocsShip | None:
    leads = ship.quarry and battle.maneuver_order(ship.quarry).maneuver == "follow-the-leader"
    return battle.ships[ship.quarry] if ship.quarry and leads else None


def _chase_order(battle: SocsBattle, leader: SocsShip) -> ManeuverOrder:
    return ManeuverOrder(maneuver="chase", foe=leader.id, modifier=battle.maneuver_order(leader.id).modifier)


@step
def move(table: SocsTable) -> None:
    """Move everyone, settle what each order has come to, and call for the rolls."""
    _join_chases(table)
    make_moves(table)
    battle = table.battle
    orders = {id: battle.maneuver_order(id) for id in battle.orders}
    for id, order in orders.items():
        ship, foe = battle.ships[id], battle.ships.get(order.foe or "")
        if order.maneuver == "withdraw":
            withdraw(table, id)
        elif order.maneuver == "surrender":
            surrender(table, id)
        elif order.maneuver == "break off" and ship.quarry:
            table.tell("socs.movement", f"{ship.name} breaks off.", id)
        elif foe and not battle.opposed(ship, foe):
            orders[id] = order.but(maneuver="straight", foe=None)
        elif order.maneuver == "offensive" and foe and not battle.came_within_short_range(ship, foe):
            orders[id] = order.but(maneuver="fall short")
            table.tell("socs.offensive", f"{ship.name} never gets within short range of {foe.name}.", id)
    for id, order in orders.items():
        theirs = orders.get(order.foe or "")
        if order.maneuver == "reversal" and not (
            theirs and theirs.maneuver == "offensive" and theirs.foe == id
        ):
            orders[id] = order.but(maneuver="defensive")
            text = f"{battle.ships[id].name} has no attack to reverse, and maneuvers defensively."
            table.tell("socs.reversal", text, id)
    table.update(orders=orders)
    groups = squadrons.groups(table.battle, _rolling(table.battle))
    table.then(*(roll_maneuver.later(id, groups.get(id)) for id in _rolling(table.battle)))


def _rolling(battle: SocsBattle) -> list[ShipId]:
    return [id for id in battle.orders if battle.maneuver_order(id).maneuver in piloting.ROLLED]


def _join_chases(table: SocsTable) -> None:
    battle = table.battle
    orders = {id: battle.maneuver_order(id) for id in battle.orders}
    dives = {
        id: order.but(to=piloting.way_into_danger(battle, battle.ships[id], order.to))
        for id, order in orders.items()
        if order.maneuver == "follow-the-leader"
    }
    orders |= dives
    for ship in battle.ships.values():
        order, leader = orders.get(ship.id), _leader_of(battle, ship)
        # A leader who has chosen to follow somebody else leads nobody.
        if leader is None or leader.id in battle.chasers:
            continue
        if ship.id in battle.chasers:
            # It flies in behind the leader, so that it is lost, or wrecked, among the rocks.
            goal = dives[leader.id].to or leader.at
            reach = min(ship.reach, max(battle.grid.distance(ship.at, goal) - 1, 0))
            orders[ship.id] = _chase_order(battle, leader).but(to=battle.grid.toward(ship.at, goal, reach))
            continue
        table.put(ship.with_position(None, 0))
        table.tell("socs.follow-the-leader", f"{ship.name} breaks off.", ship.id)
        if order and order.maneuver == "offensive" and order.foe == leader.id:
            orders[ship.id] = order.but(maneuver="straight", foe=None)
    table.update(orders=orders, chasers=())


def _meets_reversal(battle: SocsBattle, id: ShipId) -> bool:
    order = battle.maneuver_order(id)
    theirs = battle.maneuver_order(order.foe or "")
    return order.maneuver == "offensive" and theirs.maneuver == "reversal" and theirs.foe == id


def _is_head_on(battle: SocsBattle, id: ShipId) -> bool:
    order = battle.maneuver_order(id)
    theirs = battle.maneuver_order(order.foe or "")
    return order.maneuver == theirs.maneuver == "offensive" and theirs.foe == id


@simultaneous
def roll_maneuver(table: SocsTable, id: ShipId, group: str | None = None) -> None:
    battle = table.battle
    ship, order = battle.ships[id], battle.maneuver_order(id)
    if not ship.can_maneuver or (order.foe and not battle.opposed(ship, battle.ships[order.foe])):
        return
    check = piloting.maneuver_check(battle, ship, order, reversed_=_meets_reversal(battle, id))
    # A defense is always rolled, and so is a contest or a chase that the ship is already in.
    if not check.allowed and check.rule in ("socs.offensive", "socs.unorthodox", "socs.custom-maneuver"):
        table.whisper(f"{ship.name} makes no attempt at effective skill {check.target}.", id, "dice.success")
        return
    if order.foe and (order.maneuver == "reversal" or _meets_reversal(battle, id) or _is_head_on(battle, id)):
        check = check._replace(why=f"{check.why}, in a contest with {battle.ships[order.foe].name}")
    table.group = group
    roll = table.check(check)
    table.update(maneuver_rolls={**battle.maneuver_rolls, id: roll})


@step
def close_maneuvers(table: SocsTable) -> None:
    """Pay each maneuver's price, then apply the offensive results, then the defensive ones."""
    before = table.battle
    rolls = before.maneuver_rolls
    for group, wing in squadrons.wings(before, _rolling(before)).items():
        if made := [rolls[id].succeeded for id in wing if id in rolls]:
            text = f"{sum(made)} of {len(made)} maneuver rolls made"
            squadrons.sum_up(table, group, "socs.turn", wing[0], text)
    orders = {id: before.maneuver_order(id) for id in before.orders}
    table.put(*(paid for id, order in orders.items() if (paid := _pay(before, before.ships[id], order))))
    rolled = [(id, orders[id], rolls[id]) for id in sorted(rolls)]
    for id, order, roll in rolled:
        if order.maneuver == "offensive" and not _meets_reversal(before, id):
            _attack(table, id, order.foe or "")
        elif order.maneuver == "chase" and order.foe and order.foe in rolls:
            bonus = piloting.after_chase(rolls[order.foe], roll, before.ships[id].position)
            _set_position(table, "socs.follow-the-leader", id, order.foe, bonus)
    for id, order, roll in rolled:
        if order.maneuver == "reversal" and order.foe and order.foe in rolls:
            _reverse(table, order.foe, id)
        elif order.maneuver in ("defensive", "totally defensive"):
            _defend(table, id, order, roll.outcome)
    for id, order, roll in rolled:
        if roll.critical_failure and order.maneuver in ("follow-the-leader", "chase"):
            note_crash(table, Crash(id, "obstacle"))
        elif roll.critical_failure and order.maneuver != "reversal" and not _meets_reversal(before, id):
            note_blunder(table, before.ships[id])
    part(table)


def _pay(battle: SocsBattle, ship: SocsShip, order: ManeuverOrder) -> SocsShip | None:
    if order.maneuver == "reversal" or _meets_reversal(battle, ship.id):
        return ship.without_sustained_fire()
    match order.maneuver:
        case "offensive" | "fall short":
            return ship.without_sustained_fire(sparing=ship.pilot)
        case "defensive":
            return ship.without_bonuses()
        case "totally defensive":
            return ship.without_bonuses().but(holds_fire=True)
        case "break off":
            return ship.with_position(None, 0)
    return None


def _attack(table: SocsTable, id: ShipId, foe: ShipId) -> None:
    battle = table.battle
    ship, roll = battle.ships[id], battle.maneuver_rolls[id]
    their_roll, head_on = battle.maneuver_rolls.get(foe), _is_head_on(battle, id)
    if roll.critical_failure:
        _set_position(table, "socs.offensive", id, ship.quarry or foe, 0)
    elif roll.succeeded and head_on and their_roll and not piloting.outturns(roll, their_roll):
        how = "tighter" if piloting.outturns(their_roll, roll) else "as tight"
        table.tell(
            "socs.offensive", f"{battle.ships[foe].name} turns {how}, and {ship.name} gains nothing.", id
        )
    elif roll.succeeded:
        _set_position(
            table, "socs.offensive", id, foe, piloting.after_offense(roll.outcome, ship.position_on(foe))
        )


def _defend(table: SocsTable, id: ShipId, order: ManeuverOrder, outcome: Outcome) -> None:
    rule = piloting.ROLLED[order.maneuver][0]
    against_all = order.maneuver == "totally defensive"
    for foe in table.battle.ships.values() if against_all else [table.battle.ships[order.foe or ""]]:
        for weapon in foe.weapons:
            aim = weapon.sustained_on(id) if against_all or weapon.name == order.weapon else 0
            if (after := piloting.after_defense(outcome, aim)) != aim:
                table.put(table.battle.ships[foe.id].with_weapon(weapon.name, sustained=after))
                table.tell(rule, f"{foe.name}’s {weapon.name} now has Sustained Fire +{after}.", foe.id)
        if foe.quarry == id and (against_all or order.weapon is None):
            _set_position(table, rule, foe.id, id, piloting.after_defense(outcome, foe.position))


def _reverse(table: SocsTable, attacker: ShipId, defender: ShipId) -> None:
    battle = table.battle
    result = piloting.reversal(battle.maneuver_rolls[attacker], battle.maneuver_rolls[defender])
    bonus = battle.ships[attacker].position_on(defender)
    if result.twist != "collision":
        winner = {"attacker": attacker, "defender": defender}.get(result.winner)
        text = f"{battle.ships[winner].name} wins the contest." if winner else "The contest is a tie."
        table.tell("socs.reversal", text, defender)
    if result.twist == "collision":
        note_crash(table, Crash(attacker, "reversal", defender))
    elif result.twist == "trade places":
        table.tell(
            "socs.reversal", f"{battle.ships[attacker].name} overshoots, and the tables are turned!", attacker
        )
        _set_position(table, "socs.reversal", attacker, defender, 0)
        if not battle.ships[defender].outclasses(battle.ships[attacker]):
            _set_position(table, "socs.reversal", defender, attacker, bonus)
    elif result.winner == "attacker":
        _set_position(
            table, "socs.reversal", attacker, defender, piloting.after_offense("critical success", bonus)
        )
    elif result.winner == "defender":
        _set_position(table, "socs.reversal", attacker, defender, 0)
    if result.twist == "sure hit":
        table.change(attacker, sure_hit_on=defender)
        table.tell("socs.reversal", f"{battle.ships[attacker].name} cannot miss next turn.", attacker)


def _set_position(table: SocsTable, rule: str, id: ShipId, foe: ShipId, bonus: int) -> None:
    ship, name = table.battle.ships[id], table.battle.ships[foe].name
    was = ship.position_on(foe)
    if bonus != was:
        table.put(ship.with_position(foe, bonus))
        tone: Literal["good", "bad"] = "good" if bonus > was else "bad"
        cue = Callout(ship=id, text=f"Position +{bonus}" if bonus else "Lost the tail", tone=tone)
        verb = "has" if bonus > was else "is forced back to"
        text = f"{ship.name} {verb} Position +{bonus} on {name}." if bonus else f"{ship.name} loses {name}."
        table.tell(rule, text, id, cue=cue)


@step
def end_maneuvers(table: SocsTable) -> None:
    table.update(maneuver_rolls={}, furball=False, orders={})
    part(table)
