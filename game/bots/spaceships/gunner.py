"""Picking targets."""

from game.bots.aims import Aims
from game.rules.spaceships import gunnery
from game.rules.spaceships.battle import GunneryOrder, Shot, SsBattle
from game.rules.spaceships.forecasts import forecast
from game.rules.spaceships.ship import SsShip


class Gunner:
    def __init__(self, view: SsBattle, aims: Aims) -> None:
        self.view, self.aims = view, aims

    def order(self, ship: SsShip) -> GunneryOrder:
        view, choices = self.view, []
        foes = [view.ships[id] for id in self.aims.nearest_foes(ship)]
        for battery in gunnery.batteries_of(view, ship).values():
            for foe in foes:
                alone = GunneryOrder(shots={battery.name: Shot(target=foe.id)})
                if not gunnery.gunnery_problem(view, ship, alone):
                    attacks = gunnery.attacks_in(view, ship, alone)
                    worth = (
                        forecast(view, ship, attacks[0]).injury
                        * len(attacks)
                        / foe.hp
                        * self.aims.priority(foe)
                    )
                    choices.append((worth, battery.name, foe.id))
        order = GunneryOrder()
        for worth, name, target in sorted(choices, reverse=True):
            more = order.but(shots={**order.shots, name: Shot(target=target)})
            if worth > 0.01 and name not in order.shots and not gunnery.gunnery_problem(view, ship, more):
                order = more
        return order
