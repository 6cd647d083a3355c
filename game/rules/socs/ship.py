"""A ship under the Space Opera Combat System (socs.classes, socs.locations)."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from annotated_types import Interval

from game.engine.ship import Crew, Look, Name, Ship, ShipId
from game.frozen import Frozen

Kind = Literal["small craft", "fighter", "cutter", "line", "fortress", "planet"]
Bonus = Annotated[int, Interval(ge=-30, le=30)]
Move = Annotated[float, Interval(ge=0, le=50)]


class Class(NamedTuple):
    name: str
    unarmed_name: str
    rank: int
    # The modifier to hit it.
    size: int
    move: int
    hull: str
    unarmed_hull: str
    length: float


CLASSES: Mapping[Kind, Class] = {
    "small craft": Class("Small craft", "Small craft", 0, -1, 4, "pod", "pod", 0.45),
    "fighter": Class("Fighter", "Shuttle", 1, 0, 4, "dart", "shuttle", 0.75),
    "cutter": Class("Cutter", "Yacht", 2, 2, 3, "skiff", "yacht", 1.15),
    "line": Class("Ship of the line", "Freighter", 3, 4, 2, "paladin", "freighter", 1.9),
    "fortress": Class("Fortress", "Fortress", 3, 6, 0, "bastion", "bastion", 2.6),
    "planet": Class("Planet", "Planet", 4, 0, 0, "planet", "planet", 5),
}

# Locations go by name. A fighter's damage, and a disabled ship's, is kept under WHOLE.
WHOLE, ENGINES, BRIDGE = "Ship", "Engines", "Bridge"


class Weapon(Frozen):
    name: Name
    firepower: str
    accuracy: Bonus = 0
    range: Literal["short", "long"] = "short"
    beam: Literal["macro", "needle"] = "macro"
    mount: Literal["fixed", "turret"] = "turret"
    gets_position: bool = True
    # Whom it fired at last turn, and its Sustained Fire AB on that ship now.
    target: ShipId | None = None
    sustained: Annotated[int, Interval(ge=0)] = 0

    def sustained_on(self, foe: ShipId) -> int:
        return self.sustained if self.target == foe else 0


class Screen(Frozen):
    strength: str
    level: Annotated[int, Interval(ge=0)] = 0
    # Whether a beam has kept it from radiating this turn.
    heated: bool = False


class Location(Frozen):
    """A location beyond the usual weapons, screen generators, engines and bridge."""

    name: Name
    holds: Literal["projector", "other"] = "other"


class Damage(Frozen):
    """The state of one location."""

    # It loses this turn, or the next.
    stunned: bool = False
    stunned_next: bool = False
    # Continuing damage, started in this turn or an earlier one.
    burning: Literal["no", "new", "old"] = "no"
    out: bool = False
    # A manual override has it working in spite of `out`.
    overridden: bool = False
    jammed: bool = False
    # Beyond any override.
    lost: bool = False

    @property
    def dead(self) -> bool:
        return self.lost or (self.out and not self.overridden)


SOUND = Damage.model_construct()


class SocsShip(Ship):
    PUBLIC: ClassVar[frozenset[str]] = Ship.PUBLIC | {
        *("kind", "size", "mr", "move", "weapons", "screens", "projectors", "extra_locations", "damage"),
        *("quarry", "position", "locks", "sure_hit_on", "holds_fire", "fired_at", "flew_against"),
    }

    kind: Kind = "fighter"
    size: Bonus = 0
    mr: Bonus = 0
    move: Move = 4
    weapons: tuple[Weapon, ...] = ()
    # Outermost first.
    screens: tuple[Screen, ...] = ()
    projectors: Annotated[int, Interval(ge=0, le=50)] = 0
    extra_locations: tuple[Location, ...] = ()
    damage: Mapping[str, Damage] = {}

    # The foe on which it holds Position AB, and how much.
    quarry: ShipId | None = None
    position: Annotated[int, Interval(ge=0)] = 0
    # The ships that its own projectors hold.
    locks: tuple[ShipId, ...] = ()
    sure_hit_on: ShipId | None = None
    # It went Totally Defensive last turn.
    holds_fire: bool = False
    # Whom its last orders named, which tells a dogfight from a furball.
    fired_at: tuple[ShipId, ...] = ()
    flew_against: ShipId | None = None

    @property
    def rank(self) -> int:
        return CLASSES[self.kind].rank

    @property
    def class_name(self) -> str:
        return CLASSES[self.kind].name if self.weapons else CLASSES[self.kind].unarmed_name

    @property
    def solid(self) -> bool:
        return self.station or self.kind in ("fortress", "planet")

    @property
    def size_modifier(self) -> int:
        return {"cutter": 8, "line": 12, "fortress": 12, "planet": 15}.get(self.kind, 5)

    @property
    def armed(self) -> bool:
        return any(not self.state(weapon.name).dead for weapon in self.weapons)

    @property
    def locations(self) -> list[str]:
        if self.rank <= 1:
            return []
        fixtures = {"planet": [], "fortress": [BRIDGE]}.get(self.kind, [ENGINES, BRIDGE])
        generators = map(self.generator, range(len(self.screens)))
        return [
            *(w.name for w in self.weapons),
            *generators,
            *fixtures,
            *(e.name for e in self.extra_locations),
        ]

    def screen_name(self, index: int) -> str:
        names = {1: ("Screen",), 2: ("Outer screen", "Inner screen")}
        names[3] = ("Outer screen", "Middle screen", "Inner screen")
        return names[len(self.screens)][index] if len(self.screens) in names else f"Screen {index + 1}"

    def generator(self, index: int) -> str:
        return f"{self.screen_name(index)} generator"

    def state(self, location: str) -> Damage:
        return self.damage.get(location, SOUND)

    def works(self, location: str) -> bool:
        state = self.damage.get(location)
        return state is None or not (state.stunned or state.jammed or state.dead)

    def powers_screen(self, index: int) -> bool:
        return self.condition == "working" and (not self.damage or self.works(self.generator(index)))

    @property
    def can_act(self) -> bool:
        return self.condition == "working" and self.works(WHOLE)

    @property
    def can_maneuver(self) -> bool:
        return self.can_act and not self.solid and self.works(ENGINES) and self.works(BRIDGE)

    @property
    def reach(self) -> float:
        """How far it can move now."""
        return self.move if self.condition == "working" and not self.solid and self.works(ENGINES) else 0

    def outclasses(self, other: "SocsShip") -> bool:
        """Whether it is too big to get on `other`'s tail, or to dodge its fire (socs.class-limits)."""
        return self.rank > max(other.rank, 1)

    def can_dodge(self, attacker: "SocsShip") -> bool:
        steers = not (self.solid or self.state(ENGINES).dead or self.state(BRIDGE).dead)
        return self.condition == "working" and steers and not self.outclasses(attacker)

    @property
    def live_projectors(self) -> int:
        broken = sum(e.holds == "projector" and not self.works(e.name) for e in self.extra_locations)
        return max(self.projectors - broken, 0) if self.condition == "working" else 0

    @property
    def pilot(self) -> Crew:
        return self.at_station("pilot")

    def gunner(self, weapon: Weapon | None = None) -> Crew:
        return self.at_station(weapon.name, "gunner") if weapon else self.at_station("gunner")

    def weapon(self, name: str) -> Weapon:
        return next(weapon for weapon in self.weapons if weapon.name == name)

    def position_on(self, foe: ShipId) -> int:
        return self.position if self.quarry == foe else 0

    def with_position(self, foe: ShipId | None, bonus: int) -> Self:
        return self.but(quarry=foe if bonus > 0 else None, position=max(bonus, 0))

    def with_state(self, location: str, **changes: object) -> Self:
        damage = {**self.damage, location: self.state(location).but(**changes)}
        return self.but(damage={name: state for name, state in sorted(damage.items()) if state != SOUND})

    def with_weapon(self, name: str, **changes: object) -> Self:
        return self.but(weapons=tuple(w.but(**changes) if w.name == name else w for w in self.weapons))

    def without_sustained_fire(self, sparing: Crew | None = None) -> Self:
        """With every gun's Sustained Fire AB lost, except on those that `sparing` mans."""
        if not any(weapon.sustained for weapon in self.weapons):
            return self
        return self.but(
            weapons=tuple(w if self.gunner(w) is sparing else w.but(sustained=0) for w in self.weapons)
        )

    def without_bonuses(self) -> Self:
        return self.without_sustained_fire().with_position(None, 0)

    def look(self) -> Look:
        screens = tuple(s.level if self.powers_screen(i) else None for i, s in enumerate(self.screens))
        states = self.damage.values()
        hurt = sum(0.25 for state in states if state.out or state.lost or state.burning != "no")
        return Look(
            screens=screens,
            harm=1 if self.condition == "disabled" else min(hurt, 0.75),
            burning=any(state.burning != "no" for state in states),
            engines=self.reach > 0,
        )

    def stand_in(self) -> Self:
        guns = tuple(weapon.but(firepower="", accuracy=0, range="short") for weapon in self.weapons)
        screens = tuple(screen.but(strength="") for screen in self.screens)
        typical = CLASSES[self.kind]
        return super().stand_in().but(mr=0, move=typical.move, projectors=1, weapons=guns, screens=screens)
