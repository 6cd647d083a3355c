"""The Spaceships bots' tempers, their teamwork, and the reasons that they give."""

import pytest

from game.bots.advice import advice
from game.engine.ship import Seat
from game.engine.views import side_view
from game.rules import RULE_SETS
from game.rules.spaceships.ship import Approach
from tests.bots.test_spaceships_bot import (
    BASIC,
    TACTICAL,
    TOUGH,
    battle_of,
    burned,
    changed,
    emptied,
    fly,
    foe,
    goal,
    me,
    orders,
    shots,
    tactical,
    turns,
)
from tests.bots.test_spaceships_options import POST, SYSTEMS, WAITS, closed, field

TEMPERS = ("cautious", "steady", "reckless")


def by_temper(battle, choice):
    return [choice(changed(battle, temper=temper)) for temper in TEMPERS]


def leaves(battle):
    """In basic combat it has just evaded, and in tactical it is far enough off."""
    order = fly(changed(battle, maneuver="evasive"))
    return order.leave == "withdraw" or getattr(order, "maneuver", "") == "retreat"


def in_a_persons_hands(battle):
    return changed(battle, seat=Seat(by="player"))


def broken(battle, kind="battery", id="Me"):
    ship = battle.ships[id]
    return battle.with_ships(ship.with_system(ship.working(kind)[0], state="disabled"))


def why(battle, phase=None):
    view = side_view(battle.but(phase=phase or next(iter(RULE_SETS[battle.rules].phases))), "Blue")
    ids = [ship.id for ship in view.ships.values() if ship.side == "Blue" and ship.condition == "working"]
    return advice(view, ids)["Me"].reason


@SYSTEMS
def test_the_cautious_leave_sooner_and_the_reckless_never(rules):
    battle = battle_of(me(), foe(at=40), rules=rules)
    assert by_temper(battle, leaves) == [False, False, False]
    assert by_temper(changed(battle, injury=10), leaves) == [True, False, False]
    assert by_temper(changed(battle, injury=19), leaves) == [True, True, False]
    assert by_temper(emptied(battle), leaves) == [True, True, False]


@SYSTEMS
def test_a_persons_ship_leaves_only_when_the_bot_is_asked(rules):
    plain = battle_of(me(), foe(at=40), rules=rules)
    running = battle_of(me(), foe(at=40), rules=rules, goals=goal("escape", "Me"))
    for battle in (emptied(plain), changed(plain, injury=19), running):
        assert leaves(battle)
        assert not leaves(in_a_persons_hands(battle))
    assert "time to get away" in why(in_a_persons_hands(emptied(plain)))
    assert not leaves(in_a_persons_hands(burned(plain, 0)))


def test_a_beaten_ship_outruns_its_equal():
    battle = changed(tactical(me(), foe(gunner=1)), injury=19)
    assert turns(battle, 10)[-1].ships["Me"].condition == "withdrawn"


@SYSTEMS
def test_only_the_cautious_surrender_when_they_cannot_get_away(rules):
    battle = changed(burned(battle_of(me(), foe(), rules=rules), 0), injury=19)
    assert by_temper(battle, lambda one: fly(one).leave) == ["surrender", "no", "no"]


def test_the_reckless_give_up_their_dodge_and_the_cautious_spare_their_fuel():
    battle = battle_of(me(), foe(piloting=13))
    assert by_temper(battle, lambda one: fly(one).maneuver) == ["closing", "closing", "dedicated"]
    assert fly(in_a_persons_hands(changed(battle, temper="reckless"))).maneuver == "closing"
    cautious, steady, reckless = by_temper(burned(battle, 3.5), lambda one: fly(one).bonus)
    assert cautious < steady < reckless


def test_only_the_cautious_let_a_foe_go():
    battle = changed(battle_of(me(), foe(piloting=5)), "Foe", maneuver="retreat", escaping=True)
    assert by_temper(battle, lambda one: fly(one).maneuver) == ["hold course", "closing", "closing"]


def test_the_bolder_it_is_the_nearer_it_fights():
    def gap(battle):
        end = turns(battle, 10)[-1]
        return end.grid.distance(end.ships["Me"].at, end.ships["Foe"].at)

    cautious, steady, reckless = by_temper(
        tactical(me(), foe("wherry", 16, **POST), kind="free", goals=WAITS), gap
    )
    assert cautious > steady + 1 > reckless + 2


def test_a_field_that_stops_the_cautious_does_not_stop_the_reckless():
    fields = field("asteroids", 5, radius=2, density="dense")
    battle = battle_of(me(piloting=16), foe(at=14, piloting=5), fields=fields)
    cautious, _, reckless = by_temper(battle, lambda one: fly(one).maneuver)
    assert (cautious, reckless) == ("hold course", "closing")


def test_a_reckless_wreck_rams_a_greater_ship_while_its_friends_still_fight():
    battle = closed(battle_of(me(), me(name="Wing", row=2), foe("lapwing")), "collision course")
    rams = by_temper(changed(battle, injury=20), lambda one: orders(one, "gunnery")["Me"].ram)
    assert rams == [None, None, "Foe"]


def test_a_long_shot_is_taken_by_temper():
    """dice.critical: at skill 5 a blunder is twice as likely as a hit, and at 6 half as likely."""

    def fires(skill):
        # A lone pilot is at -4; Short range is -8, the target's SM +8, and a fixed mount +2.
        battle = battle_of(me(gunner=skill + 2), foe("wherry", streamlined=False, sm=8))
        return by_temper(battle, lambda one: bool(shots(one)))

    assert [fires(skill) for skill in (5, 6, 7)] == [[False, False, True], [False, True, True], [True] * 3]


