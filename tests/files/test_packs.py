"""A scenario as one file."""

import shutil
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from game.files import packs
from game.files.packs import files_named, unpacked, write_pack
from game.files.reading import BadFile, read_toml
from game.files.scenarios import read_scenario
from tests.sketches import arrowhead, chart, saved

SCENARIO = """
universe = "ours.toml"
map = { picture = "map.jpg" }
[[ships]]
Design = 'yard\\ship.toml'
side = "A"
[[ships]]
design = "hornet"
picture = "art/Zoë.png"
"""
PLAIN = '[[ships]]\ndesign = "dart"\n'


@pytest.fixture
def path(tmp_path):
    folder = tmp_path / "mine"
    saved(arrowhead(), folder / "art" / "Zoë.png")
    saved(arrowhead("white"), folder / "yard" / "ship.jpg")
    saved(chart(), folder / "map.jpg")
    (folder / "yard" / "ship.toml").write_text('design = "dart"\npicture = "ship.jpg"')
    (folder / "ours.toml").write_text('name = "Ours"\nbased_on = "plain"')
    (folder / "diary.txt").write_text("private")
    (folder / "fight.toml").write_text(SCENARIO, "utf-8")
    return folder / "fight.toml"


def zipped(path, files, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as pack:
        for name, content in files.items():
            pack.writestr(name, content)
    return path


def test_a_pack_holds_what_its_scenario_names_and_gives_the_same_battle_elsewhere(path, tmp_path):
    named = {"ours.toml", "map.jpg", "yard/ship.toml", "yard/ship.jpg", "art/Zoë.png"}
    assert set(files_named(read_toml(path), path)) == {path.parent / name for name in named}
    scenario = read_scenario(path)
    write_pack(read_toml(path), path, tmp_path / "Gift.ZIP")
    shutil.rmtree(path.parent)
    with ZipFile(tmp_path / "Gift.ZIP") as pack:
        assert sorted(pack.namelist()) == sorted([*named, "fight.toml"])
    assert read_scenario(tmp_path / "Gift.ZIP") == scenario


@pytest.mark.parametrize("slash", "/\\")
def test_a_folder_zipped_by_hand_is_a_pack(path, tmp_path, slash):
    files = {
        slash.join(one.relative_to(tmp_path).parts): one.read_bytes()
        for one in path.parent.rglob("*")
        if one.is_file()
    }
    litter = {f"mine{slash}": "", f"__MACOSX{slash}fight.toml": PLAIN, f"mine{slash}._fight.toml": PLAIN}
    pack = zipped(tmp_path / "hand.zip", litter | files)
    assert read_scenario(pack) == read_scenario(path)


def test_a_name_as_a_mac_zips_it_is_found(tmp_path):
    pack = zipped(
        tmp_path / "mac.zip", {"a.toml": '[[ships]]\ndesign = "Zoë.toml"', "ZoeXX.toml": 'name = "Z"'}
    )
    pack.write_bytes(pack.read_bytes().replace(b"ZoeXX", "Zoe\u0308".encode()))
    assert list(read_scenario(pack).battle.ships) == ["Z"]


def test_any_other_path_is_left_as_it_is(path):
    assert unpacked(path) == path


@pytest.mark.parametrize("cause", ["gone.png", "{}/map.jpg", "../mine/map.jpg"])
def test_a_pack_that_would_not_open_elsewhere_is_not_written(path, tmp_path, cause):
    (out := tmp_path / "old.zip").write_text("old")
    with pytest.raises(BadFile, match=r"no file|another computer"):
        write_pack({"map": {"picture": cause.format(path.parent)}}, path, out)
    assert out.read_text() == "old"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.png": ""}, ": there is no scenario"),
        ({"a.toml": PLAIN, "b.toml": PLAIN}, ": it holds more than one scenario"),
        ({"a.toml": "[[ships]\n"}, ".a.toml: it is not valid TOML"),
        ({"a.toml": PLAIN + "mr = 'x'"}, ".a.toml: ship 1, mr"),
        ({"a.toml": '[[ships]]\ndesign = "b.toml"', "b.toml": "="}, ".b.toml: it is not valid TOML"),
        ({"a.toml": PLAIN + 'picture = "../up.png"'}, ".a.toml: .*outside the folder"),
        ({"a.toml": PLAIN, "a.toml/b": ""}, ": it cannot be unpacked"),
        ({"a.toml": PLAIN, "big.png": 50_000_001}, ": “big.png” is over 50 MB"),
        ({f"{n}.png": "" for n in range(5001)}, ": it holds over 5,000 files"),
    ],
)
def test_a_fault_names_the_pack_and_the_cause(tmp_path, files, message):
    files = {name: bytes(one) if isinstance(one, int) else one for name, one in files.items()}
    with pytest.raises(BadFile, match=rf"gift\.zip{message}") as error:
        read_scenario(zipped(tmp_path / "gift.zip", files))
    assert "coruscate-" not in str(error.value)


def test_a_pack_past_the_limit_in_all_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "LARGEST_PACK", 1_000_000)
    with pytest.raises(BadFile, match="over 1 MB"):
        unpacked(zipped(tmp_path / "a.zip", {"a.toml": PLAIN, "a": bytes(600_000), "b": bytes(600_000)}))


def test_a_pack_that_is_cut_short_or_oddly_compressed_is_refused(tmp_path):
    pack = zipped(tmp_path / "a.zip", {"a.toml": PLAIN}, ZIP_BZIP2)
    with pytest.raises(BadFile, match="unusual compression"):
        unpacked(pack)
    pack.write_bytes(pack.read_bytes()[:-30])
    with pytest.raises(BadFile, match="cut short"):
        unpacked(pack)


@pytest.mark.parametrize("name", ["../out.txt", "..\\out.txt", "a/../../out.txt", "{}/out.txt"])
def test_a_pack_writes_nothing_outside_its_folder(tmp_path, monkeypatch, name):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(BadFile, match="outside"):
        unpacked(zipped(tmp_path / "a.zip", {"a.toml": PLAIN, name.format(tmp_path): "x"}))
    assert [one.name for one in tmp_path.iterdir()] == ["a.zip"]


def test_a_link_in_a_pack_leads_nowhere(path, tmp_path):
    link = ZipInfo("map.jpg")
    link.external_attr = 0o120777 << 16
    files = {"a.toml": PLAIN + 'picture = "map.jpg"', link: str(path.parent / "map.jpg")}
    with pytest.raises(BadFile, match="not a PNG"):
        read_scenario(zipped(tmp_path / "a.zip", files))
