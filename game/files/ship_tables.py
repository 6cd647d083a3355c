"""From a ship in a battle back to a table that a GM could have typed."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from game.engine.battle import Battle
from game.engine.ship import Ship
from game.files.crews import seat_keys
from game.files.designs import library, ship_keys
from game.files.entries import ShipEntry
from game.files.formats import FORMATS
from game.files.formats.base import given
from game.files.reading import Fault, validate
from game.space.album import PREFIX, kept_picture
from game.space.hulls import picture_of

# Typing one figure can change the default of another, but never for more rounds than this.
_ROUNDS = 4


class _Model(NamedTuple):
    """Some keys, and what they come to."""

    keys: dict[str, Any]
    entry: ShipEntry
    ship: Ship
    figures: dict[str, Any]


def picture_file(ship: Ship) -> dict[str, bytes]:
    """The picture that its table names, if it has one."""
    id = picture_of(ship.hull)
    content = id and kept_picture(id)
    return {f"ship-{id.removeprefix(PREFIX)}.png": content} if id and content else {}


class ShipTables:
    """Describes the ships of one battle, each as a stock design and its differences where one is near."""

    def __init__(self, battle: Battle) -> None:
        self._format, self._setting = FORMATS[battle.rules], dict(battle)
        self._models: dict[str, _Model] = {}

    def table(self, ship: Ship) -> dict[str, Any]:
        """All that lasts from one battle to the next: not its place, its course or its dead."""
        format, figures = self._format, self._figures(ship)
        if (gist := repr(figures)) not in self._models:
            self._models[gist] = self._model(figures)
        model = self._models[gist]
        crew = format.crew_keys([person for person in ship.crew if person.fate == "aboard"], model.entry)
        if crew["crew"] == format.crew_keys(model.ship.crew, model.entry)["crew"]:
            del crew["crew"]
        return {
            "name": ship.name[:72],
            **given(design=model.keys.get("design"), side=ship.side, **{format.squadron: ship.squadron}),
            **model.keys,
            # What is kept of a picture has been turned to face right.
            **{
                key: one for name in picture_file(ship) for key, one in (("picture", name), ("nose", "right"))
            },
            **given(
                **ship.model_dump(include={"color", "station", "hidden", "withheld", "notes"}),
                temper=ship.temper != "steady" and ship.temper,
                markers=[marker[:72] for marker in ship.markers if marker.strip()],
                disabled=ship.condition == "disabled",
            ),
            **seat_keys(ship.seat),
            **format.wear(ship, model.ship, self._setting),
            **crew,
        }

    def _figures(self, ship: Ship) -> dict[str, Any]:
        looks = {"length": ship.length} | ({} if picture_of(ship.hull) else {"hull": ship.hull})
        return self._format.figures(ship, self._setting) | looks

    def _built(self, keys: Mapping[str, Any]) -> _Model:
        """Raises Fault."""
        design = ship_keys(library(self._format.library)[keys["design"]]) if "design" in keys else {}
        entry = validate(self._format.entry, {**design, **keys})
        ship = self._format.ship(entry, self._setting, party=False)
        return _Model(dict(keys), entry, ship, self._figures(ship))

    @cached_property
    def _designs(self) -> list[_Model]:
        designs = []
        for id in library(self._format.library):
            # A design may not fit a GM's own universe or tables.
            with suppress(Fault):
                designs.append(self._built({"design": id}))
        return designs

    def _model(self, figures: dict[str, Any]) -> _Model:
        basis = {key: figures[key] for key in (self._format.basis,) if key in figures}
        kin = basis | {key: figures[key] for key in ("hull",) if key in figures}
        starts = [one.keys for one in self._designs if kin.items() <= one.figures.items()]
        models = [model for keys in (*starts, basis) if (model := self._matched(keys, figures))]
        if models:
            return min(models, key=lambda model: len(model.keys))
        # The GM's edits have made something that cannot be built. The reader will say what.
        return self._built({})._replace(keys=figures)

    def _matched(self, keys: dict[str, Any], figures: Mapping[str, Any]) -> _Model | None:
        with suppress(Fault):
            for _ in range(_ROUNDS):
                model = self._built(keys)
                wrong = {key: value for key, value in figures.items() if model.figures[key] != value}
                if wrong.items() <= keys.items():
                    return model
                keys = keys | wrong
        return None
