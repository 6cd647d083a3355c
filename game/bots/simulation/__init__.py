"""Bots play a battle many times, to tell the GM how fair it is."""
