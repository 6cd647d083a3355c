"""The `report` command."""

from pathlib import Path

from game.files.reading import BadFile
from game.files.saves import history_of, is_save
from game.files.scenarios import locate
from game.report import save_report


def write_report(save: Path, output: Path, *, gm: bool) -> None:
    if not is_save(locate(str(save))):
        raise BadFile(
            f"{save}: a report is made from a saved battle, and this is not one. Play a scenario first, or "
            "let bots play it: coruscate run SCENARIO --save FILE"
        )
    save_report(history_of(save), output, gm=gm)
