"""What an editor decides about a doubtful row, and the key that follows from it."""
