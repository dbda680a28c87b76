"""Czech as it is typed: text, tokens, numbers and questions."""
