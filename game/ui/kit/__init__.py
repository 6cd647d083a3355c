"""The few widgets that both windows are drawn with."""
