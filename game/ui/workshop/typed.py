"""Between a value in a file and the text in its field."""

import json
import math
import re
import tomllib
from typing import Any

from game.files.reading import Number
from game.ui.workshop.shapes import Shape

_NUMBER = Shape(Number)


def number(written: Any) -> float | None:
    read = _NUMBER.read(written)
    if read is None or not math.isfinite(read):
        return None
    return int(read) if read.is_integer() and abs(read) < 1e15 else float(read)


def from_text(shape: Shape, text: str) -> Any:
    """What is no plain number stays as it was typed, for the model to read or refuse."""
    if not (text := text.strip()):
        return None
    if shape.kind in ("any", "named"):
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            return text
    figure = number(shape.read(text) if shape.kind == "rating" else text if shape.kind == "number" else None)
    return text if figure is None else figure


def to_text(shape: Shape, value: Any) -> str:
    if value is None or value == {}:
        return ""
    if isinstance(value, list | tuple) and shape.kind == "text":
        return "/".join(map(_inline, value))
    return value.replace("\r\n", "\n") if isinstance(value, str) else _inline(value)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (
            f"{k if re.fullmatch(r'[a-z_0-9]+', k) else _inline(k)} = {_inline(v)}" for k, v in value.items()
        )
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return f"{value:.12g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False, default=str)


def nudged(shape: Shape, value: float, way: int, step: float = 0) -> float:
    """Big figures go in big steps, and land on round ones."""
    if not step:
        size = abs(value + way * 1e-9)
        step = 10 ** (int(math.log10(size)) - 1) if size >= 100 else 5 if size >= 50 else 1
    steps = round(value / step, 6)
    moved = (math.floor(steps) + 1 if way > 0 else math.ceil(steps) - 1) * step
    return number(round(min(max(moved, shape.least), shape.most), 6)) or 0
