"""What one file may hold. The limits of a single row are in `slovka_core.limits`."""

MEGABYTE = 2**20

MAX_FILE = 2048 * MEGABYTE
MAX_FILES = 5000  # in a folder
MAX_HEADER_ROW = 50  # how far down the header is looked for
MAX_COLUMNS = 1000
MAX_LINE_LENGTH = 10_000_000
MAX_ROW_LINES = 200  # of one CSV row with line breaks in its cells
MAX_WHOLE_JSON = 100 * MEGABYTE  # a list wrapped in an object cannot stream

MAX_UNPACKED = 512 * MEGABYTE
MAX_PACKING_RATIO = 200
MAX_XML_PIECE = 16 * MEGABYTE  # a row, or whatever else of a workbook is parsed whole
MAX_CELLS = 10_000_000  # in all of a workbook's sheets
MAX_REPEATED_TEXT = 32 * MEGABYTE  # how much more text the cells may show than the file holds
MAX_XLS = 64 * MEGABYTE
MAX_WORD_XML = 24 * MEGABYTE  # a document without its pictures

MAX_ANSWERS = 200  # of one Moodle question
MAX_XML_QUESTION = 100 * MEGABYTE  # with its pictures
