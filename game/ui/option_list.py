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
    """With no `pick` it is only to be read, from afar, so it leaves out the small print."""
    small = max(size - 2.5, 12 if pick is None else 0)
    for number, option in enumerate(options, 1):
        indent, line = (12, size * 1.75) if option.minor else (0, size * 2.05)
        room = pane.inner - indent - size - 20
        note = (option.illegal if pick else None) or (None if option.minor else option.warning)
        notes = pane.kit.wrap(note, room, small) if note else []
        notes[1:] = [" ".join(notes[1:])] if notes[1:] else []
        box = x, y, width, _ = padded(pane.row(line + small * 1.25 * len(notes), 3), indent)
        pane.plate(box, _skin(option))
        ink = theme.FAINT if option.illegal else theme.INK
        key = str(number) if number < 10 else ""
        pane.text(
            (x + 6, y, size, line),
            key,
            ink if option.illegal else theme.ACCENT,
            size - 1,
            "display",
            "center",
        )
        used = 0.0
        if option.chance is not None and not option.illegal:
            odds, color = theme.percent(option.chance), theme.chance_color(option.chance)
            used = pane.text((x, y, width - 10, line), odds, color, size + 1, "display", "right") + 8
        left = x + size + 13
        pane.text(
            (left, y, room - used, line),
            option.label,
            ink,
            size - option.minor,
            "bold" if option.chosen else "body",
        )
        for index, words in enumerate(notes):
            under = (left, y + line - size * 0.4 + small * 1.25 * index, room, small * 1.25)
            pane.text(under, words, theme.FAINT if option.illegal else theme.WARNING, small)
        if pick:
            action = None if option.illegal else partial(pick, option)
            pane.spot(box, option.label, action, partial(option_tip, option))


def _skin(option: Option) -> theme.Skin:
    return "dead" if option.illegal else "chosen" if option.chosen else "quiet" if option.minor else "button"
