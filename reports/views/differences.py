"""This module finds the tokens in which the runs of a broken property differ."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, islice, zip_longest

from propjudge.reports.spans import Mark

_MOST_TOKENS = 600
"""Matching them takes quadratic time or worse, and a reader takes in far fewer."""
_TOKEN_OR_BREAK = re.compile(r"\S+|\n")

_Token = re.Match[str]
_Change = tuple[Sequence[_Token], Sequence[_Token]]


@dataclass(frozen=True)
class Differences:
    marks: tuple[Mark, ...] = ()
    first_line: int | None = None
    """The two texts part on this line. It is None if they are the same."""
    is_partial: bool = False
    """If so, only the start of the texts was searched for tokens to mark."""


def differences(texts: Sequence[str], header: int = 0) -> list[Differences]:
    """Compare each text with the first. The first is marked too, if there is only one other.

    The first `header` lines face each other whatever they hold, as the counts of two inputs do.
    """
    pairs = [_compared(texts[0], other, header) for other in texts[1:]]
    first = pairs[0][0] if len(pairs) == 1 else Differences()
    return [first, *(other for _, other in pairs)]


def _compared(left: str, right: str, header: int) -> tuple[Differences, Differences]:
    if left == right:
        return Differences(), Differences()
    pairs = enumerate(zip_longest(left.split("\n"), right.split("\n")), 1)
    line = next(number for number, (one, other) in pairs if one != other)
    a, b = (list(islice(_TOKEN_OR_BREAK.finditer(t), _MOST_TOKENS + 1)) for t in (left, right))
    is_partial = max(len(a), len(b)) > _MOST_TOKENS
    ours, theirs = _lines(a), _lines(b)
    changes = [*_changes(ours[:header], theirs[:header]), *_changes(ours[header:], theirs[header:])]
    if is_partial and changes and not all(changes[-1]):
        changes.pop()  # What one side has at its end may match just past the end of the other.

    def side(index: int) -> Differences:
        tokens = chain.from_iterable(change[index] for change in changes)
        return Differences(tuple(Mark(*t.span(), "changed") for t in tokens), line, is_partial)

    return side(0), side(1)


def _lines(tokens: Sequence[_Token]) -> list[list[_Token]]:
    lines: list[list[_Token]] = [[]]
    for token in tokens:
        if token[0] == "\n":
            lines.append([])
        else:
            lines[-1].append(token)
    return lines


def _changes(left: list[list[_Token]], right: list[list[_Token]]) -> Iterator[_Change]:
    """Texts with as many lines face each other line by line. Otherwise lines came or went."""
    blocks = [(left, right)]
    if len(left) != len(right):
        words = ([tuple(token[0] for token in line) for line in side] for side in (left, right))
        blocks = [(left[a], right[b]) for a, b in _unmatched(*words)]
    for ours, theirs in blocks:
        if len(ours) == len(theirs):
            for pair in zip(ours, theirs, strict=True):
                yield from _changed_tokens(*pair)
        else:
            yield from _changed_tokens(list(chain(*ours)), list(chain(*theirs)))


def _changed_tokens(left: Sequence[_Token], right: Sequence[_Token]) -> Iterator[_Change]:
    if len(left) == len(right):
        yield from (([a], [b]) for a, b in zip(left, right, strict=True) if a[0] != b[0])
    else:
        words = ([token[0] for token in side] for side in (left, right))
        yield from ((left[a], right[b]) for a, b in _unmatched(*words))


def _unmatched(left: Sequence[object], right: Sequence[object]) -> Iterator[tuple[slice, slice]]:
    for tag, a, b, c, d in SequenceMatcher(None, left, right).get_opcodes():
        if tag != "equal":
            yield slice(a, b), slice(c, d)
