"""cine.large-battles"""

from game.rules.spaceships.attach import Attachment

RULE = Attachment()
