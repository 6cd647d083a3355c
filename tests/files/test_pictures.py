"""Users' pictures, from their files to a save."""

import math
import sqlite3
import struct
import subprocess
import sys
import zlib
from contextlib import closing
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from game.engine import edits
from game.files import pictures
from game.files.designs import library
from game.files.formats import FORMATS
from game.files.pictures import map_picture, picture_hull
from game.files.reading import BadFile, Fault
from game.files.saves import SaveFile, history_of
from game.files.scenarios import build_scenario
from game.physics.hulls import signed_area
from game.space import album
from game.space.hulls import outline, picture_of
from tests.sketches import AREA, GREEN, HULL, ORANGE, arrowhead, chart, saved
from tests.tables import bot_play, open_session


def pixels_of(id):
    return Image.open(BytesIO(album.kept_picture(id)))


def color_at(hull, x, y):
    image = pixels_of(picture_of(hull))
    return image.getpixel((int((x + 0.5) * image.width), int((y + 0.5) * image.height)))


def assert_is_the_arrowhead(hull):
    assert max(min(math.dist(corner, point) for point in outline(hull)) for corner in HULL) < 0.04
    assert abs(signed_area(outline(hull))) == pytest.approx(AREA, rel=0.1)
    assert (color_at(hull, -0.4, 0)[3], color_at(hull, 0.15, 0)[3]) == (0, 255)


def tagged(path):
    tags = Image.Exif()
    tags[0x0112] = 6
    return saved(arrowhead("white").rotate(90, expand=True), path, "JPEG", exif=tags)


def unevenly_lit(path):
    y, x = np.indices((320, 300))
    light = 150 + x / 6 + y / 9 + np.random.default_rng(0).normal(0, 3, x.shape)
    table = Image.fromarray(light.astype(np.uint8)).convert("RGBA")
    return saved(Image.alpha_composite(table, arrowhead()).convert("RGB"), path, "JPEG", quality=92)


def animated(format):
    later = [Image.new("RGBA", (300, 320), "red")]
    return lambda path: saved(arrowhead(), path, format, save_all=True, append_images=later)


COLORED = {
    "clear": lambda path: saved(arrowhead(), path),
    "on white": lambda path: saved(arrowhead("white"), path),
    "on black, with an unused alpha channel": lambda path: saved(arrowhead("black").convert("RGBA"), path),
    "palette": lambda path: saved(arrowhead().quantize(), path),
    "a JPEG called a PNG": lambda path: saved(arrowhead("white"), path, "JPEG"),
    "CMYK": lambda path: saved(arrowhead("white").convert("CMYK"), path, "JPEG"),
    "WebP": lambda path: saved(arrowhead(), path, "WEBP"),
    "animated WebP": animated("WEBP"),
    "animated PNG": animated("PNG"),
    "rotation tag": tagged,
    "unevenly lit": unevenly_lit,
}


@pytest.mark.parametrize("kind", COLORED)
def test_a_picture_gives_the_same_ship_however_it_was_saved(tmp_path, kind):
    hull = picture_hull(COLORED[kind](tmp_path / "ship.png"), 270)
    assert_is_the_arrowhead(hull)
    assert color_at(hull, -0.175, 0.16)[:3] == pytest.approx(ORANGE, abs=25)
    assert color_at(hull, -0.175, -0.16)[:3] == pytest.approx(GREEN, abs=25)


@pytest.mark.parametrize("deep", [False, True])
def test_grey_keeps_its_shade_at_8_bits_and_at_16(tmp_path, deep):
    grey = arrowhead("white").convert("L")
    image = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257) if deep else grey
    hull = picture_hull(saved(image, tmp_path / "ship.png"), 270)
    assert_is_the_arrowhead(hull)
    assert color_at(hull, -0.175, -0.16)[0] == pytest.approx(200 * 0.587, abs=2)


