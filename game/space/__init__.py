"""Hex and free-space geometry."""
