"""Exact numbers, expressions, and answers of every kind."""
