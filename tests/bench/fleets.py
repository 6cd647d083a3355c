"""Scenarios of any size in every rule set, as a GM might list them."""

import math

DESIGNS = {
    "socs": ("dart", "hornet", "kestrel", "skiff", "mauler"),
    "psi-wars": ("linnet", "midge", "gadfly", "jackdaw"),
    "spaceships": ("tercel", "marlin", "wisp", "lapwing"),
    "spaceships-tactical": ("tercel", "marlin", "wisp", "lapwing"),
}


def two_fleets(rules, count, *, squadron=1, spacing=1):
    """Players against bots, in two blocks whose front ranks are in range."""
    designs, each = DESIGNS[rules], count // 2 // squadron
    deep, apart = math.ceil(math.sqrt(each / 2)), spacing * math.ceil(math.sqrt(squadron))
    ships = []
    for side, way in (("West", -1), ("East", 1)):
        for n in range(each):
            row = n // deep * apart
            ship = {"name": f"{side} {n}", "design": designs[n % len(designs)], "side": side}
            ships.append({**ship, "count": squadron, "at": [way * (2 + n % deep * apart) - row // 2, row]})
    sides = [{"name": "West", "seat": "player", "dice": "app"}, {"name": "East"}]
    return {"name": "Two fleets", "rules": rules, "sides": sides, "ships": ships}
