"""Small Spaceships battles. Ace goes first and Bandit second, with skills of 12.

Both are SM +6 hulls of 30 dHP and 1G, with no armor. In basic combat turns are 20 seconds and the scale is
Close, so a fixed laser needs 12 at neutral range, and a dodge needs 6.
"""

from game.engine.asks import RollAsk
from game.engine.views import side_view
from tests.tables import Play

# Totals for a target of about 12, and one that fails a dodge without being critical.
HIT, MISS, NO_DODGE = 8, 16, 14
DRIFT = {"maneuver": "controlled drift"}
EVADE = {"maneuver": "evasive"}


def battery(name="Gun", **figures):
    return {"system": "battery", "name": name, **figures}


def gun(damage=1, divisor=1, **figures):
    """`damage` is what it does while every die shows 1."""
    return battery(damage=f"1d+{damage - 1}", divisor=divisor, **figures)


def launcher(**figures):
    return battery(**{"missile": "standard", **figures})


def armor(ddr, **figures):
    return {"system": "armor", "ddr": ddr, **figures}


def screen(ddr, **figures):
    return {"system": "force screen", "ddr": ddr, **figures}


def drive(thrust=1, reactionless=True):
    return {"system": "engine", "thrust": thrust, "reactionless": reactionless}


def rocket(thrust, mps):
    return [drive(thrust, False), {"system": "fuel tank", "delta_v": mps}]


def craft(name, side, at, weapons, central=(), rear=None, thrust=1, **figures):
    """`weapons` is the front section. Each section is filled out with spare slots."""
    sections = {"front": weapons or [gun()], "central": central, "rear": rear or [drive(thrust)]}
    filled = {part: [*listed, *["other"] * (6 - len(listed))] for part, listed in sections.items()}
    return {"name": name, "side": side, "at": list(at), "sm": 6, **filled, **figures}


def ace(*front, name="Ace", at=(0, 0), **figures):
    return craft(name, "Blue", at, front, **{"basic_speed": 7, "facing": 0, **figures})


def bandit(*front, name="Bandit", at=(10, 0), **figures):
    return craft(name, "Red", at, front, **{"basic_speed": 6, "facing": 180, **figures})


def far():
    """Keeps Red in the battle, and goes last."""
    return bandit(name="Far", at=(0, 900), basic_speed=1)


def fleet(grid, *, tactical):
    """One of everything: a squadron, a carrier, warheads, screens, volatile systems, terrain and secrets."""
    turret = battery("Turrets", size="medium", rate="rapid")
    crew = [{"name": "Kim", "traits": ["luck"]}, {"name": "Lee", "stations": ["commander"]}]
    ships = [
        ace(battery(), launcher(name="Rack"), crew=crew, central=[screen(20, adjustable=True)], thrust=6),
        ace(battery(), name="Wing", at=(-1, 3), count=2, sm=5, rear=rocket(5, 4), gunner=15, piloting=15),
        ace("hangar", turret, name="Tender", at=(-3, 0), sm=9, central=[armor(10)]),
        ace(battery(), name="Gnat", aboard="Tender", sm=4, thrust=3, gunner=16),
        bandit(battery(), launcher(name="Rack", shots=3), at=(6, 0), central=["ecm", turret], withheld=True),
        bandit(battery(gun="grav"), turret, "antimatter reactor", name="Hulk", at=(8, 2), sm=8, cloaked=True),
        bandit(battery(), name="Ghost", at=(3, 4), hidden=True),
    ]
    return {
        "rules": "spaceships-tactical" if tactical else "spaceships",
        "ships": ships,
        "map": {"kind": grid},
        "fields": [{"at": [3, 1], "drift": [0, 1]}],
        "options": {"turn_length": "1 min" if tactical else "20 s"},
    }


def close(foe="Bandit", maneuver="closing", **fields):
    return {"maneuver": maneuver, "foe": foe, "picks_section": True, **fields}


def shot(target="Bandit", *guns, **fields):
    return {"shots": {name: {"target": target, **fields} for name in guns or ["Gun"]}}


def modifiers(check):
    return {modifier.label: modifier.value for modifier in check.modifiers}


