"""What the pages of a large battle share: the whole window, and the two fleets across its top."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from game.render.backdrop import draw_backdrop
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.cinematic.large_phases import remaining
from game.rules.spaceships.large_fleets import Strength, amount, odds
from game.ui.kit import theme
from game.ui.kit.layers import Dialog, Key
from game.ui.kit.pane import SMALL, Align, Box, Kit, Pane, Panel, columns
from game.ui.screens.fleet_picture import MOST_SHOWN, swarm

COLORS = ("#4db8ff", "#ff5a4d")
_WIDEST = 1340
_TALLEST = 860


class Page(Dialog):
    """It covers the window, yet is a dialog, so that a table under it stays open."""

    subtitle = ""

    def key(self, key: Key) -> None:
        # Enter after a figure means only that it is typed.
        if self.desk.kit.focus:
            self.desk.focus(None)
        else:
            super().key(key)

    def panels(self, kit: Kit) -> list[Panel]:
        pane = Pane(kit, min(kit.width - 40, _WIDEST), 14)
        height = min(kit.height - 12, _TALLEST)
        x, y, width, _ = pane.row(58, 8)
        buttons = self.buttons()
        widths = [max(kit.measure(label, 15, "bold") + 40, 110) for label, _ in buttons]
        total = sum(widths) + 8 * (len(widths) - 1)
        for box, (label, action) in zip(
            columns((x + width - total, y + 6, total, 42), *widths, gap=8), buttons, strict=True
        ):
            pane.button(box, label, action, "primary" if label == buttons[-1][0] else "button", size=15)
        room = width - total - 20
        pane.text((x, y, room, 34), self.title.upper(), size=28, face="display")
        pane.text((x + 1, y + 34, room, 22), self.subtitle, theme.SOFT, 15)
        self.body(pane, height - pane.y - 14)
        page = pane.place((kit.width - pane.width) / 2, (kit.height - height) / 2, None, height)
        sky = _sky((kit.px(kit.width), kit.px(kit.height)))
        return [Panel(sky, sky.get_rect(), [], [], solid=False), page._replace(solid=True)]


def write_fleets(pane: Pane, room: float, start: Strength | None, now: Strength | None) -> Sequence[Box]:
    """Gives the boxes left for words: under our fleet, between the two, and under theirs."""
    x, y, width, height = box = pane.row(min(max(room * 0.44, 236), 340), 12)
    pane.plate(box, "panel")
    ours, middle, theirs = columns((x + 18, y + 12, width - 36, height - 38), 1, 0.72, 1, gap=18)
    for enemy, (left, top, across, down) in enumerate((ours, theirs)):
        share = start[enemy] / max(start) if start else 0.5
        ships = max(round(MOST_SHOWN * share), 1)
        lost = round(ships * (1 - now[enemy] / start[enemy])) if start and now else 0
        size = pane.kit.rect((left, top, across, down - 58)).size
        picture = swarm(size, COLORS[enemy] if start else "#66738a", ships, lost, enemy=bool(enemy))
        pane.picture(picture, left, top)
    left, top, across = x + 18, y + height - 20, width - 36
    pane.fill((left, top, across, 6), theme.FAINT, 50)
    if start and now:
        # Each fleet's losses eat its bar from the outer end.
        unit = (across - 4) / sum(start)
        front = left + start.ours * unit
        for sizes, alpha in ((start, 60), (now, 235)):
            pane.fill((front - sizes.ours * unit, top, sizes.ours * unit, 6), COLORS[0], alpha)
            pane.fill((front + 4, top, sizes.theirs * unit, 6), COLORS[1], alpha)
    return [(ours[0], y + height - 82, ours[2], 56), middle, (theirs[0], y + height - 82, theirs[2], 56)]


def write_odds(pane: Pane, box: Box, fleets: Strength | None, caption: str, *, rounded: bool = True) -> None:
    """In the top 104 units of the box."""
    x, y, width, _ = box
    pane.text((x, y, width, 20), caption.upper(), theme.ACCENT, SMALL, "display", "center")
    if not (fleets and all(fleets)):
        pane.text(
            (x, y + 20, width, 60), "? : ?" if fleets is None else "—", theme.FAINT, 54, "display", "center"
        )
        return
    said = odds(fleets)
    ours, theirs = (f"{figure:,.0f}" if figure < 1e6 else f"{figure:.0e}" for figure in said)
    if not rounded and max(said) < 100:
        ours, theirs = (f"{size / min(fleets):.3g}" for size in fleets)
    size = 54 if max(said) < 1000 else 30
    pane.text((x, y + 20, width / 2 - 18, 60), ours, COLORS[0], size, "display", "right")
    pane.text((x, y + 18, width, 60), ":", theme.SOFT, size, "display", "center")
    pane.text((x + width / 2 + 18, y + 20, width / 2 - 18, 60), theirs, COLORS[1], size, "display")
    ratio = max(fleets) / min(fleets)
    lean = "against" if fleets.theirs > fleets.ours else "in favor of"
    words = "An even fight" if ratio == 1 else f"{ratio:,.2f} to 1 {lean} the party’s fleet"
    pane.text((x, y + 82, width, 20), words, theme.SOFT, 13, align="center")


@lru_cache(1)
def _sky(size: tuple[int, int]) -> pygame.Surface:
    sky = pygame.Surface(size)
    draw_backdrop(sky, "deep", (0, 0))
    return sky


def write_standing(pane: Pane, room: float, battle: SsBattle) -> Box:
    """The fleets with their losses so far. Gives the box between them."""
    large, now = battle.large, remaining(battle)
    assert large
    start = Strength(large.ours, large.theirs)
    ours, middle, theirs = write_fleets(pane, room, start, now)
    for enemy, (name, (x, y, width, _)) in enumerate(((battle.party, ours), (large.enemy, theirs))):
        align: Align = "right" if enemy else "left"
        lost = start[enemy] - now[enemy]
        left = f"{name}: {amount(now[enemy], large.measure)}"
        pane.text((x, y + 4, width, 30), left, COLORS[enemy], 22, "display", align)
        toll = (
            f"{amount(lost, large.measure)} lost, {theme.percent(lost / start[enemy])}"
            if lost
            else "No losses"
        )
        began = f"{toll} of {amount(start[enemy], large.measure)}" if lost else toll
        pane.text((x, y + 34, width, 20), began, theme.SOFT, 13, align=align)
    return middle
