"""What one row may hold. A row past a limit is refused alone, and at once."""

MAX_TEXT_LENGTH = 2000
MAX_PARTS = 60
MAX_NUMBERS = 40  # in a story
MAX_DIGITS = 18
MAX_KEY_LENGTH = 500
MAX_EXPRESSION_LENGTH = 300
MAX_EXPRESSION_DEPTH = 20
# Routing, solving and judging each look at a text, a whole chunk apart. What they share is kept
# for this many texts.
RECENT_TEXTS = 2048
