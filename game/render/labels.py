"""What is written beside ships, and the arrows to those that are out of sight."""

import math
from collections import defaultdict

import pygame

from game.engine.ship import ShipId
from game.render.cache import kept
from game.render.colors import ACCENT, BAD, INK, MUTED, PLATE, WARNING, WHITE, Rgb, mix, rgb, vivid
from game.render.easing import heading
from game.render.pixels import blank
from game.render.portraits import badge
from game.render.scene import Figure, Scene
from game.render.tags import place_tag, plate, tag
from game.render.text import fit, label
from game.space.grid import Point, along

# In pixels to the hex at scale 1: below these, ships lose their names, then their screens' numbers.
NAMES_ZOOM, NUMBERS_ZOOM = 27, 20
MOST_MARKERS = 3
STATES = {"disabled": BAD, "surrendered": INK}
HIDDEN = (196, 160, 255)


def draw_labels(scene: Scene) -> dict[ShipId, pygame.Rect]:
    """Returns where each name went."""
    picked, zoom = scene.picked, scene.zoom / scene.scale
    if zoom >= NUMBERS_ZOOM or not scene.crowded:
        _count_stacks(scene)
    figures = sorted(scene.seen, key=lambda figure: figure.ship.id not in picked)
    roomy = len(figures) <= 8 or (zoom >= NAMES_ZOOM and not scene.crowded)
    names: dict[ShipId, pygame.Rect] = {}
    px, small = scene.type_size(12 if zoom < 90 else 13), scene.type_size(10)
    colors = tuple(rgb(level.color) for level in scene.battle.spectrum)
    numbered = zoom >= NUMBERS_ZOOM * (1.6 if scene.crowded else 1)
    unnamed: list[tuple[Figure, pygame.Surface]] = []
    for figure in figures if roomy or numbered else figures[: len(picked)]:
        ship, keen = figure.ship, figure.ship.id in picked
        warm = (numbered or keen) and any(figure.look.screens)
        # Beside the name, nobody can mistake whose screens the numbers are.
        levels = _levels(figure.look.screens, colors, scene.type_size(11)) if warm else None
        if keen or roomy:
            image = _nameplate(ship.name, figure.badge, figure.color, _notes(figure), levels, px, small, keen)
            rect = _room_beside(scene, figure, image, scene.hulls)
            if rect := rect or (_room_beside(scene, figure, image, []) if keen else None):
                scene.surface.blit(image, rect)
                scene.taken.append(rect)
                names[ship.id] = rect
        if levels and ship.id not in names:
            unnamed.append((figure, levels))
    for figure, image in unnamed:
        out = figure.reach * 0.7
        (x, y), dx, dy = figure.at, out + image.width * 0.45, out + image.height * 0.4
        place_tag(scene, image, [(x + dx, y - dy), (x - dx, y - dy), (x + dx, y + dy), (x, y)])
    _badges(scene, [figure for figure in figures if figure.ship.id not in names])
    return names


def _notes(figure: Figure) -> tuple[tuple[str, Rgb], ...]:
    ship = figure.ship
    notes = [("HIDDEN", HIDDEN)] if ship.hidden else []
    if ship.condition in STATES:
        notes.append((ship.condition.upper(), STATES[ship.condition]))
    notes += [(word.upper(), ACCENT) for word in figure.look.badges]
    notes += [(marker, WARNING) for marker in ship.markers[:MOST_MARKERS]]
    if (more := len(ship.markers) - MOST_MARKERS) > 0:
        notes.append((f"+{more}", WARNING))
    return tuple(notes)


def _room_beside(
    scene: Scene, figure: Figure, image: pygame.Surface, hulls: list[pygame.Rect]
) -> pygame.Rect | None:
    (x, y), (wide, tall), gap = figure.at, figure.extent, 5 * scene.scale
    width, height = image.size
    middle, beside = x - width / 2, y - height / 2
    below, above = (middle, y + tall + gap), (middle, y - tall - gap - height)
    cut_off = None
    right, left = x + wide + gap, x - wide - gap - width
    slantwise = [
        (x + way * wide * 0.7 - width * (way < 0), y + rise * tall * 0.75 - height * (rise < 0))
        for rise in (1, -1)
        for way in (1, -1)
    ]
    for corner in (below, above, (right, beside), (left, beside), *slantwise):
        rect = pygame.Rect(corner, image.size)
        if rect.collidelist(scene.taken) < 0 and rect.collidelist(hulls) < 0:
            if scene.area.contains(rect):
                return rect
            cut_off = cut_off or rect
    return cut_off


def _badges(scene: Scene, figures: list[Figure]) -> None:
    """A ship with no room for its name still shows its side."""
    px = round((10 if scene.zoom / scene.scale >= NUMBERS_ZOOM else 7) * scene.scale)
    marks: dict[str, pygame.Surface] = {}
    images, lefts, tops = [], [], []
    for figure in figures:
        (x, y), aside, side = figure.at, figure.px * 0.38, figure.ship.side
        if scene.crowded or pygame.Rect(x - aside - px, y + aside, px, px).collidelist(scene.taken) < 0:
            images.append(marks.get(side) or marks.setdefault(side, badge(figure.badge, figure.color, px)))
            lefts.append(x - aside - px)
            tops.append(y + aside)
    scene.scatter(images, lefts, tops)


