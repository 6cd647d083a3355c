"""What a side may know."""

from game.engine.edits import set_modifiers
from game.engine.views import events_for, gm_view, side_view
from tests.tables import FAILURE, SUCCESS, Play, blue, fly, red, scenario, ship, shots


def seen(play, side="Blue"):
    return events_for(play.events, play.battle, side)


def test_no_side_sees_notes_the_seed_or_the_gms_edits():
    play = Play(blue(notes="Secret"), red(), notes="Secret", seed=987654).edit("Bandit", notes="Secret")
    shown = side_view(play.battle, "Blue").model_dump_json() + repr(seen(play))
    assert "Secret" not in shown and "987654" not in shown
    assert gm_view(play.battle, None).ships["Ace"].notes == "Secret"


def test_the_gms_modifiers_are_unnamed_but_the_sum_still_explains_the_roll():
    play = Play(blue(), red()).do(set_modifiers.later("Ace", [("Secret", 3)])).strike(total=FAILURE)
    assert "Secret" not in side_view(play.battle, "Blue").model_dump_json() + repr(seen(play))
    assert [(e.rolled.check.base, e.rolled.check.target) for e in seen(play) if e.rolled] == [(15, 10)]


def test_a_foes_view_does_not_depend_on_withheld_figures():
    def mystery(skill, gun, screen):
        figures = {"mr": skill, "piloting": skill, "gunner": skill, "move": skill, "projectors": skill}
        weapons = [{"firepower": gun, "accuracy": skill, "range": "long" if skill > 9 else "short"}]
        return scenario(blue(), red(withheld=True, weapons=weapons, screens=[screen], **figures))

    weak, strong = mystery(5, "light", 10), mystery(18, "stark", 200)
    assert side_view(weak, "Blue") == side_view(strong, "Blue")
    assert side_view(weak, "Red").ships["Bandit"].mr == 5


def test_a_withheld_ships_rolls_show_a_foe_only_their_outcome():
    play = (
        Play(blue(), red(withheld=True, screens=[10]))
        .fire(Ace=shots("Bandit"))
        .roll(Ace=SUCCESS, Bandit=FAILURE)
    )
    theirs = [event for event in seen(play) if event.ship == "Bandit"]
    assert theirs[0].text == "Bandit tries to dodge Ace: critical failure."
    assert not any(event.rolled or event.facts for event in theirs)
    assert any(event.rolled for event in seen(play, "Red") if event.ship == "Bandit")


def test_orders_are_seen_only_by_their_own_side():
    play = Play(blue(), red()).fire().seal(Bandit=fly("custom", text="Secret"))
    views = side_view(play.battle, "Blue"), gm_view(play.battle, "Blue"), side_view(play.battle, "Red")
    assert ["Secret" in view.model_dump_json() for view in views] == [False, False, True]


def test_a_side_that_is_wholly_hidden_is_known_only_to_its_allies():
    sides = [{"name": "Red", "allies": ["Lurkers"]}]
    goals = [
        {"side": "Lurkers", "kind": "survive", "turns": 9},
        {"side": "Red", "kind": "protect", "ships": ["Ghost"]},
    ]
    battle = scenario(blue(), red(), ship("Ghost", "Lurkers", hidden=True), sides=sides, goals=goals)
    shown = side_view(battle, "Blue").model_dump_json()
    assert "Lurkers" not in shown and "Ghost" not in shown
    assert "Ghost" in side_view(battle, "Red").ships
