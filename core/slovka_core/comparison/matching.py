"""Finds which problems two versions of a bank share, even when rows have moved.

Problems are three hashes each, so that a million of them take tens of megabytes.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Fingerprint = tuple[int, int, int]  # hashes of the id, the text, and the text with its key
NO_PARTNER = -1
_ID, _TEXT, _CONTENT = range(3)
_Integers = NDArray[np.int64]


class Matching(NamedTuple):
    partners: _Integers  # for each new position, the old one of the same text and key
    edited_from: _Integers  # old positions
    edited_to: _Integers  # the new position of each of those
    added: _Integers  # new positions
    removed: _Integers  # old positions


def match_itself(size: int) -> Matching:
    nothing = np.empty(0, np.int64)
    return Matching(np.arange(size), nothing, nothing, nothing, nothing)


def match(old: Iterable[Fingerprint], new: Iterable[Fingerprint], by_id: bool) -> Matching:
    """`by_id` is false where ids are only row numbers, which an inserted row shifts."""
    before, after = (np.fromiter(side, np.dtype((np.int64, 3))).T for side in (old, new))
    partners = np.full(after.shape[1], NO_PARTNER, np.int64)
    is_taken = np.zeros(before.shape[1], bool)

    def pair_by(old_keys: _Integers, new_keys: _Integers) -> None:
        olds, news = np.flatnonzero(~is_taken), np.flatnonzero(partners == NO_PARTNER)
        old_at, new_at = _equal_pairs(old_keys[olds], new_keys[news])
        partners[news[new_at]] = olds[old_at]
        is_taken[olds[old_at]] = True

    if by_id:
        pair_by(before[_ID] ^ before[_CONTENT], after[_ID] ^ after[_CONTENT])
    pair_by(before[_CONTENT], after[_CONTENT])
    unchanged = partners.copy()
    if by_id:
        pair_by(before[_ID], after[_ID])
    else:
        pair_by(before[_TEXT], after[_TEXT])
        pair_by(np.arange(len(is_taken)), _expected_positions(partners))
    edited = np.flatnonzero(partners != unchanged)
    added, removed = np.flatnonzero(partners == NO_PARTNER), np.flatnonzero(~is_taken)
    return Matching(unchanged, partners[edited], edited, added, removed)


def _equal_pairs(left: _Integers, right: _Integers) -> tuple[_Integers, _Integers]:
    """Indices of equal values. A value's n-th occurrence pairs with its n-th on the other side."""
    left_order, right_order = np.argsort(left, kind="stable"), np.argsort(right, kind="stable")
    left, right = left[left_order], right[right_order]
    occurrence = np.arange(len(right)) - np.searchsorted(right, right)
    at = np.searchsorted(left, right) + occurrence
    is_found = at < np.searchsorted(left, right, side="right")
    return left_order[at[is_found]], right_order[is_found]


def _expected_positions(partners: _Integers) -> _Integers:
    """Where each row was, if it has moved with the nearest matched row above it."""
    positions = np.arange(len(partners))
    above = np.maximum.accumulate(np.where(partners == NO_PARTNER, -1, positions))
    expected: _Integers = positions + np.where(above < 0, 0, partners[above] - above)
    return expected
