"""The program's windows, its clock, and the way from one screen to the next."""

import gc
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import randrange
from typing import TYPE_CHECKING, Any

import pygame

from game.bots import referee_for
from game.engine import edits
from game.engine.battle import Battle
from game.engine.history import History
from game.engine.session import Session
from game.files.home import Preferences, battles_folder, make_battles_folder, new_save_path
from game.files.packs import scenario_file
from game.files.reading import BadFile, read_toml
from game.files.saves import SUFFIX, SaveFile, Unreadable, is_save
from game.files.scenarios import lay_out
from game.render.sound import Speaker
from game.rules.spaceships.battle import SsBattle
from game.ui import editor as editors
from game.ui.dialogs.files import OpenFile
from game.ui.dialogs.settings import show_settings
from game.ui.kit.desk import Desk
from game.ui.kit.keyboard import HeldKeys
from game.ui.kit.layers import FRAME_GAPS, Notice, Pace, Screen
from game.ui.kit.pane import Action
from game.ui.screens.title import TitleScreen
from game.ui.table.screen import TableScreen
from game.ui.tv.remote import Remote

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen

# How often to look for input: quickly while somebody is at it, lazily once they have stopped.
_ALERT, _DROWSY, _DOZES_AFTER = 0.004, 0.03, 1.5
# In seconds: how often a save that is failing, or whose file has gone, is tried again.
_RETRY_GAP = 2


