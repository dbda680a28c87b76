import pytest

from slovka_producer.readers import ReadOptions, open_bank
from slovka_producer.writers import KeyChange, rewrite


@pytest.fixture(scope="session")
def rewritten(tmp_path_factory):
    """Gives the file's bytes with `keys` at their positions, and the codes of those left out."""
    folder = tmp_path_factory.mktemp("writers")

    def write(name, content, keys):
        source, target = folder / name, folder / f"new-{name}"
        source.write_bytes(content)
        with open_bank(source, ReadOptions()) as bank:
            changes = [KeyChange(n, e, keys[n]) for n, e in enumerate(bank.exercises) if n in keys]
        assert len(changes) == len(keys)
        _, left = rewrite(source, target, ReadOptions(), bank.origins, changes)
        assert source.read_bytes() == content
        return target.read_bytes(), {at: why.code.partition(".")[2] for at, why in left.items()}

    return write
