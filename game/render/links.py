"""Relations between two ships."""

import math

from game.engine.marks import Link
from game.render.colors import TRACTOR, WARNING, WHITE, dim, mix
from game.render.easing import heading, lerp_point
from game.render.rays import DEEP_TRACTOR, grip, tether
from game.render.scene import Scene
from game.render.tags import Caption
from game.space.grid import along

# With more labels than this, only the links of the ships that are picked keep theirs, and the rest dim.
MOST_LABELED = 4


def draw_links(scene: Scene, links: list[Link]) -> list[Caption]:
    picked, figures = scene.picked, scene.figures
    links = [link for link in links if link.source in figures and link.target in figures]
    few = not scene.crowded and sum(bool(link.label) for link in links) <= MOST_LABELED
    captions = []
    for link in links:
        keen = few or link.source in picked or link.target in picked
        if keen or not scene.crowded:
            if (caption := _link(scene, link, keen)) and keen:
                captions.append(caption)
        elif link.kind != "facing" and (source := figures[link.source]).shown:
            color = dim(TRACTOR if link.kind == "lock" else source.light, 0.3)
            scene.line(source.at, figures[link.target].at, color, scene.scale)
    return captions


def _link(scene: Scene, link: Link, keen: bool) -> Caption | None:
    source, target, scale = scene.figures[link.source], scene.figures[link.target], scene.scale
    if not (source.shown or target.shown or scene.clipped(source.at, target.at)):
        return None
    color = mix(source.light, WHITE, 0.2)
    bearing, gap = heading(source.at, target.at), math.dist(source.at, target.at)
    # Ships that all but touch still get a stub of line.
    trim = min(1, gap * 0.7 / (source.reach + target.reach))
    a, b = along(source.at, bearing, source.reach * trim), along(target.at, bearing, -target.reach * trim)
    length = math.dist(a, b)
    if link.kind == "lock":
        color = TRACTOR
        strength = 0.8 if keen else 0.6
        scene.bloom(a, b, 12 * scale, DEEP_TRACTOR, strength * 0.3)
        tether(scene, a, b, min(target.reach * 0.16, 14 * scale), scene.ambient * 0.4, strength, 2)
        grip(scene, b, bearing, target.reach * 0.7, strength)
    elif link.kind == "facing":
        scene.bloom(a, b, 2.5 * scale, color, 0.17)
    elif link.kind == "target":
        # Each keeps to its right, so that two ships firing at each other show two lines.
        a, b = along(a, bearing + 90, 4 * scale), along(b, bearing + 90, 4 * scale)
        scene.dashes(a, b, dim(color, 0.75), scale, 9 * scale, scene.ambient)
        scene.arrowhead(b, bearing, 11 * scale, color)
    elif link.kind == "advantage":
        # A golden spear, and a jaw that closes on its quarry.
        color = WARNING
        scene.bloom(a, b, 7 * scale, color, 0.2 if keen else 0.12)
        for side in (-90, 90):
            scene.line(along(a, bearing + side, 3.5 * scale), b, dim(color, 0.85 if keen else 0.55), scale)
        scene.glow(lerp_point(a, b, (scene.ambient * 0.7 + 0.6) % 1), 9 * scale, color, 0.8)
        scene.arc(target.at, target.reach * trim + 2 * scale, color, 2 * scale, bearing + 142, 76)
        scene.arrowhead(b, bearing, min(13 * scale, length + 4 * scale), color)
    else:
        # A wake of light that gathers toward the quarry.
        scene.bloom(a, b, 4 * scale, color, 0.3 if keen else 0.2)
        scene.bloom(lerp_point(a, b, 0.55), b, 7 * scale, color, 0.22 if keen else 0.14)
        for step in range(min(3 if keen else 1, 1 + int(length / (9 * scale)))):
            tip = along(b, bearing, -step * 8 * scale)
            scene.chevron(tip, bearing, 7 * scale, dim(color, (1 if keen else 0.7) - step * 0.28), 2 * scale)
    places = [lerp_point(a, b, share) for share in (0.5, 0.35, 0.65)]
    aside = [along(places[0], bearing + side, scene.type_size(12) * 1.7) for side in (-90, 90)]
    return link.label, color, aside + places if length < 90 * scale else places + aside, places[0]
