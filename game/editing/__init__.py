"""What the editor does to a scenario, or to a battle that is under way. It has no window of its own."""
