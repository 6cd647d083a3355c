"""Small Psi-Wars battles. Ace goes first and Bandit second, at Medium range, with skills of 12."""

from game.engine.asks import RollAsk
from tests.tables import Play

# Totals for a target of about 12, and one that fails any defense without being critical.
HIT, MISS, NO_DEFENSE = 8, 16, 14
STOP = {"maneuver": "stop"}
CORVETTE = {"class": "corvette", "hp": 500, "move": 150}
CAPITAL = {"class": "capital", "hp": 9000, "move": 75}


def gun(damage=10, divisor=1, name="Gun", **figures):
    """`damage` is its least, which is what it does with the `ones` fixture."""
    dice = f"1d+{damage - 1}({divisor})"
    return {"name": name, "damage": dice, "accuracy": 9, "range": "2700/8000", **figures}


def missile(name="Gun", **figures):
    return gun(**{"name": name, "kind": "missile", "accuracy": 3, "range": "25 mi", "ammo": 4, **figures})


def craft(name, side, at, *weapons, **figures):
    usual = {"class": "fighter", "hp": 100, "dr": 0, "move": 400, "handling": 0, "sr": 3}
    return {
        "name": name,
        "side": side,
        "at": list(at),
        "weapons": list(weapons or [gun()]),
        **usual,
        **figures,
    }


def ace(*weapons, name="Ace", at=(0, 0), **figures):
    return craft(name, "Blue", at, *weapons, **{"basic_speed": 7, **figures})


def bandit(*weapons, name="Bandit", at=(4, 0), **figures):
    return craft(name, "Red", at, *weapons, **{"basic_speed": 6, **figures})


def far():
    """Keeps Red in the battle, and goes last."""
    return bandit(name="Far", at=(0, 60), basic_speed=1)


def fleet(grid):
    """A scenario with one of everything: a squadron, each class, terrain, secrets and lucky breaks."""
    cannon, rack = gun(60, 5, rof=6, recoil=2), missile("Rack", damage=150)
    tube = gun(400, name="Tube", kind="torpedo", ammo=2)
    crew = [{"name": "Kim", "traits": ["luck", "ace"]}, {"name": "Bolt", "stations": ["ew"]}]
    ships = [
        ace(cannon, rack, crew=crew, piloting=15, handling=3, move=550, ecm=-4, screen=60, lucky_break=True),
        ace(cannon, name="Wing", at=(-1, 3), count=3, handling=2, basic_speed=6),
        ace(cannon, tube, name="Tender", at=(-3, 0), screen=100, **CORVETTE),
        bandit(cannon, rack, at=(6, 0), crew=[{"name": "Vex"}], handling=2, move=450, ecm=-3, withheld=True),
        bandit(cannon, rack, name="Hulk", at=(8, 2), dr=300, screen=300, **{**CAPITAL, "hp": 600}),
        bandit(cannon, name="Ghost", at=(3, 4), hidden=True),
    ]
    return {
        "ships": ships,
        "map": {"kind": grid},
        "fields": [{"at": [3, 1], "drift": [0, 1]}],
        "lucky_breaks": [{"at": [5, 0], "radius": 2, "least": -2, "roll": 12}],
    }


def move(foe="Bandit", to=None, **fields):
    return {"foe": foe, "to": to, **fields}


def stunt(penalty=-2, foe="Bandit", **fields):
    return {"maneuver": "stunt", "foe": foe, "penalty": penalty, **fields}


def shot(target="Bandit", *guns, **fields):
    return {"shots": {name: {"target": target, **fields} for name in guns or ["Gun"]}}


def modifiers(check):
    return {modifier.label: modifier.value for modifier in check.modifiers}


class Duel(Play):
    """A ship whose turn is passed over keeps its place, names no opponent and holds fire."""

    def __init__(self, *ships, **keys):
        super().__init__(*ships, rules="psi-wars", **keys)

    @property
    def rules(self):
        return self.session.referee.rules

    def until(self, id):
        """Pass to a ship's next move order."""
        for _ in range(40):
            assert not self.asks, self.asks
            if self.battle.phase == "move" and id in self.battle.acting:
                return self
            self.skip()
        raise AssertionError(f"{id} never gets a turn")

    def skip(self):
        moving = self.battle.phase == "move"
        return self.seal(**{s.id: STOP for s in self.battle.taking_orders if moving and not s.speed})

    def go(self, id, order=None):
        """At a ship's next turn, give its whole slot one move order."""
        self.until(id)
        return self.seal(**dict.fromkeys(self.battle.acting, order or {}))

    def shoot(self, order=None):
        assert self.battle.phase == "attack", self.session.waiting
        return self.seal(**dict.fromkeys(self.battle.acting, order or shot()))

    def hit(self, order=None, total=HIT):
        """One attack by Ace, which no defense stops."""
        self.go("Ace").shoot(order).roll(Ace=total)
        while self.asks and isinstance(self.asks[0], RollAsk) and self.asks[0].check.skill != "HT":
            self.roll(**{self.asks[0].ship: NO_DEFENSE})
        return self

    def outfly(self, reward="advantage", order=None):
        """Ace wins a Stunt against Bandit."""
        return self.go("Ace", order or stunt()).roll(Ace=HIT, Bandit=MISS).say(reward)

    def roll_all(self, total):
        self.session.answer({ask.id: total for ask in self.asks})
        self._settle()
        return self

    def shot_problem(self, id="Ace", order=None):
        """Why a ship could not be given an attack as things stand, whether or not it is being asked."""
        fields = self.rules.phases["attack"].order.model_validate(order or shot())
        return self.rules.problem(self.battle, self[id], fields)

    def option(self, id, foe, key):
        return next(option for option in self.options(id, foe) if option.key == key)

    def damage(self):
        return [(e.facts["rolled"], e.facts["injury"]) for e in self.events if e.type == "damage"]
