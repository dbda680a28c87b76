"""What a pupil is expected to know: units and constants."""
