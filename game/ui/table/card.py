"""The selected ship's card."""

from typing import TYPE_CHECKING

from game.engine.battle import Battle
from game.engine.ship import Crew, Ship, skill_name
from game.render.portraits import portrait
from game.ui.explain import signed, states, write_lines, write_side
from game.ui.kit import theme
from game.ui.kit.pane import SMALL, Kit, Pane, TipLine

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

WIDTH = 318
_PORTRAIT = 66
_SEATS = {"player": "player", "gm": "GM", "bot": "bot"}


def card_pane(table: "TableScreen", kit: Kit, view: Battle, ship: Ship, room: float) -> Pane:
    play = table.play
    pane = Pane(kit, WIDTH)
    top, left = pane.y - 4, pane.left + _PORTRAIT + 4
    pane.picture(
        portrait(ship.hull, ship.color or view.sides[ship.side].color, kit.px(_PORTRAIT)), pane.left - 4, top
    )
    width = pane.right - left
    size = 19 if kit.measure(ship.name, 19, "display") <= width else 15
    pane.text((left, top + 2, width, 26), ship.name, size=size, face="display")
    pane.spot((left, top + 2, width, 26), "ship name", tip=ship.name if size < 19 else "")
    write_side(pane, (left, top + 27, width - 56, 18), view, ship.side, ship.side, SMALL)
    about = [play.rules.subtitle(view, ship), _SEATS[view.seat(ship).by] if play.rules.phases else ""]
    pane.text((left, top + 45, width - 56, 18), " · ".join(filter(None, about)), theme.SOFT, SMALL)
    tip = "Edit, hide, copy or remove it, or hand it to the bot. A right click on a ship opens this too."
    pane.button((pane.right - 52, top + 34, 52, 26), "GM…", table.tools.ship_menu, tip=tip, size=SMALL)
    pane.y = top + _PORTRAIT + 6

    content = pane.inset()
    if flags := states(ship):
        content.paragraph(
            " · ".join(flags).upper(), theme.SECRET if ship.hidden else theme.WARNING, SMALL, "bold"
        )
    if ship.markers:
        content.paragraph(" · ".join(ship.markers), theme.WARNING, 13)
    write_lines(content, view, play.rules.card(view, ship))
    for modifier in ship.modifiers:
        content.pair(f"{modifier.label} (GM)", signed(modifier.value), theme.SECRET, 13)
    for person in (person for person in ship.crew if person.named):
        top = content.y
        duty = ", ".join(person.stations) if person.fate == "aboard" else person.fate
        content.pair(("★ " if person.major else "") + person.name, duty, theme.SOFT, 13, theme.INK)
        content.spot((0, top, content.width, content.y - top), person.name, tip=_person_tip(person))
    if ship.notes:
        content.y += 4
        content.paragraph(f"GM’s notes: {ship.notes}", theme.SECRET, SMALL)
    if content.y and room - pane.y > 34:
        pane.scroll(content, "card", max(room - pane.y - 14, 20))
    return pane


def ship_tip(table: "TableScreen", view: Battle, ship: Ship) -> list[TipLine]:
    """A glance at a ship that is not the selected one."""
    rules = table.play.rules
    lines = [TipLine(ship.name, rules.subtitle(view, ship), view.sides[ship.side].color, bold=True)]
    lines += [TipLine(" · ".join(states(ship)), color=theme.WARNING)] if states(ship) else []
    return lines + [
        TipLine(line.label, line.value, theme.TONES[line.tone])
        for line in rules.card(view, ship)[:14]
        if not line.cells
    ]


def _person_tip(person: Crew) -> list[TipLine]:
    traits = [
        trait.title() + (" (spent)" if trait == "luck" and person.luck_spent else "")
        for trait in person.traits
    ]
    return [
        TipLine(f"{person.name}, a {'major' if person.major else 'minor'} character", bold=True),
        *(TipLine(skill_name(skill), str(level)) for skill, level in person.skills.items()),
        *(TipLine(trait, color=theme.ACCENT) for trait in traits),
    ]
