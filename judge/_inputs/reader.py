"""Reading an input token by token, with errors that give line, column and cause.

Exported validators carry this file, so it stays within Python 3.9 and the standard library.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NoReturn, TypeVar

Parsed = TypeVar("Parsed")

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,3999}")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


class InvalidInput(Exception):
    """An input breaks the problem's rules. `line` and `column` count from 1; 0 is unknown."""

    def __init__(self, cause: str, line: int = 0, column: int = 0) -> None:
        super().__init__(cause, line, column)
        self.cause = cause
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.cause}" if self.line else self.cause


class Reader:
    """Hands out the tokens of an input, whatever white space lies between them.

    The calls also define the canonical form: tokens are separated by one space, and
    `end_line` marks each line break.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = text.split()
        self._next = 0
        self._line_ends: list[int] = []
        self._spans: list[tuple[int, int]] = []

    @property
    def position(self) -> int:
        """The number of tokens read so far. Keep it to blame the next token later, in `fail`."""
        return self._next

    def at_end(self) -> bool:
        """Whether every token has been read."""
        return self._next == len(self._tokens)

    def integer(self, name: str, low: int, high: int) -> int:
        """The next token, as an integer from `low` to `high`."""
        token = self._take(name)
        if not _INTEGER.fullmatch(token):
            self.fail(f"{name} must be a plain integer, not {_quote(token)}")
        value = int(token)
        if not low <= value <= high:
            self.fail(f"{name} must be from {low} to {high}, not {_quote(token)}")
        return value

    def integers(self, name: str, count: int, low: int, high: int) -> list[int]:
        """The next `count` tokens, as integers from `low` to `high`."""
        return [self.integer(name, low, high) for _ in range(count)]

    def decimal(self, name: str, low: float, high: float) -> float:
        """The next token, as a number such as `-1.25` from `low` to `high`."""
        token = self._take(name)
        if not _DECIMAL.fullmatch(token):
            self.fail(f"{name} must be a decimal number, not {_quote(token)}")
        if not low <= float(token) <= high:
            self.fail(f"{name} must be from {low} to {high}, not {_quote(token)}")
        return float(token)

    def word(self, name: str, *, alphabet: str | None = None, length: int | None = None) -> str:
        """The next token, made of `alphabet` and of exactly `length` characters if given."""
        token = self._take(name)
        if alphabet is not None and token.strip(alphabet):
            offset = len(token) - len(token.lstrip(alphabet))
            self.fail(f"{name} may not hold {_quote(token[offset])}", offset=offset)
        if length is not None and len(token) != length:
            self.fail(f"{name} must be {length} characters long, not {len(token)}")
        return token

    def words_in_line(self, name: str) -> list[str]:
        """The next token and the others on its line."""
        words = [self._take(name)]
        while not self.at_end():
            gap = self._text[self._span(self._next - 1)[1] : self._span(self._next)[0]]
            if "\n" in gap:
                break
            words.append(self._take(name))
        return words

    def end_line(self) -> None:
        """Mark that the canonical form breaks the line here."""
        self._line_ends.append(self._next)

    def fail(self, cause: str, *, at: int | None = None, offset: int = 0) -> NoReturn:
        """Reject the input, blaming the last token read or the one at position `at`.

        `offset` points at a character within that token.
        """
        index = max(self._next - 1, 0) if at is None else at
        inside = index < len(self._tokens)
        place = self._span(index)[0] + offset if inside else len(self._text.rstrip())
        raise _invalid_at(self._text, place, cause)

    def _take(self, name: str) -> str:
        if self._next == len(self._tokens):
            self.fail(f"the input ends where {name} should be", at=self._next)
        self._next += 1
        return self._tokens[self._next - 1]

    def _span(self, index: int) -> tuple[int, int]:
        if not self._spans:  # Most inputs are valid and never need positions.
            self._spans = [match.span() for match in re.finditer(r"\S+", self._text)]
        return self._spans[index]

    def _finish(self) -> str:
        if not self.at_end():
            extra = _quote(self._tokens[self._next])
            self.fail(f"the input should have ended before {extra}", at=self._next)
        ends = self._line_ends
        if not ends:  # The parser has no opinion on lines, so the input keeps its own.
            rows = (row.split() for row in self._text.split("\n"))
            return "".join(" ".join(row) + "\n" for row in rows if row)
        if self._next > ends[-1]:
            ends.append(self._next)
        lines = [" ".join(self._tokens[start:end]) for start, end in zip([0, *ends], ends)]
        return "\n".join([*lines, ""])


def read(parse: Callable[[Reader], Parsed], text: str, strict: bool = False) -> tuple[Parsed, str]:
    """The parsed case and its canonical text. `strict` demands that `text` is canonical."""
    reader = Reader(text)
    case = parse(reader)
    canonical = reader._finish()
    if strict:
        require_same(text, canonical)
    return case, canonical


def require_same(text: str, canonical: str) -> None:
    """Reject `text` at the first character where it leaves the canonical form."""
    if text == canonical:
        return
    differences = (i for i, (ours, theirs) in enumerate(zip(canonical, text)) if ours != theirs)
    place = next(differences, min(len(text), len(canonical)))
    wanted, found = _describe(canonical[place : place + 1]), _describe(text[place : place + 1])
    raise _invalid_at(text, place, f"the canonical form has {wanted} here, not {found}")


def _invalid_at(text: str, place: int, cause: str) -> InvalidInput:
    return InvalidInput(cause, text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place))


def _describe(character: str) -> str:
    names = {
        "": "the end of the file",
        " ": "a space",
        "\t": "a tab",
        "\n": "a line break",
        "\r": "a carriage return (CRLF)",
        "\ufeff": "a byte-order mark",
    }
    return names.get(character) or _quote(character)


def _quote(token: str) -> str:
    return ascii(token if len(token) <= 30 else token[:27] + "...")
