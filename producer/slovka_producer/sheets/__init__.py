"""Sheets of pupils' answers."""
