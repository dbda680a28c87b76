"""Slovka."""
