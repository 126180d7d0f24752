"""This module reads the sets of characters and the patterns that describe words."""

from __future__ import annotations

import re
from dataclasses import dataclass

from propjudge._formats.language.syntax import FormatError

CHARACTER_SET = r"\[(?:[^\]\\]|\\.)+\]"
_MEMBER = re.compile(r"(\\.|.)(?:-(\\.|.))?")
_PIECE = re.compile(
    rf"({CHARACTER_SET}|\\[^A-Za-z0-9]|[^\[\]\\(){{}}?*+|.^$])([?*+]|\{{(\d{{1,9}})(,\d{{0,9}})?\}})?"
)
_REPEATS = {None: (1, 1), "?": (0, 1), "*": (0, None), "+": (1, None)}
_MAX_CHARACTERS = 1000
_MAX_STRETCHY_PIECES = 8


@dataclass(frozen=True)
class Piece:
    """A piece of a pattern is a run of characters from one set."""

    characters: str
    least: int
    most: int | None


Pattern = tuple[tuple[Piece, ...], ...]
"""A word must match one of these sequences."""


def parse_characters(text: str) -> str:
    """List the characters of a set such as `[a-z#]`."""
    if text.startswith("[^"):
        raise FormatError("list the characters that are allowed, or write `\\^` for the sign")
    characters: dict[str, None] = {}
    for first, last in _MEMBER.findall(text[1:-1]):
        low, high = ord(first[-1]), ord((last or first)[-1])
        if not 0 <= high - low < _MAX_CHARACTERS - len(characters):
            raise FormatError(f"a set of characters must run upward, to at most {_MAX_CHARACTERS}")
        characters.update(dict.fromkeys(map(chr, range(low, high + 1))))
    if any(character.isspace() for character in characters):
        raise FormatError("a word cannot hold a space: describe a line of words as `w[..]`")
    return "".join(characters)


def characters_text(characters: str) -> str:
    """Write a set of characters, with ranges where letters or digits follow each other."""
    runs: list[str] = []
    for character in characters:
        if runs and (runs[-1] + character).isalnum() and ord(character) == ord(runs[-1][-1]) + 1:
            runs[-1] += character
        else:
            runs.append(character)
    escaped = (re.sub(r"([\]\\^-])", r"\\\1", run) for run in runs)
    return "[" + "".join(f"{run[0]}-{run[-1]}" if len(run) > 3 else run for run in escaped) + "]"


def parse_pattern(text: str) -> Pattern:
    sequences: list[list[Piece]] = [[]]
    position = 0
    while position < len(text):
        if text[position] == "|":
            sequences.append([])
            position += 1
            continue
        found = _PIECE.match(text, position)
        if found is None:
            raise FormatError(
                f"a pattern cannot have `{text[position]}` here. It is made of characters and "
                "sets such as [0-9], each with ? * + or {m,n}; put a sign in a set, as in [.]"
            )
        sequences[-1].append(_piece(*found.groups()))
        position = found.end()
    for sequence in sequences:
        if sum(piece.least != piece.most for piece in sequence) > _MAX_STRETCHY_PIECES:
            raise FormatError(f"a pattern may have {_MAX_STRETCHY_PIECES} pieces of varying length")
        if all(piece.most == 0 for piece in sequence):
            raise FormatError("a pattern must match at least one character")
    return tuple(map(tuple, sequences))


def _piece(atom: str, repeats: str | None, least: str | None, most: str | None) -> Piece:
    characters = parse_characters(atom if atom.startswith("[") else f"[\\{atom[-1]}]")
    if least is None:
        return Piece(characters, *_REPEATS[repeats])
    if most == ",":
        return Piece(characters, int(least), None)
    if most and int(most[1:]) < int(least):
        raise FormatError(f"{repeats} must give the smaller number first")
    return Piece(characters, int(least), int(most[1:] if most else least))


def as_regex(pattern: Pattern) -> re.Pattern[str]:
    def piece_text(piece: Piece) -> str:
        most = "" if piece.most is None else piece.most
        return f"[{re.escape(piece.characters)}]{{{piece.least},{most}}}"

    return re.compile("|".join("".join(map(piece_text, sequence)) for sequence in pattern))
