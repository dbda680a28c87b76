"""What one row may hold. A row past a limit is refused alone, and at once."""

MAX_TEXT_LENGTH = 2000
MAX_PARTS = 60
MAX_NUMBERS = 40  # in a story
MAX_DIGITS = 18
MAX_KEY_LENGTH = 500
MAX_EXPRESSION_LENGTH = 300
MAX_EXPRESSION_DEPTH = 20
