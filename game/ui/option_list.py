"""A ship's numbered choices with their odds, as both windows list them."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.ruleset import Option
from game.ui.explain import option_tip
from game.ui.kit import theme
from game.ui.kit.pane import Box, Pane, padded


def write_options(
    pane: Pane,
    options: Sequence[Option],
    pick: Callable[[Option], object] | None,
    size: float = 14,
    caption: str = "",
) -> None:
    """With no `pick` it is only to be read, from afar."""
    small = max(size - 2.5, 12 if pick is None else 0)
    if caption:
        pane.paragraph(caption, theme.SOFT, small, most=2)
        pane.y += 3
    # Refinements are set in from the option that they refine, if it is there.
    indented = not all(option.minor or option.illegal for option in options)
    for number, option in enumerate(options, 1):
        indent, line = (12 * indented, size * 1.7) if option.minor or not indented else (0, size * 2.05)
        room = pane.inner - indent - size - 20
        warning = None if option.minor else option.warning
        # From afar, a reason that the row above has just given is not given again.
        repeated = pick is None and number > 1 and options[number - 2].illegal == option.illegal
        note = ("" if repeated else option.illegal) if option.illegal else warning or option.effect
        notes = pane.kit.wrap(note, room, small) if note else []
        notes[1:] = [" ".join(notes[1:])] if notes[1:] else []
        face = "bold" if option.chosen else "body"
        odds = (
            0
            if option.chance is None or option.illegal
            else pane.kit.measure(theme.percent(option.chance), size + 1, "display") + 8
        )
        # A label that is too long runs on to a second line, and only then is cut short.
        first, *rest = pane.kit.wrap(option.label, room - odds - 2, size - option.minor, face)
        more = size * 1.2 * bool(rest)
        box = x, y, _, _ = padded(pane.row(line + more + small * 1.25 * len(notes), 3), indent)
        pane.plate(box, _skin(option))
        ink = theme.FAINT if option.illegal else theme.INK
        key = str(number % 10) if number <= 10 else ""
        pane.text(
            (x + 6, y, size, line),
            key,
            ink if option.illegal else theme.ACCENT,
            size - 1,
            "display",
            "center",
        )
        left = x + size + 13
        used = 0 if option.illegal else _write_odds(pane, (left, y, room - 3, line), option, size)
        pane.text((left, y, room - used + 3, line), first, ink, size - option.minor, face)
        pane.text((left, y + more, room, line), " ".join(rest), ink, size - option.minor, face)
        for index, words in enumerate(notes):
            under = (left, y + line + more - size * 0.4 + small * 1.25 * index, room, small * 1.25)
            pane.text(
                under,
                words,
                theme.FAINT if option.illegal else theme.WARNING if warning else theme.SOFT,
                small,
            )
        if pick:
            action = None if option.illegal else partial(pick, option)
            pane.spot(box, option.label, action, partial(option_tip, option))


def _write_odds(pane: Pane, box: Box, option: Option, size: float) -> float:
    """The chance; for a gamble, a bar that its chance fills from one end and its risk from the other."""
    if option.chance is None:
        return 0
    if option.risk is None:
        color = theme.chance_color(option.chance)
        return pane.text(box, theme.percent(option.chance), color, size + 1, "display", "right") + 8
    x, y, width, height = box
    figure, start = size * 3, x + size * 2.4
    bar = (start + figure + 5, y + height * 0.3, x + width - start - 2 * figure - 10, height * 0.4)
    pane.text((start, y, figure, height), theme.percent(option.chance), theme.GOOD, size, "display", "right")
    pane.text(box, theme.percent(option.risk), theme.BAD, size, "display", "right")
    pane.fill(bar, theme.NIGHT, 170)
    pane.fill((bar[0], bar[1], bar[2] * option.chance, bar[3]), theme.GOOD)
    pane.fill((bar[0] + bar[2] * (1 - option.risk), bar[1], bar[2] * option.risk, bar[3]), theme.BAD)
    return x + width - start


def _skin(option: Option) -> theme.Skin:
    return "dead" if option.illegal else "chosen" if option.chosen else "quiet" if option.minor else "button"
