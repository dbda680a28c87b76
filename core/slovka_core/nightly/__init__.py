"""What a nightly job found, and the rules of its gate."""
