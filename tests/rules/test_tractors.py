"""socs.tractor"""

from tests.tables import FAILURE, SUCCESS, Play, blue, fly, red, shots


def lensmen(*more, **ace):
    ships = blue(kind="line", **{"gun": "cosmetic", **ace}), red(kind="line", gun="cosmetic")
    return Play(*ships, *more, universe="lensman")


def test_a_fire_order_includes_its_lock_at_gunner_plus_size_and_a_new_lock_allows_fire_at_once():
    play = lensmen().fire(Ace=shots("Bandit"))
    assert (play.check("Ace").rule, play.check("Ace").target) == ("socs.tractor", 16)
    assert play.roll(Ace=16).check("Ace").rule == "socs.fire"
    play.roll(Ace=FAILURE).maneuver().fire(Ace=shots("Bandit"))
    assert play.check("Ace").rule == "socs.fire"


def test_there_is_no_attack_without_a_lock():
    play = lensmen().fire(Ace=shots("Bandit")).roll(Ace=17)
    assert (play.battle.phase, play.rolls("socs.fire")) == ("maneuver", [])


def test_a_lock_serves_both_ships_whichever_made_it():
    play = lensmen().fire(Ace=shots("Bandit"), Bandit=shots("Ace")).roll(Ace=17, Bandit=SUCCESS)
    assert [ask.check.rule for ask in play.asks] == ["socs.fire", "socs.fire"]


def test_shears_are_at_plain_gunner_and_come_first_and_the_pair_cannot_lock_until_next_turn():
    play = lensmen().edit("Ace", locks=["Bandit"]).fire(Ace=shots("Bandit"), Bandit={"shear": "Ace"})
    assert [(ask.ship, ask.check.target) for ask in play.asks] == [("Bandit", 12)]
    play.roll(Bandit=12)
    assert (play["Ace"].locks, play.battle.phase) == ((), "maneuver")
    assert play.maneuver().fire(Ace=shots("Bandit")).check("Ace").rule == "socs.tractor"


def test_failed_shears_leave_the_lock():
    play = lensmen().edit("Ace", locks=["Bandit"]).fire(Ace=shots("Bandit"), Bandit={"shear": "Ace"})
    assert play.roll(Bandit=13).check("Ace").rule == "socs.fire"


def test_a_ship_lets_go_of_its_own_lock_without_a_roll():
    play = lensmen().edit("Ace", locks=["Bandit"]).fire(Ace={"shear": "Bandit"})
    assert (play["Ace"].locks, play.rolls()) == ((), [])


def test_shears_work_only_within_short_range():
    play = lensmen(red("Far", (5, 0))).edit("Far", locks=["Ace"])
    assert "short range" in play.problem("Ace", {"shear": "Far"})


def test_locked_ships_cannot_move_farther_apart_or_withdraw():
    play = lensmen().edit("Ace", locks=["Bandit"]).fire()
    assert "tractor" in play.problem("Bandit", fly("straight", to=(3, 0)))
    assert "tractor" in play.problem("Bandit", fly("withdraw"))
    # Neither move is away from where the other ship was, but together they are.
    play.maneuver(Ace=fly("straight", to=(2, -2)), Bandit=fly("straight", to=(0, 2)))
    assert (play["Ace"].at, play["Bandit"].at) == ((0, 0), (2, 0))
    assert play.maneuver(Ace=fly("straight", to=(1, 0)))["Ace"].at == (1, 0)


def test_a_lock_ends_with_its_projector():
    play = lensmen(locations=[{"name": "Tractor", "holds": "projector"}]).edit("Ace", locks=["Bandit"])
    play.edit("Bandit", weapons__0__firepower="heavy").strike("Ace", location="Tractor", by="Bandit")
    assert play["Ace"].locks == ()
    assert "projector" in play.maneuver().problem("Ace", shots("Bandit"))


def test_an_armed_ship_has_one_projector_unless_it_says_otherwise():
    guns = [{"name": "Gun"}, {"name": "Lance"}]
    split = {"shots": shots("Bandit")["shots"] | shots("Other", "Lance")["shots"]}
    assert "can hold 1" in lensmen(red("Other", (0, 2)), weapons=guns).problem("Ace", split)
    assert len(lensmen(red("Other", (0, 2)), weapons=guns, projectors=2).fire(Ace=split).asks) == 2


def test_a_ship_whose_foe_turns_its_projector_elsewhere_makes_its_own_lock():
    play = lensmen(red("Other", (0, 2))).edit("Ace", locks=["Bandit"])
    play.fire(Ace=shots("Other"), Bandit=shots("Ace")).roll(Ace=SUCCESS, Bandit=SUCCESS)
    assert (play["Ace"].locks, play["Bandit"].locks) == (("Other",), ("Ace",))
    assert [ask.check.rule for ask in play.asks] == ["socs.fire", "socs.fire"]
