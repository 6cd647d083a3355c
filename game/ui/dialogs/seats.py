"""Who plays each side, ship and crew station, and with which dice."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.battle import Battle
from game.engine.edits import Seating
from game.engine.ship import Seat, Ship
from game.ui.explain import write_side
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog
from game.ui.kit.pane import SMALL, Action, Box, Pane, columns, padded

PLAYERS = (("player", "Player"), ("gm", "GM"), ("bot", "Bot"))
DICE = (("app", "App dice"), ("real", "Real dice"))
_MOST_SHIPS_LISTED = 60


class SeatList:
    def __init__(self, view: Battle) -> None:
        self.view = view
        self.sides: dict[str, Seat] = {}
        self.ships: dict[str, Seat | None] = {}
        self.crew: dict[str, dict[str, Seat | None]] = {}
        self._unfolded: set[str] = set()

    @property
    def seating(self) -> Seating:
        return Seating(sides=self.sides, ships=self.ships, crew=self.crew)

    def write(self, pane: Pane) -> None:
        for name, side in self.view.sides.items():
            ships = [ship for ship in self.view.ships.values() if ship.side == name and ship.on_map]
            seat = self.sides.get(name, side.seat)
            label = self._row(pane, name, seat, partial(self._seat_side, name, ships))
            fold = (label[0] + label[2] - 70, label[1], 70, label[3])
            write_side(pane, padded(label, 0, 74), self.view, name, name, 14)
            arrow = "▲" if name in self._unfolded else "▼"
            count = f"{len(ships)} ship{'s' * (len(ships) != 1)} {arrow}"
            unfold = partial(self._unfolded.symmetric_difference_update, {name})
            pane.button(
                fold,
                count,
                unfold if ships else None,
                "quiet",
                "Seat its ships and crew one by one.",
                f"{name} ships",
                11.5,
            )
            for ship in (
                sorted(ships, key=lambda ship: not ship.majors)[:_MOST_SHIPS_LISTED]
                if name in self._unfolded
                else ()
            ):
                self._write_ship(pane, ship, self.ships.get(ship.id, ship.seat) or seat)
            pane.y += 6

    def _write_ship(self, pane: Pane, ship: Ship, seat: Seat) -> None:
        label = self._row(pane, ship.name, seat, partial(self._seat_ship, ship))
        pane.text(padded(label, 20), ship.name, theme.SECRET if ship.hidden else theme.INK)
        for person in ship.crew if len(ship.crew) > 1 else ():
            own = self.crew.get(ship.id, {}).get(person.name, person.seat)
            label = self._row(
                pane, f"{ship.name} {person.name}", own or seat, partial(self._seat_person, ship, person.name)
            )
            text = (
                f"{person.name}, {', '.join(person.stations)}"
                if person.named and person.stations
                else person.name
            )
            pane.text(padded(label, 36), text, theme.SOFT, SMALL)

    def _row(self, pane: Pane, name: str, seat: Seat, take: Callable[[Seat], None]) -> Box:
        label, players, dice = columns(pane.row(27, 3), 1.35, 1, 1, gap=10)
        pane.choices(players, PLAYERS, seat.by, lambda by: take(seat.but(by=by)), name)
        if seat.by != "bot":
            pane.choices(dice, DICE, seat.dice, lambda dice: take(seat.but(dice=dice)), name)
        return label

    def _seat_side(self, side: str, ships: Sequence[Ship], seat: Seat) -> None:
        self.sides[side] = seat
        for ship in ships:
            self._seat_ship(ship, None)

    def _seat_ship(self, ship: Ship, seat: Seat | None) -> None:
        self.ships[ship.id] = seat
        self.crew[ship.id] = {person.name: None for person in ship.crew if person.seat}

    def _seat_person(self, ship: Ship, name: str, seat: Seat) -> None:
        self.crew.setdefault(ship.id, {})[name] = seat


class Seats(Dialog):
    title = "Seats and dice"
    width = 640

    def __init__(self, desk: Desk, view: Battle, apply: Callable[[Seating], object]) -> None:
        super().__init__(desk)
        self.seats, self.apply = SeatList(view), apply

    def body(self, pane: Pane, room: float) -> None:
        content = pane.inset()
        self.seats.write(content)
        pane.scroll(content, "seats", room)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close), ("Apply", self._apply)]

    def _apply(self) -> None:
        self.close()
        self.apply(self.seats.seating)
