"""Sheets of vector movement."""

from game.engine.battle import Salvo
from game.engine.events import Beam
from game.engine.marks import Arcs, Course, Obstacle, Ring, Vector
from tests.render.props import Studio, battle, beat, changed, ship, strip, tiled


def salvo(id, at, vector=(-3, 0.5), count=4, side="red"):
    return Salvo(id=id, side=side, at=at, vector=vector, count=count, target="Lance")


def plotted(grid, reach):
    salvos = [
        salvo("a", (3.5, 1.25)),
        salvo("b", (3.5, 1.25), (-2, 2), 12),
        salvo("c", (0, 3), (3, -1), 1, "blue"),
    ]
    state = battle(
        ship("Lance", (-4, 0), "skiff"),
        ship("Fang", (6, -3), "reaver", "red", facing=160),
        grid=grid,
        salvos={one.id: one for one in salvos},
    )
    marks = [
        Ring((0, -1), reach, kind="move", sector=(0, 60)),
        Course((-4, 0), (1, -1), "Lance", "2 mps", facing=0),
        Vector((1, -1), (6, -2), "blue", "The turn after"),
        Vector((6, -3), (3, -3), "red"),
        Arcs((-4, 0), 0, 60),
        Obstacle((-1.5, -0.5), "The Shoals: 74%"),
        Ring((40, 9), 2, "Jump point", "goal"),
    ]
    return Studio(state, size=(800, 450), zoom=48).frame(marks=marks)


def vectors():
    return tiled([[plotted("pointy", 2), plotted("free", 2.5)], [plotted("flat", 300), plotted("free", 0)]])


def missiles():
    state = battle(ship("Lance", (-2, 0), "paladin"), salvos={"a": salvo("a", (5, -1))})
    near = state.but(salvos={"a": salvo("a", (2.5, -0.5))})
    run = Beam(source="Gone", target="Lance", style="missile", shots=3, origin=(2.5, -0.5))
    flak = Beam(source="Lance", target="Gone", style="point defense", origin=(2.5, -0.5))
    rows = [strip((0.5, 1.2, 1.45, 1.8), state, beat(near), beat(state.but(salvos={}), run, flak))]
    aboard = battle(ship("Ark", hull="sovereign"), ship("Dart", condition="docked"))
    out = changed(aboard, "Dart", condition="working")
    rows.append(strip((0.1, 0.3, 0.5, 0.9), aboard, beat(out)))
    rows.append(strip((0.05, 0.2, 0.3, 0.5), out, beat(aboard)))
    return tiled(rows)