@kept(4)
def _nameplate(
    name: str,
    shape: str,
    color: Rgb,
    notes: tuple[tuple[str, Rgb], ...],
    levels: pygame.Surface | None,
    px: int,
    small: int,
    keen: bool,
) -> pygame.Surface:
    words = label(fit(name, "bold", px, px * 13), "bold", px, WHITE if keen else mix(INK, vivid(color), 0.16))
    mark, pad = badge(shape, color, round(px * 0.85)), round(px * 0.42)
    width, height = words.width + mark.width + pad * 3, round(px * 1.5)
    tags = [tag(fit(text, "bold", small, small * 10), small, tone) for text, tone in notes]
    tags = [levels, *tags] if levels else tags
    row = sum(image.width + 2 for image in tags) - 2
    image = blank(max(width, row), height + max((one.height + 2 for one in tags), default=0), alpha=True)
    left = (image.width - width) // 2
    image.blit(
        plate(width, height, mix(PLATE, color, 0.9 if keen else 0.24), PLATE, 0.85 if keen else 0.62),
        (left, 0),
    )
    image.blit(mark, (left + pad, (height - mark.height) // 2))
    image.blit(words, (left + pad * 2 + mark.width - 1, (height - words.height) // 2))
    left = (image.width - row) // 2
    for note in tags:
        image.blit(note, (left, height + 2))
        left += note.width + 2
    return image


@kept(1)
def _levels(screens: tuple[int | None, ...], colors: tuple[Rgb, ...], px: int) -> pygame.Surface:
    """Each screen's level as a number, outermost first."""
    chips = []
    for level in screens:
        if not level:
            chips.append(tag("–" if level is None else "0", px, MUTED))
        elif level >= len(colors) - 1:
            chips.append(tag("X", px, BAD))
        else:
            chips.append(tag(str(level), px, mix(vivid(colors[level]), WHITE, 0.3), stressed=True))
    image = blank(sum(chip.width + 1 for chip in chips) - 1, chips[0].height, alpha=True)
    left = 0
    for chip in chips:
        image.blit(chip, (left, 0))
        left += chip.width + 1
    return image


def _count_stacks(scene: Scene) -> None:
    stacks: dict[Point, list[Figure]] = {}
    poses, flights = scene.stage.poses, scene.stage.flights
    for figure in scene.seen:
        if (pose := poses[figure.ship.id]).company > 1 and figure.ship.id not in flights:
            stacks.setdefault(pose.at, []).append(figure)
    for point, stack in stacks.items():
        center = scene.pixel(point)
        reach = max(math.dist(center, figure.at) + figure.reach for figure in stack)
        for start in () if scene.crowded else range(0, 360, 90):
            scene.arc(center, reach + 2, mix(PLATE, ACCENT, 0.35), scene.scale, start + 15, 60)
        image = tag(f"×{poses[stack[0].ship.id].company}", scene.type_size(11), ACCENT)
        place_tag(scene, image, [along(center, angle, reach + 5 * scene.scale) for angle in (-125, -90, 180)])


def draw_edge_arrows(scene: Scene) -> None:
    """An arrow for each side in each direction that has ships out of sight, with their number."""
    area, size = scene.area, max(13 * scene.scale, scene.type_size(11))
    (cx, cy), (left, top), (right, bottom) = area.center, area.topleft, area.bottomright
    sectors = 12 if scene.crowded else 24
    groups: defaultdict[tuple[int, str], list[Figure]] = defaultdict(list)
    for figure in scene.figures.values():
        (x, y), peeping = figure.at, figure.px * 0.3
        if not (left - peeping < x < right + peeping and top - peeping < y < bottom + peeping):
            groups[
                int(math.atan2(y - cy, x - cx) * sectors / math.tau + sectors + 0.5) % sectors,
                figure.ship.side,
            ].append(figure)
    used: list[pygame.Rect] = []
    for group in groups.values():
        figure = group[0]
        for nudge in (0, 3, -3, 6, -6):
            course = heading((cx, cy), figure.at) + nudge
            dx, dy = along((0, 0), course, 1)
            reach = min((area.width / 2 - 6) / max(abs(dx), 1e-6), (area.height / 2 - 6) / max(abs(dy), 1e-6))
            tip = along((cx, cy), course, reach)
            mark = badge(figure.badge, figure.color, round(size * 0.85))
            rect = mark.get_rect(center=along(tip, course, -size * 1.75))
            if rect.inflate(size, size).collidelist(used) < 0:
                used.append(rect)
                scene.taken.append(rect)
                scene.arrowhead(tip, course, size, figure.color)
                scene.surface.blit(mark, rect)
                if len(group) > 1:
                    number = label(str(len(group)), "display", scene.type_size(11), INK)
                    place_tag(scene, number, [along(rect.center, course, -size * 0.9 - number.width / 2)])
                break
