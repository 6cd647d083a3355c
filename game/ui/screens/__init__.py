"""The screens that lead to the table."""
