"""Banks, their versions and their rows."""
