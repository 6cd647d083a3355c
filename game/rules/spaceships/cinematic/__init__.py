"""The cinematic options, one to a module. Importing this attaches them."""

from importlib import import_module

from game.rules.spaceships.attach import ALWAYS, ATTACHMENTS
from game.rules.spaceships.cinematic.leftovers import Leftovers
from game.rules.spaceships.switches import SWITCHES
from game.rules.spaceships.terrain.shelter import Shelter

ALWAYS.extend((Shelter(), Leftovers()))
for _id in SWITCHES:
    _module = _id.replace("2d", "flat").replace("-", "_")
    ATTACHMENTS[_id] = import_module(f"{__name__}.{_module}").RULE
