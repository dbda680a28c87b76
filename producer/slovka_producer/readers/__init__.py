"""Reads banks and other tables as people keep them; docs/banks.md lists the forms."""

from slovka_producer.readers.bank import Bank
from slovka_producer.readers.opening import open_bank, open_table
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.table import Row, Table

__all__ = ["Bank", "ReadOptions", "Row", "Table", "open_bank", "open_table"]
