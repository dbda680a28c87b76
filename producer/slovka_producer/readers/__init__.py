"""Reads banks and other tables as people keep them; docs/banks.md lists the forms."""

from slovka_producer.readers.bank import Bank
from slovka_producer.readers.files import open_bank
from slovka_producer.readers.opening import open_table
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.table import Table, TableRow

__all__ = ["Bank", "Origin", "ReadOptions", "Table", "TableRow", "open_bank", "open_table"]
