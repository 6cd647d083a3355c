"""Rolls, odds and ships, put into words and small pictures for either window."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from game.engine.battle import Battle
from game.engine.dice import Check, Roll
from game.engine.events import Event
from game.engine.odds import chance
from game.engine.ruleset import Line, Option
from game.engine.ship import Ship
from game.render.portraits import badge, die
from game.ui.kit import theme
from game.ui.kit.pane import Box, Pane, TipLine

EVENT_COLORS = {
    "gm": theme.SECRET,
    "destroyed": theme.BAD,
    "end": theme.WARNING,
    "radio": theme.ACCENT,
    "screen": theme.SOFT,
    "damage": theme.SOFT,
}

_RULE = TipLine("")
_ORIGINS = {"rules": "", "house": " (house ruling)", "gm": " (GM)"}


def breakdown(check: Check) -> list[TipLine]:
    """A target number and its reasons."""
    return [
        TipLine(f"{check.ship} {check.why}", color=theme.ACCENT, bold=True),
        TipLine(f"{check.who}’s {check.skill}", str(check.base)),
        *(TipLine(m.label + _ORIGINS[m.origin], signed(m.value)) for m in check.modifiers),
        TipLine(f"Roll {check.target} or less", theme.percent(chance(check)), bold=True),
    ]


def option_tip(option: Option) -> list[TipLine]:
    lines = [TipLine(option.help, color=theme.SOFT)]
    if option.illegal:
        return [TipLine(option.illegal, color=theme.BAD, bold=True), *lines]
    if option.warning:
        lines.append(TipLine(option.warning, color=theme.WARNING))
    if option.effect and option.effect != option.help:
        lines.append(TipLine(f"{option.effect}{', on average rolls' * bool(option.odds)}."))
    for check in option.checks:
        lines += [_RULE, *breakdown(check)]
    if option.odds:
        lines += [_RULE, *(TipLine(name, theme.percent(p)) for name, p in option.odds)]
    if option.assuming and option.odds:
        lines.append(TipLine(f"If {option.assuming}.", color=theme.FAINT))
    return lines


def folded(log: Iterable[Event]) -> Iterator[tuple[Event, int]]:
    """Each line of the log, with how many times in a row it is said. Rolls always stand alone."""
    for _, run in groupby(log, lambda event: (event.text, event.seen_by, event.rolled, event.group)):
        events = list(run)
        yield events[0], len(events)


def roller_of(view: Battle, check: Check) -> tuple[str, str]:
    """Who makes a roll, and why. Plain crew have no names, so they go by their ship's."""
    ship = view.ships[check.ship]
    if any(person.name == check.who and person.named for person in ship.crew):
        return check.who, f"{ship.name} {check.why}"
    return ship.name, f"{check.who} {check.why}"


def counted(event: Event, times: int) -> str:
    return event.text if times == 1 else f"{event.text.rstrip('.')}, {times} times."


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def write_lines(pane: Pane, view: Battle, lines: Sequence[Line], size: float = 13) -> None:
    for line in lines:
        if line.cells:
            _write_cells(pane, line, size)
            continue
        if line.gauge is None:
            top = pane.y
            pane.pair(line.label, line.value, theme.TONES[line.tone], size)
            pane.spot(
                (pane.left, top, pane.inner, pane.y - top),
                f"about {line.label}",
                tip=line.help or f"{line.label}: {line.value}",
            )
            continue
        x, y, width, height = pane.row(size * 1.5, 0)
        pane.text((x, y, width * 0.55, height), line.label, theme.SOFT, size)
        pane.text((x + width * 0.5, y, width * 0.2, height), line.value, theme.INK, size, align="right")
        write_gauge(pane, (x + width * 0.73, y + height * 0.25, width * 0.27, height * 0.5), view, line.gauge)


def _write_cells(pane: Pane, line: Line, size: float) -> None:
    """Six boxes, and a seventh set apart. A damaged one is struck through, so that it reads without color."""
    x, y, width, height = pane.row(size * 1.6, 2)
    label = (x, y, width * 0.27, height)
    pane.text(label, line.label, theme.SOFT, size - 0.5)
    pane.spot(label, line.label, tip=line.help)
    step = width * 0.72 / 7
    for index, cell in enumerate(line.cells):
        box = left, _, across, _ = (x + width * 0.27 + index * step + 3 * (index > 5), y, step - 2, height)
        color = theme.ACCENT if cell.tone == "plain" else theme.TONES[cell.tone]
        pane.fill(box, color, 38 if cell.tone == "plain" else 85)
        pane.text(box, cell.text, theme.INK if cell.tone == "plain" else color, size - 4, "bold", "center")
        for share in {"warning": (0.5,), "bad": (0.33, 0.66)}.get(cell.tone, ()):
            pane.fill((left, y + height * share - 0.5, across, 1.2), color)
        pane.spot(box, f"{line.label} {index + 1}", tip=cell.help)


def write_gauge(pane: Pane, box: Box, view: Battle, level: int) -> None:
    """A screen's climb up the spectrum, a segment for each color."""
    x, y, width, height = box
    colors = view.spectrum[1:-1] or view.spectrum[1:]
    burnt = level == len(view.spectrum) - 1
    step = width / len(colors)
    for index, color in enumerate(colors):
        segment = (x + index * step, y, step * 0.78, height)
        if burnt:
            pane.fill((segment[0], y + height * 0.4, segment[2], height * 0.2), theme.BAD, 200)
        else:
            pane.fill(segment, color.color, 255 if index < level else 38)


def write_dice(pane: Pane, x: float, y: float, size: float, roll: Roll) -> float:
    """Three faces; or the total, where only that was typed. Gives the width used."""
    width = size * 3.3
    if roll.dice:
        for index, face in enumerate(roll.dice):
            pane.picture(die(face, pane.kit.px(size)), x + index * size * 1.15, y)
    else:
        pane.plate((x, y, width, size), "button")
        pane.text((x, y, width, size), str(roll.total), size=size * 0.75, face="display", align="center")
    return width


def write_side(
    pane: Pane, box: Box, view: Battle, side: str, text: str, size: float, face: str = "bold"
) -> float:
    """Text in a side's color, after its badge. Gives the width used."""
    x, y, width, height = box
    entry = view.sides[side]
    pane.picture(badge(entry.badge, entry.color, pane.kit.px(size)), x, y + (height - size) / 2)
    return size * 1.4 + pane.text(
        (x + size * 1.4, y, width - size * 1.4, height), text, entry.color, size, face
    )


def states(ship: Ship) -> list[str]:
    condition = [] if ship.condition == "working" else [ship.condition]
    return [
        *condition,
        *(["hidden"] if ship.hidden else []),
        *(["figures withheld"] if ship.withheld else []),
    ]
