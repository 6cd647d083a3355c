"""How the library shows a design, a person or a universe: small in its list, and large beside it."""

from game.files import shelves
from game.files.entries import CrewEntry, Skills
from game.files.reading import BadFile, Fault, keys_of, validate
from game.files.shelves import Design, Kept, KeptUniverse
from game.files.universes import build_universe
from game.ui.dialogs.library import write_design
from game.ui.kit import theme
from game.ui.kit.pane import SMALL, Box, Pane, columns, padded
from game.ui.workshop.showcase import USUAL_COLOR, write_showcase
from game.ui.workshop.universe_editor import coverage
from game.ui.workshop.wording import option_name, wording


def write_tile(pane: Pane, box: Box, one: Kept) -> None:
    if isinstance(one, Design) and not one.problem:
        write_design(pane, box, one, brief=True)
        return
    x, y, width, _ = padded(box, 14, 14)
    pane.text((x, y + 12, width, 20), one.name, size=15, face="display")
    line = (x, y + 34, width, 18)
    if one.problem:
        pane.text(line, "Cannot be used", theme.BAD, SMALL)
    elif isinstance(one, KeptUniverse):
        _write_colors(
            pane, (x, y + 39, width, 10), [level.color for level in build_universe(one.keys).levels]
        )
    else:
        person = validate(CrewEntry, one.keys)
        skills = [f"{label} {level}" for label, level in _skills(person)[:2]]
        pane.text(line, " · ".join(skills) or "No skills of their own", theme.SOFT, SMALL)


def write_exhibit(pane: Pane, one: Kept, rules: str, room: float) -> None:
    problem = one.problem
    if isinstance(one, Design) and not problem:
        try:
            battle = shelves.try_out(rules, one.keys, one.file, one.keys)
        except (Fault, BadFile) as error:
            # Its picture has gone since the shelf was read.
            problem = str(error)
        else:
            write_showcase(pane, battle, one.name, USUAL_COLOR, room, about=one.about)
            return
    content = pane.inset()
    content.paragraph(one.name, size=21, face="display", most=3)
    content.y += 8
    if problem:
        content.paragraph(problem[0].upper() + problem[1:], theme.BAD)
        content.y += 8
        content.paragraph(str(one.file), theme.SOFT, SMALL)
    elif isinstance(one, KeptUniverse):
        _write_universe(content, one)
    else:
        _write_person(content, validate(CrewEntry, one.keys))
    pane.scroll(content, "showcase", room)


def _write_universe(pane: Pane, one: Kept) -> None:
    universe = build_universe(one.keys)
    _write_colors(pane, pane.row(34, 6), [level.color for level in universe.levels])
    pane.paragraph(" · ".join(level.name for level in universe.levels), theme.SOFT, SMALL)
    for heading, bands in (("Firepower", universe.firepower[1:]), ("Screen strengths", universe.defenses)):
        pane.y += 10
        pane.heading(heading)
        for band, covers in zip(bands, coverage([band.up_to for band in bands]), strict=True):
            pane.pair(option_name(band.name), covers, size=13)
    pane.y += 10
    pane.heading("Rules")
    for key in ("tractor_locks", "short_range_only"):
        pane.pair(wording(type(universe), key).label, "Yes" if getattr(universe, key) else "No", size=13)


def _write_person(pane: Pane, person: CrewEntry) -> None:
    techniques = [(one.name or option_name(kind), f"+{one.bonus}") for kind, one in person.techniques.items()]
    for heading, lines in (
        ("Stations", [(option_name(one), "") for one in person.stations]),
        ("Skills", _skills(person)),
        ("Traits", [(one.title(), "") for one in person.traits]),
        ("Techniques", techniques),
    ):
        if lines:
            pane.heading(heading)
            for label, value in lines:
                pane.pair(label, value, size=13)
            pane.y += 10


def _skills(person: CrewEntry) -> list[tuple[str, str]]:
    levels = {key: getattr(person, key) for key in keys_of(Skills)}
    return [(wording(Skills, key).label, f"{level:g}") for key, level in levels.items() if level is not None]


def _write_colors(pane: Pane, box: Box, colors: list[str]) -> None:
    for cell, color in zip(columns(box, *[1] * len(colors), gap=2), colors, strict=True):
        pane.fill(cell, color)
