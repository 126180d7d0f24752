"""A scanner hands out the words and signs of one line of a format."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import NoReturn

from propjudge._formats.language.syntax import FormatError

FUNCTIONS = {"min": 0, "max": 0, "gcd": 0, "abs": 1, "sqrt": 1, "len": 1, "count": 2, "char": 2}
"""Each takes this many arguments, where 0 stands for two or more."""
TOTALS = ("sum", "product", "count", "min", "max")
TRAITS = ("odd", "even", "prime", "balanced")
ORDERS = ("increasing", "nondecreasing", "decreasing", "nonincreasing")
RULE_WORDS = frozenset(
    ["in", "of", "as", "length", "matching", "exactly", "decimals", "distinct", *TRAITS, *ORDERS]
)
RESERVED = RULE_WORDS | {
    *FUNCTIONS,
    *TOTALS,
    *("with", "repeat", "until", "if", "then", "and", "or", "not", "on", "from"),
}

_TOKEN = re.compile(
    r"""\s*(
        [0-9]+(?:\.[0-9]+)?(?:e[0-9]{1,3})? | [^\W\d]\w* | "(?:[^"\\]|\\.)*"
        | \.\. | <= | >= | != | == | [^\s#] |
    )""",
    re.VERBOSE,
)
_NAME = re.compile(r"[^\W\d]\w*")
_SPELLINGS = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "\u22c5": "*", "\u2212": "-"}


class Scanner:
    def __init__(self, text: str, number: int = 0) -> None:
        self._text = text
        self.number = number
        self.position = 0

    def peek(self, ahead: int = 0) -> str:
        """Give a coming token. It is empty at the end of the line, and at a comment."""
        position = self.position
        for _ in range(ahead):
            self.take()
        token, self.position = self.take(), position
        return token

    def take(self) -> str:
        token = self.match(_TOKEN) or ""
        return _SPELLINGS.get(token, token)

    def match(self, pattern: re.Pattern[str]) -> str | None:
        """Take what the pattern matches here, and give its first group."""
        found = pattern.match(self._text, self.position)
        if found is None:
            return None
        self.position = found.end()
        return found[1]

    def accept(self, *tokens: str) -> bool:
        """Take these tokens if they come next."""
        position = self.position
        if all(self.take() == token for token in tokens):
            return True
        self.position = position
        return False

    def expect(self, token: str) -> None:
        if not self.accept(token):
            self.expected(f"`{token}`" if token else "the end of the line")

    def at_name(self) -> bool:
        return bool(_NAME.fullmatch(self.peek())) and self.peek() not in RESERVED

    def name(self) -> str:
        if self.peek() in RESERVED:
            self.fail(f"`{self.peek()}` is a word of the language, so it cannot be a name here")
        if not self.at_name():
            self.expected("a name")
        return self.take()

    def at_number(self) -> bool:
        return "0" <= self.peek()[:1] <= "9"

    def at_string(self) -> bool:
        return len(self.peek()) > 1 and self.peek().startswith('"')

    def literal(self) -> int | Decimal | str:
        """Take a number without a sign, or a word in quotes."""
        if self.at_string():
            return re.sub(r'\\(["\\])', r"\1", self.take()[1:-1])
        if not self.at_number():
            self.expected("a number")
        number = Decimal(self.take())
        return int(number) if number == int(number) else number

    def integer(self) -> int:
        sign = -1 if self.accept("-") else 1
        value = self.literal()
        if not isinstance(value, int):
            self.fail(f"expected a whole number, not {value}")
        return sign * value

    def expected(self, what: str) -> NoReturn:
        found = self.peek()[:30]
        self.fail(f"expected {what}, not {f'`{found}`' if found else 'the end of the line'}")

    def fail(self, cause: str) -> NoReturn:
        raise FormatError(cause, self.number)
