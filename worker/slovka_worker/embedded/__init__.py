"""Embedded runs: a pool of child processes."""
