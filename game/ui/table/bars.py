"""The slim bar along the top, and the line at the bottom that says what the game is waiting for."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from game.engine.answers import play_on, skip_step
from game.engine.asks import Question
from game.ui.explain import write_side
from game.ui.kit import theme
from game.ui.kit.pane import SMALL, Action, Kit, Pane, Panel, columns
from game.ui.replay import ask_report, open_replay
from game.ui.table.gestures import BOX, PING, PLACE, RULER, SELECT

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

HEIGHT = 44
_TO_EDITOR = "Back to the editor"


class Control(NamedTuple):
    label: str
    action: Action | None
    tip: str
    lit: bool = False


def viewing_controls(table: "TableScreen") -> list[Control]:
    remote = table.app.remote
    eyes = "GM’s view" if table.show.viewer is None else "Players’ view"
    return [
        Control(eyes, table.toggle_secrets, "Whether this window shows hidden ships and GM notes (V)"),
        Control(remote.label, remote.menu, "The players’ window (T)", remote.window is not None),
        Control("Log", table.toggle_log, "L", table.log_open),
        Control("?", table.list_keys, "The keys"),
    ]


def write_controls(pane: Pane, groups: list[list[Control]]) -> float:
    """Along the bar from its right end. Gives where the room that is left ends."""
    x = pane.right
    for group in reversed(groups):
        for label, action, tip, lit in reversed(group):
            width = max(pane.kit.measure(label, 13, "bold") + 14, 30)
            x -= width + 2
            pane.button((x, 8, width, 28), label, action, "chosen" if lit else "quiet", tip, size=13)
        x -= 8
    return x


def speed_button(table: "TableScreen") -> tuple[str, Action]:
    speed = table.app.preferences.speed
    return f"Speed {speed}×", partial(table.app.prefer, speed={1: 2, 2: 4}.get(speed, 1))


def top_bar(table: "TableScreen", kit: Kit) -> Panel:
    play, tools, history = table.play, table.tools, table.play.session.history
    tool_tips = {SELECT: "Click ships, and drag them or the map (Esc)", BOX: "Select many (Shift+drag)"}
    tool_tips |= {
        PLACE: "Put ships anywhere, as the GM (P, or Alt+drag)",
        RULER: "Measure (R)",
        PING: "Point (G)",
    }
    groups = [
        [
            Control("Undo", table.undo if history.undo_to is not None else None, "Ctrl+Z"),
            Control("Redo", table.redo if history.redo_to is not None else None, "Ctrl+Y"),
        ],
        [
            Control(tool.name, partial(table.take_up, tool), tip, table.tool is tool)
            for tool, tip in tool_tips.items()
        ],
        [
            Control(
                "Story",
                table.toggle_story,
                "Beams, screens and explosions, with no rules (S)",
                table.story_open,
            ),
            Control("Dice", tools.dice_menu, "Roll anything (D)"),
            Control("Add", tools.add_menu, "Bring on ships or a field"),
        ],
        [Control("Replay", partial(open_replay, table), "See it again, or go back to any moment (I)")],
        viewing_controls(table),
    ]
    pane = Pane(kit, kit.width, 8)
    end = write_controls(pane, groups)
    pane.button((8, 8, 62, 28), "Menu", tools.main_menu, "quiet", size=13)
    view = table.show.stage.battle
    x = 84 + pane.text((84, 0, 130, HEIGHT), f"TURN {view.turn}", size=20, face="display") + 14
    if phase := play.rules.phases.get(view.phase):
        x += pane.text((x, 0, 130, HEIGHT), phase.name.upper(), theme.ACCENT, 15, "display") + 16
    if table.settled and play.now.side in view.sides and end - x > 50:
        x += (
            write_side(
                pane, (x, 0, min(end - x, 200), HEIGHT), view, play.now.side or "", play.now.side or "", 14
            )
            + 16
        )
    if table.app.editor and end - x > 140:
        pane.button((x, 8, 132, 28), _TO_EDITOR, table.app.back_to_editor, size=13)
        x += 148
    for notice in play.rules.notices(view):
        if end - x > 70:
            x += pane.text((x, 0, end - x, HEIGHT), notice.upper(), theme.WARNING, 13, "display") + 16
    pane.fill((0, HEIGHT - 1, kit.width, 1), theme.ACCENT, 70)
    return pane.place(0, 0, "bar", HEIGHT)


class Status(NamedTuple):
    headline: str
    detail: str = ""
    # The last is the one that Enter presses.
    buttons: tuple[tuple[str, Action], ...] = ()
    color: theme.Rgb = theme.INK


def status(table: "TableScreen") -> Status:
    play, session = table.play, table.play.session
    waiting, battle = session.waiting, session.battle
    if asks := table.sheet.asks:
        questions = sum(isinstance(ask, Question) for ask in asks)
        if questions < len(asks):
            count = len(asks) - questions
            return Status(f"Waiting for {count} roll{'s' * (count > 1)}", "Everyone rolls at once.")
        return Status(
            "Waiting for a decision",
            "Enter takes the lit answers.",
            (("Accept", table.sheet.take_suggestions),),
        )
    if table.lingering:
        return Status(
            "The next orders are secret",
            "Go on when everyone has seen this.",
            (("Pass the screen", table.draw_curtain),),
        )
    if not table.settled:
        pause = (("Pause", table.toggle_pause),) if session.running else ()
        return Status(
            "Playing it out…",
            "Space skips ahead.",
            (*pause, speed_button(table), ("Skip", table.skip)),
        )
    if waiting.fault:
        skip = partial(play.attempt, skip_step.later())
        return Status(
            "A rule failed. The battle is as it was.",
            waiting.fault,
            (("Undo", table.undo), ("Skip that step", skip)),
            theme.BAD,
        )
    if battle.verdict:
        headline = battle.verdict.headline
        app = table.app
        away = (_TO_EDITOR, app.back_to_editor) if app.editor else ("Title screen", app.show_title)
        buttons = (
            ("The whole battle", app.show_large_battle) if app.in_large_battle else away,
            ("Play on", partial(play.attempt, play_on.later())),
            # Last, so that one click too many on "Commit orders" does no harm.
            ("Show all", table.fit),
        )
        return Status(headline, battle.verdict.reason, buttons, theme.WARNING)
    if waiting.side:
        phase = play.rules.phases[battle.phase]
        first = battle.ships[play.now.awaiting[0]]
        whose = waiting.side if battle.acting is None else first.squadron if battle.acting[1:] else first.name
        headline = f"Waiting for {phase.name.lower()} orders from {whose}"
        hint = "Giving the order to each ship…" if play.giving else table.tool.hint or phase.hint
        return Status(headline, hint, (("Commit orders", play.commit),))
    if waiting.free_play:
        hint = table.tool.hint or "Drag ships, and tell the story with the tools above."
        return Status("The table is the GM’s", hint, (("Next turn", play.commit),))
    return Status("Paused", "The bots are waiting.", (("Resume", table.toggle_pause),))


def status_pane(table: "TableScreen", kit: Kit, width: float) -> Pane:
    headline, detail, buttons, color = status(table)
    pane = Pane(kit, min(width, 680), 12)
    widths = [max(kit.measure(label, 14, "bold") + 30, 76) for label, _ in buttons]
    total = sum(widths) + 6 * len(widths)
    right, pane.right = pane.right, pane.right - total
    pane.left += 4
    pane.text(pane.row(21, 0), headline, color, 15, "bold")
    pane.paragraph(detail, theme.SOFT, SMALL, most=4)
    pane.y += 4
    strip = (right - total + 6, (pane.height - 36) / 2, total - 6, 36)
    for box, (label, action) in zip(columns(strip, *widths) if buttons else (), buttons, strict=True):
        last = label == buttons[-1][0] and not table.play.session.waiting.over
        pane.button(box, label, action, "primary" if last else "button", "Enter" if last else "")
    return pane


def afterward_pane(table: "TableScreen", kit: Kit, width: float) -> Pane:
    """It sits above the status line, clear of where "Commit orders" was."""
    pane = Pane(kit, min(width, 680), 10)
    replay, report, carry = columns(pane.row(34), 1, 1, 1.7)
    pane.button(replay, "Watch the replay", partial(open_replay, table), "primary", "I")
    pane.button(report, "Report…", partial(ask_report, table), tip="The story of the battle, as a web page.")
    tip = "Begin the next battle with these ships and their damage."
    pane.button(carry, "Carry the survivors on…", table.app.carry_on, tip=tip)
    return pane


class Zoomable(Protocol):
    def zoom(self, factor: float, /) -> None: ...
    def fit(self) -> None: ...


def zoom_pane(screen: Zoomable, kit: Kit) -> Pane:
    pane = Pane(kit, 128, 0)
    out, fit, in_ = columns(pane.row(30, 0), 1, 1.5, 1, gap=3)
    pane.button(out, "−", partial(screen.zoom, 1 / 1.3), tip="Zoom out (−)", name="zoom out")
    pane.button(fit, "Fit", screen.fit, tip="Show every ship (F)", size=13)
    pane.button(in_, "+", partial(screen.zoom, 1.3), tip="Zoom in (+)", name="zoom in")
    return pane


def story_pane(table: "TableScreen", kit: Kit, width: float) -> Pane:
    pane = Pane(kit, min(width, 720), 7)
    tools = table.tools.story
    pane.left += 92
    pane.button(
        (7, 7, 88, 28),
        f"{table.tools.beam.capitalize()} ▼",
        table.tools.beam_menu,
        tip="The weapon that a beam is drawn as.",
        name="story weapon",
        size=12,
    )
    for box, tool in zip(
        columns(pane.row(28), *(kit.measure(t.name, 13, "bold") + 8 for t in tools), gap=3),
        tools,
        strict=True,
    ):
        skin: theme.Skin = "chosen" if table.tool is tool else "quiet"
        pane.button(
            box, tool.name, partial(table.take_up, tool), skin, tool.hint, size=13 if width > 600 else 12
        )
    return pane


def unsaved_pane(table: "TableScreen", kit: Kit, width: float, why: str) -> Pane:
    pane = Pane(kit, min(width, 680), 12)
    pane.button((pane.right - 100, 10, 100, 30), "Save as…", table.tools.save_as, "primary")
    pane.right -= 110
    pane.paragraph(f"This battle is not being saved. {why}", size=13, most=3)
    pane.y = max(pane.y + 4, 42)
    return pane
