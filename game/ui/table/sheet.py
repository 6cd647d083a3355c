"""One sheet of all the rolls and rulings that are open, to be filled in any order."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.engine.asks import Ask, Question, Refused, RollAsk
from game.ui.explain import breakdown
from game.ui.kit import theme
from game.ui.kit.layers import Key
from game.ui.kit.pane import SMALL, Kit, Pane, columns

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

WIDTH = 620


class Sheet:
    def __init__(self, table: "TableScreen") -> None:
        self.table = table
        self.session = table.play.session
        self.typed = ""
        self.problem = ""
        self._active = ""
        self._seen: set[str] = set()

    @property
    def asks(self) -> tuple[Ask, ...]:
        """New asks wait for the show to catch up, but a sheet that is being filled in stays open."""
        asks = self.session.waiting.asks
        rolling = bool(self._seen) and all(isinstance(ask, RollAsk) for ask in asks)
        if self.table.show.stage.busy and not rolling and not any(ask.id in self._seen for ask in asks):
            asks = ()
        self._seen = {ask.id for ask in asks}
        return asks

    @property
    def active(self) -> Ask | None:
        asks = self.asks
        return next((ask for ask in asks if ask.id == self._active), asks[0] if asks else None)

    def pane(self, kit: Kit, width: float, room: float) -> Pane:
        asks, active = self.asks, self.active
        rolls = [ask for ask in asks if isinstance(ask, RollAsk)]
        pane = Pane(kit, min(WIDTH, width), 16)
        private = any(isinstance(ask, Question) and ask.for_gm for ask in asks)
        pane.heading(
            "Roll three dice" if rolls else "For the GM" if private else "Your call",
            theme.SECRET if private and not rolls else theme.ACCENT,
            14,
        )
        content = pane.inset()
        for ask in asks:
            top = content.y
            self._write_roll(content, ask, ask is active) if isinstance(
                ask, RollAsk
            ) else self._write_question(content, ask)
            if ask is active and self._active != ask.id:
                self._active, kit.scrolled["sheet"] = ask.id, top - 50
        pane.scroll(content, "sheet", room - (150 if rolls else 64))
        if isinstance(active, RollAsk):
            pane.y += 4
            for total, box in enumerate(columns(pane.row(34), *[1] * 16, gap=3), 3):
                pane.button(box, str(total), partial(self._answer, {active.id: total}), name=f"total {total}")
            note, everything = columns(pane.row(28), 2.2, 1)
            hint = "Type the total and press Enter, or click it. A lets the app roll."
            pane.text(note, self.problem or hint, theme.BAD if self.problem else theme.SOFT, SMALL)
            pane.button(everything, "App rolls them all", self.roll_all, "quiet", "Shift+A", size=SMALL)
        return pane

    def key(self, key: Key) -> bool:
        """Whether the key was the sheet's."""
        asks, active = self.asks, self.active
        if active is None or key.control:
            return False
        if key.code in (pygame.K_DOWN, pygame.K_UP, pygame.K_TAB):
            back = key.code == pygame.K_UP or key.shift
            self._choose(asks[(asks.index(active) + (-1 if back else 1)) % len(asks)])
        elif isinstance(active, Question):
            if key.enter:
                self.take_suggestions()
            elif key.letter.isdecimal() and 1 <= int(key.letter) <= len(active.choices):
                self._answer({active.id: active.choices[int(key.letter) - 1].value})
            else:
                return False
        elif key.letter.isdecimal():
            self.typed, self.problem = (self.typed + key.letter)[-3:], ""
        elif key.code == pygame.K_BACKSPACE:
            self.typed = self.typed[:-1]
        elif key.enter and self.typed:
            self._answer({active.id: int(self.typed)})
        elif key.code == pygame.K_a:
            self.roll_all() if key.shift else self._answer({active.id: None})
        else:
            return key.enter
        return True

    def roll_all(self) -> None:
        self._answer({ask.id: None for ask in self.asks if isinstance(ask, RollAsk)})

    def take_suggestions(self) -> None:
        self._answer({ask.id: ask.suggestion for ask in self.asks if isinstance(ask, Question)})

    def _write_roll(self, pane: Pane, ask: RollAsk, active: bool) -> None:
        check, ship = ask.check, self.session.battle.ships[ask.check.ship]
        box = x, y, width, height = pane.row(44, 3)
        pane.plate(box, "chosen" if active else "quiet")
        pane.text((x + 10, y + 3, width - 220, 20), f"{ship.name} {check.why}", face="bold")
        pane.text((x + 10, y + 22, width - 220, 18), f"{check.who} · {check.skill}", theme.SOFT, SMALL)
        pane.text(
            (x + width - 210, y, 90, height), f"{check.target} or less", theme.WARNING, 15, "display", "right"
        )
        pane.spot(box, f"roll {ship.name} {check.why}", partial(self._choose, ask), partial(breakdown, check))
        well = (x + width - 110, y + 7, 48, 30)
        pane.plate(well, "focus" if active else "well")
        pane.text(well, f"{self.typed}_" if active else "", size=16, face="display", align="center")
        app = partial(self._answer, {ask.id: None})
        pane.button(
            (x + width - 56, y + 7, 48, 30), "App", app, tip="Let the app roll this one (A).", size=SMALL
        )

    def _write_question(self, pane: Pane, ask: Question) -> None:
        pane.paragraph(ask.text, size=15)
        pane.y += 4
        buttons = [(label, {ask.id: value}, value == ask.suggestion) for value, label in ask.choices]
        for start in range(0, len(buttons), 3):
            row = buttons[start : start + 3]
            for box, (label, answer, suggested) in zip(
                columns(pane.row(32), *[1] * len(row)), row, strict=True
            ):
                pane.button(
                    box, label, partial(self._answer, answer), "chosen" if suggested else "button", size=13
                )
        if ask.for_gm and ask.ship:
            x, y, width, height = pane.row(20, 8)
            always = partial(self._answer, {ask.id: ask.suggestion}, [ask.rule])
            tip = "Take the lit answer, now and from now on. The menu’s Rulings can change that back."
            pane.button(
                (x + width - 150, y, 150, height), "Don’t ask me again", always, "quiet", tip, size=11.5
            )

    def _choose(self, ask: Ask) -> None:
        self._active, self.typed, self.problem = ask.id, "", ""

    def _answer(self, answers: Mapping[str, int | str | None], always: list[str] | None = None) -> None:
        self.typed = self.problem = ""
        try:
            self.session.answer(answers, always or ())
        except Refused as refusal:
            self.problem = f"{refusal} Try again."
