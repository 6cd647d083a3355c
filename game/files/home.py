"""The user's data folder: their battles and their preferences."""

import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal, Self

from annotated_types import Interval
from platformdirs import user_data_path
from pydantic import ConfigDict

from game.files.replacing import replacing
from game.files.saves import SUFFIX, unused_path
from game.frozen import Frozen


def home() -> Path:
    moved = os.environ.get("CORUSCATE_HOME")
    return Path(moved).expanduser() if moved else user_data_path("Coruscate", appauthor=False)


def battles_folder() -> Path:
    return home() / "battles"


def scenarios_folder() -> Path:
    return home() / "scenarios"


def file_stem(battle_name: str) -> str:
    stem = " ".join(re.sub(r"[^\w ]+", "", battle_name).split())[:40].strip() or "Battle"
    # Windows keeps these names for devices.
    return f"{stem} 1" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem) else stem


def make_battles_folder() -> None:
    with suppress(OSError):
        # If it cannot be made, saving says so.
        battles_folder().mkdir(parents=True, exist_ok=True)


def new_save_path(battle_name: str) -> Path:
    make_battles_folder()
    return unused_path(battles_folder() / f"{file_stem(battle_name)} {datetime.now():%Y-%m-%d %H%M}{SUFFIX}")


class Preferences(Frozen):
    # Keys from a newer version are passed over rather than costing the user all the rest.
    model_config = ConfigDict(extra="ignore")

    last_battle: str = ""
    # For Quick battle: how many of each design the party had, by library.
    last_party: dict[str, dict[str, int]] = {}
    hints_seen: tuple[str, ...] = ()
    scale: Annotated[float, Interval(ge=0.5, le=2)] = 1
    speed: Annotated[int, Interval(ge=1, le=4)] = 1
    reduced_motion: bool = False
    coordinates: bool = False
    volume: Annotated[float, Interval(ge=0, le=1)] = 0.6
    muted: bool = False
    # Whether the GM's window starts with the GM's secrets hidden, because the players are looking at it.
    players_watch: bool = False

    tv_camera: Literal["follow", "mirror", "locked"] = "follow"
    # Counted from 1; 0 for the last display there is, and -1 for an ordinary window.
    tv_display: int = 0
    # In inches, for true-inch hexes; 0 for a TV that stands up.
    tv_diagonal: Annotated[float, Interval(ge=0, le=200)] = 0
    tv_facing: Literal["bottom", "right", "top", "left"] = "bottom"
    # In percent of each edge.
    tv_margin: Annotated[float, Interval(ge=0, le=10)] = 0
    tv_native: bool = False

    @classmethod
    def load(cls) -> Self:
        try:
            return cls.model_validate_json((home() / "preferences.json").read_bytes())
        except (OSError, ValueError):
            return cls()

    def save(self) -> None:
        """Raises OSError."""
        home().mkdir(parents=True, exist_ok=True)
        with replacing(home() / "preferences.json") as draft:
            draft.write_text(self.model_dump_json(indent=2), "utf-8")
