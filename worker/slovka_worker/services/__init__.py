"""The long-running processes, and `slovka up`."""
