"""The replay's timeline and its buttons, as both windows draw them."""

import math
from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING

from game.render.portraits import badge
from game.ui.kit import theme
from game.ui.kit.pane import Box, Pane, TipLine, columns
from game.ui.replay.playback import Kill, Playback

if TYPE_CHECKING:
    from game.ui.replay.screen import ReplayScreen

# From the top of a timeline: its kills, its track, and under that its numbers.
KILLS, TRACK, HEIGHT = 14, 21, 44
_MOST_NAMED = 8


def write_buttons(pane: Pane, box: Box, replay: "ReplayScreen", viewer: str | None, size: float) -> None:
    playback = replay.playback
    back, ahead = playback.turn_before(viewer) < playback.place, playback.has_more(viewer)
    back &= playback.share(viewer) > 0
    buttons = (
        ("‹‹ Turn", partial(replay.step_turn, -1) if back else None, "Back a turn (Shift+Left)"),
        ("‹ Beat", partial(replay.step_back, viewer) if back else None, "Back a beat (Left)"),
        ("Pause" if playback.playing else "Play", replay.toggle_play, "Space"),
        ("Beat ›", partial(replay.step_on, viewer) if ahead else None, "On a beat (Right)"),
        ("Turn ››", partial(replay.step_turn, 1) if ahead else None, "On a turn (Shift+Right)"),
    )
    for cell, (label, action, tip) in zip(columns(box, 1, 1, 1.1, 1, 1, gap=3), buttons, strict=True):
        pane.button(cell, label, action, "primary" if tip == "Space" else "button", tip, size=size)


def write_timeline(pane: Pane, box: Box, replay: "ReplayScreen", viewer: str | None, size: float) -> None:
    playback, (left, top, width, _) = replay.playback, box
    turns, track = playback.reel.turns, top + TRACK
    step, handle = width / len(turns), left + width * playback.share(viewer)
    pane.fill((left, track - 2, width, 4), theme.ACCENT, 45)
    if handle > left:
        pane.fill((left, track - 2, handle - left, 4), theme.WARNING, 220)
    ticks, numbers = _every(5 / step), _every((pane.kit.measure(str(turns[-1]), size) + 14) / step)
    for turn in turns:
        x, numbered = left + (turn - turns[0]) * step, turn % numbers == 0
        if numbered or turn % ticks == 0:
            pane.fill((x, track - 4, 1, 14 if numbered else 8), theme.ACCENT, 150 if numbered else 70)
        if numbered and x + pane.kit.measure(str(turn), size) < left + width + 6:
            color = theme.INK if turn == playback.place.turn else theme.FAINT
            pane.text((x + 3, track + 5, 60, size + 4), str(turn), color, size)
    for x, kills in _kills(playback, viewer, left, step).items():
        for number, side in enumerate(list(dict.fromkeys(kill.color for kill in kills))[:2]):
            pane.picture(badge("star", side, pane.kit.px(12)), x - 6 + 5 * number, top + 1)
        tip = [TipLine(kill.event.text) for kill in kills[:_MOST_NAMED]]
        tip += [TipLine(f"…and {len(kills) - _MOST_NAMED} more")] * (len(kills) > _MOST_NAMED)
        pane.spot((x - 6, top, 12, KILLS), f"kill {kills[0].event.ship}", partial(replay.see, kills[0]), tip)
    pane.fill((handle - 5, track - 8, 10, 16), theme.WARNING, 70)
    pane.fill((handle - 2, track - 8, 4, 16), theme.INK)


def _every(least: float) -> int:
    """A round number of turns, and no fewer than `least`."""
    return next(turns for turns in (1, 2, 5, 10, 20, 50, 100, 200, 500, math.ceil(least)) if turns >= least)


def _kills(playback: Playback, viewer: str | None, left: float, step: float) -> dict[float, list[Kill]]:
    """By where they are marked. Those too close to tell apart share a mark."""
    by_turn = defaultdict(list)
    for kill in playback.kills.values():
        if viewer is None or kill.event.seen_by is None or viewer in kill.event.seen_by:
            by_turn[kill.event.turn].append(kill)
    marks: dict[float, list[Kill]] = {}
    last = -99.0
    for turn, kills in sorted(by_turn.items()):
        for number, kill in enumerate(kills, 1):
            x = left + (turn - playback.reel.turns[0] + number / (len(kills) + 1)) * step
            last = last if x - last < 14 else x
            marks.setdefault(last, []).append(kill)
    return marks
