"""A ship's numbered choices with their odds, as both windows list them."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.ruleset import Option
from game.ui.explain import option_tip
from game.ui.kit import theme
from game.ui.kit.pane import Pane, padded


def write_options(
    pane: Pane, options: Sequence[Option], pick: Callable[[Option], object] | None, size: float = 14
) -> None:
    for number, option in enumerate(options, 1):
        note = option.illegal or option.warning
        indent = 12 if option.minor else 0
        line = size * (1.75 if option.minor else 2.05)
        noted = bool(note) and not (option.minor and option.warning)
        box = padded(pane.row(line + (size * 1.05 if noted else 0), 3), indent)
        x, y, width, _ = box
        pane.plate(
            box,
            "dead"
            if option.illegal
            else "chosen"
            if option.chosen
            else "quiet"
            if option.minor
            else "button",
        )
        ink = theme.FAINT if option.illegal else theme.INK
        pane.text(
            (x + 6, y, size, line),
            str(number) if number < 10 else "",
            ink if option.illegal else theme.ACCENT,
            size - 1,
            "display",
            "center",
        )
        used = 0.0
        if option.chance is not None and not option.illegal:
            color = theme.chance_color(option.chance)
            used = pane.text(
                (x, y, width - 10, line), theme.percent(option.chance), color, size + 1, "display", "right"
            )
        label = (x + size + 13, y, width - size - 28 - used, line)
        pane.text(label, option.label, ink, size - option.minor, "bold" if option.chosen else "body")
        if note and noted:
            under = (label[0], y + line - size * 0.45, width - size - 20, size * 1.2)
            pane.text(under, note, theme.FAINT if option.illegal else theme.WARNING, size - 2.5)
        if pick:
            pane.spot(
                box,
                option.label,
                None if option.illegal else partial(pick, option),
                partial(option_tip, option),
            )
