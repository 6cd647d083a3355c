"""Windows, screens and panels."""
