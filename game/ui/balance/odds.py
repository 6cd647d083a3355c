"""The page that says who wins, how soon, and at what cost."""

from game.bots.simulation.estimate import Chance, Estimate, Peril, mean, quantile
from game.render.colors import Color
from game.ui.balance.charts import chance_bar, histogram, interval_text, meter, shares_bar
from game.ui.explain import write_side
from game.ui.kit import theme
from game.ui.kit.pane import SMALL, Pane, TipLine, columns, padded

# More rows than these would cost a frame.
_MOST_SIDES, _MOST_ENDINGS, _MOST_PEOPLE, _MOST_FAULTS = 8, 4, 40, 5


def write_odds(pane: Pane, estimate: Estimate, room: float) -> None:
    party, *others = sorted(estimate.wins, key=lambda side: side != estimate.battle.party)
    parts = [(estimate.chance(side).share, _color(estimate, side)) for side in (party, None, *others)]
    shares_bar(pane, pane.row(20, 14), parts)
    perils, top = estimate.perils(), pane.y
    writers = (_write_wins, _write_costs, _write_perils)[: 3 if perils else 2]
    cells = columns((pane.left, top, pane.inner, room - 38), *[1] * len(writers), gap=32)
    for write, (x, _, width, height) in zip(writers, cells, strict=True):
        content, pane.y = pane.inset(width), top
        write(content, estimate, height)
        pane.scroll(content, f"balance {write.__name__}", height, x=x, fill=True)


def _color(estimate: Estimate, side: str | None) -> Color:
    return theme.FAINT if side is None else estimate.battle.sides[side].color


def _percent(chance: Chance) -> str:
    return theme.percent(chance.share) if chance.tries else "–"


def _sides(estimate: Estimate) -> list[str]:
    """Of a great many sides, the party and those that win most."""
    sides = [side for side, wins in estimate.wins.items() if wins or estimate.fleets[side]]
    kept = sorted(sides, key=lambda side: (side != estimate.battle.party, -estimate.wins[side]))[:_MOST_SIDES]
    return [side for side in sides if side in kept]


def _write_wins(pane: Pane, estimate: Estimate, room: float) -> None:
    if estimate.faults:
        pane.heading(f"Faults, counted as draws: {len(estimate.faults):,}", theme.BAD)
        for outcome in estimate.faults[:_MOST_FAULTS]:
            pane.paragraph(f"Seed {outcome.seed}: {outcome.fault}", theme.SOFT, SMALL, most=3)
        pane.y += 8
    pane.heading("Chance of victory")
    for side in (*_sides(estimate), None):
        chance, color, top = estimate.chance(side), _color(estimate, side), pane.y
        row = pane.row(36 if side else 26, 2)
        pane.text(row, _percent(chance), color, 28 if side else 18, "display", "right")
        if chance.tries:
            pane.text(padded(row, 0, 80), interval_text(chance), theme.SOFT, SMALL, align="right")
        if side:
            write_side(pane, padded(row, 0, 146), estimate.battle, side, side, 15)
        else:
            pane.text(row, "A draw", theme.SOFT)
        chance_bar(pane, pane.row(8, 12), chance, color)
        tip = [
            TipLine(side or "Draws", f"{chance.hits:,} of {chance.tries:,}", bold=True),
            TipLine("95% interval", interval_text(chance)),
        ]
        pane.spot((pane.left, top, pane.inner, pane.y - top), f"chance of {side or 'a draw'}", tip=tip)
    pane.y += 6
    pane.heading("How it ends")
    for (winner, reason), times in estimate.endings.most_common(_MOST_ENDINGS):
        share = theme.percent(times / estimate.battles)
        pane.text((0, pane.y, 42, 18), share, _color(estimate, winner), 13, "bold", "right")
        pane.left += 52
        pane.paragraph(reason, theme.SOFT, 13, most=3)
        pane.left -= 52
        pane.y += 6


def _write_costs(pane: Pane, estimate: Estimate, room: float) -> None:
    lengths, sides = estimate.lengths, [side for side in _sides(estimate) if side in estimate.losses]
    tall = max((room - 226 - 32 * len(sides)) / len(sides), 52)
    pane.heading("Length")
    usually = f"{quantile(lengths, 0.1)} to {quantile(lengths, 0.9)}" if lengths else "–"
    pane.pair("Most battles end in turns", usually, size=13)
    pane.y += 6
    series = [(turns, _color(estimate, side)) for side, turns in estimate.won_in.items() if turns]
    histogram(pane, pane.row(136, 12), series, estimate.battle.turn, None, "Ends in turn {}".format)
    pane.heading("Ships lost")
    for side in sides:
        lost, fleet, row = estimate.losses[side], estimate.fleets[side], pane.row(20, 6)
        usual = f"{mean(lost):.1f} of {fleet} on average" if lost else ""
        used = pane.text(row, usual, size=13, align="right")
        write_side(pane, padded(row, 0, used + 8), estimate.battle, side, side, 13)
        series = [(lost, _color(estimate, side))]
        histogram(pane, pane.row(tall, 6), series, 0, fleet, f"{side} loses ".__add__)


def _write_perils(pane: Pane, estimate: Estimate, room: float) -> None:
    pane.heading("Named characters")
    _, lost, dies = columns(pane.row(18, 2), 2.7, 1, 1, gap=10)
    pane.text(lost, "Ship lost", theme.FAINT, SMALL, align="right")
    pane.text(dies, "Dies", theme.FAINT, SMALL, align="right")
    perils = estimate.perils()
    for peril in perils[:_MOST_PEOPLE]:
        _write_peril(pane, estimate, peril)
    if perils[_MOST_PEOPLE:]:
        pane.paragraph(f"And {len(perils) - _MOST_PEOPLE:,} more.", theme.FAINT, SMALL)


def _write_peril(pane: Pane, estimate: Estimate, peril: Peril) -> None:
    x, y, width, _ = row = pane.row(36, 6)
    who, lost, dies = columns((x, y, width, 20), 2.7, 1, 1, gap=10)
    write_side(pane, who, estimate.battle, peril.side, peril.name, 13, "bold" if peril.major else "body")
    pane.text(padded((x, y + 19, who[2], 16), 18), peril.ship, theme.FAINT, 12)
    for box, chance, color in ((lost, peril.loses_ship, theme.WARNING), (dies, peril.dies, theme.BAD)):
        pane.text(box, _percent(chance), theme.INK if chance.hits else theme.FAINT, align="right")
        meter(pane, (box[0], y + 23, box[2], 5), chance.share, color)
    tip = [
        TipLine(f"{peril.name}: 95% intervals", bold=True),
        TipLine(f"{peril.ship} is lost", interval_text(peril.loses_ship)),
        TipLine("Dies", interval_text(peril.dies)),
    ]
    pane.spot(row, f"{peril.name} of {peril.ship}", tip=tip)
