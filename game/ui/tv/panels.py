"""The TV's panels: few, and large enough to read from across a room."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from game.engine.asks import RollAsk
from game.engine.battle import Battle
from game.engine.events import Event
from game.engine.odds import chance
from game.engine.ruleset import RuleSet
from game.engine.ship import Ship
from game.render.portraits import portrait
from game.ui.explain import EVENT_COLORS, counted, folded, roller_of, write_dice, write_gauge, write_side
from game.ui.kit import theme
from game.ui.kit.pane import Box, Kit, Pane, Panel
from game.ui.option_list import write_options
from game.ui.screens.logo import logo
from game.ui.tv.prompt import Prompt

if TYPE_CHECKING:
    from game.ui.replay.screen import ReplayScreen

# The layout's unit is a 540th of the screen's height, so that 12 of them are the 45th that text must be.
HEIGHT = 540
TEXT = 12
TOP, BOTTOM, COLUMN, GAP = 38, 68, 246, 6
_CHIP, _LEAST_CHIP, _MORE = 148, 96, 30
# The height of a replay's controls, and the name of their timeline.
STRIP, TIMELINE = 46, "timeline"


def header(
    kit: Kit,
    rules: RuleSet[Any, Any],
    view: Battle,
    side: str | None,
    audience: str,
    *,
    replaying: bool = False,
) -> list[Panel]:
    pane = Pane(kit, kit.width, 12)
    x = 12 + pane.text((12, 0, 130, TOP), f"TURN {view.turn}", size=20, face="display") + 12
    if replaying:
        pane.text((x, 0, 120, TOP), "REPLAY", theme.WARNING, 20, "display")
    elif phase := rules.phases.get(view.phase):
        x += pane.text((x, 0, 120, TOP), phase.name.upper(), theme.ACCENT, 15, "display") + 14
    if side:
        write_side(pane, (x, 0, 170, TOP), view, side, side, 14)
    party = [
        s
        for s in view.ships.values()
        if s.on_map and audience in view.sides and view.allied(s.side, audience)
    ]
    # Where the screen is turned on its side, the party has a row to itself.
    top = top_of(kit) - TOP
    _write_party(
        pane, top, kit.width - (20 if top else 380), view, sorted(party, key=lambda ship: not ship.majors)
    )
    pane.fill((0, top + TOP - 0.5, kit.width, 0.5), theme.ACCENT, 70)
    return [pane.place(0, 0, "bar", top + TOP)]


def replay_strip(kit: Kit, replay: "ReplayScreen", audience: str) -> Panel:
    # Imported late, to keep it out of the time to the first frame.
    from game.ui.replay import timeline

    pane = Pane(kit, kit.width, 12)
    timeline.write_buttons(pane, (12, 10, 270, 26), replay, audience, TEXT)
    track = (300, 1, pane.right - 306, timeline.HEIGHT)
    pane.spot(track, TIMELINE)
    timeline.write_timeline(pane, track, replay, audience, TEXT)
    pane.fill((0, STRIP - 1, kit.width, 1), theme.WARNING, 150)
    return pane.place(0, top_of(kit), "bar", STRIP)


def top_of(kit: Kit) -> float:
    return TOP if kit.width > kit.height else 2 * TOP


def _write_party(pane: Pane, y: float, room: float, view: Battle, party: Sequence[Ship]) -> None:
    """Heroes first, each by name. Squadrons fold into one chip each if need be, and past that a number."""
    most = max(int(room // _LEAST_CHIP), 1)
    flights: dict[str, list[Ship]] = {}
    for ship in party:
        alone = len(party) <= most or ship.majors or not ship.squadron
        flights.setdefault(ship.id if alone else f"{ship.side}/{ship.squadron}", []).append(ship)
    shown = list(flights.values())
    if more := sum(len(flight) for flight in shown[most:]):
        room -= _MORE
        pane.text((pane.right - _MORE, y, _MORE, TOP), f"+{more}", theme.SOFT, TEXT, align="right")
    width = min(room / max(min(len(shown), most), 1), _CHIP)
    x = pane.right - _MORE * bool(more) - width * len(shown[:most])
    for flight in shown[:most]:
        _write_chip(pane, (x, y, width, TOP), view, flight)
        x += width


def _health(flight: Sequence[Ship]) -> tuple[str, theme.Rgb]:
    ship, look = flight[0], flight[0].look()
    if flight[1:]:
        fit = sum(one.condition == "working" for one in flight)
        return f"{fit} flying", theme.GOOD if fit == len(flight) else theme.WARNING
    if ship.condition != "working" or look.burning:
        return "burning" if ship.condition == "working" else ship.condition, theme.BAD
    left = "" if ship.hull_left is None else f"{ship.hull_left:,} HP"
    return left or ("damaged" if look.harm else "sound"), theme.WARNING if look.harm else theme.GOOD


def _write_chip(pane: Pane, box: Box, view: Battle, flight: Sequence[Ship]) -> None:
    (x, y, width, _), ship = box, flight[0]
    # In a narrow chip the name matters more than the picture.
    side = TOP - 4 if width > 120 else 20
    color = ship.color or view.sides[ship.side].color
    pane.picture(portrait(ship.hull, color, pane.kit.px(side)), x, y + (TOP - side) / 2)
    left, right = x + side + 1, x + width - 6
    pane.text(
        (left, y + 3, right - left, 16), ship.squadron if flight[1:] else ship.name, size=TEXT, face="bold"
    )
    word, tone = _health(flight)
    left += pane.text((left, y + 18, right - left, 16), word, tone, TEXT) + 6
    screens = ship.look().screens[:3] if ship.condition == "working" and not flight[1:] else ()
    for index, level in enumerate(screens if right - left > 14 else ()):
        height = 13 / max(len(screens), 2)
        gauge = (left, y + 27 + (index - len(screens) / 2) * height, right - left, height - 1.2)
        write_gauge(pane, gauge, view, len(view.spectrum) - 1 if level is None else level)


def footer(kit: Kit, view: Battle, log: Sequence[Event], left: float) -> list[Panel]:
    """The latest roll, and the last few lines."""
    this_turn = [event for event in log if event.turn >= view.turn - 1 and event.type != "turn"]
    panels = []
    top = kit.height - BOTTOM - GAP
    if latest := next((event for event in reversed(this_turn) if event.rolled), None):
        assert latest.rolled
        _, check, roll = latest.rolled
        pane = Pane(kit, min(290, kit.width - left - GAP), 10)
        name = view.ships[check.ship].name if check.ship in view.ships else check.ship
        pane.text((10, 5, pane.inner, 18), f"{name} {check.why}", size=TEXT)
        x = 20 + write_dice(pane, 10, 27, 32, roll)
        pane.text(
            (x, 25, pane.right - x, 19),
            roll.outcome.upper(),
            theme.OUTCOME_COLORS[roll.outcome],
            15,
            "display",
        )
        pane.text((x, 44, pane.right - x, 17), f"{roll.total} against {roll.target}", theme.SOFT, TEXT)
        panels.append(pane.place(left, top, height=BOTTOM))
        left += pane.width + GAP
    # A screen's work on each single hit is for the GM's log; the map shows the outcome.
    lines = list(
        folded(event for event in this_turn if not (event.rolled or event.folded) and event.type != "screen")
    )[-3:]
    if lines:
        # Where the screen is turned on its side, the lines go above the roll.
        beside = kit.width - left > 260
        pane = Pane(kit, kit.width - left - GAP if beside else kit.width - 2 * GAP, 10)
        rows = [
            (row, EVENT_COLORS.get(event.type, theme.INK))
            for event, times in lines
            for row in kit.wrap(counted(event, times), pane.inner, TEXT)
        ]
        for index, (row, color) in enumerate(rows[-3:]):
            pane.text((10, 6 + 19 * index, pane.inner, 18), row, color, TEXT)
        x, y = (left, top) if beside else (GAP, top - BOTTOM - GAP)
        panels.append(pane.place(x, y, height=BOTTOM))
    return panels


def choices(kit: Kit, rules: RuleSet[Any, Any], prompt: Prompt) -> list[Panel]:
    """What the acting player can pick, or must roll."""
    pane = Pane(kit, COLUMN, 9)
    room = kit.height - top_of(kit) - 2 * GAP - (2 * (BOTTOM + GAP) if kit.width < kit.height else 0)
    view = prompt.view
    if prompt.asks:
        _write_asks(pane, prompt, room)
    elif prompt.ship:
        ship = view.ships[prompt.ship]
        pane.text(pane.row(22, 0), ship.name, view.sides[ship.side].color, 17, "display")
        if pilot := next(iter(ship.majors), None):
            pane.text(pane.row(16, 2), pilot.name, theme.SOFT, TEXT)
        pane.y += 4
        content = pane.inset()
        write_options(content, prompt.options, None, TEXT + 1, prompt.caption)
        pane.scroll(content, "options", room - pane.y - 10)
    else:
        return []
    return [pane.place(GAP, top_of(kit) + GAP)]


def _write_asks(pane: Pane, prompt: Prompt, room: float) -> None:
    # The one being answered comes first, so that it is always in sight.
    view, asks = prompt.view, sorted(prompt.asks, key=lambda ask: ask != prompt.active)
    pane.heading("Roll three dice" if isinstance(asks[0], RollAsk) else "Your call", size=14)
    for index, ask in enumerate(asks):
        if pane.y > room - 110:
            pane.paragraph(f"…and {len(asks) - index} more", theme.SOFT, TEXT)
            return
        if isinstance(ask, RollAsk):
            check = ask.check
            who, why = roller_of(view, check)
            x, y, width, height = pane.row(20, 0)
            used = pane.text(
                (x, y, width, height),
                f"{check.target} or less",
                theme.chance_color(chance(check)),
                15,
                "display",
                "right",
            )
            pane.text((x, y, width - used - 6, height), who, size=TEXT + 1, face="bold")
            pane.paragraph(why, theme.SOFT, TEXT, most=2)
            if ask == prompt.active:
                pane.y += 3
                well = pane.row(24, 0)
                pane.plate(well, "focus")
                pane.text(well, f"Total: {prompt.typed}_", size=15, face="display", align="center")
        else:
            pane.paragraph(ask.text, size=TEXT + 1, most=4)
            for number, choice in enumerate(ask.choices, 1):
                pane.paragraph(f"{number}  {choice.label}", theme.ACCENT, TEXT, most=2)
        pane.y += 7


def curtain(kit: Kit, caption: str) -> list[Panel]:
    pane = Pane(kit, kit.width, 0)
    picture = logo(kit.px(min(64, kit.width / 9)))
    pane.picture(
        picture, (kit.width - picture.width / kit.scale) / 2, pane.row(picture.height / kit.scale, 0)[1]
    )
    pane.text(pane.row(28), caption, theme.SOFT, 18, "display", "center")
    return [pane.place(0, (kit.height - pane.height) / 2, None)]
