"""Callouts, radio calls and banners."""

import numpy as np
import pygame

from game.engine.events import Banner, Callout
from game.render.cache import kept
from game.render.colors import ACCENT, INK, MUTED, PLATE, TONES, WARNING, WHITE, Rgb, dim, mix, vivid
from game.render.easing import ease_out, swell
from game.render.pixels import bell, picture, planes, ramp, unit
from game.render.portraits import badge
from game.render.scene import Figure, Scene, side_color
from game.render.shows import Show
from game.render.tags import draw_leader, plate, tag
from game.render.text import fit, label, measure, wrap

# How many rows out a callout may be pushed before it is left to the log.
MOST_ROWS = 7

Placed = tuple[pygame.Surface, pygame.Rect, float]


def place_callouts(scene: Scene) -> list[Placed]:
    """Find each callout a place of its own, after the names, so that those do not have to move."""
    placed = []
    calls: list[Show[Callout]] = [show for show in scene.stage.shows if type(show.what) is Callout]
    for show in sorted(filter(scene.features, calls), key=lambda show: show.what.tone != "radio"):
        age, ship = scene.stage.time - show.start, scene.actor(*show.cast[0])
        if age < 0 or not show.what.text.strip() or not scene.sees(ship.at, 0):
            continue
        images = [(_callout(scene, show.what, ship, way), way) for way in (-1, 1)]
        rooms = [(image, rect) for image, way in images if (rect := _room(scene, image, ship, way))]
        if rooms:
            # Above, unless below is much nearer.
            image, rect = min(
                rooms, key=lambda room: abs(room[1].centery - ship.rest[1] + room[1].height * 0.7)
            )
            scene.taken.append(rect)
            if abs(rect.centery - ship.rest[1]) > ship.extent[1] + rect.height * 2:
                draw_leader(scene, rect, ship)
            rise = 0 if scene.still else (1 - ease_out(age * 3)) * scene.type_size(12) * 0.4
            rect = rect.move(0, rise if rect.y < ship.rest[1] else -rise)
            placed.append((image, rect, 1 if scene.still else swell(age, show.seconds, 0.1, 0.3)))
    return placed


def _callout(scene: Scene, cue: Callout, ship: Figure, way: int) -> pygame.Surface:
    if cue.tone == "radio":
        return _bubble(ship.ship.name, cue.text, scene.type_size(15), scene.type_size(10), ship.light, way)
    return tag(cue.text.upper(), scene.type_size(15), TONES[cue.tone])


def _room(scene: Scene, image: pygame.Surface, ship: Figure, way: int) -> pygame.Rect | None:
    """A free place above a ship (`way` -1) or below it."""
    area, (x, y) = scene.area, ship.rest
    lift, blocks = scene.type_size(12) * 0.7, scene.taken + scene.hulls
    # A ship that fills the view leaves no room beside it.
    out = min(ship.extent[1], area.height * 0.3)
    rect = image.get_rect(center=(x, y + way * (out + lift + image.height / 2)))
    # It may slide clear of a panel, but never back toward its ship.
    inside = rect.clamp(area)
    rect.topleft = (inside.x, inside.y if (inside.y - rect.y) * way > 0 else rect.y)
    for _ in range(MOST_ROWS):
        if rect.top < area.top or rect.bottom > area.bottom:
            break
        if (other := rect.collidelist(blocks)) < 0:
            return rect
        rect.y = blocks[other].top - rect.height - 2 if way < 0 else blocks[other].bottom + 2
    return None


def draw_faded(scene: Scene, image: pygame.Surface, rect: pygame.Rect, strength: float) -> None:
    if strength < 1:
        image = image.copy()
        image.fill((255, 255, 255, int(255 * strength)), special_flags=pygame.BLEND_RGBA_MULT)
    scene.surface.blit(image, rect)


