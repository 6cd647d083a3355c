"""Rules that hold in every rule set."""
