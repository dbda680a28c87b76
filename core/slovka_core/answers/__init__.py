"""Expressions, and answers of every kind: reading, comparing and writing them."""
