"""Moodle's question banks, as XML and as GIFT."""
