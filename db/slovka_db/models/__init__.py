"""Stored bundles, their names and promotions."""
