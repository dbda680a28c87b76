"""Watched banks, their baselines, nightly jobs and pruning."""
