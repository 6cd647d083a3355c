"""A ship under Psi-Wars Space Battles Lite."""

import math
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from annotated_types import Interval
from pydantic import AfterValidator

from game.engine.battle import SPECTRUM
from game.engine.ship import Crew, Look, Name, Ship, ShipId
from game.frozen import Frozen
from game.rules.common.damage_dice import DamageDice
from game.space.grid import Spot

Kind = Literal["fighter", "corvette", "capital"]
Stance = Literal["stunting", "moving", "stopped"]
AllOut = Literal["no", "attack", "defend", "aggressive", "evasive"]
Bonus = Annotated[int, Interval(ge=-30, le=30)]
Amount = Annotated[int, Interval(ge=0, le=1_000_000)]
Count = Annotated[int, Interval(ge=1, le=1000)]
Yards = Annotated[float, Interval(ge=0, le=1e9)]

ENGINES, GENERATOR, WEAK_POINT = "Engines", "Screen generator", "Weak point"
# Anything slower is as good as standing still, to a fighter or a corvette.
CRAWL = 100


class Class(NamedTuple):
    """What a ship of a class is like, where nothing more is said."""

    rank: int
    hull: str
    length: float
    hp: int
    handling: int
    sr: int
    move: int
    dr: int


CLASSES: Mapping[Kind, Class] = {
    "fighter": Class(1, "dart", 0.75, 100, 3, 3, 400, 15),
    "corvette": Class(2, "skiff", 1.2, 500, 0, 4, 150, 250),
    "capital": Class(3, "sovereign", 2.8, 7000, -3, 6, 75, 3000),
}


class Weapon(Frozen):
    name: Name
    kind: Literal["blaster", "missile", "torpedo"] = "blaster"
    damage: Annotated[str, AfterValidator(lambda text: str(DamageDice.parse(text)))]
    accuracy: Annotated[int, Interval(ge=0, le=30)] = 0
    rof: Count = 1
    recoil: Count = 1
    # A missile or a torpedo has only a maximum.
    half_range: Yards = 0
    max_range: Yards
    mount: Literal["fixed", "turret", "rear"] = "turret"
    # None for a blaster, which never runs dry.
    ammo: Amount | None = None

    @property
    def dice(self) -> DamageDice:
        return DamageDice.parse(self.damage)

    @property
    def shots(self) -> int:
        return self.rof if self.ammo is None else min(self.rof, self.ammo)


class LuckyBreak(Frozen):
    """A chance to outfly a foe, good for one Stunt (psi.lucky-break)."""

    name: Name = "Lucky break"
    bonus: Bonus = 4
    # The mildest penalty at which it can be used.
    least: Annotated[int, Interval(ge=-10, le=-1)] = -1
    # The target of a roll that must succeed first; 0 for none.
    roll: Annotated[int, Interval(ge=0, le=30)] = 0
    # For one on the map, which goes to whoever uses it first.
    at: Spot | None = None
    radius: Annotated[float, Interval(ge=0, le=50)] = 1


