"""This module puts into words what nearby inputs do, where a program crashed, and any doubts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from propjudge._model.explanation import Change, Explanation, PassingInput
from propjudge._model.result import Failure
from propjudge._model.trust import Validity
from propjudge.reports.spans import Mark, Span
from propjudge.reports.wording import brief

Sentence = tuple[Span, ...]
"""A span of the kind `code` holds a piece of an input."""

_MOST_CHANGES_TOLD = 3
_LONGEST_VALUE, _LONGEST_LIST = 40, 50
_BLANK = "□"
_FORMULA = re.compile(r"`([^`]+)`|\$([^$]+)\$")
_SYMBOLS = {
    command: symbol
    for symbol, commands in (
        ("≤", "le leq"),
        ("≥", "ge geq"),
        ("≠", "ne neq"),
        ("<", "lt"),
        (">", "gt"),
        ("·", "cdot times"),
        ("…", "dots ldots cdots"),
    )
    for command in commands.split()
}
_CAVEATS = {
    Validity.INFERRED: "These inputs keep the constraints that were found in the statement.",
    Validity.UNCERTAIN: "These inputs follow a guessed format, so the statement may forbid them.",
}


class FreeRow(NamedTuple):
    name: str
    value: str
    tried: tuple[str, ...]


@dataclass(frozen=True)
class Nearby:
    failure: Failure
    found: Explanation

    @property
    def passing(self) -> PassingInput | None:
        return self.found.passing

    @property
    def marks(self) -> list[Mark]:
        """These are for the failing input."""
        changes = self.passing.changes if self.passing else ()
        free = [Mark(value.start, value.end, "free") for value in self.found.free]
        return [*free, *(Mark(*c.old, "cause") for c in changes if c.old[0] < c.old[1])]

    @property
    def passing_marks(self) -> list[Mark]:
        changes = self.passing.changes if self.passing else ()
        return [Mark(*c.new, "cure") for c in changes if c.new[0] < c.new[1]]

    @property
    def cure(self) -> Sentence:
        """Say what passes. With no answer to compare with, that is not to say what is right."""
        if not (passing := self.passing):
            return ()
        passes = "It passes"
        if broken := self.failure.broken_property:
            passes = f"It keeps the property {brief(broken.name, 100)}"
        elif not passing.has_expected:
            passes = "It passes the checks"
        if not passing.changes:
            return (Span(f"{passes} if the white space is tidied."),)
        if len(passing.changes) > _MOST_CHANGES_TOLD:
            return (Span(f"{passes} after {len(passing.changes)} changes."),)
        told = [self._told(change, passing.input) for change in passing.changes]
        return (Span(f"{passes} if "), *_listed(told, ", and "), Span("."))

    @property
    def freedom(self) -> Sentence:
        names = [row.name for row in self.free_rows]
        if not names:
            return ()
        which: Sentence = (Span(f"any one of {len(names)} values"),)
        if self._names_each_free_value:
            which = _listed([(Span(name),) for name in names], " or ")
        ending = " is no cure: every other value that was tried fails in the same way."
        return Span("Changing "), *which, Span(ending)

    @property
    def _names_each_free_value(self) -> bool:
        names = [row.name for row in self.free_rows]
        return len(names) < 2 or len(", ".join(names)) <= _LONGEST_LIST

    @property
    def free_rows(self) -> list[FreeRow]:
        text = self.failure.input
        return [
            FreeRow(self._name(value.start, value.end), text[value.start : value.end], value.tried)
            for value in self.found.free
        ]

    @property
    def caveats(self) -> list[str]:
        """Say what the sentences do not claim."""
        passing, validity = self.passing, self.found.validity
        caveats = []
        if passing and not passing.has_expected:
            caveats.append("No answer was compared, so its output there may still be wrong.")
        if validity != self.failure.validity and validity in _CAVEATS:
            caveats.append(_CAVEATS[validity])
        return caveats

    def in_words(self) -> list[str]:
        sentences = ("".join(span.text for span in each) for each in (self.cure, self.freedom))
        return [brief(sentence, 400) for sentence in (*sentences, *self.caveats) if sentence]

    def listings(self) -> Iterator[tuple[str, str]]:
        """Give the titled texts that a terminal needs beside the words, having no marks."""
        if self.passing and len(self.passing.changes) != 1:
            yield "The nearest that passes", self.passing.input
        if not self._names_each_free_value:
            text = self.failure.input
            for value in reversed(self.found.free):
                text = text[: value.start] + _BLANK + text[value.end :]
            yield f"The input, with {_BLANK} for each of those values", text

    def _told(self, change: Change, passing: str) -> Sentence:
        old, new = self.failure.input[slice(*change.old)], passing[slice(*change.new)]
        if old and new:
            return (
                Span(f"{self._name(*change.old)} is "),
                _code(new),
                Span(" instead of "),
                _code(old),
            )
        if value := next((n for n in self.failure.names if (n.start, n.end) == change.old), None):
            return (Span(f"{self._name(value.start, value.end)} is removed"),)
        text, (start, end) = (self.failure.input, change.old) if old else (passing, change.new)
        line = text.count("\n", 0, start) + 1
        if text[start:end] == text.split("\n")[line - 1].strip():
            ending = f" (line {line}) is removed" if old else f" is added as line {line}"
        else:
            ending = f" is removed from line {line}" if old else f" is added to line {line}"
        return _code(old or new), Span(ending)

    def _name(self, start: int, end: int) -> str:
        """Name a slice of the failing input as the statement does, or else by its place."""
        text, names = self.failure.input, self.failure.names
        if value := next((n for n in names if n.start <= start and end <= n.end), None):
            name = brief(value.label, 24)
            name += f" in case {value.case}" * any(n.case not in (0, value.case) for n in names)
            is_whole = (start, end) == (value.start, value.end)
            return name if is_whole else f"character {start - value.start + 1} of {name}"
        first = text.rfind("\n", 0, start) + 1
        before, after = text[first:start], text[end:].partition("\n")[0]
        line = f"line {text.count(chr(10), 0, start) + 1}"
        if before[-1:].strip() or after[:1].strip():
            return f"character {len(before) + 1} of {line}"
        return f"value {len(before.split()) + 1} of {line}" if (before + after).strip() else line


def explained(failure: Failure) -> Nearby | None:
    return Nearby(failure, failure.explanation) if failure.explanation else None


def crash_lines(failure: Failure) -> Iterator[str]:
    if crash := failure.crash_line:
        yield f"at line {crash.number}: {brief(crash.text.strip())}"
        if crash.by_debug_build:
            yield f"  (where a debug build stops{brief(crash.cause and ': ' + crash.cause, 300)})"


def doubts(failure: Failure) -> Iterator[str]:
    for doubt in failure.unread:
        shown = brief(doubt, 400)
        yield f'not understood: "{shown}"' if doubt in failure.quotations else shown


def with_code(text: str) -> Sentence:
    """Take what stands between backticks or dollars for code, and spell TeX's commonest signs."""
    spans, done = [], 0
    for found in _FORMULA.finditer(text):
        code = found[1] or re.sub(r"\\([a-z]+)", lambda m: _SYMBOLS.get(m[1], m[0]), found[2])
        spans += [Span(text[done : found.start()]), Span(code, "code")]
        done = found.end()
    return (*spans, Span(text[done:]))


def _code(text: str) -> Span:
    return Span(brief(text, _LONGEST_VALUE), "code")


def _listed(parts: Sequence[Sentence], last_joint: str) -> Sentence:
    joints = ["", *[", "] * (len(parts) - 2), last_joint]
    return tuple(
        s for joint, part in zip(joints, parts, strict=False) for s in (Span(joint), *part)
    )
