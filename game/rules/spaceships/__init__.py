"""Spaceships combat. What the basic and the tactical systems share is here; the rest is in their packages."""
