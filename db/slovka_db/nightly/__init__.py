"""Watched banks, nightly jobs and pruning."""
