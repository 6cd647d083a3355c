"""What goes with a maneuver in either system. Each part is added only if the order stays legal."""

from collections.abc import Callable
from typing import TypeVar

from game.bots.spaceships.deck import Deck
from game.bots.spaceships.desperate import last_resorts, off_the_charts
from game.rules.spaceships.battle import FlightOrder
from game.rules.spaceships.ship import SsShip

Flight = TypeVar("Flight", bound=FlightOrder)


def with_extras(deck: Deck, ship: SsShip, order: Flight, problem: Callable[[Flight], str | None]) -> Flight:
    """`ship` has the vector that the order will give it."""
    home = deck.home(ship)
    parts = {
        "dock": home.id if home and deck.may_land(ship, home) else None,
        "duties": off_the_charts(deck.appraisal, ship),
        "launch": deck.to_launch(ship),
        "feats": deck.work(ship) | last_resorts(deck.appraisal, ship),
    }
    for name, part in parts.items():
        if part and not problem(more := order.but(**{name: part})):
            order = more
    return order
