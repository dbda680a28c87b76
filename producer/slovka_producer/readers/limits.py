"""What one file may hold. The limits of a single row are in `slovka_core.limits`."""

MEGABYTE = 2**20

MAX_FILE = 2048 * MEGABYTE
MAX_HEADER_ROW = 50  # how far down the header is looked for
MAX_COLUMNS = 1000
MAX_LINE_LENGTH = 10_000_000
MAX_ROW_LINES = 200  # of one CSV row with line breaks in its cells
MAX_WHOLE_JSON = 100 * MEGABYTE  # a list wrapped in an object cannot stream
MAX_UNPACKED = 1024 * MEGABYTE
MAX_PACKING_RATIO = 200
MAX_SHEET_CELLS = 20_000_000
MAX_ANSWERS = 200  # of one GIFT question
MAX_XML_QUESTION = 100 * MEGABYTE  # with its pictures