class Fight(Play):
    """Basic combat. A ship whose turn is passed over holds its course and its fire."""

    RULES, FLYING, USUAL = "spaceships", "maneuver", {"turn_length": "20 s"}

    def __init__(self, *ships, options=None, **keys):
        super().__init__(*ships, rules=self.RULES, options={**self.USUAL, **(options or {})}, **keys)

    @property
    def rules(self):
        return self.session.referee.rules

    def until(self, id):
        """Pass to a ship's next flight order."""
        for _ in range(40):
            assert not self.asks, self.asks
            if self.battle.phase == self.FLYING and id in self.battle.acting:
                return self
            self.skip()
        raise AssertionError(f"{id} never gets a turn")

    def skip(self):
        stuck = [s.id for s in self.battle.taking_orders if not (s.controlled and s.thrust)]
        adrift = {"maneuver": "uncontrolled drift"} if self.battle.phase == "maneuver" else {}
        return self.seal(**dict.fromkeys(stuck, adrift))

    def go(self, id, order=None):
        """At a ship's next turn, give its whole slot one flight order."""
        self.until(id)
        return self.seal(**dict.fromkeys(self.battle.acting, order or {}))

    def shoot(self, order=None):
        assert self.battle.phase == "gunnery", self.session.waiting
        return self.seal(**dict.fromkeys(self.battle.acting, order or shot()))

    def aimed(self, order=None):
        """Ace holds its course and fires. This is its first roll."""
        return self.go("Ace").shoot(order).check("Ace")

    def hit(self, order=None, total=HIT):
        """One attack by Ace, which is not dodged."""
        return self.go("Ace").shoot(order).roll(Ace=total).undodged()

    def undodged(self):
        while self.asks and isinstance(self.asks[0], RollAsk) and self.asks[0].check.rule == "ss.dodge":
            self.roll(**{self.asks[0].ship: NO_DODGE})
        return self

    def win(self, prize, order=None, *, by=4):
        """Ace wins a Closing contest by so much, if their skills are equal."""
        return self.go("Ace", order or close()).roll(Ace=5, Bandit=5 + by).say(prize)

    def why_not(self, id, order, phase=None):
        """Why a ship could not be given an order as things stand, whether or not it is being asked."""
        kind = self.rules.phases[phase or ("gunnery" if "shots" in order else self.FLYING)].order
        view = side_view(self.battle, self[id].side)
        return self.rules.problem(view, view.ships[id], kind.model_validate(order))

    def range(self, id="Ace", foe="Bandit"):
        return self.rules.range_between(self.battle, self[id], self[foe]).removesuffix(" range")

    def offered(self):
        return {choice.value for choice in self.question.choices}

    def damage(self):
        return [(e.facts["rolled"], e.facts["injury"]) for e in self.events if e.type == "damage"]

    def broken(self, id="Bandit"):
        return {system.place: system.state for system in self[id].systems if system.state != "working"}

    def wreck(self, id, place, state="destroyed"):
        index = [system.place for system in self[id].systems].index(place)
        return self.edit(id, **{f"systems.{index}.state": state})


class Tactics(Fight):
    """Tactical combat on 10-mile hexes with 1-minute turns: 1G is Thrust Rating 2, and 1 mps is 6 hexes.

    Every piloting roll is a 10, so of equal pilots the slower commits first.
    """

    RULES, FLYING, USUAL = "spaceships-tactical", "piloting", {"turn_length": "1 min"}

    def __init__(self, *ships, **keys):
        super().__init__(*ships, **keys)
        self._settle()

    def gunnery(self, **orders):
        """Everyone who has yet to fly coasts, and then both sides fire."""
        turn = self.battle.turn
        while self.battle.phase == "piloting" and self.battle.turn == turn:
            self.skip()
        while self.session.waiting.side and (self.battle.turn, self.battle.phase) == (turn, "gunnery"):
            self.seal(**orders)
        return self

    def aimed(self, order=None):
        return self.gunnery(Ace=order or shot()).check("Ace")

    def _settle(self):
        super()._settle()
        while rolls := [a for a in self.asks if isinstance(a, RollAsk) and a.check.rule == "tac.turn"]:
            self.session.answer({ask.id: 10 for ask in rolls})
            super()._settle()
