"""The nightly job's report."""
