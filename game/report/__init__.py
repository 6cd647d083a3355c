"""A battle's story, as one web page that needs nothing else."""

import os
import re
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from game.bundled import ASSETS
from game.engine.history import History
from game.files.reading import BadFile
from game.files.saves import SaveFile, is_save
from game.files.writing import write_atomically
from game.report import chart
from game.report.story import story_of

SUFFIX = ".html"


def save_report(history: History, path: Path, *, gm: bool) -> None:
    """Raises BadFile. Only a web page is ever replaced."""
    if {path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower()} - {SUFFIX, ".htm"}:
        raise BadFile(f"{path}: a report is a web page. Give it a name that ends in {SUFFIX}.")
    own = history.store.path if isinstance(history.store, SaveFile) else None
    # Looking into the open save would drop its lock.
    if os.path.exists(path) and (
        not path.is_file() or (own and own.exists() and path.samefile(own)) or is_save(path)
    ):
        raise BadFile(f"{path}: that is not a web page, so it has not been replaced. Choose another name.")
    write_atomically(path, report_page(history, gm=gm).encode(errors="replace"))


def report_page(history: History, *, gm: bool) -> str:
    pages = Environment(
        loader=PackageLoader(__name__, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["color"] = _color
    pages.globals |= {"chart": chart, "gm": gm}
    font = b64encode((ASSETS / "fonts" / "Oxanium-SemiBold.ttf").read_bytes()).decode()
    return pages.get_template("report.html").render(story=story_of(history, gm=gm), font=font)


def _color(text: str) -> str:
    """Escaping keeps text out of the markup, but not out of a style."""
    return text if re.fullmatch("#[0-9a-fA-F]{6}", text) else "#9aa5b1"
