"""What is written beside ships."""

import math

import pygame

from game.engine.ship import ShipId
from game.render.cache import kept
from game.render.colors import ACCENT, BAD, INK, MUTED, PLATE, WARNING, WHITE, Rgb, mix, vivid
from game.render.pixels import blank
from game.render.portraits import badge
from game.render.scene import Figure, Scene
from game.render.slots import Slots
from game.render.tags import draw_leader, place_tag, plate, tag
from game.render.text import fit, label
from game.space.grid import Point, along

# In pixels to the hex at scale 1: below these, ships lose their names, then their screens' numbers.
NAMES_ZOOM, NUMBERS_ZOOM = 27, 20
MOST_MARKERS = 3
STATES = {"disabled": BAD, "surrendered": INK}
HIDDEN = (196, 160, 255)


class Labels:
    """One painter's names. The first of them are placed ahead of the marks' captions, and the rest after."""

    def __init__(self) -> None:
        self.names: dict[ShipId, pygame.Rect] = {}
        # The ships whose names are joined to them by a line.
        self.led: set[ShipId] = set()
        self._slots = Slots()
        self._later: list[Figure] = []
        # Finished plates, and all that they depend on besides their ships.
        self._plates: dict[tuple[Figure, bool], pygame.Surface] = {}
        self._style: object = None
        self._px = 0

    def draw_first(self, scene: Scene) -> None:
        """The selected ship's name, the other picked ships', and those that must not move just now."""
        self._slots.begin(scene)
        self.names, self.led, self._later = {}, set(), []
        self._px = scene.type_size(12 if scene.zoom / scene.scale < 90 else 13)
        if (style := (self._px, scene.scale, _numbered(scene), scene.figures, scene.spectrum)) != self._style:
            self._style, self._plates = style, {}
        picked, selected, held = scene.picked, scene.overlay.selected, self._slots.held
        keen = [figure for figure in scene.seen if figure.ship.id in picked]
        for figure in sorted(keen, key=lambda figure: figure.ship.id not in selected):
            self._name(scene, figure)
        if len(scene.seen) <= 8 or (scene.zoom / scene.scale >= NAMES_ZOOM and not scene.crowded):
            for figure in sorted(scene.seen, key=lambda figure: not figure.ship.perch):
                if figure.ship.id in picked:
                    continue
                if figure.ship.id in held:
                    self._name(scene, figure)
                else:
                    self._later.append(figure)

    def draw_rest(self, scene: Scene) -> None:
        if scene.zoom / scene.scale >= NUMBERS_ZOOM or not scene.crowded:
            _count_stacks(scene)
        for figure in self._later:
            self._name(scene, figure)
        unnamed = [figure for figure in scene.seen if figure.ship.id not in self.names]
        for figure in unnamed if _numbered(scene) else ():
            if image := _numbers(scene, figure):
                out = figure.reach * 0.7
                (x, y), dx, dy = figure.rest, out + image.width * 0.45, out + image.height * 0.4
                place_tag(
                    scene, image, [(x + dx, y - dy), (x - dx, y - dy), (x + dx, y + dy), (x - dx, y + dy)]
                )
        _badges(scene, [figure for figure in unnamed if not figure.ship.perch])

    def _name(self, scene: Scene, figure: Figure) -> None:
        ship, keen = figure.ship, figure.ship.id in scene.picked
        if not (image := self._plates.get((figure, keen))):
            # Beside the name, nobody can mistake whose screens the numbers are.
            levels = _numbers(scene, figure) if keen or _numbered(scene) else None
            notes, px, small = _notes(figure), self._px, scene.type_size(10)
            image = _nameplate(ship.name, figure.badge, figure.color, notes, levels, px, small, keen)
            self._plates[figure, keen] = image
        if found := self._slots.find(scene, figure, image.size):
            rect, led = found
            scene.taken.append(rect)
            self.names[ship.id] = rect
            # It keeps its place, unseen, while its ship is thrown far or any ship is thrown across it.
            if math.dist(figure.at, figure.rest) > figure.reach * 1.3 or rect.collidelist(scene.thrown) >= 0:
                return
            if led:
                self.led.add(ship.id)
                draw_leader(scene, pygame.Rect(rect.topleft, (rect.width, self._px * 1.5)), figure)
            scene.surface.blit(image, rect)


def _numbered(scene: Scene) -> bool:
    return scene.zoom / scene.scale >= NUMBERS_ZOOM * (1.6 if scene.crowded else 1)


def _numbers(scene: Scene, figure: Figure) -> pygame.Surface | None:
    screens = figure.look.screens
    return _levels(screens, scene.spectrum, scene.type_size(11)) if any(screens) else None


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
        place_tag(
            scene,
            image,
            [along(center, angle, reach + 5 * scene.scale) for angle in (-125, -55, 125, 55, -90, 180)],
        )
