"""The TV's panels: few, and large enough to read from across a room."""

from collections.abc import Sequence
from typing import Any

from game.engine.asks import Ask, RollAsk
from game.engine.battle import Battle
from game.engine.events import Event
from game.engine.odds import chance
from game.engine.ruleset import RuleSet
from game.engine.ship import Ship
from game.render.portraits import portrait
from game.ui.explain import EVENT_COLORS, counted, folded, write_dice, write_gauge, write_side
from game.ui.kit import theme
from game.ui.kit.pane import Kit, Pane, Panel
from game.ui.option_list import write_options
from game.ui.screens.logo import logo
from game.ui.tv.prompt import Prompt

# The layout's unit is a 540th of the screen's height, so that 12 of them are the 45th that text must be.
HEIGHT = 540
TEXT = 12
TOP, BOTTOM, COLUMN, GAP = 38, 68, 246, 6
_CHIP = 148


def header(kit: Kit, rules: RuleSet[Any, Any], view: Battle, side: str | None, audience: str) -> list[Panel]:
    pane = Pane(kit, kit.width, 12)
    x = 12 + pane.text((12, 0, 130, TOP), f"TURN {view.turn}", size=20, face="display") + 12
    if phase := rules.phases.get(view.phase):
        x += pane.text((x, 0, 120, TOP), phase.name.upper(), theme.ACCENT, 15, "display") + 14
    if side:
        write_side(pane, (x, 0, 170, TOP), view, side, side, 14)
    # The party's ships keep their places whether or not a side is named.
    room = int((kit.width - 400) // _CHIP)
    party = [
        s
        for s in view.ships.values()
        if s.on_map and audience in view.sides and view.allied(s.side, audience)
    ]
    party.sort(key=lambda ship: not ship.majors)
    more = len(party) - room
    shown = party[: max(room, 0)]
    x = pane.right - _CHIP * len(shown) - (30 if more > 0 and shown else 0)
    for ship in shown:
        _write_chip(pane, x, view, ship)
        x += _CHIP
    if more > 0 and shown:
        pane.text((x, 0, 30, TOP), f"+{more}", theme.SOFT, TEXT, align="right")
    pane.fill((0, TOP - 0.5, kit.width, 0.5), theme.ACCENT, 70)
    return [pane.place(0, 0, "bar", TOP)]


def _write_chip(pane: Pane, x: float, view: Battle, ship: Ship) -> None:
    pane.picture(portrait(ship.hull, view.sides[ship.side].color, pane.kit.px(TOP - 4)), x, 2)
    left, width, look = x + TOP - 3, _CHIP - TOP - 3, ship.look()
    pane.text((left, 3, width, 16), ship.name, size=TEXT, face="bold")
    live = [level for level in look.screens if level is not None and level < len(view.spectrum) - 1]
    trouble = (
        ship.condition
        if ship.condition != "working"
        else "burning"
        if look.burning
        else "damaged"
        if look.harm
        else ""
    )
    if live and not trouble:
        write_gauge(pane, (left, 23, width * 0.7, 7), view, live[0])
    else:
        word = trouble or ("screens down" if look.screens else "sound")
        pane.text((left, 18, width, 16), word, theme.GOOD if word == "sound" else theme.BAD, TEXT)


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
        for index, (event, times) in enumerate(lines):
            pane.text(
                (10, 6 + 19 * index, pane.inner, 18),
                counted(event, times),
                EVENT_COLORS.get(event.type, theme.INK),
                TEXT,
            )
        x, y = (left, top) if beside else (GAP, top - BOTTOM - GAP)
        panels.append(pane.place(x, y, height=BOTTOM))
    return panels


def choices(kit: Kit, rules: RuleSet[Any, Any], prompt: Prompt) -> list[Panel]:
    """What the acting player can pick, or must roll."""
    pane = Pane(kit, COLUMN, 9)
    room = kit.height - TOP - 2 * GAP - (2 * (BOTTOM + GAP) if kit.width < kit.height else 0)
    view = prompt.view
    if prompt.asks:
        _write_asks(pane, view, prompt.asks, room)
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
    return [pane.place(GAP, TOP + GAP)]


def _write_asks(pane: Pane, view: Battle, asks: Sequence[Ask], room: float) -> None:
    pane.heading("Roll three dice" if isinstance(asks[0], RollAsk) else "Your call", size=14)
    for index, ask in enumerate(asks):
        if pane.y > room - 110:
            pane.paragraph(f"…and {len(asks) - index} more", theme.SOFT, TEXT)
            return
        if isinstance(ask, RollAsk):
            check = ask.check
            x, y, width, height = pane.row(20, 0)
            used = pane.text(
                (x, y, width, height),
                f"{check.target} or less",
                theme.chance_color(chance(check)),
                15,
                "display",
                "right",
            )
            pane.text((x, y, width - used - 6, height), check.who, size=TEXT + 1, face="bold")
            pane.paragraph(f"{view.ships[check.ship].name} {check.why}", theme.SOFT, TEXT, most=2)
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
