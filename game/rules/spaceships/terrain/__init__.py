"""The physics rules as they bear on Spaceships. Unlike the cinematic options, they are always on."""