class PsiShip(Ship):
    PUBLIC: ClassVar[frozenset[str]] = (
        Ship.PUBLIC
        | {"kind", "hp", "injury", "ht", "dr", "screen", "spent", "heavy_screen", "move", "handling", "sr"}
        | {"ecm", "weapons", "wounds", "knocked_out", "stance", "all_out", "opponent", "advantage", "shaken"}
        | {"denied", "lucky_break", "terrain_turn", "adrift", "ejected", "running"}
    )

    kind: Kind = "fighter"
    hp: Annotated[int, Interval(ge=1, le=1_000_000)] = 100
    injury: Annotated[int, Interval(ge=0)] = 0
    ht: Annotated[int, Interval(ge=1, le=30)] = 12
    dr: Amount = 0
    screen: Amount = 0
    # Screen DR lost since its last turn.
    spent: Amount = 0
    heavy_screen: bool = False
    move: Amount = 0
    handling: Bonus = 0
    sr: Annotated[int, Interval(ge=0, le=30)] = 3
    ecm: Annotated[int, Interval(ge=-30, le=0)] = 0
    weapons: tuple[Weapon, ...] = ()
    # The injury that each location has taken.
    wounds: Mapping[str, Annotated[int, Interval(ge=0)]] = {}
    knocked_out: Mapping[str, Literal[True]] = {}

    # Its last turn's choices, which hold until its next.
    stance: Stance = "moving"
    all_out: AllOut = "no"
    opponent: ShipId | None = None
    running: bool = False
    # Each of these lasts for so many more ends of its own turn: advantage by foe, and a wipeout's shock.
    advantage: Mapping[ShipId, int] = {}
    shaken: Annotated[int, Interval(ge=0, le=9)] = 0
    # Foes whose won Stunts have cancelled its next shift against them.
    denied: tuple[ShipId, ...] = ()
    lucky_break: LuckyBreak | None = None
    # The last turn in which it rolled for terrain.
    terrain_turn: int = 0
    # How many more turns a hulk drifts.
    adrift: int = 0
    # It is a pilot in a survival pod.
    ejected: bool = False

    @property
    def rank(self) -> int:
        return CLASSES[self.kind].rank

    @property
    def size_modifier(self) -> int:
        return {"corvette": 8, "capital": 12}.get(self.kind, 5)

    @property
    def hit_points(self) -> int:
        return self.hp - self.injury

    @property
    def locations(self) -> list[str]:
        fixtures = [*([GENERATOR] if self.screen else []), ENGINES]
        return [] if self.ejected else [*(weapon.name for weapon in self.weapons), *fixtures]

    def works(self, location: str) -> bool:
        return location not in self.knocked_out

    @property
    def speed(self) -> int:
        return self.move if self.condition == "working" and self.works(ENGINES) else 0

    @property
    def static(self) -> bool:
        return self.stance == "stopped" or not self.speed

    @property
    def screen_up(self) -> bool:
        return bool(self.screen) and self.condition == "working" and self.works(GENERATOR)

    @property
    def screen_left(self) -> int:
        return max(self.screen - self.spent, 0) if self.screen_up else 0

    @property
    def armed(self) -> bool:
        return any(weapon.shots and self.works(weapon.name) for weapon in self.weapons)

    @property
    def pilot(self) -> Crew:
        return self.at_station("pilot")

    def gunner(self, weapon: Weapon) -> Crew:
        return self.at_station(weapon.name, "gunner")

    def weapon(self, name: str) -> Weapon:
        return next(weapon for weapon in self.weapons if weapon.name == name)

    @property
    def screen_level(self) -> int:
        """Its color shows how much is spent: the first for any at all, the last for all."""
        black = len(SPECTRUM) - 1
        return black if self.spent >= self.screen else math.ceil(self.spent / self.screen * (black - 1))

    def look(self) -> Look:
        working = self.condition == "working"
        badges = (("STATIC", self.static), ("SHAKEN", self.shaken), ("LUCKY", self.lucky_break))
        return Look(
            screens=((self.screen_level if self.screen_up else None),) if self.screen else (),
            harm=0 if self.ejected else min(self.injury / self.hp, 1) if working else 1,
            burning=not self.ejected and self.injury * 3 > self.hp * 2,
            engines=working and not self.static,
            badges=tuple(word for word, shown in badges if shown and working),
        )

    def stand_in(self) -> Self:
        """Typical figures, with its wounds and its screen kept in proportion, since anyone can see those."""
        usual = CLASSES[self.kind]
        screen = usual.hp if self.screen else 0
        quarters = min(math.ceil(self.injury / self.hp * 4), 3 if self.hit_points > 0 else 4)
        guns = tuple(
            weapon.but(damage="6d", accuracy=0, rof=1, recoil=1, half_range=0, max_range=0, ammo=None)
            for weapon in self.weapons
        )
        return (
            super()
            .stand_in()
            .but(
                hp=usual.hp,
                injury=usual.hp * quarters // 4,
                screen=screen,
                spent=screen * self.screen_level // (len(SPECTRUM) - 1) if screen else 0,
                wounds={},
                # The least that it could be, so that no shift that is due to a foe is refused.
                move=CRAWL if self.move >= CRAWL else min(self.move, 1),
                lucky_break=self.lucky_break and LuckyBreak(name=self.lucky_break.name),
                heavy_screen=self.kind == "capital",
                weapons=guns,
                ht=12,
                dr=usual.dr,
                handling=usual.handling,
                sr=usual.sr,
                ecm=0,
            )
        )