class App:
    def __init__(self, window: pygame.Window | None, preferences: Preferences) -> None:
        # None when only a picture is wanted.
        self.window = window
        self.preferences: Preferences = preferences
        self.desk = Desk()
        self.remote: Remote = Remote(self)
        self.speaker = Speaker()
        self.running = True
        # The editor whose scenario is being tried, and the table that waits while its battle is edited.
        self.editor: EditorScreen | None = None
        self.aside: TableScreen | None = None
        self._full_screen = self._minimized = False
        self._painted = -float("inf")
        self._pace: Pace = "still"
        self._retry_at = 0.0
        # The save that Continue was last pointed at.
        self._noted: Path | None = None
        # The preferences that this run has changed, and that are not yet on the disk.
        self._unkept: dict[str, Any] = {}

    @property
    def table(self) -> TableScreen | None:
        return self.desk.screen if isinstance(self.desk.screen, TableScreen) else None

    def run(self) -> None:
        touched, keys = 0.0, HeldKeys()
        try:
            while self.running:
                now = time.monotonic()
                events = keys.fresh(pygame.event.get())
                touched = now if events else touched
                due = self.frame(now, events)
                nap = _ALERT if now - touched < _DOZES_AFTER else _DROWSY
                time.sleep(max(min(due - time.monotonic(), nap), 0))
        finally:
            self._catch_up()
            self._show(Screen(self.desk))

    def frame(self, now: float, events: Sequence[pygame.Event]) -> float:
        """Take input, move time on, and paint whatever needs it. Gives the time when a frame is next due."""
        assert self.window
        desk = self.desk
        desk.resize(self.window.get_surface().size, self.preferences.scale)
        desk.tick(now)
        for event in events:
            desk.guarded(partial(self._route, event))
        before = self._pace
        desk.guarded(partial(self._tick, now))
        # One more frame after motion stops, so that it is not left just short of its end.
        desk.needs_paint |= before == "lively" and self._pace != before
        due = self._painted + FRAME_GAPS["lively" if desk.needs_paint else self._pace]
        if now >= due and not self._minimized:
            self._painted = max(due, now - FRAME_GAPS["lively"] / 2)
            desk.guarded(partial(self._paint, self.window))
            due = self._painted + FRAME_GAPS[self._pace]
        return min(float("inf") if self._minimized else due, self.remote.paint(now))

    def prefer(self, **changes: Any) -> None:
        """Raises Refused for a value that will not do."""
        self.preferences = edits.edited(self.preferences, changes)
        self.desk.refresh()
        self.remote.refresh()
        if self.window:
            self._unkept |= changes
            self._keep_preferences()

    def quit(self) -> None:
        self._leaving(partial(setattr, self, "running", False))

    def show_title(self) -> None:
        self._leaving(lambda: self._show(TitleScreen(self)))

    def show_settings(self) -> None:
        show_settings(self)

    @property
    def in_large_battle(self) -> bool:
        battle = self.table and self.table.play.session.battle
        return isinstance(battle, SsBattle) and battle.large is not None

    def show_large_battle(self) -> None:
        # Imported late, to keep it out of the time to the first frame.
        from game.ui.screens.large_report import Report

        assert self.table
        self.table.skip()
        self.desk.open(Report(self.table))

    def show_balance(self) -> None:
        from game.ui.balance.panel import Balance

        assert self.table
        panel = Balance(self, self.table.play.session.battle)
        self.with_secrets("The odds take in every ship, seen or not.", panel.show)

    def with_secrets(self, why: str, show: Action) -> None:
        """Show something that gives the GM's secrets away, asking first if the players may be looking."""
        if self.table and not self.table.play.secrets_shown:
            text = f"{why} Make sure that the players are not looking at this screen."
            self.desk.open(Notice(self.desk, "For the GM’s eyes", text, ("Show it", show)))
        else:
            show()

    def edit(self, editor: Callable[[], "EditorScreen"]) -> None:
        """Leave for an editor; or say why it cannot open, and change nothing."""

        def go() -> None:
            try:
                self._show(editor())
            except BadFile as error:
                self._refuse(error)

        self._leaving(go)

    def try_out(self, editor: "EditorScreen") -> None:
        self.desk.swap(Screen(self.desk))
        self.begin(editor.bench.battle)
        self.editor = editor

    def back_to_editor(self) -> None:
        if editor := self.editor:
            self.with_secrets("The editor shows every secret.", partial(self.edit, lambda: editor))

    def carry_on(self) -> None:
        assert self.table
        editors.ask_survivors(self, self.table.play.session.battle)

    def browse(self) -> None:
        OpenFile(self.desk, self.open, (SUFFIX, ".toml", ".zip", *editors.BROUGHT)).show()

    def open(self, path: Path) -> None:
        """Open a scenario's briefing or carry on with a save; or say why not, and change nothing."""
        try:
            if path.suffix.lower() in editors.BROUGHT:
                editors.bring(self, path)
            elif not is_save(path):
                with scenario_file(path) as file:
                    battle = lay_out(read_toml(file), file)[0].battle
                self._leaving(partial(self._brief, battle, path))
            elif not (self._history and _save_of(self._history).holds(path)):
                self._leaving(partial(self._reopen, path))
        except BadFile as error:
            self._refuse(error)

    def begin(self, battle: Battle, seed: int | None = None) -> None:
        battle = battle.but(seed=randrange(10**9) if seed is None else seed)
        self.sit_down(History(SaveFile(new_save_path(battle.name)), battle))

    def sit_down(self, history: History) -> TableScreen:
        session = Session(referee_for(history.battle, attended=True), history)
        self._noted = None
        self._note_last_battle(history)
        table = TableScreen(self, session, secrets_shown=not self.preferences.players_watch)
        self._show(table)
        # A full collection walks every object, and would cost a big battle several frames. What is here by
        # now mostly stays, so it is set aside.
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        if self.window:
            self.window.title = f"{history.battle.name} - Coruscate"
        return table

    def save_battle_as(self, history: History, path: Path) -> None:
        """Raises BadFile, leaving the battle where it was."""
        save = _save_of(history)
        try:
            save.write(history.cursor) if save.holds(path) else save.move_to(path)
        except Unreadable:
            if save.holds(path):
                raise
            self._rescue(history.battle, path)
        else:
            history.save()
            self._note_last_battle(history)

    @property
    def _history(self) -> History | None:
        table = self.table or self.aside
        return table.play.session.history if table else None

    def _rescue(self, battle: Battle, path: Path) -> None:
        """The old file has gone with its disk, or been spoilt, but the present is still here."""
        history = History(save := SaveFile(None), battle)
        save.move_to(path)
        self.sit_down(history)
        text = (
            f"{path.name} holds the battle as it stands. Its earlier file can no longer be read, so the log "
            "and undo start again from here."
        )
        self.desk.open(Notice(self.desk, "Saved, without its past", text))

    def _reopen(self, path: Path) -> None:
        try:
            self.sit_down(History(SaveFile.open(path)))
        except BadFile as error:
            self._refuse(error)

    def _refuse(self, error: BadFile) -> None:
        self.desk.open(Notice(self.desk, "That file will not open", str(error)))

    def _note_last_battle(self, history: History) -> None:
        # Until it has a file, Continue had better go on opening the one before.
        if (save := _save_of(history)).path and save.in_place and save.path != self._noted:
            self._noted = save.path
            self.prefer(last_battle=str(save.path.resolve()))

    def _keep_preferences(self) -> None:
        # Those that cannot be kept still hold for this run.
        with suppress(OSError):
            # A second copy of the game may have changed others, such as the last battle.
            edits.edited(Preferences.load(), self._unkept).save()
            self._unkept = {}

    def _catch_up(self) -> None:
        """Write what the disk would not take before, and put back a save that has been deleted or moved."""
        history = self._history
        if history and (save := _save_of(history)).path and (history.trouble or not save.in_place):
            was = history.trouble
            if save.path.parent == battles_folder():
                make_battles_folder()
            history.save()
            if not history.trouble:
                self.desk.toast(f"The whole battle is saved again, in {save.path.name}.")
            elif history.trouble != was:
                self.desk.refresh()
        if history:
            self._note_last_battle(history)
        if self._unkept:
            self._keep_preferences()

    def _brief(self, battle: Battle, source: Path) -> None:
        title = TitleScreen(self)
        self._show(title)
        title.brief(battle, source)

    def _show(self, screen: Screen) -> None:
        editor, self.editor = self.editor, None
        if editor and editor is not screen:
            editor.close()
        self.desk.show(screen)

    def _leaving(self, leave: Action) -> None:
        self._catch_up()
        if self._history and self._history.trouble:
            text = "This battle could not be saved. If you leave it now, what is unsaved will be lost."
            self.desk.dismiss(*self.desk.dialogs)
            self.desk.open(Notice(self.desk, "Leave without saving?", text, ("Leave anyway", leave)))
        else:
            leave()

    def _route(self, event: pygame.Event) -> None:
        if self.remote.takes(event):
            return
        match event.type:
            case pygame.WINDOWCLOSE | pygame.QUIT:
                self.quit()
            case (
                pygame.WINDOWMINIMIZED | pygame.WINDOWRESTORED | pygame.WINDOWEXPOSED | pygame.WINDOWMAXIMIZED
            ):
                self._minimized = event.type == pygame.WINDOWMINIMIZED
                self.desk.needs_paint = True
            case pygame.DROPFILE:
                if not self.desk.top.drop(Path(event.file)):
                    self.open(Path(event.file))
            case pygame.KEYDOWN if event.key == pygame.K_F11 and self.window:
                self._full_screen = not self._full_screen
                self.window.set_fullscreen(desktop=True) if self._full_screen else self.window.set_windowed()
            case _:
                self.desk.handle(event)

    def _tick(self, now: float) -> None:
        if now >= self._retry_at:
            self._retry_at = now + _RETRY_GAP
            self._catch_up()
        self._pace = self.desk.screen.tick(now)
        for dialog in self.desk.dialogs:
            dialog.tick(now)
        self.remote.tick(now)
        if self.table:
            # Sound fills the room, so it follows what the players may see.
            show = self.remote.show or self.table.show
            self.speaker.volume, self.speaker.muted = self.preferences.volume, self.preferences.muted
            self.speaker.play([event for event in show.stage.started if event.seen_by is None])
        if self.remote.taken_over:
            self._pace = self.remote.pace

    def _paint(self, window: pygame.Window) -> None:
        surface = window.get_surface()
        if self.remote.taken_over:
            self.remote.paint_over(surface)
            self.desk.needs_paint = False
        else:
            self.desk.draw(surface)
        window.flip()


def _save_of(history: History) -> SaveFile:
    assert isinstance(history.store, SaveFile)
    return history.store
