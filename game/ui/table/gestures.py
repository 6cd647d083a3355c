"""What the mouse does on the map."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

import pygame

from game.engine import edits
from game.engine.battle import Order
from game.engine.marks import Course, Distance, Mark
from game.engine.ruleset import Option
from game.engine.ship import Ship, ShipId
from game.rules.common.ending import foes_of
from game.space.grid import Point, Spot
from game.ui.kit.layers import Pixel
from game.ui.kit.press import Press
from game.ui.show import obstacles
from game.ui.table.orders import pick

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

_RANGES_SHOWN = 6


class Tool(NamedTuple):
    name: str
    hint: str = ""
    # What it does to a ship that is clicked, to a drag from one ship to another, or at a spot.
    on_ship: Callable[[ShipId], object] | None = None
    on_pair: Callable[[ShipId, ShipId], object] | None = None
    on_spot: Callable[[Spot], object] | None = None


SELECT = Tool("Select")
BOX = Tool("Box", "Drag a box around some ships.")
PLACE = Tool("Place", "Drag any ship anywhere. It is not a move, and sets off nothing.")
RULER = Tool("Ruler", "Drag to measure.")
PING = Tool("Ping", "Click to draw everyone’s eye.")


class Gesture(Press):
    """This plain one drags the map."""

    def __init__(self, table: "TableScreen", start: Pixel) -> None:
        super().__init__(start)
        self.table, self.play, self.camera = table, table.play, table.show.camera
        # The ships whose moves it is showing, and where to.
        self.spots: dict[ShipId, Spot] = {}

    def drag(self, previous: Pixel) -> None:
        self.table.pan(self.pixel[0] - previous[0], self.pixel[1] - previous[1])

    def click(self) -> None:
        tool = self.table.tool
        if tool.on_spot:
            tool.on_spot(self.spot(self.start))
        elif tool is PING:
            self.table.ping(self.start)
        elif not self.play.ordering:
            self.play.select()

    def spot(self, pixel: Pixel) -> Spot:
        return self.play.now.view.grid.spot(self.camera.to_plane(pixel))

    def range_label(self, start: Spot, end: Spot) -> str:
        view = self.play.now.view
        distance = view.grid.distance(start, end)
        return " · ".join(
            filter(None, (view.grid.word(distance), self.play.rules.range_name(view, distance)))
        )


class BoxSelect(Gesture):
    def drag(self, previous: Pixel) -> None:
        self.box = self.spanned

    def drop(self) -> None:
        ships = self.table.show.painter.ships_in(self.spanned)
        self.play.select(*sorted(ships, key=lambda id: id not in self.play.now.awaiting))
        if self.table.tool is BOX:
            self.table.tool = SELECT


class Measure(Gesture):
    def drag(self, previous: Pixel) -> None:
        start, end = self.spot(self.start), self.spot(self.pixel)
        self.marks = [Course(start, end, label=self.range_label(start, end))]


class PickOnHull(Gesture):
    def __init__(self, table: "TableScreen", start: Pixel, option: Option) -> None:
        super().__init__(table, start)
        self.option = option

    def click(self) -> None:
        pick(self.table, self.option)


class ShipGesture(Gesture):
    def __init__(self, table: "TableScreen", start: Pixel, ship: ShipId) -> None:
        super().__init__(table, start)
        self.ship = table.play.now.view.ships[ship]

    @property
    def placing(self) -> bool:
        return self.table.tool is PLACE or bool(self.table.desk.modifiers & pygame.KMOD_ALT)


class Turn(ShipGesture):
    """Turns a ship: as its order where turning is one, else as the GM."""

    def drag(self, previous: Pixel) -> None:
        ship, facing = self.ship, self.facing()
        order = self.order()
        self.spots = {ship.id: ship.at} if order else {}
        ghost = [Course(ship.at, ship.at, ship.id, f"GM turns it: {facing:g}°", facing=facing)]
        self.marks = (
            list(self.play.rules.preview(self.play.now.view, ship, order, True)) if order else [*ghost]
        )

    def facing(self) -> float:
        x, y = self.table.show.painter.pixel_of(self.ship.id) or self.start
        return self.play.now.view.grid.square_up(
            math.degrees(math.atan2(self.pixel[1] - y, self.pixel[0] - x))
        )

    def order(self) -> Order | None:
        return None if self.placing else self.play.plot_facing(self.ship, self.facing())

    def drop(self) -> None:
        if order := self.order():
            self.play.trying(lambda: self.play.draft({self.ship.id: order}))
        else:
            self.table.edit(edits.face.later(self.ship.id, self.facing()))

    def click(self) -> None:
        pass


class Aim(ShipGesture):
    """From one ship to another, by a drag or by two clicks."""

    def drag(self, previous: Pixel) -> None:
        self.marks = [Course(self.ship.at, self.spot(self.pixel), label=self.table.tool.name)]

    def drop(self) -> None:
        self._fire(self.ship.id, self.table.show.painter.ship_at(self.pixel))

    def click(self) -> None:
        source, self.table.aiming_from = self.table.aiming_from, None
        if source in (None, self.ship.id):
            self.play.select(self.ship.id)
            self.table.aiming_from = self.ship.id
        else:
            self._fire(source, self.ship.id)

    def _fire(self, source: ShipId | None, target: ShipId | None) -> None:
        if source and target and source != target and self.table.tool.on_pair:
            self.table.tool.on_pair(source, target)


class Drag(ShipGesture):
    """Moves a ship, or all that are selected with it: as an order within its lit area, else as the GM."""

    def __init__(self, table: "TableScreen", start: Pixel, ship: ShipId, ghost: Spot | None = None) -> None:
        super().__init__(table, start, ship)
        self._ghost = ghost
        # Kept on the plane, so that zooming in mid-drag moves nothing.
        self._grip = self.camera.to_plane(start)
        self._landing: Spot | None = None
        self._was_placing = False
        self.kind: Literal["plot", "place", "refused"] = "place"

    def click(self) -> None:
        table = self.table
        if table.tool.on_ship:
            table.tool.on_ship(self.ship.id)
        else:
            self.play.click(self.ship.id, adding=bool(table.desk.modifiers & pygame.KMOD_SHIFT))

    def drag(self, previous: Pixel) -> None:
        play, view = self.play, self.play.now.view
        if self.ship.id not in play.selection and self.ship.id in play.now.awaiting:
            play.select(self.ship.id)
            self.table.desk.refresh()
        grid, (x, y) = view.grid, self.camera.to_plane(self.pixel)
        origin = grid.point(self._ghost or self.ship.at)
        landing = grid.spot((origin[0] + x - self._grip[0], origin[1] + y - self._grip[1]))
        if landing != self._landing or self.placing != self._was_placing:
            self._landing, self._was_placing = landing, self.placing
            together = play.selection if self.ship.id in play.selection else [self.ship.id]
            ships = [view.ships[id] for id in together]
            self.marks = self._as_an_order(ships, landing) or self._as_the_gm(ships, landing)
            foes = sorted(foes_of(view, self.ship.side), key=lambda foe: grid.distance(landing, foe.at))
            self.marks += [
                Distance(
                    landing,
                    foe.counter if self.kind == "plot" else foe.at,
                    self.range_label(landing, foe.counter if self.kind == "plot" else foe.at),
                )
                for foe in foes[:_RANGES_SHOWN]
                if foe.id not in self.spots
            ]

    def drop(self) -> None:
        if self.kind == "plot":
            self.play.trying(lambda: self.play.plot(self.spots))
        elif self.kind == "place" and self.spots[self.ship.id] != self.ship.at:
            self.table.edit(edits.place.later(self.spots))

    def _as_an_order(self, ships: list[Ship], landing: Spot) -> list[Mark]:
        """Nothing, unless every ship would land in its lit area. They all make the same move from its
        middle.
        """
        play, rules, view = self.play, self.play.rules, self.play.now.view
        areas = {
            ship.id: area for ship in ships if ship.id in play.now.awaiting and (area := play.lit_area(ship))
        }
        if self.placing or len(areas) < len(ships):
            return []
        middle = areas[self.ship.id].center
        shift, distance = (
            (landing[0] - middle[0], landing[1] - middle[1]),
            view.grid.distance(middle, landing),
        )
        lit = all(distance <= area.reach + 1e-6 for area in areas.values())
        if not lit and not self._ghost:
            return []
        self.spots = {id: _shifted(area.center, shift) for id, area in areas.items()}
        orders = {ship.id: play.plotted(ship, self.spots[ship.id]) for ship in ships} if lit else {}
        problems = (rules.problem(view, view.ships[id], order) for id, order in orders.items())
        problem = next(filter(None, problems), None) if lit else "Beyond its move"
        self.kind = "refused" if problem else "plot"
        marks: list[Mark] = []
        for ship in ships:
            to, held = self.spots[ship.id], ship is self.ship
            hazard = "" if problem else rules.hazards(view, ship, to)
            label = problem or " · ".join(filter(None, (f"Move: {view.grid.word(distance)}", hazard)))
            plain = Course(
                ship.at, to, ship.id, label * held, "bad" if problem else "warning" if hazard else "good"
            )
            marks += (() if problem else rules.preview(view, ship, orders[ship.id], held)) or [plain]
        return [*marks, *obstacles(rules, view, self.ship, marks)]

    def _as_the_gm(self, ships: list[Ship], landing: Spot) -> list[Mark]:
        start = self.ship.at
        self.kind = "place"
        self.spots = {
            ship.id: _shifted(ship.at, (landing[0] - start[0], landing[1] - start[1])) for ship in ships
        }
        label = (
            f"GM places it: {self.play.now.view.grid.word(self.play.now.view.grid.distance(start, landing))}"
        )
        return [
            Course(s.at, self.spots[s.id], s.id, label * (s is self.ship), facing=s.facing) for s in ships
        ]


def begin(table: "TableScreen", pixel: Pixel) -> Gesture:
    """The gesture that a press of the primary button starts."""
    painter, tool, play = table.show.painter, table.tool, table.play
    ship = painter.ship_at(pixel)
    if ship and not (ship in play.now.view.ships and play.now.view.ships[ship].on_map):
        ship = None
    if tool is RULER:
        return Measure(table, pixel)
    if tool is PING or tool.on_spot:
        return Gesture(table, pixel)
    if option := table.option_at(pixel) if tool is SELECT else None:
        return PickOnHull(table, pixel, option)
    if ship and tool.on_pair:
        return Aim(table, pixel, ship)
    # In a crowd the handle may lie on a neighbor, which matters more unless the GM is placing ships.
    if play.selection and painter.handle_at(pixel) and (ship in (None, play.selection[0]) or tool is PLACE):
        return Turn(table, pixel, play.selection[0])
    if ship:
        return Drag(table, pixel, ship)
    if tool is BOX or table.desk.modifiers & pygame.KMOD_SHIFT:
        return BoxSelect(table, pixel)
    ghosts = (
        m for m in table.marks if isinstance(m, Course) and m.ship in play.now.awaiting and tool is SELECT
    )
    camera, grid = table.show.camera, play.now.view.grid
    for ghost in ghosts:
        if ghost.ship and math.dist(camera.to_screen(grid.point(ghost.end)), pixel) < max(
            camera.zoom * 0.4, 12
        ):
            return Drag(table, pixel, ghost.ship, ghost.end)
    return Gesture(table, pixel)


def _shifted(spot: Spot, by: Point) -> Spot:
    return (round(spot[0] + by[0], 3), round(spot[1] + by[1], 3))
