"""Sheets of hugs, collisions and the cinematic options."""

from game.engine.battle import SPECTRUM, Field, ScreenLevel
from game.engine.events import Beam, Callout, Crash, Explosion, Fireball, Shake, Skid
from game.engine.marks import HullSpot, Link, Ring, Turrets
from game.engine.ship import Perch
from game.space.hulls import outline
from tests.render.props import Studio, battle, beat, changed, ship, strip, tiled

PRISM = (
    *SPECTRUM[:-1],
    ScreenLevel(name="ultraviolet", color="#7a3cff"),
    ScreenLevel(name="overloaded", color="#14121c"),
)
HUG = battle(
    ship("Grond", hull="leviathan", side="red", facing=-20, scars=((0.2, 0.06), (-0.25, -0.12))),
    ship("Blue One", perch=Perch(host="Grond", at=(0.02, 0.27))),
    ship("Tick", hull="shuttle", side="gold", perch=Perch(host="Grond", at=(-0.25, 0.08), landed=True)),
)
BLAST = battle(
    ship("Grond", hull="bulwark", side="red"),
    ship("Slow", (-0.9, 0.7), "mauler", "red"),
    ship("Ace", (0.9, -0.5)),
    ship("Two", (-1, -0.8), "kestrel", facing=90),
)
CRIPPLE = battle(ship("Ark", (0.6, 0), "sovereign"), ship("Dart", (-2, 1), harm=0.7))
WING = battle(
    ship("Fang", (-2.3, 0), "reaver", "red"), ship("Lead", (2.2, 0)), ship("Wing", (1.2, 1), "kestrel")
)


def perches():
    rim = outline("leviathan")
    return [HullSpot(f"Perch {n}", rim[len(rim) * n // 10]) for n in range(10)]


def hugs():
    marks, size = [Turrets("Grond", "central")], (800, 480)
    views = [
        Studio(HUG, size=size, zoom=190).frame(marks=marks),
        Studio(HUG, size=size, zoom=36).frame(marks=marks, selected=frozenset({"Blue One"})),
    ]
    free = changed(HUG, "Blue One", perch=None, at=(-2.2, 1.1))
    moved = HUG.with_ships(*(one.but(at=(1, -0.3), facing=-80) for one in HUG.ships.values()))
    film = strip((0.2, 0.45, 0.75, 1.1, 1.25, 1.6), free, beat(HUG), beat(moved), size=(400, 240), zoom=70)
    film += [Studio(free, size=(400, 240), zoom=z).frame(foe="Grond", targets=perches()) for z in (30, 90)]
    return tiled([views, [tiled([film[:2], film[2:4]]), tiled([film[4:6], film[6:]])]])


def mishaps():
    size, gone = (330, 250), changed(BLAST, "Grond", condition="destroyed")
    ram = battle(ship("Ram", (-0.75, 0), "reaver"), ship("Hulk", (0.3, 0), "freighter", "gold", facing=70))
    crash = Crash(ship="Ram", other="Hulk", at=(-0.1, 0), power=0.7)
    blast = beat(
        gone, Explosion(ship="Grond"), Fireball(ship="Grond", caught=("Slow",), outrun=("Ace", "Two"))
    )
    skid = beat(changed(CRIPPLE, "Dart", condition="docked", at=(0.6, 0)), Skid(ship="Dart", carrier="Ark"))
    spill = Field(
        id="c", name="Cargo", kind="cargo", spots=((0, 0),), radius=1, density="dense", drift=(1, 0)
    )
    dead = changed(WING, "Wing", condition="destroyed")
    return tiled(
        [
            strip((0.08, 0.2, 0.4, 0.7, 1), ram, beat(ram, crash), size=size),
            strip((0.65, 0.95, 1.4, 2, 2.5), BLAST, blast, size=size, zoom=36),
            strip((0.3, 0.7, 1, 1.35, 1.7), CRIPPLE, skid, size=size, zoom=64),
            strip((0.15, 0.35, 1), battle(), beat(battle(fields={"c": spill})), size=size, zoom=64)
            + strip([0.1], ram, beat(ram, Shake(ship="Ram")), size=size)
            + strip([0], dead, size=size),
        ]
    )


def improvised():
    state = battle(
        ship("Mule", (-2, 0), "freighter", "gold"), ship("Fang", (2.4, -0.2), "reaver", "red", facing=170)
    )
    times = {"plume": (0.15, 0.55, 0.9, 1.3), "sail": (0.2, 0.45, 0.72, 1.2), "array": (0.2, 0.45, 0.6, 0.8)}
    rows = [
        strip(
            times[style], state, beat(state, Beam(source="Mule", target="Fang", style=style)), size=(420, 230)
        )
        for style in times
    ]
    cut_in = beat(WING, Beam(source="Fang", target="Wing", instead_of="Lead"))
    rows.append(strip((0.2, 0.42, 0.7, 1.1), WING, cut_in, size=(420, 230)))
    violet, ultra, down = (
        battle(ship("Ward", hull="paladin", screens=(n,)), spectrum=PRISM) for n in (7, 8, 9)
    )
    rows.append(
        strip((0, 1), violet, beat(ultra), size=(420, 230))
        + strip((0.4, 0.7), ultra, beat(down), size=(420, 230))
    )
    return tiled(rows)


def furball():
    spots = [
        (0, 0),
        (1, 0),
        (2, 0),
        (1, -1),
        (2, -1),
        (3, -2),
        (-1, 1),
        (-2, 2),
        (-3, 2),
        (0, 1),
        (-1, 3),
        (4, 1),
    ]
    return battle(
        *(
            ship(
                f"Непобедимый Адмирал Флота {n}" if n % 5 == 4 else f"Tally {n}",
                at,
                ("dart", "hornet")[n % 2],
                ("blue", "red")[n % 2],
                facing=n * 50,
            )
            for n, at in enumerate(spots)
        ),
        ship("Long Patience", (-4, -1), "paladin", screens=(7, 0)),
        grid="pointy",
    )


def crowd():
    state, cells = furball(), []
    marks = [Link("tail", f"Tally {a}", f"Tally {b}", "+1") for a, b in ((1, 0), (2, 1), (6, 7))]
    marks.append(Ring((0, 0), 2, "Short range"))
    for least, zoom in ((0, 50), (24, 46)):
        studio = Studio(
            state, beat(state, Callout(ship="Tally 1", text="Dodged")), size=(860, 560), zoom=zoom
        )
        studio.painter.least_text, studio.painter.scale = least, 1.3 if least else 1
        studio.frame(0, marks=marks, selected=frozenset({"Tally 0"}))
        cells.append(studio.frame(0.6, marks=marks, selected=frozenset({"Tally 0"})))
    return tiled([cells])
