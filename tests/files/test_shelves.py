import shutil
import tomllib

import pytest
from PIL import Image

from game.files import shelves
from game.files.checking import check_file
from game.files.formats import FORMATS
from game.files.reading import Fault
from game.files.scenarios import build_scenario
from game.files.writing import write_toml
from game.space.hulls import picture_of


@pytest.fixture
def path(tmp_path):
    (tmp_path / "campaign").mkdir()
    return tmp_path / "campaign" / "raid.toml"


def draw_ship(file):
    file.parent.mkdir(exist_ok=True)
    image = Image.new("RGBA", (60, 80))
    image.paste((200, 60, 60, 255), (24, 4, 36, 76))
    image.paste((90, 90, 200, 255), (4, 50, 56, 70))
    image.save(file)
    return file


def only_ship(rules, table, path, **more):
    [ship] = build_scenario({"rules": rules, "ships": [table], **more}, path).battle.ships.values()
    return ship


def glass():
    """The plain universe, with its light firepower called “glint”."""
    plain = shelves.universes()[-2].keys
    bands = [{"name": "none"}, {"name": "glint", "damage": "light"}]
    macro = {"none": ["radiate"] * 4, "glint": ["+1"] * 4}
    return {key: plain[key] for key in ("defenses", "levels")} | {
        "name": "Glass",
        "firepower": bands,
        "macro": macro,
    }


@pytest.mark.parametrize("rules", FORMATS)
def test_every_stock_design_is_the_same_ship_after_a_stay_in_the_library(rules, path):
    for stock in shelves.designs(rules):
        file = shelves.keep_design(rules, stock.table(path), path)
        assert check_file(file) == f"the design “{stock.name}”"
        mine = shelves.designs(rules)[0]
        assert (mine.mine, mine.name, mine.kind, mine.hull) == (True, stock.name, stock.kind, stock.hull)
        assert "design" not in mine.table(path)
        assert only_ship(rules, mine.table(path), path) == only_ship(rules, {"design": stock.id}, path)
        shelves.discard(file)


def test_a_design_leaves_its_place_and_its_damage_behind(path):
    table = {
        "Design": "linnet",
        "Name": "Blue One",
        "side": "A",
        "at": [1, 1],
        "count": 3,
        "injury": 5,
        "hp": 111,
    }
    kept = tomllib.loads(shelves.keep_design("psi-wars", table, path).read_text("utf-8"))
    assert (kept["name"], kept["hp"], kept["dr"]) == ("Blue One", 111, 20)
    assert not kept.keys() & {"design", "side", "at", "count", "injury"}


def test_a_picture_goes_with_its_design_and_the_scenario_outlives_the_library(path, tmp_path):
    draw_ship(path.parent / "art" / "wing.png")
    write_toml(path.parent / "art" / "wing.toml", {"name": "Wing", "picture": "wing.png", "nose": "left"})
    before = only_ship("socs", {"design": "art/wing.toml"}, path)
    shelves.keep_design("socs", {"design": "art/wing.toml"}, path)
    shutil.rmtree(path.parent)
    design, other = shelves.designs("socs")[0], tmp_path / "other" / "next.toml"
    table = design.table(other)
    shutil.rmtree(shelves.design_shelf("socs"))
    assert picture_of(before.hull)
    assert design.hull == only_ship("socs", table, other).hull == before.hull


def test_a_ship_that_sets_its_designs_picture_aside_is_kept_without_it(path):
    draw_ship(path.parent / "wing.png")
    write_toml(path.parent / "wing.toml", {"name": "Wing", "picture": "wing.png"})
    shelves.keep_design("socs", {"design": "wing.toml", "hull": "manta"}, path)
    assert shelves.designs("socs")[0].hull == "manta"


def test_a_design_in_a_universes_own_words_takes_that_universe_along(path):
    write_toml(path.parent / "glass.toml", glass())
    table = {"name": "Shard", "weapons": [{"firepower": "glint"}]}
    file = shelves.keep_design("socs", table, path, {"universe": "glass.toml"})
    assert check_file(file) == "the design “Shard”"
    assert [one.name for one in shelves.designs("socs", broken=True) if one.mine] == ["Shard"]


def test_a_faulty_design_is_refused_and_nothing_is_written(path):
    with pytest.raises(Fault, match="weakest"):
        shelves.keep_design("socs", {"name": "Odd", "screens": [100, 10]}, path)
    assert not any(one.mine for one in shelves.designs("socs", broken=True))


def test_only_the_file_that_is_named_is_replaced_and_its_comments_stay(path):
    first = shelves.keep_design("socs", {"name": "A/B", "mr": 1}, path)
    shelves.keep_design("socs", {"name": "A:B", "mr": 2}, path)
    first.write_text('# Built at Ceres.\nname = "A/B"\ndesign = "dart"\nmr = 1\n', "utf-8")
    shelves.keep_design("socs", {"name": "A/B", "design": "dart", "mr": 3}, first, over=first)
    assert {one.name: one.keys["mr"] for one in shelves.designs("socs") if one.mine} == {"A/B": 3, "A:B": 2}
    assert "# Built at Ceres." in first.read_text("utf-8")
    assert shelves.designs("socs")[0].keys["design"] == "dart"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name = Bob", "quotes"),
        (b"\xff\xfe", "UTF-8"),
        (b"wepons = []", "Did you mean “weapons”"),
        (b'picture = "gone.png"', "no file “gone.png”"),
        (b'design = "../secret.toml"', "outside the folder"),
    ],
)
def test_a_broken_file_is_listed_with_its_problem_and_breaks_nothing_else(content, cause, path):
    good = shelves.keep_design("socs", {"name": "Good"}, path)
    good.with_name("bad.toml").write_bytes(content)
    assert [one.name for one in shelves.designs("socs") if one.mine] == ["Good"]
    [broken] = [one for one in shelves.designs("socs", broken=True) if one.problem]
    assert broken.name == "bad.toml"
    assert cause in broken.problem


def test_a_search_finds_any_part_of_a_name_and_the_start_of_other_words():
    [paladin] = [one for one in shelves.designs("socs") if one.id == "paladin"]
    assert all(map(paladin.matches, ["", " LADIN ", "fleet cruis", "line"]))
    assert not any(map(paladin.matches, ["ruiser", "fleet yacht", "mine", "("]))


def test_a_universe_is_copied_beside_the_scenario_that_uses_it(path):
    assert check_file(shelves.keep_universe(glass())) == "the universe “Glass”"
    mine, plain, _ = shelves.universes()
    assert (mine.mine, plain.mine, plain.key(path)) == (True, False, "plain")
    key = mine.key(path)
    shelves.discard(mine.file)
    assert (
        only_ship("socs", {"weapons": [{"firepower": 5}]}, path, universe=key).weapons[0].firepower == "glint"
    )


def test_a_person_is_kept_without_their_seat():
    shelves.keep_crew({"Name": "Asha", "piloting": 15, "seat": "gm"})
    assert [one.keys for one in shelves.crew()] == [{"name": "Asha", "piloting": 15}]
    with pytest.raises(Fault, match="piloting"):
        shelves.keep_crew({"name": "Brel", "piloting": 99})
