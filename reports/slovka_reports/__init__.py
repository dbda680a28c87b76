"""Exports and HTML reports."""
