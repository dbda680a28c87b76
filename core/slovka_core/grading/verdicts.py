"""The verdicts and error categories; docs/results.md gives the rule of each."""

from enum import StrEnum


class Verdict(StrEnum):
    INVALID = "invalid"
    FAILED = "failed"
    UNSOLVED = "unsolved"
    SOLVED = "solved"
    AGREES = "agrees"
    KEY_SUSPECT = "key_suspect"
    DISAGREES = "disagrees"


class Category(StrEnum):
    # invalid
    ROW_UNREADABLE = "row_unreadable"
    EMPTY_TEXT = "empty_text"
    TEXT_TOO_LONG = "text_too_long"
    BROKEN_ENCODING = "broken_encoding"
    KEY_UNREADABLE = "key_unreadable"
    EXPRESSION_INVALID = "expression_invalid"
    KEY_CONTRADICTS_EXPRESSION = "key_contradicts_expression"
    DUPLICATE_ID = "duplicate_id"
    DUPLICATE_CONFLICTING_KEY = "duplicate_conflicting_key"
    # failed
    CRASH = "crash"
    TIMEOUT = "timeout"
    # unsolved
    NO_NUMBERS = "no_numbers"
    NO_QUESTION = "no_question"
    SEVERAL_QUESTIONS = "several_questions"  # only in runs stored up to revision 0002
    NEEDS_PICTURE = "needs_picture"
    UNANSWERABLE = "unanswerable"
    NOT_UNDERSTOOD = "not_understood"
    NO_SOLUTION = "no_solution"
    NO_OPTION_FITS = "no_option_fits"
    KEY_NOT_UNDERSTOOD = "key_not_understood"
    # disagrees, key_suspect
    FALSE_EQUATION = "false_equation"
    WRONG_UNIT = "wrong_unit"
    WRONG_REMAINDER = "wrong_remainder"
    WRONG_ITEM = "wrong_item"
    NUMBER_MISREAD = "number_misread"
    WRONG_STEPS = "wrong_steps"
    WRONG_QUANTITIES = "wrong_quantities"
    WRONG_OPERATION = "wrong_operation"
    WRONG_ORDER = "wrong_order"
    KEY_TYPO = "key_typo"
    WRONG_VALUE = "wrong_value"
