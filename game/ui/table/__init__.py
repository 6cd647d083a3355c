"""The GM's window during a battle."""