def test_a_poor_shot_takes_a_collision_course_where_a_good_one_takes_the_advantage():
    def course(gunner):
        ships = (me(gunner=gunner, piloting=8), foe(maneuver="controlled drift", basic_speed=1, hp=TOUGH))
        ends = (turns(battle_of(*ships).but(seed=seed), 2)[0] for seed in range(6))
        return {(won.course, won.advantaged) for end in ends if (won := end.ships["Me"].approach)}

    assert ("attack vector", True) in course(22) - course(12)
    assert ("collision course", False) in course(12) - course(22)


@SYSTEMS
def test_fire_gathers_on_a_hurt_foe_and_leaves_a_silenced_one(rules):
    ships = (me("lapwing", gunner=14), foe("lapwing", 4, "Near"), foe("lapwing", 4, "Other", row=-4))
    battle = changed(battle_of(*ships, rules=rules), "Other", at=(4, 0))
    for id, other in (("Near", "Other"), ("Other", "Near")):
        hurt = changed(battle, id, injury=30)
        assert (fly(hurt).foe, shots(hurt)["Bow laser"].target) == (id, id)
        assert shots(broken(broken(hurt, id=id), id=id))["Bow laser"].target == other


@SYSTEMS
def test_a_flight_fires_together(rules):
    ships = (me(gunner=16, facing=0), me(name="Wing", gunner=16, row=0.4, facing=0))
    foes = (foe("marlin", 5, row=-0.5), foe("marlin", 5, "Other", row=1))
    given = orders(battle_of(*ships, *foes, rules=rules, kind="free"), "gunnery")
    assert given["Me"].named == given["Wing"].named != []


def test_it_joins_the_friend_who_has_closed_on_a_foe():
    battle = battle_of(me(), me(name="Wing", row=2), foe(), foe(at=8, name="Other"))
    assert fly(battle).foe == "Foe"
    assert fly(closed(battle, "attack vector", "Wing", "Other")).foe == "Other"


def test_an_escort_goes_for_whoever_has_closed_on_its_ward():
    ships = (me(), me("packhorse", -2, "Ward"), foe(), foe(at=12, name="Raider"))
    battle = battle_of(*ships, goals=goal("protect", "Ward"))
    raided = changed(battle, "Raider", approach=Approach(target="Ward", course="attack vector"))
    assert (fly(battle).foe, fly(raided).foe) == ("Foe", "Raider")
    assert "Raider is a threat to Ward" in why(raided)


def test_point_defense_forms_up_on_a_ward_that_missiles_threaten():
    battle = battle_of(
        me("palisade"), me("packhorse", -2, "Ward"), foe("marlin"), goals=goal("protect", "Ward", turns=9)
    )
    assert (fly(battle).form_on, fly(emptied(battle, "Foe")).form_on) == ("Ward", None)
    harmless = changed(battle, "Foe", batteries=(battle.ships["Foe"].batteries[0].but(accuracy=-30),))
    end = turns(harmless, 2)[-1]
    assert [ship.id for ship in end.escorts(end.ships["Ward"])] == ["Me"]


@SYSTEMS
def test_a_lone_pilot_mends_his_gun_and_goes_back_to_it(rules):
    ships = (me(hp=TOUGH), me(name="Wing", row=2, hp=TOUGH, gunner=16), foe(hp=TOUGH, gunner=16))
    battle = broken(battle_of(*ships, rules=rules, options={"turn_length": "1 min"}))
    (pilot,) = battle.ships["Me"].duties
    assert fly(battle).duties == {pilot: ("repair",)}
    assert "mend" in why(battle)
    assert not fly(in_a_persons_hands(battle)).duties
    states = [state.ships["Me"] for state in turns(battle, 15)]
    assert any(not one.needs_repair and one.duties[pilot] == ("fly", "attack") for one in states)


def test_he_leaves_instead_when_repairs_are_a_forlorn_hope():
    """ss.tasks: Engineer 10 is at -4 in 20-second turns."""
    battle = broken(battle_of(me(), foe(), options={"turn_length": "20 s"}))
    assert (fly(battle).duties, leaves(battle)) == ({}, True)


def test_a_reason_gives_the_odds():
    """A lead of 4 wins when six dice make 18 or more; and a drifting target is hit at skill 10."""
    assert "At +4, the chance to win the Closing contest is 79%" in why(battle_of(me(), foe()))
    sitting = foe("wherry", streamlined=False, sm=8, maneuver="controlled drift")
    assert "The chance of a hit is 50%" in why(battle_of(me(gunner=12), sitting), "gunnery")


@SYSTEMS
def test_a_reason_names_the_goal_or_the_losses(rules):
    battle = battle_of(me(), foe(), foe(at=9, name="Prize"), rules=rules, goals=goal("destroy", "Prize"))
    assert "Stopping Prize" in why(battle)
    assert "Your side has lost" in why(changed(battle, injury=19))
    running = battle_of(me(), foe(), rules=rules, goals=goal("escape", "Me", text="Run for home."))
    assert "Run for home." in why(running)


def test_a_reason_says_why_it_holds_its_fire():
    assert "point defense" in why(battle_of(me("rookery"), foe("marlin")), "gunnery")
    assert "bear" in why(tactical(me(facing=180), foe()), "gunnery")
    assert "pierce" in why(battle_of(me(gunner=18), foe("halberd")), "gunnery")


@pytest.mark.parametrize("rules", [BASIC, TACTICAL])
@pytest.mark.parametrize("phase", [None, "gunnery"])
def test_a_reason_holds_no_secret(rules, phase):
    def given(*others, **figures):
        return why(battle_of(me("marlin"), foe(withheld=True, **figures), *others, rules=rules), phase)

    assert given() == given(piloting=30, hp=900) == given(foe(at=1, name="Lurker", hidden=True))
