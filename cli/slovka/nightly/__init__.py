"""The nightly job's commands, and what they print."""
