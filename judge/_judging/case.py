"""An input on its way through the judge, and the order that says which of two is smaller."""

import re
from dataclasses import dataclass

NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,18})")

Key = tuple[tuple[int, ...], int, int, str]


@dataclass(frozen=True)
class Recipe:
    """How to make an input again."""

    family: str
    seed: str
    size: int
    count: int = 1
    """Cases to join in one input, or examples to take from Hypothesis."""
    by_hypothesis: bool = False


@dataclass(frozen=True)
class Input:
    """A valid input, in canonical form if the problem has a parser."""

    text: str
    sizes: dict[str, int]
    family: str = ""
    recipe: Recipe | None = None
    draws: bytes = b""
    """What a Python script drew from `random` to make it."""
    parts: tuple["Input", ...] = ()
    """The inputs that were joined into this one."""

    @property
    def size(self) -> int:
        """The first measure, which is what "smallest" chiefly means."""
        return next(iter(self.sizes.values()))

    @property
    def key(self) -> Key:
        """Smaller inputs sort first: by the problem's measures, then by the simplest values."""
        magnitude = sum(abs(int(word)) for word in self.text.split() if NUMBER.fullmatch(word))
        return tuple(self.sizes.values()), magnitude, len(self.text), self.text


@dataclass(frozen=True)
class Case:
    input: Input
    answer: str
    stored: bool = False
    """Whether the answer came from a file and not from a solution."""


def count_items(text: str) -> dict[str, int]:
    """The size of an input that nothing is known about: its numbers, and its other characters."""
    return {"items": sum(1 if NUMBER.fullmatch(word) else len(word) for word in text.split())}
