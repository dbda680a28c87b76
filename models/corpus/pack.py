"""Packs the rows of both `train/` folders into the package, for `slovka train --with-builtin`.

Run it whenever the bundled model is trained again.
"""

from itertools import chain
from pathlib import Path

from slovka.api.training_data import read_training_data
from slovka_models.parser import load_parser
from slovka_models.training_rows import BUILTIN_ROWS, pack_rows
from slovka_producer.readers import ReadOptions

if __name__ == "__main__":
    files = sorted(Path(__file__).parent.glob("**/train/*.csv"))
    data = read_training_data(files, ReadOptions(), False, load_parser())
    BUILTIN_ROWS.write_bytes(pack_rows(chain(*data.sources.values())))
