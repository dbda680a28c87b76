from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from slovka_core.comparison.matching import NO_PARTNER, match


def fingerprints(rows):
    return [(hash(id_), hash(text), hash((text, key))) for id_, text, key in rows]


def matched(old, new, by_id):
    """Rows are written as three letters: id, text and key."""
    found = match(fingerprints(old.split()), fingerprints(new.split()), by_id)
    return found.partners.tolist(), (len(found.edited_to), len(found.added), len(found.removed))


def test_ids_tell_an_edit_from_an_addition():
    assert matched("1ax 2bx 3cx 4dx", "3cy 2Bx 5ex 1ax", True) == ([-1, -1, -1, 0], (2, 1, 1))


def test_renumbered_rows_are_the_same_problems():
    assert matched("1ax 2bx", "1nx 2ax 3bx", True) == ([-1, 0, 1], (0, 1, 0))


def test_twins_keep_to_their_ids():
    assert matched("1ax 2ax", "2ax 1ax", True) == ([1, 0], (0, 0, 0))


def test_without_ids_an_edited_row_is_known_by_its_text_or_its_neighbour():
    old, new = "1ax 2bx 3cx 4dx", "1nx 2dy 3ax 4Bx 5cx"
    assert matched(old, new, False) == ([-1, -1, 0, -1, 2], (2, 1, 0))


ROWS = st.lists(st.tuples(*map(st.sampled_from, ("1234", "abcd", "xy"))), min_size=1, max_size=12)


@given(ROWS, ROWS, st.booleans())
def test_every_shared_problem_is_paired_once_and_every_row_is_counted(old, new, by_id):
    found = match(fingerprints(old), fingerprints(new), by_id)
    pairs = {at: was for at, was in enumerate(found.partners.tolist()) if was != NO_PARTNER}
    shared = Counter(row[1:] for row in old) & Counter(row[1:] for row in new)
    assert all(new[at][1:] == old[was][1:] for at, was in pairs.items())
    assert len(set(pairs.values())) == len(pairs) == shared.total()
    assert sorted([*pairs, *found.edited_to, *found.added]) == [*range(len(new))]
    assert sorted([*pairs.values(), *found.edited_from, *found.removed]) == [*range(len(old))]
