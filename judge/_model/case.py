"""A case is one input on its way through the judge, with all that is known about it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from propjudge._model.script import Script

NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,18})")


class Origin(Enum):
    """The origin says where a case came from. Results show the value if the case has no name."""

    SAMPLE = "sample"
    EDGE_CASE = "edge case"
    GENERATOR = "generator"
    STORED_TEST = "stored test"
    USER = "your input"
    EARLIER_FAILURE = "earlier failure"
    OTHER_SUBMISSION = "another submission's counterexample"


@dataclass(frozen=True)
class CaseGroup:
    """A group holds cases that are judged alike, such as one folder of a package's tests."""

    name: str = ""
    checker: Callable[[str, str, str], str | None] | Script | None = None
    """This replaces the problem's checker, for a package whose flags differ between groups."""
    interactor: Script | None = None
    """This replaces the problem's interactor, likewise."""
    validators: tuple[Script, ...] | None = None
    """These replace the problem's validator programs, likewise."""
    arguments: tuple[str, ...] = ()
    """The submission is started with these."""
    files: Path | None = None
    """The submission finds this folder's files in its working directory."""


@dataclass(frozen=True)
class Recipe:
    """A recipe says how to generate cases. Following it again gives the same ones."""

    family: str
    seed: str
    size: int
    count: int = 1
    """This many cases are joined in one input, or taken from Hypothesis."""
    by_hypothesis: bool = False
    in_bulk: bool = False
    """If so, an input format makes all the cases in one go, in as few inputs as it can."""


class Scale(NamedTuple):
    """An input format measures each input so, beside the sizes that it names."""

    items: int
    """This counts the numbers, and the characters of the words."""
    extent: int
    """This is the largest of the sizes, other than the number of cases."""
    bits: int
    """No integer in the input, other than a size, is longer than this."""
    case_hashes: tuple[int, ...] = ()
    """If the format has cases, each leaves its hash here."""


@dataclass(frozen=True, kw_only=True)
class Case:
    text: str
    """The text is in canonical form if the problem has a parser."""
    sizes: dict[str, int]
    parsed: object = field(default=None, compare=False, repr=False)
    """The problem's parser returned this. It is None once the case has left its process."""
    data: object = field(default=None, compare=False, repr=False)
    """This is the same for an input format."""
    scale: Scale | None = None
    by_format: bool = False
    """An input format made or edited it, so it is only as sure to be valid as that format is."""

    origin: Origin = Origin.USER
    name: str = ""
    """This names the generator's family or the stored test, and never steers the judge."""
    group: CaseGroup = field(default_factory=CaseGroup)

    recipe: Recipe | None = None
    choices: bytes = b""
    """The generator made these random choices. Without them, the recipe's seed gives them."""
    pieces: tuple["Case", ...] = ()
    """These cases were joined to make this one."""

    answer: str | None = None
    answer_is_stored: bool = False
    """An answer from a file need not be an output: some checkers keep only hints in it."""
    is_scored: bool = False
    """If so, its group says what points are worth, and no reference has to show it."""

    @property
    def label(self) -> str:
        """Say where the case came from, as results show it."""
        return self.name or self.origin.value

    @property
    def expected(self) -> str:
        """Give the answer of a case that must have one by now."""
        assert self.answer is not None, "the case has not been answered"
        return self.answer

    @property
    def size(self) -> int:
        """Give the first measure or the count of items, which is what "smallest" chiefly means."""
        return self.scale.items if self.scale else next(iter(self.sizes.values()))

    def is_smaller_than(self, other: "Case") -> bool:
        """Compare by the problem's measures, and then by which has the simpler values."""
        ours, theirs = (self.size, *self.sizes.values()), (other.size, *other.sizes.values())
        return ours < theirs if ours != theirs else self._complexity < other._complexity

    @cached_property
    def _complexity(self) -> tuple[int, int, str]:
        magnitude = sum(map(abs, map(int, filter(NUMBER.fullmatch, self.text.split()))))
        if self.scale:  # A format's numbers may be decimals, or too long to count above.
            return len(self.text), magnitude, self.text
        return magnitude, len(self.text), self.text

    def __getstate__(self) -> dict[str, object]:
        # A parser may return anything, and not everything can be pickled.
        return vars(self) | {"parsed": None, "data": None}


def count_items(text: str) -> dict[str, int]:
    """Measure an input that nothing is known about: count its numbers and other characters."""
    words = text.split()
    others = list(filterfalse(NUMBER.fullmatch, words))
    return {"items": len(words) - len(others) + sum(map(len, others))}
