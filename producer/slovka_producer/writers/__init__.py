"""Writes a bank's own file again with other keys, and nothing else changed."""

from slovka_producer.writers.rewriting import WRITABLE, Rewritten, rewrite
from slovka_producer.writers.splices import KeyChange

__all__ = ["WRITABLE", "KeyChange", "Rewritten", "rewrite"]
