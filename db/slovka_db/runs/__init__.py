"""Runs, their chunks, workers and outcomes."""
