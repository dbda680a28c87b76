"""From an instruction to its tagged symbols. The words are listed in `words.toml`."""
