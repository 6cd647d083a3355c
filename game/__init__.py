"""Coruscate, a tactical tabletop for cinematic space battles."""
