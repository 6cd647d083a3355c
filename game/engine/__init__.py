"""Battle state, steps, dice, odds, views and undo. Knows no rule set and no pygame."""
