"""One sheet of all the rolls and rulings that are open, to be filled in any order."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.engine.asks import Ask, Question, Refused, RollAsk
from game.ui.explain import breakdown, roller_of
from game.ui.kit import theme
from game.ui.kit.layers import Key
from game.ui.kit.pane import SMALL, Kit, Pane, columns
from game.ui.table.card import WIDTH

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen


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

    def pane(self, kit: Kit, room: float) -> Pane:
        asks, active = self.asks, self.active
        pane = Pane(kit, WIDTH)
        rolling = isinstance(active, RollAsk)
        private = isinstance(active, Question) and active.for_gm
        title = "Roll three dice" if rolling else "For the GM" if private else "Your call"
        pane.heading(title, theme.SECRET if private else theme.ACCENT, 14)
        content = pane.inset()
        for ask in asks:
            top = content.y
            if isinstance(ask, RollAsk):
                self._write_roll(content, ask, ask is active)
            else:
                self._write_question(content, ask)
            if ask is active and self._active != ask.id:
                self._active, kit.scrolled["sheet"] = ask.id, top - 50
        pane.scroll(content, "sheet", room - (196 if rolling else 56))
        if active and rolling:
            pane.y += 2
            for first in (3, 11):
                for total, box in enumerate(columns(pane.row(32, 3), *[1] * 8, gap=3), first):
                    pane.button(
                        box, str(total), partial(self._answer, {active.id: total}), name=f"total {total}"
                    )
            hint = "Click the total, or type it and press Enter."
            pane.paragraph(self.problem or hint, theme.BAD if self.problem else theme.SOFT, SMALL, most=2)
            pane.y += 4
            one, everything = columns(pane.row(26), 1, 1)
            pane.button(
                one, "App rolls this one", partial(self._answer, {active.id: None}), "quiet", "A", size=SMALL
            )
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
        who, reason = roller_of(self.session.battle, check)
        why = pane.kit.wrap(reason, pane.inner - 74, 13)
        why[1:] = [" ".join(why[1:])] if why[1:] else []
        box = x, y, width, height = pane.row(28 + 17 * len(why), 3)
        pane.plate(box, "chosen" if active else "quiet")
        used = pane.text(
            (x, y + 4, width - 64, 20), f"{check.target} or less", theme.WARNING, 14, "display", "right"
        )
        pane.text((x + 10, y + 4, width - 80 - used, 20), who, face="bold")
        for index, line in enumerate(why):
            pane.text(
                (x + 10, y + 23 + 17 * index, width - 74, 17), line, theme.INK if active else theme.SOFT, 13
            )
        pane.spot(box, f"roll {ship.name} {check.why}", partial(self._choose, ask), partial(breakdown, check))
        well = (x + width - 54, y + (height - 30) / 2, 46, 30)
        pane.plate(well, "focus" if active else "well")
        pane.text(well, f"{self.typed}_" if active else "", size=16, face="display", align="center")

    def _write_question(self, pane: Pane, ask: Question) -> None:
        pane.paragraph(ask.text)
        pane.y += 4
        for number, (value, label) in enumerate(ask.choices, 1):
            skin: theme.Skin = "chosen" if value == ask.suggestion else "button"
            box = x, y, _, height = pane.row(28, 3)
            pane.button(box, label, partial(self._answer, {ask.id: value}), skin, size=13)
            if ask == self.active and pane.kit.measure(label, 13, "bold") < pane.inner - 48:
                pane.text((x + 6, y, 14, height), str(number), theme.ACCENT, 13, "display", "center")
        if ask.for_gm and ask.ship:
            x, y, width, height = pane.row(20, 8)
            always = partial(self._answer, {ask.id: ask.suggestion}, [ask.rule])
            tip = "Take the lit answer, now and from now on. The menu’s Rulings can change that back."
            pane.button(
                (x + width - 150, y, 150, height), "Don’t ask me again", always, "quiet", tip, size=11.5
            )

        pane.y += 4

    def _choose(self, ask: Ask) -> None:
        self._active, self.typed, self.problem = ask.id, "", ""

    def _answer(self, answers: Mapping[str, int | str | None], always: list[str] | None = None) -> None:
        self.typed = self.problem = ""
        try:
            self.table.play.answer(answers, always or ())
        except Refused as refusal:
            self.problem = f"{refusal} Try again."
