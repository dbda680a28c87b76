"""The languages that reports are written in."""

import locale
import os

from slovka_core.messages import Language


def locale_language() -> Language:
    """Czech on a Czech system, else English."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of those, and calls its locale `Czech_Czechia`.
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    return Language.CS if name.lower().startswith(("cs", "czech")) else Language.EN
