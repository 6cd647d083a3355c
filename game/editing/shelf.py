"""The GM's own scenarios and unsaved drafts, for the gallery."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.editing.folder import Folder, unsaved_drafts
from game.files.home import scenarios_folder
from game.files.reading import BadFile, Fault, read_toml
from game.files.scenarios import Scenario, lay_out

_MOST_SHOWN = 60


class Own(NamedTuple):
    scenario: Scenario
    path: Path
    draft: bool


def own_scenarios() -> list[Own]:
    """Drafts first, and then the latest. A file that will not open is shown with the reason."""
    own = []
    for path in unsaved_drafts():
        with suppress(BadFile, Fault):
            data, folder = Folder.resume(path)
            scenario = lay_out(data, folder.path)[0]
            own.append(
                Own(
                    Scenario(str(path), f"A draft that is not saved, from {_dated(path)}.", scenario.battle),
                    path,
                    True,
                )
            )
    files = [path for path in scenarios_folder().glob("*.toml") if path.is_file()]
    for path in sorted(files, key=lambda path: -path.stat().st_mtime)[:_MOST_SHOWN]:
        try:
            data = read_toml(path)
            # Designs and universes lie beside the scenarios that name them.
            if data.keys() & {"ships", "sides", "map"}:
                _, about, battle = lay_out(data, path)[0]
                own.append(
                    Own(
                        Scenario(str(path), about or f"{path.name}, from {_dated(path)}.", battle),
                        path,
                        False,
                    )
                )
        except (BadFile, Fault) as error:
            blank = lay_out({"rules": "none"}, path)[0].battle
            about = f"It will not open: {str(error).removeprefix(f'{path}: ')}"
            own.append(Own(Scenario(str(path), about, blank), path, False))
    return own


def _dated(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
