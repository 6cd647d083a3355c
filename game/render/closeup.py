"""The magnified inset of a hug."""

import math

import pygame

from game.render.camera import Camera
from game.render.colors import ACCENT, INK, PLATE, dim, mix
from game.render.easing import heading
from game.render.pixels import blank
from game.render.scene import Figure, Overlay, Scene
from game.render.tags import nearest_on, tag
from game.render.text import fit
from game.space.grid import along

# In pixels at scale 1: the inset's side, and the length from which a host needs none.
SIDE, LARGE = 290, 110


def hug_in_question(scene: Scene) -> Figure | None:
    """The host of the selected ship's hug, or else of the hovered ship's, if it is small on screen."""
    if not scene.huggers:
        return None
    hosts = {figure.ship.id: figure.ship.perch.host for figure in scene.huggers if figure.ship.perch}
    hosts |= {host: host for host in hosts.values()}
    for id in (*sorted(scene.overlay.selected), scene.overlay.hover):
        if id in hosts and (host := scene.figures[hosts[id]]).shown:
            return host if host.px < min(LARGE * scene.scale, _side(scene) * 0.65) else None
    return None


def _side(scene: Scene) -> int:
    return round(min(SIDE * scene.scale, scene.area.width * 0.4, scene.area.height * 0.55))


def corner_for(scene: Scene, host: Figure) -> pygame.Rect:
    """The corner of the free area that hides the least, and never the host if that can be helped."""
    room, side = scene.area.inflate(-16 * scene.scale, -16 * scene.scale), _side(scene)
    corners = [
        pygame.Rect(x, y, side, side)
        for y in (room.bottom - side, room.top)
        for x in (room.right - side, room.left)
    ]
    own = pygame.Rect(host.rest, (0, 0)).inflate(host.px * 1.5, host.px * 1.5)
    return min(corners, key=lambda rect: (rect.colliderect(own), len(rect.collidelistall(scene.hulls))))


def magnified(scene: Scene, host: Figure, rect: pygame.Rect) -> Scene:
    pose, camera = scene.stage.pose(host.ship.id), Camera(rect.size)
    camera.center, camera.zoom = pose.place, rect.width * 0.78 / (host.ship.length * pose.shrink)
    surface = blank(*rect.size)
    surface.fill(PLATE)
    huggers = frozenset(scene.overlay.selected - {host.ship.id})
    overlay = Overlay(scene.overlay.marks, huggers)
    inner = Scene(surface, scene.stage, camera, scene.now, overlay, scene.scale, 0)
    inner.glow(surface.get_rect().center, rect.width * 0.9, (30, 60, 100), 0.6)
    return inner


def frame(scene: Scene, host: Figure, rect: pygame.Rect, picture: pygame.Surface) -> None:
    scale, edge = scene.scale, mix(PLATE, ACCENT, 0.5)
    end, reach = nearest_on(rect, host.at), host.reach + 6 * scale
    if math.dist(end, host.at) > reach:
        scene.line(along(host.at, heading(host.at, end), reach), end, dim(ACCENT, 0.4), scale)
    scene.surface.blit(picture, rect)
    pygame.draw.rect(scene.surface, edge, rect, max(1, round(scale)))
    scene.brackets(rect.center, rect.width / 2 + scale, 16 * scale, ACCENT, 2 * scale)
    px = scene.type_size(11)
    title = tag(fit(host.ship.name.upper(), "bold", px, rect.width * 0.7), px, INK)
    scene.surface.blit(title, (rect.left + 7 * scale, rect.top + 7 * scale))
