"""How each rule set's ships and battle are written in a file."""

from collections.abc import Mapping
from typing import Any

from game.files.formats.base import Format
from game.files.formats.psi_wars import PsiFormat
from game.files.formats.socs import OpenFormat, SocsFormat
from game.files.formats.spaceships import SpaceshipsFormat

FORMATS: Mapping[str, Format[Any]] = {
    "socs": SocsFormat(),
    "psi-wars": PsiFormat(),
    "spaceships": SpaceshipsFormat(),
    "spaceships-tactical": SpaceshipsFormat(),
    "none": OpenFormat(),
}
