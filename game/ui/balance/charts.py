"""Bars and curves."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import pygame

from game.bots.simulation.estimate import Chance, quantile
from game.bots.simulation.finder import DEADLY, EASY, EVEN, EVEN_WITHIN, Finding
from game.render.colors import Color, mix, rgb
from game.render.pen import Pen
from game.ui.kit import theme
from game.ui.kit.pane import Box, Pane, TipLine

GRADE_COLORS = {"easy": theme.GOOD, "even": theme.WARNING, "deadly": theme.BAD}
_BANDS = {"easy": (EASY, 1), "even": (EVEN - EVEN_WITHIN, EVEN + EVEN_WITHIN), "deadly": (0, DEADLY)}
_MOST_BARS = 24
_AXIS = 11.5


def interval_text(chance: Chance) -> str:
    low, high = chance.interval
    return f"{math.floor(low * 100)}–{math.ceil(high * 100)}%"


def lit_bar(pane: Pane, box: Box, color: Color) -> None:
    """A bar with a bright top edge, that fades downward."""
    rect, paint = pane.kit.rect(box), rgb(color)
    ends = pygame.Surface((1, 2), depth=32)
    ends.set_at((0, 0), paint)
    ends.set_at((0, 1), mix(paint, theme.NIGHT, min(0.15 + box[3] / 60, 0.5)))
    bar = pygame.transform.scale(pygame.transform.smoothscale(ends, (1, rect.height)), rect.size)
    bar.fill(mix(paint, theme.INK, 0.45), (0, 0, rect.width, max(1, pane.kit.px(1.2))))
    pane.picture(bar, box[0], box[1])


def meter(pane: Pane, box: Box, share: float, color: Color) -> None:
    x, y, width, height = box
    pane.fill(box, theme.ACCENT, 22)
    if share:
        lit_bar(pane, (x, y, width * share, height), color)


def chance_bar(pane: Pane, box: Box, chance: Chance, color: Color) -> None:
    """A chance, with whiskers at the ends of its interval."""
    x, y, width, height = box
    meter(pane, box, chance.share, color)
    if chance.tries:
        low, high = (x + (width - 1.5) * end for end in chance.interval)
        pane.fill((low, y + height / 2 - 0.75, high - low, 1.5), theme.INK, 230)
        for end in (low, high):
            pane.fill((end, y - 2, 1.5, height + 4), theme.INK, 230)


def shares_bar(pane: Pane, box: Box, parts: Sequence[tuple[float, Color]]) -> None:
    x, y, width, height = box
    pane.fill(box, theme.ACCENT, 22)
    for share, color in parts:
        if share:
            lit_bar(pane, (x, y, max(width * share - 2, 1), height), color)
            x += width * share


def histogram(
    pane: Pane,
    box: Box,
    series: Sequence[tuple[Counter[int], Color]],
    least: int,
    most: int | None,
    label: Callable[[str], str],
) -> None:
    """Stacked bars, from `least` up. With no `most`, the last bar takes in a long tail."""
    x, y, width, height = box
    whole: Counter[int] = sum((counts for counts, _ in series), Counter())
    most = max(quantile(whole, 0.98), least + 5) if most is None else most
    step = math.ceil((most - least + 1) / _MOST_BARS)
    bars = (most - least) // step + 1

    def binned(counts: Counter[int]) -> Counter[int]:
        bins: Counter[int] = Counter()
        for value, times in counts.items():
            bins[min((value - least) // step, bars - 1)] += times
        return bins

    stacks, totals = [(binned(counts), color) for counts, color in series], binned(whole)
    floor, slot = y + height - 17, width / bars
    unit, gap = (floor - y) / max(totals.values(), default=1), max(2, (slot - 44), slot * 0.14)
    pane.fill((x, floor, width, 1), theme.ACCENT, 70)
    for index in range(bars):
        left, top, first = x + index * slot, floor, least + index * step
        for bins, color in stacks:
            if bins[index]:
                top -= unit * bins[index]
                lit_bar(pane, (left + gap / 2, min(top, floor - 1), slot - gap, unit * bins[index]), color)
        last = max(first + step - 1, *whole, 0) if index == bars - 1 else first + step - 1
        if index % math.ceil(26 / slot) == 0:
            mark = f"{first}+" if last >= first + step else str(first)
            pane.text((left + slot / 2 - 18, floor + 2, 36, 15), mark, theme.FAINT, _AXIS, align="center")
        span = label(f"{first}" if last == first else f"{first} to {last}")
        share = theme.percent(totals[index] / max(whole.total(), 1))
        pane.spot((left, y, slot, height), span, tip=[TipLine(span, share)])


def curve(pane: Pane, box: Box, finding: Finding, color: Color, marked: Mapping[int, Color]) -> None:
    """The party's chance against each count tried, over the bands of easy, even and deadly."""
    x, y, width, height = box[0] + 40, box[1] + 6, box[2] - 40, box[3] - 26
    now, kit = len(finding.group.ships), pane.kit
    most = max(*finding.chances, now + 1, 4)
    slot = (width - 70) / most

    def at(count: int, share: float) -> tuple[float, float]:
        return x + slot * (count - 0.5) + 6, y + 8 + (height - 16) * (1 - share)

    def pixel(count: int, share: float) -> tuple[float, float]:
        across, down = at(count, share)
        return (across - x) * kit.scale, (down - y) * kit.scale

    sheet = pygame.Surface(kit.rect((x, y, width, height)).size)
    sheet.fill(theme.NIGHT)
    pen, paint = Pen(sheet), rgb(color)
    for grade, (low, high) in _BANDS.items():
        top, bottom = pixel(0, high)[1], pixel(0, low)[1]
        sheet.fill(mix(theme.NIGHT, GRADE_COLORS[grade], 0.12), (0, top, sheet.width, bottom - top))
    pen.dashes(pixel(now, 0), pixel(now, 1), theme.FAINT, 1, 8 * kit.scale)
    for count, chance in finding.chances.items():
        foot, head = (pixel(count, end) for end in chance.interval)
        pen.line(foot, head, mix(theme.NIGHT, paint, 0.6), 2 * round(kit.scale / 2) + 1)
    if len(points := [pixel(*point) for point in finding.trend().items()]) > 1:
        pen.path(points, paint, 2.2 * kit.scale)
    for count, chance in finding.chances.items():
        if count in marked:
            pen.glow(pixel(count, chance.share), 22 * kit.scale, rgb(marked[count]), 0.7)
            pen.dot(pixel(count, chance.share), 8 * kit.scale, rgb(marked[count]), 2 * kit.scale)
        pen.dot(pixel(count, chance.share), 3.5 * kit.scale, theme.INK)
    pane.picture(sheet, x, y)
    for grade, (low, high) in _BANDS.items():
        place = (x, at(0, (low + high) / 2)[1] - 9, width - 10, 18)
        pane.text(place, grade.upper(), GRADE_COLORS[grade], 12.5, "display", "right")
    pane.text((at(now, 0)[0] + 6, y + height - 26, 40, 16), "now", theme.SOFT, _AXIS)
    for share in (0, DEADLY, EVEN, EASY, 1):
        pane.text((x - 42, at(0, share)[1] - 8, 36, 16), f"{share:.0%}", theme.FAINT, _AXIS, align="right")
    every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step * slot >= 30)
    for count in range(every, most + 1, every):
        pane.text(
            (at(count, 0)[0] - 18, y + height + 3, 36, 16), str(count), theme.SOFT, _AXIS, align="center"
        )
    for count, chance in finding.chances.items():
        name = f"Against {count}"
        tip = [
            TipLine(name, theme.percent(chance.share), bold=True),
            TipLine(f"In {chance.tries:,} battles", interval_text(chance)),
        ]
        pane.spot((at(count, 0)[0] - max(slot, 8) / 2, y, max(slot, 8), height), name, tip=tip)
