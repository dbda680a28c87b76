"""Pupils' answers against the key."""