@pytest.mark.parametrize("nose", [0, 35, 90, 180])
def test_the_nose_is_in_degrees_clockwise_from_the_right(tmp_path, nose):
    image = arrowhead().rotate(270 - nose, expand=True)
    assert_is_the_arrowhead(picture_hull(saved(image, tmp_path / "ship.png"), nose))


def test_a_picture_with_no_plain_background_is_kept_whole(tmp_path):
    hull = picture_hull(saved(chart(), tmp_path / "ship.png"), 0)
    assert abs(signed_area(outline(hull))) == pytest.approx(0.5, rel=0.03)


def claiming(width, height):
    """A PNG with that size in its header, which could not be decoded."""
    small = BytesIO()
    chart().save(small, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + small.getvalue()[24:29]
    return small.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + small.getvalue()[33:]


@pytest.mark.parametrize("read", [map_picture, lambda path: picture_hull(path, 0)])
@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: None, "cannot be read"),
        (lambda path: path.mkdir(), "not a file"),
        (lambda path: path.write_bytes(b""), "not a PNG, JPEG or WebP"),
        (lambda path: chart().save(path, "GIF"), "not a PNG, JPEG or WebP"),
        (lambda path: path.write_bytes(claiming(400, 200)[:200]), "cut short"),
        (lambda path: path.write_bytes(claiming(10_001, 10_000)), "100 megapixels"),
        (lambda path: path.write_bytes(claiming(60_000, 60_000)), "100 megapixels"),
        (lambda path: path.write_bytes(bytes(50_000_001)), "50 MB"),
    ],
)
def test_a_picture_that_will_not_do_is_refused_with_the_cause(tmp_path, read, write, cause):
    write(tmp_path / "bad.png")
    with pytest.raises(BadFile, match=rf"bad\.png: .*{cause}"):
        read(tmp_path / "bad.png")


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_blank_picture_is_no_ship(tmp_path, mode):
    with pytest.raises(BadFile, match="blank"):
        picture_hull(saved(Image.new(mode, (40, 40)), tmp_path / "blank.png"), 0)


def test_only_a_reduced_backdrop_is_kept_without_its_tags(tmp_path):
    tags = Image.Exif()
    tags[0x0112], tags[0x013B] = 6, "private"
    picture = map_picture(saved(chart((8192, 64)), tmp_path / "map.jpg", exif=tags, comment="private"))
    assert (pixels_of(picture.id).size, picture.aspect) == ((32, 4096), 1 / 128)
    assert b"private" not in album.kept_picture(picture.id)


@pytest.fixture
def build(tmp_path):
    saved(arrowhead(), tmp_path / "art" / "up.png")
    saved(arrowhead().rotate(90, expand=True), tmp_path / "yard" / "left.png")
    saved(chart(), tmp_path / "map.png")
    (tmp_path / "yard" / "ship.toml").write_text('design = "dart"\npicture = "left.png"\nnose = "left"')

    def build(ship, **keys):
        ships = [{"name": "Ace", "side": "A", **ship}, {"design": "hornet", "side": "B", "count": 2}]
        return build_scenario({"ships": ships, **keys}, tmp_path / "fight.toml").battle

    return build


@pytest.mark.parametrize(
    "ship",
    [
        {"picture": "art/up.png"},
        {"Picture": " art\\up.png ", "NOSE": " Up", "hull": "pod"},
        {"picture": "art/up.png", "nose": "−90°"},
        {"picture": "yard/left.png", "nose": 180},
        {"design": "yard/ship.toml"},
        {"design": "yard/ship.toml", "picture": "art/up.png"},
    ],
)
def test_a_picture_lies_beside_the_file_that_names_it(build, ship):
    assert_is_the_arrowhead(build(ship).ships["Ace"].hull)


def test_a_ships_own_hull_replaces_its_designs_picture(build):
    assert build({"design": "yard/ship.toml", "hull": "pod"}).ships["Ace"].hull == "pod"


