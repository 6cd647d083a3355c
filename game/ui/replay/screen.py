"""The table, turned to its past. Nothing done here changes the battle, until it is resumed."""

from functools import partial

import pygame

from game.engine.events import Event
from game.engine.reel import Reel
from game.render.painter import Overlay
from game.ui.kit import theme
from game.ui.kit.layers import Key, Notice, Pace, Pixel
from game.ui.kit.pane import Kit, Pane, Panel, columns
from game.ui.replay import ask_report, timeline
from game.ui.replay.playback import Kill, Place, Playback
from game.ui.table import bars, keys, log
from game.ui.table.keys import Binding
from game.ui.table.screen import GAP, TableScreen

_DECK = 108


class ReplayScreen(TableScreen):
    playback: Playback

    def __init__(self, table: TableScreen, reel: Reel) -> None:
        playback = Playback(reel)
        super().__init__(table.app, table.play.session, secrets_shown=table.play.secrets_shown)
        self.table, self.play, self.log_open = table, table.play, table.log_open
        self.playback = self.show.source = playback
        self.show.viewer = self.viewer
        self.show.jump(playback.battle)
        # Where the timeline can be grabbed, and where on it the mouse has asked to be.
        self._track = pygame.Rect()
        self._wanted: Place | None = None
        self._scrubbing = False
        self._grabbed: Pixel | None = None

    @property
    def replay(self) -> "ReplayScreen":
        return self

    @property
    def audience(self) -> str:
        return self.playback.audience

    @property
    def viewer(self) -> str | None:
        return None if self.play.secrets_shown else self.audience

    @property
    def settled(self) -> bool:
        """The past never catches up with the rules, so it takes no orders and draws no curtain."""
        return False

    @property
    def area(self) -> pygame.Rect:
        kit = self.desk.kit
        width = kit.width - (log.WIDTH + GAP if self.log_open else 0)
        return kit.rect((0, bars.HEIGHT, width, kit.height - bars.HEIGHT - _DECK - GAP))

    def can_bend(self, event: Event) -> bool:
        return False

    def tick(self, now: float) -> Pace:
        playback, show, preferences = self.playback, self.show, self.app.preferences
        show.stage.speed, show.stage.reduced_motion = preferences.speed, preferences.reduced_motion
        wanted, self._wanted = self._wanted, None
        if wanted and wanted != playback.place:
            self.seek(wanted)
        # The TV sets the pace, so that it never waits for something that only the GM can see.
        lead = self.app.remote.running_show or show
        if playback.playing and not lead.stage.busy and not self.desk.dialogs:
            # It stays stopped if the next turn cannot be read, as in a damaged save.
            playback.playing = False
            more = playback.has_more(lead.viewer)
            self._advance(lead.viewer)
            playback.playing = more
        show.look_as(self.viewer, playback.battle)
        if playback.survey():
            self._refresh()
        if show.tick(now):
            self.desk.refresh()
            self._keep_in_frame()
        if show.moving(now) or playback.playing:
            return "lively"
        return "still" if preferences.reduced_motion else "ambient"

    def paint(self, surface: pygame.Surface, now: float) -> None:
        show = self.show
        self.frame_camera(surface.size)
        show.painter.scale, show.painter.coordinates = self.desk.kit.scale, self.app.preferences.coordinates
        overlay = Overlay(marks=self.marks, hover=self.hover, area=self.area)
        show.painter.draw(surface, show.stage, show.camera, now, overlay)

    def panels(self, kit: Kit) -> list[Panel]:
        top, floor = bars.HEIGHT + GAP, kit.height - _DECK - 2 * GAP
        zoom = bars.zoom_pane(self, kit)
        panels = [zoom.place(kit.width - GAP - zoom.width, floor - zoom.height, None)]
        if self.log_open and self.show.log:
            pane = log.log_pane(self, kit, floor - zoom.height - GAP - top)
            panels.append(pane.place(kit.width - GAP - log.WIDTH, top))
        return [*panels, self._deck(kit), self._top_bar(kit)]

    def press(self, pixel: Pixel, button: int) -> None:
        self._scrubbing = self._track.collidepoint(pixel)
        self._grabbed = None if self._scrubbing else pixel
        self.move(pixel)

    def move(self, pixel: Pixel | None) -> None:
        if pixel and self._scrubbing:
            inset = self.desk.kit.px(12)
            self.scrub((pixel[0] - self._track.left - inset) / (self._track.width - 2 * inset), self.viewer)
        elif pixel and self._grabbed and pixel != self._grabbed:
            self.pan(pixel[0] - self._grabbed[0], pixel[1] - self._grabbed[1])
            self._grabbed = pixel
        super().move(None if self._scrubbing else pixel)

    def release(self, pixel: Pixel) -> None:
        self._scrubbing, self._grabbed = False, None

    def key(self, key: Key) -> None:
        if key.shift and key.code == pygame.K_t:
            self.app.remote.toggle_takeover()
        else:
            keys.press(self, key, self._bindings)

    def list_keys(self) -> None:
        self.desk.open(keys.KeyList(self.desk, self._bindings))

    def toggle_secrets(self) -> None:
        self.play.secrets_shown = not self.play.secrets_shown

    def toggle_play(self) -> None:
        playback = self.playback
        if not playback.playing and not playback.has_more(self.viewer):
            self.seek(playback.start)
        playback.playing = not playback.playing
        self._refresh()

    def seek(self, place: Place) -> None:
        self.playback.go(place)
        self.show.viewer = self.viewer
        self.show.jump(self.playback.battle)
        self.app.remote.jump(self.playback.battle, ())
        self._keep_in_frame()
        self._refresh()

    def scrub(self, share: float, viewer: str | None) -> None:
        """Only the last place asked for in a frame is shown."""
        self.playback.playing = False
        self._wanted = self.playback.place_at(share, viewer)

    def step_on(self, viewer: str | None) -> None:
        self.playback.playing = False
        self.skip()
        self._advance(viewer)

    def step_back(self, viewer: str | None) -> None:
        self.playback.playing = False
        self.seek(self.playback.beat_before(viewer))

    def step_turn(self, by: int) -> None:
        self.seek(self.playback.turn_after() if by > 0 else self.playback.turn_before(self.viewer))

    def see(self, kill: Kill) -> None:
        self.seek(self.playback.before_kill(kill, self.audience if kill.event.seen_by is None else None))
        self.playback.playing = True

    def leave(self) -> None:
        if warning := self._secret_orders():
            self.desk.open(Notice(self.desk, "Look away", warning, ("Back to the battle", self._go_back)))
        else:
            self._go_back()

    def ask_to_resume(self) -> None:
        playback, history = self.playback, self.play.session.history
        playback.playing = False
        entry, asked = playback.frame.entry, playback.place
        if entry == history.cursor:
            self.leave()
            return
        self.seek(playback.stored_place())
        lines = [
            "The battle goes back to what is on the map now"
            + (": the nearest moment that was saved." if playback.place != asked else "."),
            "Redo brings back what came after, until play goes on.",
        ]
        if history.loses_turns(entry):
            path = self.save_path
            lines.append(
                f"Then the battle as it stands is first kept as “{path.stem} before undo”, beside its save."
                if path
                else "This battle is not being saved, so its later turns will then be lost."
            )
        text = "\n\n".join(filter(None, (*lines, self._secret_orders())))
        then = playback.battle
        title = f"Resume from turn {then.turn + bool(then.phase and not then.agenda)}?"
        self.desk.open(Notice(self.desk, title, text, ("Resume", partial(self._resume, entry))))

    def _resume(self, entry: int) -> None:
        self._go_back()
        self.play.session.resume_at(entry)
        self.table.fit()

    def _go_back(self) -> None:
        self.table.listen()
        self.desk.swap(self.table)

    def _secret_orders(self) -> str:
        """Everyone may have gathered to watch, while one side had the screen."""
        now = self.play.now
        if not now.secret or self.play.curtained:
            return ""
        whose = now.side if now.side in now.player_sides else "the GM"
        return f"The table shows secret orders. Everyone but {whose}, look away."

    def _advance(self, viewer: str | None) -> None:
        if beats := self.playback.advance(viewer):
            self.show.play(beats)
            self.app.remote.play(beats)
        self._refresh()

    def _refresh(self) -> None:
        self.desk.refresh()
        self.app.remote.refresh()

    def _keep_in_frame(self) -> None:
        battle = self.show.stage.battle
        new_turn, self._framed_at = self._framed_at[0] != battle.turn, (battle.turn, "", None)
        if self.following and not self._is_well_framed(closely=new_turn):
            self.fit()

    def _top_bar(self, kit: Kit) -> Panel:
        pane = Pane(kit, kit.width, 8)
        report = bars.Control("Report…", partial(ask_report, self), "The story of the battle, as a web page")
        end = bars.write_controls(pane, [[report], bars.viewing_controls(self)])
        pane.button((8, 8, 150, 28), "‹ Back to the battle", self.leave, "button", "Esc", size=13)
        x = 174 + pane.text((174, 0, 130, bars.HEIGHT), "REPLAY", theme.WARNING, 20, "display") + 16
        turn = f"TURN {self.show.stage.battle.turn} OF {self.playback.reel.turns[-1]}"
        pane.text((x, 0, end - x, bars.HEIGHT), turn, size=20, face="display")
        pane.fill((0, bars.HEIGHT - 1, kit.width, 1), theme.WARNING, 150)
        return pane.place(0, 0, "bar", bars.HEIGHT)

    def _deck(self, kit: Kit) -> Panel:
        pane, top = Pane(kit, kit.width - 2 * GAP, 22), kit.height - _DECK - GAP
        timeline.write_timeline(pane, (pane.left, 10, pane.inner, timeline.HEIGHT), self, self.viewer, 11.5)
        self._track = kit.rect((GAP + pane.left - 12, top, pane.inner + 24, 14 + timeline.HEIGHT))
        y, middle = _DECK - 46, pane.width / 2
        timeline.write_buttons(pane, (middle - 220, y, 440, 34), self, self.viewer, 14)
        start, end, speed = columns((pane.left, y, 270, 34), 1, 1, 1.4, gap=3)
        pane.button(start, "Start", partial(self.seek, self.playback.start), "quiet", "Home", size=13)
        pane.button(end, "End", lambda: self.seek(self.playback.end), "quiet", "End", size=13)
        pane.button(speed, *bars.speed_button(self), "quiet", size=13)
        tip = "Take the battle back to this moment, and play on from it."
        pane.button((pane.right - 170, y, 170, 34), "Resume from here…", self.ask_to_resume, tip=tip)
        # A drag must reach the screen, which a solid panel would stop.
        return pane.place(GAP, top, height=_DECK)._replace(solid=False)

    @property
    def _bindings(self) -> list[Binding]:
        def step(_: TableScreen, key: Key) -> None:
            forward = key.code == pygame.K_RIGHT
            if key.shift:
                self.step_turn(1 if forward else -1)
            else:
                (self.step_on if forward else self.step_back)(self.viewer)

        playback = self.playback
        return [
            Binding("Space", "Play or pause", " ", lambda t, k: self.toggle_play()),
            Binding("Left, Right", "Back or on a beat", (pygame.K_LEFT, pygame.K_RIGHT), step),
            Binding("with Shift", "Back or on a turn"),
            Binding("Home", "To the start", (pygame.K_HOME,), lambda t, k: self.seek(playback.start)),
            Binding("End", "To the end", (pygame.K_END,), lambda t, k: self.seek(playback.end)),
            Binding("Esc, I", "Back to the battle", (pygame.K_ESCAPE, "i"), lambda t, k: self.leave()),
            *keys.VIEWING,
        ]
