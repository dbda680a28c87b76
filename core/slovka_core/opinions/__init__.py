"""A language model's second opinion: what it is asked, how it is read, and what it changes."""
