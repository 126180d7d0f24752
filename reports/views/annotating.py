"""This module lays the names of an input's values, and any marks, over the lines of its listing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from propjudge._model.names import NamedValue
from propjudge.reports.spans import Mark, Span
from propjudge.reports.views.listings import listing

_BYTES_FOR_A_NAME = 12
"""Only one name is shown for so many characters of room, since each brings markup."""


@dataclass(frozen=True)
class Stretch:
    """A stretch is one named value, or else the text between two of them."""

    name: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class AnnotatedLine:
    stretches: tuple[Stretch, ...]
    opens_case: int
    """This is the number of the case that starts here, if the input has several, or else 0."""


@dataclass(frozen=True)
class Annotated:
    lines: tuple[AnnotatedLine, ...]
    note: str
    """This says what was cut."""

    @property
    def has_names(self) -> bool:
        return any(stretch.name for line in self.lines for stretch in line.stretches)


def annotated(
    text: str, room: int, names: Sequence[NamedValue] = (), marks: Sequence[Mark] = ()
) -> Annotated:
    """List about `room` characters from the start of the text, as `listing` does."""
    plain = listing(text, room)
    names = names[: room // _BYTES_FOR_A_NAME]
    openers = {value.case: value for value in reversed(names) if value.case}
    lines, start = [], 0
    for line in plain.lines:
        end = found if (found := text.find("\n", start)) >= 0 else len(text)
        own_names = [value for value in names if start <= value.start < end]
        own_marks = [mark for mark in marks if mark.start < end and start < mark.end]
        if _keeps_places(line.spans, text, start, end):
            stretches = tuple(_stretches(line.spans, start, own_names, own_marks))
        else:
            stretches = (Stretch("", line.spans),)
        cases = [value.case for value in own_names if openers.get(value.case) is value]
        lines.append(AnnotatedLine(stretches, cases[0] if cases and len(openers) > 1 else 0))
        start = end + 1
    return Annotated(tuple(lines), plain.note)


def _keeps_places(spans: Sequence[Span], text: str, start: int, end: int) -> bool:
    """Say whether the line is shown character for character. An escape such as `\\xa0` is not."""
    shown = sum(len(span.text) for span in spans if span.kind != "gap")
    raw = text[start : min(end, start + shown)].removesuffix("\r")
    return raw.replace("\t", " ").isprintable()


def _stretches(
    spans: Sequence[Span], start: int, names: Sequence[NamedValue], marks: Sequence[Mark]
) -> Iterator[Stretch]:
    def pieces() -> Iterator[tuple[NamedValue | None, Span]]:
        ends = list(accumulate((len(span.text) for span in spans), initial=start))
        overlays: list[NamedValue | Mark] = [*names, *marks]
        cuts = {place for each in overlays for place in (each.start, each.end)}
        for span, (first, last) in zip(spans, pairwise(ends), strict=True):
            if span.kind == "gap":
                yield None, span
                continue
            for low, high in pairwise(
                sorted({first, last, *(c for c in cuts if first < c < last)})
            ):
                kinds = [span.kind, *(mark.kind for mark in marks if mark.start <= low < mark.end)]
                value = next((each for each in names if each.start <= low < each.end), None)
                yield value, Span(span.text[low - first : high - first], " ".join(kinds).strip())

    for value, group in groupby(pieces(), key=lambda piece: piece[0]):
        yield Stretch(value.label if value else "", tuple(span for _, span in group))
