"""An example is an input, split into tokens and lines so that layouts are quick to try on it."""

import itertools
import re
from bisect import bisect_right

INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")
"""A longer run of digits, or one with a leading zero, is better treated as a word."""


def integer(token: str) -> int | None:
    return int(token) if INTEGER.fullmatch(token) else None


class Example:
    """Lines are numbered from 0, and blank ones are not counted."""

    def __init__(self, text: str) -> None:
        widths = [len(line.split()) for line in text.split("\n")]
        self.tokens = text.split()
        self.widths = [width for width in widths if width]
        self.starts = [0, *itertools.accumulate(self.widths)]
        """Each line begins at this token."""
        blanks = (number for number, width in enumerate(widths) if not width)
        self.after_blank = {number - earlier for earlier, number in enumerate(blanks)}
        runs = (len(list(run)) for _, run in itertools.groupby(self.widths))
        self._run_ends = list(itertools.accumulate(runs))

    def __len__(self) -> int:
        return len(self.widths)

    def line(self, number: int) -> list[str]:
        return self.between(number, number + 1)

    def between(self, start: int, end: int) -> list[str]:
        """Give the tokens of these lines."""
        return self.tokens[self.starts[start] : self.starts[end]]

    def token(self, line: int, place: int = 0) -> str:
        return self.tokens[self.starts[line] + place]

    def run(self, line: int) -> int:
        """Count the lines from this one on that are as wide as it is."""
        return self._run_ends[bisect_right(self._run_ends, line)] - line