@kept(1)
def _bubble(speaker: str, text: str, px: int, small: int, color: Rgb, way: int) -> pygame.Surface:
    lines = wrap(f"“{text}”", "body", px, px * 17)
    if len(lines) > 4:
        lines[3:] = [fit(" ".join(lines[3:]), "body", px, px * 17)]
    rows = [label(line, "body", px, WHITE) for line in lines]
    name = label(fit(speaker.upper(), "display", small, px * 14), "display", small, color)
    pad, bar = round(px * 0.7), max(2, small // 4)
    width = max(name.width + bar * 9, *(row.width for row in rows)) + pad * 2
    height = name.height + sum(row.height for row in rows) + round(pad * 1.7)
    image = pygame.Surface((width, height + pad), pygame.SRCALPHA, 32)
    top, middle = pad * (way > 0), width // 2
    image.blit(plate(width, height, dim(color, 0.8), PLATE, 0.9), (0, top))
    base = top or height
    point = [(middle - pad * 0.6, base), (middle + pad * 0.6, base), (middle, base - way * pad)]
    pygame.draw.polygon(image, dim(color, 0.8), point)
    top += round(pad * 0.8)
    for index, signal in enumerate((0.4, 0.9, 0.6, 1, 0.3)):
        image.fill(
            color, (pad + index * bar * 1.5, top + small * (1 - signal) / 2, bar * 0.8 + 0.5, small * signal)
        )
    image.blit(name, (pad + bar * 9, top))
    top += name.height + 2
    for row in rows:
        image.blit(row, (pad, top))
        top += row.height
    return image


def draw_banner(scene: Scene, show: Show[Banner]) -> None:
    cue, area = show.what, scene.area
    share = (scene.stage.time - show.start) / show.seconds
    strength = 1 if scene.still else swell(share, 1, 0.08 if cue.final else 0.12, 0.2)
    color = vivid(side_color(scene.battle, cue.side)) if cue.side else WARNING if cue.final else ACCENT
    px = scene.type_size(68 if cue.final else 22)
    small = scene.type_size(20 if cue.final else 12)
    while px > small and measure(cue.text.upper(), "display", px) > area.width * 0.72:
        px = int(px * 0.9)
    side = scene.battle.sides.get(cue.side or "")
    width = area.width if cue.final else min(area.width, max(px * 20, measure(cue.text, "display", px) * 2))
    image = _banner(cue.text, cue.caption, px, small, width, color, side.badge if side and cue.final else "")
    rect = (
        image.get_rect(center=area.center)
        if cue.final
        else image.get_rect(midtop=(area.centerx, area.top + px // 2))
    )
    draw_faded(scene, image, rect, strength)
    spread = width * 0.42 * (1 if scene.still else ease_out(share * 4))
    for y, direction in ((rect.top, 1), (rect.bottom, -1)):
        if not scene.still:
            scene.flare(
                (rect.centerx + direction * spread * (0.5 + share * 0.4), y), px * 0.55, color, strength * 0.8
            )


@kept(6)
def _banner(
    text: str, caption: str, px: int, small: int, width: int, color: Rgb, shape: str
) -> pygame.Surface:
    rows = [_insignia(shape, color, round(px * 0.55))] if shape else []
    rows.append(_headline(fit(text.upper(), "display", px, width * 0.8), px, color))
    if caption:
        rows += [
            label(line, "body", small, mix(INK, MUTED, 0.3))
            for line in wrap(caption, "body", small, width * 0.7)[:3]
        ]
    pad = round(px * 0.22)
    height = sum(row.height for row in rows) + pad * (3 if caption else 1)
    x = np.abs(np.linspace(-1, 1, 64, dtype=np.float32))[None, :]
    y = np.arange(height, dtype=np.float32)[:, None]
    rule = (np.minimum(y, height - 1 - y) < max(1, px / 36)).astype(np.float32)
    tint = np.maximum(rule, bell(x, 0.4) * bell(y / height - 0.5, 0.45) * 0.16)
    band = picture(
        planes(PLATE) + (planes(color) - planes(PLATE)) * tint, ramp(x, 1, 0.35) * (0.94 + 0.06 * rule)
    )
    image = pygame.transform.smoothscale(band, (width, height))
    top = pad * 3 // 2 if caption else pad // 2
    for row in rows:
        image.blit(row, ((width - row.width) // 2, top))
        top += row.height
    return image


def _insignia(shape: str, color: Rgb, px: int) -> pygame.Surface:
    """A side's badge in a ring, with wings."""
    x, y = (np.linspace(-span, span, px * count, dtype=np.float32) for span, count in ((7, 7), (1, 1)))
    x, y = np.abs(x)[None, :], y[:, None]
    out = np.hypot(x, y)
    depth = 0.05 - np.abs(out - 0.9)
    for level, length in ((-0.42, 6.8), (0, 5), (0.42, 3.4)):
        feather = np.minimum(0.13 - np.abs(y - level), (length - x - (y - level) * 2.5) * 0.4)
        depth = np.maximum(depth, np.minimum(feather, out - 1.25))
    fade = 1 - x / 9
    image = picture(planes(mix(color, WHITE, 0.25)) * np.ones_like(out), unit(depth * px / 2 + 0.5) * fade)
    mark = badge(shape, color, round(px * 0.64))
    image.blit(mark, mark.get_rect(center=image.get_rect().center))
    return image


def _headline(text: str, px: int, color: Rgb) -> pygame.Surface:
    """Widely spaced capitals with a glow."""
    whole = label(text, "display", px, WHITE)
    letters = [label(letter, "display", px, WHITE) for letter in text] if text.isascii() and text else [whole]
    gap, pad = round(px * 0.1), round(px * 0.24)
    size = (sum(letter.width + gap for letter in letters) - gap + pad * 2, whole.height + pad * 2)
    words, left = pygame.Surface(size, pygame.SRCALPHA, 32), pad
    for letter in letters:
        words.blit(letter, (left, pad + px * 0.05))
        left += letter.width + gap
    glow = pygame.transform.box_blur(pygame.transform.box_blur(words, max(1, pad // 2)), max(1, pad // 2))
    glow.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    glow.fill((*color, 0), special_flags=pygame.BLEND_RGBA_ADD)
    glow.blit(words, (0, 0))
    return glow
