"""The settings that are remembered from one run to the next."""

from typing import TYPE_CHECKING

import pygame

from game.engine.ruleset import Figure
from game.ui.kit.form import Form, Values

if TYPE_CHECKING:
    from game.ui.app import App

CAMERAS = (("follow", "Follows the action"), ("mirror", "Mirrors the GM"), ("locked", "Stays put"))


def show_settings(app: "App") -> None:
    displays = [
        (number, f"Full screen on display {number}")
        for number in range(1, pygame.display.get_num_displays() + 1)
    ]
    figures = [
        Figure(
            "Size of the interface",
            "scale",
            "choice",
            [(0.8, "Small"), (1, "Usual"), (1.12, "Large"), (1.25, "Largest")],
        ),
        Figure("Animation speed", "speed", "choice", [(1, "1×"), (2, "2×"), (4, "4×")]),
        Figure("Reduced motion", "reduced_motion", "switch"),
        Figure("Hex coordinates", "coordinates", "switch"),
        Figure("Volume", "volume", "choice", [(0.15, "Low"), (0.35, "Soft"), (0.6, "Usual"), (1, "Loud")]),
        Figure("Mute", "muted", "switch"),
        Figure(
            "Hints",
            "hints_seen",
            "choice",
            [(list(app.preferences.hints_seen), "As they are"), ([], "Show again")],
        ),
        Figure("The TV", "", "heading"),
        Figure(
            "Opens",
            "tv_display",
            "choice",
            [(0, "On a second display, if any"), (-1, "As a window"), *displays],
        ),
        Figure("Camera", "tv_camera", "choice", CAMERAS),
        Figure("Diagonal in inches, if flat; else 0", "tv_diagonal"),
        Figure(
            "Panels face the",
            "tv_facing",
            "choice",
            [(edge, edge) for edge in ("bottom", "left", "top", "right")],
        ),
        Figure("Edge margin, in percent", "tv_margin"),
        Figure("Draw above 1080p", "tv_native", "switch"),
    ]
    if not app.preferences.hints_seen:
        figures = [figure for figure in figures if figure.path != "hints_seen"]

    def apply(changes: Values) -> None:
        # A map that slides about under miniatures is no use.
        flat = (
            {"tv_camera": "locked"} if changes.get("tv_diagonal") and not app.preferences.tv_diagonal else {}
        )
        app.prefer(**{**flat, **changes})
        if "tv_display" in changes:
            app.remote.reopen()

    Form(app.desk, "Settings", figures, app.preferences.model_dump(), apply, changes_only=True).show()
