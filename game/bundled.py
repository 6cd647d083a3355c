"""Where the files that ship with the game are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout has it alongside.
_ROOT = _PACKAGE.parent if (_PACKAGE.parent / "assets" / "hulls").is_dir() else _PACKAGE / "_data"

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"
