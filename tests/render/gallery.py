"""Pictures to judge the art by: `python -m tests.render.gallery FOLDER [SHEET ...]`."""

import sys
from pathlib import Path

import pygame

from game.engine.battle import Field, Piece
from game.engine.events import Banner, Beam, Callout, Explosion, Impact
from game.engine.marks import Course, Distance, HullSpot, Link, Ring
from game.render.backdrop import BACKDROPS
from game.render.beams import STYLES
from game.render.portraits import BADGES, badge, die, portrait
from game.render.text import label
from tests.render.cinema import crowd, hugs, improvised, mishaps
from tests.render.props import LENGTHS, SIDES, Studio, battle, beat, changed, ship, strip, tiled
from tests.render.tactics import missiles, vectors


def hulls():
    cells = [pygame.Surface((320, 320), 0, 32) for _ in range(20)]
    for index, (cell, hull) in enumerate(zip(cells, LENGTHS, strict=False)):
        color = list(SIDES.values())[index % 4].color
        cell.fill((8, 11, 20))
        cell.fblits([(portrait(hull, color, 320), (0, 0)), (portrait(hull, color, 48, -30), (0, 24))])
        cell.blit(label(hull, "display", 16, "white"), (8, 6))
    for index, shape in enumerate(BADGES):
        cells[-1].blit(die(index + 1, 80), (20 + index % 3 * 96, 30 + index // 3 * 96))
        cells[-1].blit(badge(shape, "#4db8ff", 32), (24 + index * 46, 240))
    return tiled([cells[first : first + 5] for first in range(0, 20, 5)])


def beams():
    bare = battle(ship("Lance", (-2.3, 0.2), "skiff"), ship("Fang", (2, -0.2), "reaver", "red", facing=160))
    screened = changed(bare, "Fang", screens=(3,))
    shots = [(style, "hit", bare if index % 2 else screened) for index, style in enumerate(STYLES)]
    rows = []
    for style, result, state in [
        *shots,
        ("macro", "miss", bare),
        ("bolts", "dodged", bare),
        ("missile", "jammed", bare),
        ("bolts", "blocked", screened),
    ]:
        volley = beat(state, Beam(source="Lance", target="Fang", style=style, result=result, shots=6))
        times = (0.3, 0.7, 0.95, 1.3) if style in ("missile", "torpedo") else (0.14, 0.34, 0.5, 0.76)
        rows.append(strip(times, state, volley, size=(400, 150)))
    return tiled(rows)


def blasts():
    rows, size = [], (270, 250)
    for hull, zoom, vaporized in (
        ("hornet", 90, False),
        ("paladin", 50, False),
        ("leviathan", 40, False),
        ("skiff", 60, True),
    ):
        state = battle(ship("Fang", hull=hull, side="red", facing=-20))
        death = beat(
            changed(state, "Fang", condition="destroyed"), Explosion(ship="Fang", vaporized=vaporized)
        )
        times = (0.3, 0.58, 0.8, 1.1, 1.5, 2.1) if LENGTHS[hull] > 1.5 else (0.05, 0.15, 0.3, 0.5, 0.75, 1.05)
        rows.append(strip(times, state, death, size=size, zoom=zoom))
    state = battle(ship("Fang", hull="bulwark", side="red", facing=-20))
    hit = beat(changed(state, "Fang", harm=0.7, burning=True), Impact(ship="Fang"))
    rows.append(strip((0.05, 0.15, 0.3, 0.5, 1, 2), state, hit, size=size, zoom=90))
    return tiled(rows)


def screens():
    size, rows = (270, 230), []
    levels = [(0,), (1,), (2,), (3,), (4,), (5,), (6,), (7,), (8,), (8, 5, 1), (2, 0, 0), (None, 4)]
    stills = [
        strip([0], battle(ship("Ward", hull="paladin", screens=level)), size=size, zoom=66)[0]
        for level in levels
    ]
    rows += [stills[:6], stills[6:]]
    state = battle(ship("Ward", hull="paladin", screens=(4, 1)))
    rows.append(
        strip(
            (0.1, 0.27, 0.36, 0.5, 0.7, 0.9), state, beat(changed(state, "Ward", screens=(8, 3))), size=size
        )
    )
    state = battle(ship("Ward", (-1.4, 0.9)))
    flown = changed(state, "Ward", at=(1.2, -0.8), facing=-100)
    rows.append(strip((0.25, 0.45, 0.65, 0.9), state, beat(flown), size=size))
    rows[-1] += strip((0.25, 0.37), state, beat(changed(state, "Ward", condition="withdrawn")), size=size)
    return tiled(rows)


def skirmish(grid="pointy", backdrop="deep"):
    """A battle with one of everything, and a turn of it."""
    cuts = [((0.45, 0), 20, (4.9, 4.1)), ((-0.1, 0), -30, (3.9, 4.4)), ((-0.65, 0), 70, (3.3, 3.7))]
    square = ((0.32, 0.5), (-0.28, 0.4), (-0.3, -0.5), (0.26, -0.42))
    common = {
        "hull": "bulwark",
        "side": "red",
        "length": 1.9,
        "polygon": square,
        "velocity": (0, 0),
        "spin": 0,
    }
    pieces = [
        Piece(id=str(at), origin=origin, at=at, angle=angle, last_turn=9, **common)
        for origin, angle, at in cuts
    ]
    fields = [
        Field(
            id="belt",
            name="The Shoals",
            spots=((9, -4), (10, -2)),
            radius=1.5,
            density="dense",
            drift=(-1, 1),
        ),
        Field(id="veil", name="The Veil", kind="nebula", spots=((-11, 4),), radius=2),
        Field(id="wreck", name="Wreck of the Maul", kind="debris", spots=((2, 5),)),
    ]
    state = battle(
        ship("Dauntless", (-6, 0), "sovereign", screens=(3, 1, 0)),
        ship("Ardent", (-2, -4), "paladin", screens=(7, 2), facing=15),
        ship("Swift", (-5, 4), "skiff", facing=-30, markers=("Evasive",)),
        ship("Blue One", (-1, 1), facing=-10),
        ship("Blue Two", (-2, 3), "kestrel", facing=-20, harm=0.5),
        ship("Ηλέκτρα", (-7, -3), "yacht", "gold", hidden=True),
        ship("Long Haul", (-9, -1), "freighter", "gold", facing=200, condition="disabled", harm=0.8),
        ship("Grond", (5, 0), "leviathan", "red", facing=180, screens=(8, 5, 2), harm=0.3),
        ship("Anvil", (5, -4), "bulwark", "red", facing=170, harm=0.7, burning=True),
        ship("Fang 1", (1, 1), "hornet", "red", facing=-30),
        *(ship(f"Fang {n}", (2, -2), "mauler", "red", facing=150) for n in (2, 3, 4)),
        ship("Мать", (7, 4), "nautilus", "green", facing=200, screens=(4,)),
        ship("Thorn", (5, 3), "thorn", "green", facing=190),
        ship("Picket", (30, 2), "reaver", "red"),
        grid=grid,
        backdrop=backdrop,
        fields={field.id: field for field in fields},
        pieces={piece.id: piece for piece in pieces},
    )
    volley = beat(
        state,
        Beam(source="Dauntless", target="Grond", power=0.9),
        Beam(source="Anvil", target="Ardent"),
        Beam(source="Blue One", target="Fang 1", style="bolts"),
        Beam(source="Thorn", target="Blue Two", style="needle", result="miss"),
        Callout(ship="Blue Two", text="Miss"),
    )
    after = changed(changed(state, "Fang 1", condition="destroyed"), "Grond", screens=(8, 7, 2))
    last_call = Callout(
        ship="Fang 1", text="I can't shake him! Tell my brother he still owes me.", tone="radio"
    )
    results = beat(
        after, Explosion(ship="Fang 1"), last_call, Callout(ship="Grond", text="Violet", tone="bad")
    )
    return state, volley, results


def scene(size, now, grid="pointy", backdrop="deep", scale=1, cues=None, **overlay):
    state, *beats = skirmish(grid, backdrop)
    beats = beats if cues is None else [beat(state, *cues)]
    studio = Studio(state, *beats, size=size, zoom=size[0] / 24, scale=scale)
    studio.frame(0)
    return studio.frame(now, **overlay)


def orders():
    marks = [
        Ring((-1, 1), 3, "Move 3", "move"),
        Ring((5, 0), 4, "Range 4"),
        Ring((-8, -5), 1, "Jump point", "goal"),
        Course((-1, 1), (1, -1), "Blue One", "2 hexes"),
        Link("tail", "Thorn", "Blue Two", "+2"),
        Link("lock", "Ardent", "Anvil", "Locked"),
        Link("target", "Dauntless", "Grond"),
        Distance((0, 0), (4, 0), "4 hexes"),
    ]
    picks = {"selected": frozenset({"Blue One"}), "handle": "Blue One", "foe": "Fang 1", "hover": "Swift"}
    cues = [Banner(text="Turn 3")]
    waiting = frozenset({"Blue Two", "Swift"})
    return scene((1366, 768), 0.8, backdrop="ember", cues=cues, marks=marks, waiting=waiting, **picks)


def victory():
    won = Banner(
        text="The Patrol wins", caption="Every raider is destroyed or fled.", side="blue", final=True
    )
    return scene((1366, 768), 2, "flat", "violet", cues=[won])


SPOTS = [
    HullSpot("Bridge", (0.1, 0)),
    HullSpot("Engines", (-0.45, 0), "chosen"),
    HullSpot("Port battery", (0, -0.1), "out"),
    HullSpot("Starboard battery", (0, 0.1)),
    HullSpot("Hangar", (-0.2, 0)),
    HullSpot("Prow", (0.42, 0)),
]


def strafing():
    """A squadron round a dreadnought, and its volley."""
    wing = [ship(f"Blue {n + 1}", (n % 5 * 1.3 - 9 + n // 5 % 2, n // 5 * 1.7 - 3.4)) for n in range(25)]
    state = battle(*wing, ship("Grond", (4, 0), "leviathan", "red", facing=200, length=4, screens=(3,)))
    results = ("hit", "blocked", "hit", "miss")
    shots = [
        Beam(source=one.id, target="Grond", style="bolts", shots=6, result=results[n % 4])
        for n, one in enumerate(wing)
    ]
    return state, beat(state, *shots)


def squadron():
    cells = strip((0.3, 0.55, 0.8, 1.1), *strafing(), size=(960, 480), zoom=48)
    return tiled([cells[:2], cells[2:]])


def bands():
    state = battle(
        ship("Grond", (0, 2), "leviathan", "red", facing=200, badges=("Static",)),
        ship("Blue One", (-5, 1)),
        ship("Fang", (7, -3), "hornet", "red"),
        ship("Blue Two", (4, -3), "kestrel"),
        ship("Swift", (-9, 4), "skiff"),
        ship("Thorn", (-6, 5), "thorn", "green"),
        grid="pointy",
    )
    names = ("Close", "Short", "Medium", "Long", "Extreme", "Distant")
    marks = [Ring((0, 2), 2 * n + 2, name, "band", n == 2) for n, name in enumerate(names)]
    marks += [Link("advantage", "Blue Two", "Fang"), Link("facing", "Blue One", "Grond")]
    marks += [Link("tail", "Swift", "Thorn", "+1")]
    studio = Studio(state, size=(1366, 768), zoom=50)
    return studio.frame(marks=marks, foe="Grond", targets=SPOTS, hover_target="Hangar")


def closeup():
    """A dreadnought's end, and six ships that pound and hold each other."""
    state = battle(ship("Grond", hull="leviathan", side="red", facing=-20))
    death = beat(changed(state, "Grond", condition="destroyed"), Explosion(ship="Grond"))
    rows = [strip((1, 1.6), state, death, size=(900, 600), zoom=110)]
    line = [ship(f"Blue {n}", (-4, n * 3 - 3), "paladin", screens=(2,)) for n in range(3)]
    line += [ship(f"Red {n}", (4, n * 3 - 3), "bulwark", "red", facing=180, screens=(5,)) for n in range(3)]
    state = battle(
        *line, fields={"veil": Field(id="veil", name="The Veil", kind="nebula", spots=((0, 3),), radius=2)}
    )
    volley = beat(state, *(Beam(source=f"Blue {n % 3}", target="Red 1", power=0.9) for n in range(9)))
    locks = [Link("lock", one.id, line[(n * 2 + 1) % 3 + 3 * (n < 3)].id) for n, one in enumerate(line)]
    held = Studio(state, size=(900, 600), zoom=66).frame(marks=locks)
    return tiled([*rows, [*strip([0.7], state, volley, size=(900, 600), zoom=66), held]])


def skies():
    states = [battle(backdrop=name) for name in BACKDROPS] + [battle(ship("Tellus", hull="planet"))]
    cells = [Studio(state, size=(800, 450)).frame() for state in states]
    return tiled([cells[:2], cells[2:4], cells[4:]])


SHEETS = {
    **{
        sheet.__name__: sheet
        for sheet in (hulls, beams, blasts, screens, skies, orders, victory, squadron, bands, closeup)
    },
    **{sheet.__name__: sheet for sheet in (vectors, missiles, hugs, mishaps, improvised, crowd)},
    "1080p": lambda: scene((1920, 1080), 0.68),
    "4k": lambda: scene((3840, 2160), 0.85, "free", "frost", scale=2),
}


def main(folder, *names):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in names or SHEETS:
        pygame.image.save(SHEETS[name](), Path(folder) / f"{name}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
