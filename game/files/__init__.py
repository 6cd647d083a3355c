"""Scenarios, designs, universes and saves."""
