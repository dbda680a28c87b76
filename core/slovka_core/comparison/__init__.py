"""What changed between two runs, and the nightly gate."""
