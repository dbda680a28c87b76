"""An exercise's parts, and what each asks for. Only the text is read here, never a key."""
