"""This module finds where two inputs differ: by line, then by token, and in words by character."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from propjudge._model.explanation import Change
from propjudge._shrinking.explaining.values import NUMERAL

Slice = tuple[int, int]

_PIECES = (re.compile(r"\S(?:[^\n]*\S)?"), re.compile(r"\S+"), re.compile(r"\S"))
_CHARACTERS = len(_PIECES) - 1


def changes_between(old: str, new: str) -> tuple[Change, ...]:
    """List the differences, other than those of white space."""

    def within(ours: Slice, theirs: Slice, level: int) -> Iterator[Change]:
        is_number = NUMERAL.fullmatch(old, *ours) or NUMERAL.fullmatch(new, *theirs)
        if level > _CHARACTERS or (level == _CHARACTERS and is_number):
            yield Change(old=ours, new=theirs)
            return
        olds, news = (
            [piece.span() for piece in _PIECES[level].finditer(text, *part)]
            for text, part in ((old, ours), (new, theirs))
        )
        for gone, come in _differing([old[a:b] for a, b in olds], [new[a:b] for a, b in news]):
            paired = min(len(gone), len(come))
            for i, j in zip(gone, come, strict=False):
                yield from within(olds[i], news[j], level + 1)
            if len(gone) != len(come):
                yield Change(old=_covering(olds, gone[paired:]), new=_covering(news, come[paired:]))

    return tuple(within((0, len(old)), (0, len(new)), 0))


def distance(old: str, new: str, changes: Sequence[Change]) -> int:
    """Count the tokens that are changed, removed or added."""
    counts = (
        max(len(old[slice(*change.old)].split()), len(new[slice(*change.new)].split()))
        for change in changes
    )
    return sum(counts)


def _differing(old: list[str], new: list[str]) -> Iterator[tuple[range, range]]:
    """Give the runs of pieces that differ. In an input, a piece's position is its meaning."""
    if len(old) == len(new):
        places = (range(i, i + 1) for i in range(len(old)) if old[i] != new[i])
        return ((place, place) for place in places)
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return ((range(a, b), range(c, d)) for kind, a, b, c, d in steps if kind != "equal")


def _covering(pieces: list[Slice], run: range) -> Slice:
    """Give the slice that holds these pieces, or else the empty one where they would be."""
    if run:
        return pieces[run[0]][0], pieces[run[-1]][1]
    place = pieces[run.start - 1][1] if run.start else pieces[0][0] if pieces else 0
    return place, place
