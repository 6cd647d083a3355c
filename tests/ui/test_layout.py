"""Nothing is clipped or overlaps, at any size and in any alphabet."""

from itertools import combinations

import pygame
import pytest

from game.render.text import font
from tests.ui.driver import Driver, duel, fighter

NAMES = (
    "Ἀργώ τοῦ Ἰάσονος καὶ τῶν πεντήκοντα ἡρώων",
    "Непобедимый крейсер «Аврора Северная» второго флота Империи",
    "L’Éclair de Żółć-Ångström",
)


def faults(gm):
    window = pygame.Rect((0, 0), gm.app.window.size).inflate(2, 2)
    panels = [panel for panel in gm.desk.layers[-1] if panel.spots or panel.solid]
    found = [("off the window", panel.rect) for panel in panels if not window.contains(panel.rect)]
    found += [("overlap", a.rect, b.rect) for a, b in combinations(panels, 2) if a.rect.colliderect(b.rect)]
    for panel in panels:
        found += [
            ("cut off", spot.name) for spot in panel.spots if not panel.rect.inflate(2, 2).contains(spot.rect)
        ]
        for a, b in combinations(panel.spots, 2):
            # A row may carry a small button of its own.
            nested = a.rect.inflate(4, 4).contains(b.rect)
            found += (
                [("overlap", a.name, b.name)]
                if a.rect.inflate(-2, -2).colliderect(b.rect) and not nested
                else []
            )
    return found


@pytest.mark.parametrize(
    ("size", "scale"),
    [((1366, 768), 1), ((1366, 768), 1.25), ((1920, 1080), 0.8), ((3840, 2160), 1), ((1024, 768), 1)],
)
def test_every_screen_fits(size, scale, words):
    gm = Driver(size)
    gm.app.prefer(scale=scale)
    gm.frame()
    assert faults(gm) == []
    for path in (["Quick battle", "Add to Enemy"], ["Settings"], ["Open…"], ["The Cinder Gate"]):
        for name in path:
            gm.click(name)
            assert faults(gm) == [], name
        gm.type("\x1b" * len(path))

    guns = [{"name": NAMES[2], "firepower": "heavy", "count": 12}]
    giant = fighter(
        NAMES[0],
        NAMES[1],
        [0, 2],
        weapons=guns,
        screens=[5, 20, 50],
        crew=[{"name": NAMES[1]}],
        **{"class": "line"},
    )
    scenario = duel(blue={"name": NAMES[1], "dice": "real"}, ships=[giant], options={"furball": "on"})
    scenario["ships"][0]["side"] = NAMES[1]
    gm.begin(scenario)
    words.clear()
    for keys in ("s", "\r", "A", "?", "\x1be", "\x1b\x1b", "\x1bd"):
        gm.type(keys)
        gm.settle()
        assert faults(gm) == [], keys
    labels = {line for line, _ in words}
    assert {"Menu", "Undo", "GM’s view", "Screen down", "App rolls them all"} <= labels
    assert any(line.startswith(NAMES[0][:12]) for line in labels)
    gm.close()


@pytest.mark.parametrize("face", ["body", "bold"])
def test_the_fonts_have_every_letter(face):
    letters = "".join(NAMES) + "★−×‹›▲▼…·"
    assert None not in font(face, 16).metrics(letters)
