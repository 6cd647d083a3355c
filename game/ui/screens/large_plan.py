"""Planning a large battle's skirmish: the first, or the next."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.engine.asks import Refused
from game.files import large_forces as forces
from game.files.large_forces import Force, Muster, ships_of
from game.render.portraits import portrait
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.cinematic.large_phases import HOLD_FOR, fighting, remaining, size_of, veterans
from game.rules.spaceships.large_fleets import (
    MOST_FIELDED,
    Blow,
    LargeBattle,
    Measure,
    Strength,
    amount,
    enemy_share,
    read_size,
)
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.switches import PRESETS
from game.ui.dialogs.library import Library, stock
from game.ui.kit import theme
from game.ui.kit.pane import SMALL, Action, Box, Pane, columns, padded
from game.ui.kit.text_field import TextField
from game.ui.screens.large_page import COLORS, Page, write_fleets, write_odds, write_standing

if TYPE_CHECKING:
    from game.ui.app import App

_RULES = "spaceships"
_LONGEST_NAME = 30
_MEASURES: Sequence[tuple[Measure, str]] = (("ships", "By numbers"), ("tons", "By tonnage"))
_TABLE = {
    "rules": ("Combat", (("spaceships", "Basic"), ("spaceships-tactical", "Tactical"))),
    "preset": ("Cinematic", tuple((name, name) for name in PRESETS)),
    "dice": ("Party rolls", (("app", "App dice"), ("real", "Real dice"))),
    "enemy": ("Enemy is", (("bot", "A bot"), ("gm", "The GM"), ("player", "Players"))),
}
BLOWS: dict[Blow, tuple[str, str]] = {
    "none": ("None", "An ordinary fight. Only the last phase settles the battle."),
    "flagship": ("Attack their flagship", "Destroying or disabling it wins the whole battle."),
    "defend": (
        "Defend our flagship",
        f"Keeping it safe for {HOLD_FOR} turns wins the battle; losing it loses.",
    ),
    "target": ("Destroy a key target", "Destroying or disabling it wins the whole battle."),
    "commandos": ("Land commandos", "A rendezvous with the port seizes it, and wins the whole battle."),
}


class Reckoning(NamedTuple):
    """What follows from the page as it is filled in."""

    fleets: Strength | None
    share: int = 0
    suggested: Force | None = None
    # Why nothing can be suggested.
    trouble: str = ""


class Plan(Page):
    """The three columns under the fleets."""

    measure: Measure

    def __init__(self, app: "App", *, rounded: bool) -> None:
        super().__init__(app.desk)
        self.app, self.rounded = app, rounded
        self.heroes: Force = {}
        self.allies: Force = {}
        self.veterans: Sequence[SsShip] = ()
        self.mix = 0
        # The GM's own enemy force, which then stays as it is whatever else changes.
        self.adjusted: Force | None = None
        self.blow: Blow = "none"
        self._prizes: dict[Blow, str] = {}

    def fleets(self) -> Strength:
        """Raises Refused."""
        raise NotImplementedError

    def start(self, muster: Muster) -> None:
        """Raises Refused."""
        raise NotImplementedError

    def write_top(self, pane: Pane, room: float, fleets: Strength | None) -> None:
        raise NotImplementedError

    def sides(self) -> tuple[str, str]:
        raise NotImplementedError

    def write_table(self, pane: Pane) -> None:
        pass

    @property
    def party(self) -> list[SsShip]:
        return [*self.veterans, *ships_of(self.heroes, self.allies)]

    def reckon(self) -> Reckoning:
        fleets, party = None, self.party
        try:
            fleets = self.fleets()
            self.check_party(party, fleets)
            share = enemy_share(
                fleets, size_of(fighting(party), self.measure), self.measure, rounded=self.rounded
            )
            return Reckoning(fleets, share, forces.enemy_force(party, share, self.measure, self.mix))
        except Refused as refusal:
            return Reckoning(fleets, trouble=str(refusal))

    def check_party(self, party: Sequence[SsShip], fleets: Strength) -> None:
        if not party:
            raise Refused("The party has no ship. Add one.")
        if len(party) > MOST_FIELDED:
            raise Refused(f"A skirmish holds at most {MOST_FIELDED} ships a side.")

    def muster(self, now: Reckoning) -> Muster:
        enemies = (now.suggested or {}) if self.adjusted is None else self.adjusted
        escort = self.party if self.blow == "defend" else ships_of(enemies)
        prize = self._prizes.get(self.blow) or forces.usual_prize(self.blow, escort)
        return Muster(self.heroes, self.allies, enemies, self.blow, prize)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Back", self.close), ("Begin the skirmish", self._begin)]

    def body(self, pane: Pane, room: float) -> None:
        bottom, now = pane.y + room, self.reckon()
        self.write_top(pane, room, now.fleets)
        top, muster = pane.y, self.muster(now)
        parts: list[Callable[[Pane, Muster], None]] = [
            self._write_party,
            partial(self._write_enemy, now),
            self._write_skirmish,
        ]
        boxes = columns((pane.left, top, pane.inner, bottom - top), 1, 1, 1, gap=12)
        for number, (box, write) in enumerate(zip(boxes, parts, strict=True)):
            x, _, width, height = box
            pane.plate(box, "panel")
            content = pane.inset(width - 32)
            write(content, muster)
            pane.y = top + 12
            pane.scroll(content, f"large {number}", height - 24, x=x + 16, fill=True)

    def write_rounding(self, pane: Pane, box: Box) -> None:
        choices = ((True, "Round the odds"), (False, "Exact odds"))
        pane.choices(box, choices, self.rounded, partial(setattr, self, "rounded"))

    def _begin(self) -> None:
        now = self.reckon()
        muster = self.muster(now)
        try:
            if now.trouble:
                raise Refused(now.trouble)
            if not 0 < sum(muster.enemies.values()) <= MOST_FIELDED:
                raise Refused(f"The enemy needs from 1 to {MOST_FIELDED} ships.")
            self.start(muster)
        except Refused as refusal:
            self.desk.toast(str(refusal), theme.BAD)

    def _write_party(self, pane: Pane, muster: Muster) -> None:
        pane.heading("The party’s side")
        hulks = len(self.party) - len(fighting(self.party))
        self._write_total(
            pane, fighting(self.party), COLORS[0], f"and {hulks} too battered to count" * bool(hulks)
        )
        for ship in self.veterans:
            broken = sum(system.state != "working" for system in ship.systems)
            state = f"{ship.hit_points} of {ship.hp} dHP".replace(
                "-", "−"
            ) + f" · {broken} system{'s' * (broken > 1)} out" * bool(broken)
            x, y, width, height = _write_ship(pane, ship.hull, COLORS[0], ship.name, state)
            whole = max(ship.hit_points, 0) / ship.hp
            pane.fill((x + width - 104, y + height / 2 - 3, 92, 6), theme.FAINT, 60)
            pane.fill((x + width - 104, y + height / 2 - 3, 92 * whole, 6), theme.chance_color(whole))
        self._write_force(pane, self.heroes, "Party", "Player characters", COLORS[0])
        self._write_force(pane, self.allies, "Allied", "NPC allies", COLORS[0])
        for box, label, force in zip(
            columns(pane.row(), 1, 1),
            ("Add a party ship…", "Add an NPC ally…"),
            (self.heroes, self.allies),
            strict=True,
        ):
            pane.button(box, label, partial(self._add, force), "quiet", size=13)

    def _write_enemy(self, now: Reckoning, pane: Pane, muster: Muster) -> None:
        pane.heading("The enemy force to field")
        if now.trouble:
            pane.y += 6
            pane.paragraph(now.trouble, theme.WARNING, 15)
            return
        called = f"The odds call for {amount(now.share, self.measure)}"
        self._write_total(pane, ships_of(muster.enemies), COLORS[1], called)
        self._write_force(pane, muster.enemies, "Enemy", "", COLORS[1])
        add, other = columns(pane.row(), 1, 1)
        pane.button(add, "Add an enemy ship…", partial(self._add, muster.enemies), "quiet", size=13)
        label = "Another mix" if self.adjusted is None else "Back to the odds"
        pane.button(other, label, self._suggest, "quiet", size=13)

    def _write_skirmish(self, pane: Pane, muster: Muster) -> None:
        self.write_table(pane)
        pane.heading("A decisive blow")
        choices = [(blow, label) for blow, (label, _) in BLOWS.items()]
        for row in (choices[:3], choices[3:]):
            pane.choices(pane.row(28, 3), row, self.blow, partial(setattr, self, "blow"))
        pane.y += 4
        pane.paragraph(BLOWS[self.blow][1], theme.SOFT, 13)
        pane.y += 6
        if self.blow != "none":
            ship, name = forces.stock_figures()[muster.prize], forces.prize_name(self.blow, *self.sides())
            about = f"{stock(_RULES)[muster.prize]['name']} · {amount(ship.tons, 'tons')}, on top of the odds"
            hull = "bastion" if self.blow == "commandos" else ship.hull
            box = _write_ship(pane, hull, COLORS[self.blow != "defend"], name, about, 0)
            pick = Library(self.desk, _RULES, lambda id, _: self._prizes.update({self.blow: id}))
            pane.spot(box, name, partial(self.desk.open, pick), "Click to change its design.")

    def _write_total(self, pane: Pane, ships: Sequence[SsShip], color: str, note: str) -> None:
        other: Measure = "tons" if self.measure == "ships" else "ships"
        box = pane.row(34, 6)
        used = pane.text(box, amount(size_of(ships, self.measure), self.measure), color, 24, "display")
        pane.text(
            padded(box, used + 10),
            note or amount(size_of(ships, other), other),
            theme.SOFT,
            13,
            align="right",
        )

    def _write_force(self, pane: Pane, force: Force, camp: str, who: str, color: str) -> None:
        for id, count in force.items():
            ship, design = forces.stock_figures()[id], stock(_RULES)[id]
            about = f"{who or design['class'].capitalize()} · {amount(ship.tons, 'tons')}"
            x, y, width, height = box = _write_ship(pane, ship.hull, color, design["name"], about)
            name = f"{camp} {design['name']}"
            swap = Library(self.desk, _RULES, partial(self._swap, force, id))
            tip = f"{design['about']} Click to change it."
            pane.spot(padded(box, 0, 112), name, partial(self.desk.open, swap), tip)
            steps = (x + width - 108, y + 9, 100, height - 18)
            pane.stepper(steps, name, count, 0, MOST_FIELDED, partial(self._count, force, id))

    def _add(self, force: Force) -> None:
        self.desk.open(Library(self.desk, _RULES, lambda id, _: self._count(force, id, force.get(id, 0) + 1)))

    def _swap(self, force: Force, old: str, new: str, name: str) -> None:
        count = force.pop(old)
        self._count(force, new, force.get(new, 0) + count)

    def _count(self, force: Force, id: str, count: int) -> None:
        force[id] = count
        if not count:
            del force[id]
        if force is not self.heroes and force is not self.allies:
            self.adjusted = force

    def _suggest(self) -> None:
        self.mix += self.adjusted is None
        self.adjusted = None


class FirstPlan(Plan):
    title = "Large space battle"
    subtitle = "The party fights its own corner of it, at the odds that face the whole fleet."

    def __init__(self, app: "App") -> None:
        super().__init__(app, rounded=True)
        self.measure, self.planned = "ships", 1
        self.names = (TextField("Concord", "Allies"), TextField("Dominion", "Enemy"))
        # By measure, so that changing it and back again loses nothing.
        self._sizes = {
            "ships": (TextField("200", "Ships"), TextField("430", "Ships")),
            "tons": (TextField("5 billion", "Tons"), TextField("7 billion", "Tons")),
        }
        self.table = {"rules": _RULES, "preset": "Space opera", "dice": "app", "enemy": "bot"}
        last = app.preferences.last_party.get(_RULES, {})
        self.heroes = {id: n for id, n in last.items() if id in stock(_RULES) and 0 < n <= MOST_FIELDED}
        if not self.heroes:
            self.heroes, self.allies = {"tercel": 3}, {"tercel": 2}

    def fleets(self) -> Strength:
        sizes = []
        for whose, typed in zip(("Our", "Their"), self._sizes[self.measure], strict=True):
            try:
                sizes.append(read_size(typed.text, self.measure))
            except Refused as refusal:
                raise Refused(f"{whose} fleet: {refusal}") from refusal
        return Strength(*sizes)

    def check_party(self, party: Sequence[SsShip], fleets: Strength) -> None:
        super().check_party(party, fleets)
        if (size := size_of(party, self.measure)) > fleets.ours:
            whole = amount(fleets.ours, self.measure)
            raise Refused(f"The party’s {amount(size, self.measure)} cannot be part of a fleet of {whole}.")

    def sides(self) -> tuple[str, str]:
        ours, theirs = (" ".join(name.text.split()) or name.hint for name in self.names)
        return ours, theirs

    def start(self, muster: Muster) -> None:
        ours, theirs = self.sides()
        if ours.casefold() == theirs.casefold():
            raise Refused("The two fleets need different names.")
        if max(len(ours), len(theirs)) > _LONGEST_NAME:
            raise Refused(f"A fleet’s name has at most {_LONGEST_NAME} letters.")
        large = LargeBattle(
            measure=self.measure,
            enemy=theirs,
            rounded=self.rounded,
            planned=self.planned,
            **self.fleets()._asdict(),
        )
        battle = forces.first_skirmish(large, ours, muster, self.table)
        self.app.prefer(last_party={**self.app.preferences.last_party, _RULES: dict(self.heroes)})
        self.app.begin(battle)

    def write_top(self, pane: Pane, room: float, fleets: Strength | None) -> None:
        ours, middle, theirs = write_fleets(pane, room, fleets, fleets)
        for enemy, (x, y, width, _) in enumerate((ours, theirs)):
            whose, typed = ("Our", "Their")[enemy], self._sizes[self.measure][enemy]
            name, size = columns((x, y + 2, width, 32), 1, 1)
            pane.field(name, self.names[enemy], f"{whose} name")
            pane.field(size, typed, f"{whose} fleet")
            line = (x + 2, y + 36, width - 4, 20)
            try:
                read = amount(read_size(typed.text, self.measure), self.measure)
                pane.text(
                    line, f"{whose} fleet" + ", the party’s ships included" * (not enemy), theme.SOFT, SMALL
                )
                pane.text(line, read, COLORS[enemy], 13, "bold", "right")
            except Refused as refusal:
                pane.text(line, str(refusal), theme.BAD, 13)
        x, y, width, height = middle
        write_odds(pane, (x, y + (height - 180) / 2, width, 104), fleets, "The odds", rounded=self.rounded)
        strip = (x + 30, y + height - 62, width - 60, 28)
        pane.choices(strip, _MEASURES, self.measure, partial(setattr, self, "measure"))
        self.write_rounding(pane, (x + 30, y + height - 31, width - 60, 28))

    def write_table(self, pane: Pane) -> None:
        pane.heading("The skirmish")
        for key, (label, choices) in _TABLE.items():
            box = pane.row(28, 4)
            pane.text(box, label, theme.SOFT)
            pane.choices(padded(box, 84), choices, self.table[key], partial(self.table.__setitem__, key))
        box = pane.row(28, 4)
        pane.text(box, "Phases", theme.SOFT)
        tip = "Each phase engages an even part of the fleets, so that no one skirmish can wipe a fleet out."
        pane.spot((*box[:2], 80, 28), "Phases", tip=tip)
        counts = [(count, str(count)) for count in range(1, 6)]
        pane.choices(padded(box, 84), counts, self.planned, partial(setattr, self, "planned"), "Phases")
        pane.y += 8


class NextPlan(Plan):
    subtitle = "The party’s damage, casualties, fuel and ammunition carry over. The opponents are new."

    def __init__(self, app: "App", battle: SsBattle) -> None:
        assert battle.large
        super().__init__(app, rounded=battle.large.rounded)
        self.battle, self.large, self.measure = battle, battle.large, battle.large.measure
        self.title, self.mix = f"Phase {len(self.large.phases) + 1}", len(self.large.phases)
        self.veterans = veterans(battle)

    def fleets(self) -> Strength:
        return remaining(self.battle)

    def sides(self) -> tuple[str, str]:
        return self.battle.party, self.large.enemy

    def start(self, muster: Muster) -> None:
        table = self.app.table
        assert table
        table.skip()
        table.play.do(forces.next_skirmish(self.battle, muster))
        table.play.session.paused, table.following = False, True
        self.desk.dismiss(*self.desk.dialogs)

    def write_top(self, pane: Pane, room: float, fleets: Strength | None) -> None:
        x, y, width, height = write_standing(pane, room, self.battle)
        write_odds(
            pane, (x, y + (height - 150) / 2, width, 104), fleets, "The odds now", rounded=self.rounded
        )
        self.write_rounding(pane, (x + 30, y + height - 40, width - 60, 28))


def _write_ship(pane: Pane, hull: str, color: str, name: str, about: str, spare: float = 112) -> Box:
    x, y, width, height = box = pane.row(48)
    pane.plate(box, "quiet")
    pane.picture(portrait(hull, color, pane.kit.px(height - 4)), x + 4, y + 2)
    room = width - height - 10 - spare
    pane.text((x + height + 6, y + 6, room, 20), name, size=15, face="display")
    pane.text((x + height + 6, y + 26, room, 16), about, theme.SOFT, SMALL)
    return box
