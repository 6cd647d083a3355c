"""The after-action report: what it tells, and what the players' edition must not."""

import re
from html.parser import HTMLParser

import pytest

from game.bots import referee_for
from game.cli.reporting import write_report
from game.cli.running import played, run_battle
from game.engine import edits, orders
from game.engine.answers import end_free_play
from game.engine.battle import Reinforcement
from game.engine.history import History
from game.engine.session import Session
from game.files.reading import BadFile, read_toml
from game.files.saves import SaveFile
from game.files.scenarios import build_scenario, locate
from game.report import report_page
from game.report.story import MOST_MAPS, story_of
from game.rules.common import story as tools
from tests.ui.driver import duel, fighter

MARKER = "Zyzzyva"
LURKER = {"name": f"{MARKER} ship", "side": "Red", "at": [14, -11], "hidden": True, "hull": "manta"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.words = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        if self.tags and self.tags[-1] not in ("style", "script"):
            self.words.append(data)

    @property
    def text(self):
        return " ".join("".join(self.words).split())


def sit(scenario, **changes):
    battle = build_scenario(scenario).battle.but(seed=1, **changes)
    session = Session(referee_for(battle, attended=True), History(SaveFile.create(None), battle))
    session.settle()
    return session


def play(session, turns=3):
    last = session.battle.turn + turns
    while session.battle.turn < last and not session.waiting.over:
        if asks := session.waiting.asks:
            session.answer({ask.id: ask.suggestion for ask in asks})
        else:
            session.do(orders.commit.later(session.waiting.side))
        session.settle()
    return session


def skirmish(*ships, **more):
    scenario = duel(ships=ships, **more)
    for ship in scenario["ships"][:2]:
        ship |= {"class": "cutter", "screens": ["great"]}
    return scenario


def page(session, gm=False):
    return report_page(session.history, gm=gm)


@pytest.mark.parametrize("scenario", ["furball", "lone-ace", "customs-call", "crossing-orbits", "open-table"])
def test_it_has_a_map_for_each_turn_and_every_line_of_the_log(scenario):
    history = played(locate(scenario), 2, 4)
    read = Page(report_page(history, gm=True))
    text = read.text
    assert read.tags.count("figure") == history.battle.turn + 1
    assert read.tags.count("article") == len(history.battle.ships)
    lines = [event.text for event in history.events() if event.text and event.type != "turn"]
    assert read.tags.count("li") == len(lines) and all(line in text for line in lines)
    links = [value for name, value in read.attributes if name in ("href", "src")]
    assert links and {link[1:] for link in links} <= {
        value for name, value in read.attributes if name == "id"
    }


@pytest.mark.parametrize(("scenario", "to_scale"), [("crossing-orbits", True), ("customs-call", False)])
def test_a_map_that_only_stages_the_ships_has_no_scale_bar(scenario, to_scale):
    html = page(sit(read_toml(locate(scenario))))
    assert ('class="bar"' in html, 'class="place scale"' in html) == (to_scale, to_scale)


def test_fates_and_rolls():
    scenario = skirmish(fighter("Wing", "Blue", [0, 2], crew=[{"name": "Ines"}]))
    session = sit(scenario)
    for ship, total in (("Ace", 9), ("Wing", 3), ("Bandit", 18), ("Ace", 15)):
        session.do(tools.roll_skill.later(ship, 12))
        session.bend(next(e.rolled for e in session.history.events() if e.rolled), "force", total)
    session.do(tools.play_beam.later("Ace", "Bandit", "hit"))
    session.do(tools.play_explosion.later("Bandit", True))
    story = story_of(session.history, gm=False)
    assert [(one.ship, one.who, one.roll.total) for one in story.best] == [
        ("Wing", "Ines", 3),
        ("Ace", "", 9),
    ]
    assert [(one.ship, one.roll.total) for one in story.worst] == [("Bandit", 18), ("Ace", 15)]
    text = Page(page(session)).text
    assert "Destroyed in turn 1, under fire from Ace" in text and "1 hit in 1 attack" in text
    assert "Ines aboard" in text and "4 rolls" in text


@pytest.mark.parametrize("side", ["Red", f"{MARKER} side"])
def test_no_secret_changes_a_byte_of_the_players_edition(side):
    plain = play(sit(skirmish()))
    coming = {MARKER: Reinforcement(turn=50, side="Red", ship={"name": MARKER})}
    secret = sit(skirmish({**LURKER, "side": side}), notes=f"{MARKER} plot", reinforcements=coming)
    play(secret, 1).do(edits.edit_ships.later(["Bandit"], {"notes": f"{MARKER} captain"}))
    secret.do(edits.place.later({LURKER["name"]: (30, 30)}))
    play(secret, 2)
    assert page(secret) == page(plain)
    text = Page(page(secret, gm=True)).text
    assert all(f"{MARKER}{what}" in text for what in (" ship", " plot", " captain", ", for Red"))


@pytest.mark.parametrize("turns", [0, 1])
def test_a_ship_that_was_added_and_then_hidden_was_never_there(turns):
    session = play(sit(skirmish()), turns)
    ship = session.battle.ships["Bandit"].but(name=MARKER).model_dump(mode="json")
    session.do(edits.add_ships.later([ship]))
    session.do(edits.edit_ships.later([MARKER], {"hidden": True}))
    assert MARKER not in page(session) and MARKER in page(session, gm=True)


def test_a_ship_that_slips_out_of_sight_keeps_its_later_fate_to_itself():
    session = play(sit(skirmish(fighter("Shade", "Red", [40, 0]))), 2)
    session.do(edits.edit_ships.later(["Shade"], {"hidden": True}))
    session.do(tools.play_explosion.later("Shade", True))
    assert "Last seen in turn 2" in page(session) and "Destroyed in turn 3" not in page(session)
    assert "Destroyed in turn 3" in page(session, gm=True)


def test_withheld_figures_stay_so():
    scenario = skirmish()
    scenario["ships"][1] |= {"withheld": True, "gunner": 37}
    session = play(sit(scenario))
    figures = re.compile(r"Bandit fires at Ace: \d+ against")
    assert figures.search(page(session, gm=True)) and not figures.search(page(session))
    story = story_of(session.history, gm=False)
    assert {throw.ship for throw in story.best + story.worst} == {"Ace"}


def test_a_side_keeps_its_secrets_from_a_rival_even_one_that_it_has_beaten():
    own = {**LURKER, "side": "Blue"}
    assert MARKER in page(sit(skirmish(own)))
    session = play(sit(skirmish(own, red={"seat": "player"})), 1)
    session.do(tools.play_explosion.later("Bandit", True))
    assert MARKER not in page(session)


def test_what_was_undone_is_not_in_it():
    session = play(sit(skirmish()), 1)
    before = page(session, gm=True)
    session.do(tools.play_explosion.later("Bandit", True))
    assert page(session, gm=True) != before
    session.undo()
    assert page(session, gm=True) == before


def test_names_stay_text():
    def evil(what):
        return f"\"'></style></script><blink onload=x>{{{{7*7}}}}&amp;{what}"

    ship = fighter(evil("ship"), evil("side"), [1, 1], crew=[{"name": evil("crew")}], notes=evil("notes"))
    field = {"name": evil("field"), "at": [2, 2]}
    session = sit(skirmish(ship, name=evil("battle"), briefing=evil("briefing"), fields=[field]))
    color = "red;}</style><blink>*{background:url(x)"
    session.do(edits.edit_ships.later([ship["name"]], {"markers": [evil("marker")]}))
    session.do(edits.edit_battle.later({"sides.Red.color": color, "notes": evil("plot")}))
    html = page(play(session, 2), gm=True)
    read = Page(html)
    assert "blink" not in read.tags and read.tags.count("script") == read.tags.count("style") == 1
    assert not any(name == "onload" or "url(x)" in (value or "") for name, value in read.attributes)
    assert "url(x)" not in html.partition("</style>")[0]
    for what in ("ship", "side", "crew", "notes", "battle", "briefing", "marker", "plot"):
        assert evil(what) in read.text


def test_a_long_battle_has_fewer_maps_and_says_so():
    session = sit({"rules": "none", "ships": [{"name": "Ace", "side": "Blue", "at": [0, 0]}]})
    for _ in range(2 * MOST_MAPS):
        session.do(tools.roll_dice.later("3d"))
        session.do(edits.place.later({"Ace": (session.battle.turn, 0)}))
        session.do(end_free_play.later())
    turns = [scene.turn for scene in story_of(session.history, gm=False).scenes]
    assert len(turns) == MOST_MAPS + 1 and turns[:2] == [0, 1] and turns[-1] == 2 * MOST_MAPS + 1
    read = Page(page(session))
    assert (
        f"show {MOST_MAPS} of the {turns[-1]} turns" in read.text and read.tags.count("li") == 2 * MOST_MAPS
    )


@pytest.fixture
def save(tmp_path):
    run_battle(locate("first-blood"), 1, 2, tmp_path / "a.coruscate", as_json=False)
    return tmp_path / "a.coruscate"


def test_the_command_replaces_a_page_and_leaves_the_save_alone(save, tmp_path):
    before, output = save.read_bytes(), tmp_path / "a.html"
    output.write_text("old")
    write_report(save, output, gm=False)
    assert "Undecided in turn 2" in output.read_text("utf-8") and save.read_bytes() == before


def test_it_replaces_nothing_else(save, tmp_path):
    (tmp_path / "copy.html").write_bytes(save.read_bytes())
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "folder.html").mkdir()
    for name in ("a.coruscate", "copy.html", "notes.txt", "folder.html", "nowhere/a.html"):
        before = {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
        with pytest.raises(BadFile, match=name.rpartition("/")[2]):
            write_report(save, tmp_path / name, gm=False)
        assert before == {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}


def test_a_scenario_is_not_a_save(tmp_path):
    with pytest.raises(BadFile, match="made from a saved battle"):
        write_report(locate("first-blood"), tmp_path / "a.html", gm=False)
