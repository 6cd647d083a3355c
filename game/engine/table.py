"""The one door through which a step reads the battle, rolls, asks, changes things and tells of them."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import JsonValue

from game.engine.asks import Choice, Question, RollAsk, Suspended
from game.engine.battle import Battle, Step
from game.engine.dice import Check, Modifier, Roll, app_dice
from game.engine.events import Cue, Event, Rolled
from game.engine.ship import Crew, Ship, ShipId

if TYPE_CHECKING:
    from game.engine.ruleset import RuleSet

B = TypeVar("B", bound=Battle, covariant=True)
T = TypeVar("T")


class Table(Generic[B]):
    def __init__(self, battle: B, rules: "RuleSet[Any, Any]", *, attended: bool = False) -> None:
        self.battle = battle
        self.rules = rules
        # Unattended, the app rolls all dice and every suggestion stands.
        self.attended = attended
        self.events: list[Event] = []
        self.next_steps: list[Step] = []
        # While it is set, what is told joins that group in the log.
        self.group: str | None = None
        self._asked: dict[str, int] = {}

    def update(self, **changes: Any) -> None:
        self.battle = self.battle.but(**changes)

    def put(self, *ships: Ship) -> None:
        self.battle = self.battle.with_ships(*ships)

    def change(self, ship: ShipId, **changes: Any) -> None:
        self.put(self.battle.ships[ship].but(**changes))

    def change_crew(self, ship: ShipId, name: str, **changes: Any) -> None:
        crew = self.battle.ships[ship].crew
        self.change(ship, crew=tuple(one.but(**changes) if one.name == name else one for one in crew))

    def then(self, *steps: Step) -> None:
        """Put steps ahead of the rest of the agenda."""
        self.next_steps.extend(steps)

    def stir(self, ship: ShipId) -> None:
        """Note that something has happened to a ship, so that this turn is no part of a stalemate."""
        if self.battle.eventful_turn != self.battle.turn and not self.battle.ships[ship].hidden:
            self.update(eventful_turn=self.battle.turn)

    def tell(
        self,
        rule: str | None,
        text: str,
        ship: ShipId | None = None,
        *,
        cue: Cue | None = None,
        type: str = "note",
        facts: Mapping[str, JsonValue] | None = None,
        vague: str | None = None,
        rolled: Rolled | None = None,
    ) -> None:
        """Log an event. What a hidden ship does is known only to its friends."""
        battle = self.battle
        seen_by = None
        if ship is not None and battle.ships[ship].hidden:
            seen_by = tuple(side for side in battle.sides if battle.allied(side, battle.ships[ship].side))
        self.events.append(
            Event(battle.turn, type, rule, text, ship, rolled, cue, facts, seen_by, vague, self.group)
        )

    def whisper(self, text: str, ship: ShipId | None = None, rule: str | None = None) -> None:
        """Log an event for the GM's eyes only."""
        self.events.append(Event(self.battle.turn, "gm", rule, text, ship, seen_by=()))

    def check(self, check: Check) -> Roll:
        """Make a success roll, with whichever dice its roller uses."""
        name = self._name(check.ship, check.key)
        tweak = self.battle.tweaks.get(name)
        if tweak is None:
            roll = self._throw(f"{name}/0", check)
        else:
            if tweak.modifier:
                check = check._replace(modifiers=(*check.modifiers, Modifier("GM", tweak.modifier, "gm")))
            if tweak.forced is not None:
                roll = Roll(check.target, tweak.forced, self._faces_for(name, tweak.forced))
            else:
                roll = self._throw(f"{name}/{tweak.rerolls}", check)
            if tweak.luck:
                roll = self._with_luck(f"{name}/{tweak.rerolls}", check, roll)
        head = f"{self.battle.ships[check.ship].name} {check.why}"
        self.tell(
            check.rule,
            f"{head}: {roll.total} against {roll.target}, {roll.outcome}.",
            check.ship,
            type="roll",
            vague=f"{head}: {roll.outcome}.",
            rolled=Rolled(name, check, roll),
        )
        return roll

    def dice(self, key: str, ship: ShipId | None, count: int, sides: int = 6) -> tuple[int, ...]:
        """Dice that the app always rolls: damage, locations, tables."""
        return app_dice(f"{self.battle.seed}/{self._name(ship, key)}", count, sides)

    def pick(self, key: str, ship: ShipId, among: Sequence[T]) -> T:
        return among[self.dice(key, ship, 1, len(among))[0] - 1]

    def ruling(
        self,
        rule: str,
        ship: ShipId | None,
        text: str,
        choices: Mapping[str, str],
        suggestion: str,
        key: str = "",
    ) -> str:
        """Ask the GM, in private."""
        if not self.attended or rule in self.battle.standing:
            return suggestion
        return self._question(rule, ship, text, choices, suggestion, key, for_gm=True)

    def choose(
        self,
        rule: str,
        ship: ShipId,
        who: Crew,
        text: str,
        choices: Mapping[str, str],
        suggestion: str,
        key: str = "",
    ) -> str:
        """Ask whoever plays a crew member. A bot takes the suggestion."""
        if not self.attended or self.battle.seat(self.battle.ships[ship], who).by == "bot":
            return suggestion
        return self._question(
            rule, ship, text, choices, suggestion, f"{who.name} {key}".strip(), for_gm=False
        )

    def _question(
        self,
        rule: str,
        ship: ShipId | None,
        text: str,
        choices: Mapping[str, str],
        suggestion: str,
        key: str,
        *,
        for_gm: bool,
    ) -> str:
        if len(choices) == 1:
            return suggestion
        name = self._name(ship, f"{rule} {key}")
        answer = self.battle.answers.get(name)
        if isinstance(answer, str) and answer in choices:
            return answer
        listed = tuple(Choice(*choice) for choice in choices.items())
        raise Suspended(Question(name, rule, ship, text, listed, suggestion, for_gm))

    def _name(self, ship: ShipId | None, key: str) -> str:
        name = f"{self.battle.turn}/{self.battle.phase}/{ship}/{key}"
        self._asked[name] = occurrence = self._asked.get(name, 0) + 1
        return f"{name}/{occurrence}"

    def _throw(self, name: str, check: Check) -> Roll:
        battle = self.battle
        typed = battle.answers.get(name)
        if isinstance(typed, int):
            return Roll(check.target, typed)
        if self.attended and name not in battle.answers:
            ship = battle.ships[check.ship]
            seat = battle.seat(ship, next((one for one in ship.crew if one.name == check.who), None))
            if seat.dice == "real" and seat.by != "bot":
                raise Suspended(RollAsk(name, check))
        faces = app_dice(f"{battle.seed}/{name}", 3)
        return Roll(check.target, sum(faces), faces)

    def _with_luck(self, name: str, check: Check, first: Roll) -> Roll:
        rolls = [first]
        for number in (1, 2):
            best = min(roll.total for roll in rolls)
            again = check._replace(why=f"{check.why} (Luck {number} of 2, to beat {best})")
            rolls.append(self._throw(f"{name}/luck {number}", again))
        totals = ", ".join(str(roll.total) for roll in rolls)
        self.tell("dice.traits", f"{check.who} is lucky: the best of {totals}.", check.ship)
        return min(rolls, key=lambda roll: roll.total)

    def _faces_for(self, name: str, total: int) -> tuple[int, ...]:
        """Faces for a forced total, so that it looks like any other roll."""
        ways = [faces for faces in product(range(1, 7), repeat=3) if sum(faces) == total]
        return ways[app_dice(f"{self.battle.seed}/{name}/forced", 1, len(ways))[0] - 1]
