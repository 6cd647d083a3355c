"""What the skirmishes have meant for the whole battle, phase by phase."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.engine.asks import Refused
from game.engine.ruleset import Figure
from game.render.portraits import portrait
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.cinematic import large_phases as phases
from game.rules.spaceships.large_fleets import LargeBattle, Outcome, Strength, amount, strengths
from game.ui.kit import theme
from game.ui.kit.form import Form, Values
from game.ui.kit.layers import Key
from game.ui.kit.pane import SMALL, Action, Box, Pane, columns
from game.ui.screens.large_page import COLORS, Page, write_odds, write_standing
from game.ui.screens.large_plan import BLOWS, NextPlan

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

_ROLL_CALL = 150
_FATES = {"destroyed": "lost", "disabled": "disabled", "surrendered": "taken", "withdrawn": "fled"}


class Report(Page):
    title = "The whole battle"
    subtitle = "Each skirmish’s losses, scaled to the fleets. The last word is the GM’s."

    def __init__(self, table: "TableScreen") -> None:
        super().__init__(table.desk)
        self.table = table
        self._plan: NextPlan | None = None

    @property
    def battle(self) -> SsBattle:
        battle = self.table.play.session.battle
        assert isinstance(battle, SsBattle)
        return battle

    @property
    def large(self) -> LargeBattle:
        assert self.battle.large
        return self.battle.large

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [
            ("Back to the table", self.close),
            ("Tell the players", self._tell),
            ("Next phase…", self._plan_next),
        ]

    def key(self, key: Key) -> None:
        if key.control and key.code in (pygame.K_z, pygame.K_y):
            self.table.undo() if key.code == pygame.K_z and not key.shift else self.table.redo()
        else:
            super().key(key)

    def body(self, pane: Pane, room: float) -> None:
        bottom, battle = pane.y + room, self.battle
        results = phases.outcomes(battle)
        fleets = list(strengths(self.large, results))
        x, y, width, height = write_standing(pane, room, battle)
        lines = pane.kit.wrap(phases.standing(battle).upper(), width, 24, "display")[:3]
        top = y + (height - 122 - 30 * len(lines)) / 2
        for line in lines:
            pane.text((x, top, width, 30), line, theme.WARNING, 24, "display", "center")
            top += 30
        write_odds(pane, (x, top + 18, width, 104), fleets[-1], "The odds now")

        content = pane.inset(pane.inner - 32)
        content.heading("Phase by phase")
        for index, outcome in enumerate(results):
            self._write_phase(content, index, outcome, *fleets[index : index + 2])
        top, height = pane.y, min(content.y + 22, bottom - pane.y)
        if bottom - top - height >= _ROLL_CALL + 12:
            self._write_roll_call(pane, (pane.left, top + height + 12, pane.inner, _ROLL_CALL))
        pane.plate((pane.left, top, pane.inner, height), "panel")
        pane.y += 12
        # The newest phase is the one that stays in sight.
        pane.scroll(content, "large phases", height - 22, x=pane.left + 16, upward=True)

    def _write_phase(
        self, pane: Pane, index: int, outcome: Outcome, before: Strength, after: Strength
    ) -> None:
        skirmish, battle = self.large.phases[index], self.battle
        x, y, width, height = box = pane.row(84, 6)
        pane.plate(box, "quiet")
        color = theme.FAINT if outcome.winner == "neither" else COLORS[outcome.winner == "theirs"]
        pane.text((x + 6, y, 48, height), str(index + 1), color, 34, "display", "center")
        story, ours, theirs, fiat = columns((x + 60, y + 10, width - 72, height - 20), 3.6, 2, 2, 1, gap=22)
        names = {"ours": battle.party, "theirs": self.large.enemy}
        going = skirmish.fought is None and not battle.verdict
        if outcome.winner == "neither":
            headline = "Still being fought" if going and not skirmish.fiat else "Undecided"
        else:
            headline = f"{'Decisive for' if outcome.decisive else 'Won by'} {names[outcome.winner]}"
        used = pane.text((*story[:3], 22), headline, size=17, face="display") + 12
        notes = [BLOWS[skirmish.blow][0]] * (skirmish.blow != "none")
        notes += [f"1/{skirmish.parts} of each fleet"] * (skirmish.parts > 1)
        note = "By the GM’s fiat" if skirmish.fiat else " · ".join(notes)
        tone = theme.SECRET if skirmish.fiat else theme.WARNING
        pane.text((story[0] + used, story[1], story[2] - used, 22), note, tone, SMALL)
        lines = pane.kit.wrap(outcome.story, story[2], 13)
        for row, line in enumerate([*lines[:1], " ".join(lines[1:])]):
            pane.text((story[0], story[1] + 26 + 18 * row, story[2], 18), line, theme.SOFT, 13)
        for enemy, (cell, name) in enumerate(zip((ours, theirs), names.values(), strict=True)):
            self._write_toll(pane, cell, name, COLORS[enemy], before[enemy], after[enemy])
        left, top, across, _ = fiat
        overrule = partial(self._overrule, index, outcome)
        upper = (left, top + (1 if skirmish.fiat else 17), across, 30)
        pane.button(upper, "Overrule…", overrule, name=f"Overrule phase {index + 1}", size=13)
        if skirmish.fiat:
            restore = partial(self.table.play.attempt, phases.overrule_phase.later(index, None))
            pane.button(
                (left, top + 35, across, 28),
                "As fought",
                restore,
                "quiet",
                name=f"As fought {index + 1}",
                size=13,
            )

    def _write_roll_call(self, pane: Pane, box: Box) -> None:
        """How each ship of the latest skirmish has fared."""
        skirmish, battle = self.large.phases[-1], self.battle
        camps = ((battle.party, skirmish.ours), (self.large.enemy, skirmish.theirs))
        for enemy, (cell, (name, roster)) in enumerate(zip(columns(box, 1, 1, gap=12), camps, strict=True)):
            x, y, width, _ = cell
            pane.plate(cell, "panel")
            pane.text(
                (x + 16, y + 12, width - 32, 20),
                f"{name} in this skirmish".upper(),
                theme.ACCENT,
                SMALL,
                "display",
            )
            ships = [battle.ships[id] for id in roster if battle.ships[id].condition != "removed"]
            rows = next((rows for rows in (1, 2, 3) if len(ships) <= 10 * rows**2), 5)
            across = max(math.ceil(len(ships) / rows), 1)
            side = min((width - 32) / across, 104 / rows - 6, 76)
            for number, ship in enumerate(ships):
                left, top = x + 16 + side * (number % across), y + 38 + (side + 6) * (number // across)
                lost = phases.loss(ship) == 1
                picture = portrait(ship.hull, COLORS[enemy], pane.kit.px(side))
                if lost:
                    picture = pygame.transform.grayscale(picture)
                    picture.fill((255, 255, 255, 80), special_flags=pygame.BLEND_RGBA_MULT)
                pane.picture(picture, left, top)
                whole = 0 if lost else max(ship.hit_points, 0) / ship.hp
                pane.fill((left + side * 0.15, top + side + 1, side * 0.7, 3), theme.FAINT, 70)
                if whole:
                    pane.fill(
                        (left + side * 0.15, top + side + 1, side * 0.7 * whole, 3), theme.chance_color(whole)
                    )
                fate = _FATES.get(ship.condition, "damaged" if ship.injury else "unhurt")
                if rows == 1:
                    tone = theme.BAD if lost else theme.WARNING if ship.injury else theme.SOFT
                    pane.text((left, top + side + 8, side, 16), fate, tone, 11.5, align="center")
                pane.spot(
                    (left, top, side, side),
                    ship.name,
                    tip=f"{ship.name}: {ship.condition}, {ship.hit_points} of {ship.hp} dHP.",
                )

    def _write_toll(self, pane: Pane, box: Box, name: str, color: str, before: float, after: float) -> None:
        x, y, width, _ = box
        share = 1 - after / before if before else 0
        used = pane.text(
            (x, y, width, 22), f"−{theme.percent(share)}" if share else "0%", color, 17, "bold", "right"
        )
        pane.text((x, y, width - used - 8, 22), name, size=14)
        pane.fill((x, y + 28, width, 6), color, 55)
        if after:
            pane.fill((x, y + 28, width * (1 - share), 6), color, 235)
        lost, left = (amount(size, self.large.measure) for size in (before - after, after))
        pane.text((x, y + 42, width, 18), f"{lost} lost, {left.rpartition(' ')[0]} left", theme.SOFT, 13)

    def _overrule(self, index: int, outcome: Outcome) -> None:
        ours, theirs = self.battle.party, self.large.enemy
        winners = (("ours", ours), ("theirs", theirs), ("neither", "Neither"))
        figures = [
            Figure(f"Losses of {ours}, in %", "ours"),
            Figure(f"Losses of {theirs}, in %", "theirs"),
            Figure("Won by", "winner", "choice", winners),
            Figure("That ends the battle", "decisive", "switch"),
            Figure("What happened", "story", "text"),
        ]

        def submit(values: Values) -> None:
            if not all(0 <= values[fleet] <= 100 for fleet in ("ours", "theirs")):
                raise Refused("Losses are from 0 to 100%.")
            fiat = Outcome(**values | {fleet: values[fleet] / 100 for fleet in ("ours", "theirs")})
            self.table.play.do(phases.overrule_phase.later(index, fiat))

        start = outcome.model_dump() | {
            "ours": round(outcome.ours * 100, 1),
            "theirs": round(outcome.theirs * 100, 1),
        }
        about = "The party can win its skirmish and still lose the battle. Its own ships stay as they are."
        Form(self.desk, f"Phase {index + 1}, by fiat", figures, start, submit, about=about).show()

    def _tell(self) -> None:
        self.close()
        self.table.play.attempt(phases.announce_standing.later())

    def _plan_next(self) -> None:
        if not all(phases.remaining(self.battle)):
            self.desk.toast("A fleet has been wiped out. To fight on, overrule its losses.", theme.WARNING)
            return
        if self._plan is None or self._plan.battle is not self.battle:
            self._plan = NextPlan(self.table.app, self.battle)
        self.desk.open(self._plan)
