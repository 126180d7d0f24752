"""This module lays out a transcript for the page, as numbered turns that fit in its room."""

from collections.abc import Sequence
from dataclasses import dataclass

from propjudge._model.transcript import Turn
from propjudge.reports.views.listings import Line, listing
from propjudge.reports.wording import shortened

_FIRST_IN_SIGHT, _LAST_IN_SIGHT = 3, 9
_FEWEST_FOLDED = 4
_FEWEST_TURNS, _ROOM_FOR_A_TURN = 6, 100
_MOST_LINES, _WIDEST = 24, 300


@dataclass(frozen=True)
class ShownTurn:
    number: int
    turn: Turn
    turns_left_out: int
    """These came just before it."""
    starts_pass: bool
    is_unread: bool
    first_lines: tuple[Line, ...]
    lines_left_out: int
    last_lines: tuple[Line, ...]


@dataclass(frozen=True)
class Conversation:
    opening: Sequence[ShownTurn]
    folded: Sequence[ShownTurn]
    """The middle of a long conversation is out of sight until the reader asks for it."""
    closing: Sequence[ShownTurn]
    turns: int
    passes: int
    has_rejection: bool


def conversation(turns: Sequence[Turn], room: int) -> Conversation | None:
    """Give None if neither side said anything."""
    if not any(turn.text for turn in turns):
        return None
    rejected = next((index for index, turn in enumerate(turns) if turn.rejected), len(turns))
    kept = _kept(len(turns), rejected, max(_FEWEST_TURNS, room // _ROOM_FOR_A_TURN))
    passes = turns[-1].run
    shown: list[ShownTurn] = []
    number = 0
    for index, turn in enumerate(turns):
        number += turn.skipped + 1
        if index in kept:
            last_number, last_run = (shown[-1].number, shown[-1].turn.run) if shown else (0, 0)
            starts_pass = passes > 1 and turn.run != last_run
            is_unread = index > rejected and turn.speaker == "submission"
            lines = _lines(turn.text, room // len(kept))
            shown.append(
                ShownTurn(number, turn, number - last_number - 1, starts_pass, is_unread, *lines)
            )
    focus = next((index for index, each in enumerate(shown) if each.turn.rejected), len(shown) - 1)
    start, stop = _FIRST_IN_SIGHT, focus + 1 - _LAST_IN_SIGHT
    if stop - start < _FEWEST_FOLDED:
        start = stop = 0
    parts = shown[:start], shown[start:stop], shown[stop:]
    return Conversation(*parts, number, passes, has_rejection=rejected < len(turns))


def _kept(count: int, rejected: int, most: int) -> set[int]:
    """Keep more of the end than of the start, since that is where it went wrong."""
    first = most // 3
    ends = {*range(first), *range(count - (most - first), count), rejected}
    return ends & set(range(count))


def _lines(text: str, room: int) -> tuple[tuple[Line, ...], int, tuple[Line, ...]]:
    """Give the first lines of a turn, a count of those left out, and the last ones."""
    lines = text.removesuffix("\n").split("\n") if text else []
    most = max(3, min(_MOST_LINES, room // 40))
    width = max(24, min(_WIDEST, room // most))

    def with_signs(some: Sequence[str]) -> tuple[Line, ...]:
        piece = "".join(f"{shortened(line, width)}\n" for line in some)
        return listing(piece, _MOST_LINES * (_WIDEST + 1)).lines

    if len(lines) <= most:
        return with_signs(lines), 0, ()
    first = most // 3
    last = most - first - 1
    return with_signs(lines[:first]), len(lines) - first - last, with_signs(lines[-last:])