@pytest.mark.parametrize(
    ("ship", "message"),
    [
        ({"picture": "../up.png"}, "picture: .*outside the folder"),
        ({"picture": "gone.png"}, "picture: there is no file “gone.png”"),
        ({"picture": "yard/ship.toml"}, "picture: “yard/ship.toml”: it is not a PNG"),
        ({"picture": "art/up.png", "nose": "sideways"}, "nose: needs degrees, or one of up"),
    ],
)
def test_a_fault_names_the_ship_and_the_key(build, ship, message):
    with pytest.raises(Fault, match=f"ship “Ace”, {message}"):
        build(ship)


def test_a_backdrop_takes_its_figures_from_the_map_table(build):
    figures = {"picture_at": [2, "−3"], "picture_width": 12, "picture_turn": 5, "picture_dim": 0.5}
    one = build({}, map={"picture": "map.png", **figures}).picture
    assert (one.aspect, one.at, one.width, one.turn, one.dim) == (2, (2, -3), 12, 5, 0.5)


def test_a_picture_is_read_once_until_its_file_changes(build, tmp_path, monkeypatch):
    reads, real = [], pictures._read
    monkeypatch.setattr(pictures, "_read", lambda *args, **more: reads.append(1) or real(*args, **more))
    hulls = [build({"picture": "art/up.png"}).ships["Ace"].hull for _ in range(2)]
    assert len(reads) == 1
    saved(chart(), tmp_path / "art" / "up.png")
    assert build({"picture": "art/up.png"}).ships["Ace"].hull not in hulls


@pytest.mark.parametrize("rules", ["socs", "psi-wars", "spaceships", "spaceships-tactical"])
def test_a_pictured_battle_plays_with_no_pixels_at_hand(tmp_path, monkeypatch, rules):
    saved(arrowhead(), tmp_path / "up.png")
    design = next(id for id, one in library(FORMATS[rules].library).items() if one["class"] == "fighter")
    ships = [{"design": design, "side": side, "picture": "up.png", "count": 2} for side in "AB"]
    data = {"rules": rules, "ships": ships, "options": {"solid_hulls": True}}
    battle = build_scenario(data, tmp_path / "fight.toml").battle
    monkeypatch.setattr(album, "_pictures", {})
    outline.cache_clear()
    _, events = bot_play(battle, 6)
    assert any(event.type == "roll" for event in events)
    assert not any(album.PREFIX in event.text for event in events)


def test_a_save_holds_each_picture_once_and_opens_whole_without_their_files(build, tmp_path, monkeypatch):
    battle = build({"picture": "art/up.png"}, map={"picture": "map.png"})
    session = open_session(battle, store := SaveFile.create(None))
    later = picture_hull(tmp_path / "map.png", 0)
    unused = picture_of(picture_hull(tmp_path / "map.png", 90))
    for _ in range(2):
        session.do(edits.edit_ships.later(["Hornet 1"], {"hull": later}))
    store.move_to(tmp_path / "copy.coruscate")
    store.close()
    ids = {battle.picture.id, picture_of(battle.ships["Ace"].hull), picture_of(later)}
    contents = {id: album.kept_picture(id) for id in ids}
    monkeypatch.setattr(album, "_pictures", {})
    assert history_of(tmp_path / "copy.coruscate").battle.ships["Hornet 1"].hull == later
    assert {id: album.kept_picture(id) for id in ids} == contents
    assert album.kept_picture(unused) is None


def test_a_save_whose_picture_is_damaged_says_so(build, tmp_path):
    open_session(build({"picture": "art/up.png"}), store := SaveFile.create(path := tmp_path / "a.coruscate"))
    store.close()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE pictures SET content = x'00'")
    with pytest.raises(BadFile, match="damaged"):
        SaveFile.open(path)


def test_pillow_is_not_imported_until_there_is_a_picture():
    code = "import sys, game.files.scenarios, game.render.painter; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False, capture_output=True).returncode == 0
