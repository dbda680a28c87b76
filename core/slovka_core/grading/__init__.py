"""From an exercise and its predictions to a verdict."""
