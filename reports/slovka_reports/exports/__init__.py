"""Workbooks, CSV and JSON Lines."""
