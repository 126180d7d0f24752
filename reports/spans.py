"""Spans and marks say which pieces of a text to set apart, and hold no markup."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Span:
    text: str
    kind: str = ""
    """This is a CSS class."""


class Mark(NamedTuple):
    """A mark gives a CSS class to a slice of the text. Marks may overlap, and span lines."""

    start: int
    end: int
    kind: str
