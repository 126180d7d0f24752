"""Texts as numbered lines: cut to size, with the difference marked and invisibles shown."""

import re
from dataclasses import dataclass, replace

from propjudge._model.result import Excerpt, Failure
from propjudge._model.stopping import agreement, parting_places, stopping_places
from propjudge.reports.spans import Span

_MOST_LINES = 150
_FEWEST_ROWS, _MOST_ROWS = 7, 21
_WIDEST = 240
_MOST_TINTED = 10
"""In a line with more signs than this, tinting each would bury the text in markup."""
# A lone space between two tokens needs no sign. Any other run of blanks might be the bug.
_UNUSUAL = re.compile(r"([^ -~]+| {2,}|\A | \Z| (?=[\t\r]))")
_BEFORE_MARK = re.compile(r"([^ -~]+| {2,}|\A )")
_AFTER_MARK = re.compile(r"([^ -~]+| {2,}| \Z| (?=[\t\r]))")
_ANY_BLANK = re.compile(r"([^!-~]+)")
_FLOOD = re.compile(r"it wrote more than (\d+ MiB)")
_KEPT_OF_A_FLOOD = 16 * 1024
_SIGNS = {" ": "·", "\t": "→", "\n": "↵"}


@dataclass(frozen=True)
class Line:
    number: int
    spans: tuple[Span, ...]
    marked: tuple[Span, ...] | None = None
    """Follows `spans`. Empty where something is missing."""
    rest: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Listing:
    lines: tuple[Line, ...]
    note: str = ""
    """What was cut."""


@dataclass(frozen=True)
class Row:
    expected: Line | None
    output: Line | None
    differs: bool


@dataclass(frozen=True)
class Comparison:
    rows: tuple[Row, ...]
    expected_note: str
    output_note: str
    last_line: int
    widest: int
    """The length of the longest line near the difference."""
    is_unfinished: bool = False
    """If so, the lines are those where the output stops or runs away, and nothing is marked."""


def listing(text: str, room: int, cut: int = 0) -> Listing:
    """About `room` characters from the start of a text that has lost `cut` more from its end."""
    most = max(3, min(_MOST_LINES, room // 40))
    pieces = text.removesuffix("\n").split("\n", most)[:most] if text else []
    lines, width, shortened = [], min(_WIDEST * 4, room), False
    for number, piece in enumerate(pieces, 1):
        if room <= 0:
            break
        lines.append(Line(number, _spans(piece[:width]) + _gap(len(piece) - width)))
        shortened |= len(piece) > width
        room -= min(len(piece), width)
    total = text.count("\n") + (not text.endswith("\n"))
    if not text or not (shortened or cut or len(lines) < total):
        return Listing(tuple(lines))
    whole = f"{len(text) + cut:,} characters" + ("" if cut else f" on {_lines(total)}")
    return Listing(tuple(lines), f"The start of {whole}.")


def compare(failure: Failure, room: int) -> Comparison:
    """Expected beside actual, line against line, around the first difference or the stop."""
    flood = _size_of_flood(failure)
    in_expected, in_output = _excerpts(failure, is_flood=bool(flood))
    left, right = _Side.of(failure.expected, in_expected), _Side.of(failure.output, in_output)
    # Two empty marks show no difference, only where to look.
    is_a_place = bool(left.mark and right.mark and not (left.token or right.token))
    marked = not is_a_place and (left.mark is not None or right.mark is not None)
    agreed = agreement(left.token, right.token)
    if agreed == 0 or not (left.token and right.token):
        agreed = -1  # The mark says it all.

    shift = 0 if is_a_place else _shift(left, right)
    focus = right.focus - shift if right.token or is_a_place or left.mark is None else left.focus

    widest = max(left.widest(focus), right.widest(focus + shift))
    # Long lines wrap, so fewer of them keep the difference and the picture in sight.
    count = _FEWEST_ROWS if widest > 60 else max(_FEWEST_ROWS, min(_MOST_ROWS, room // 200))
    width = max(24, min(_WIDEST, room // count))
    top = min(left.first, right.first - shift)
    end = max(left.end, right.end - shift)
    start = max(top, min(focus - count // 2, end - count))
    numbers = range(start, min(end, start + count))
    rows = tuple(
        Row(
            left.line(number, width, agreed, shows_mark=marked),
            right.line(number + shift, width, agreed, shows_mark=marked),
            differs=marked
            and (number == focus or _differ(left.whole(number), right.whole(number + shift))),
        )
        for number in numbers
    )
    moved = range(numbers.start + shift, numbers.stop + shift)
    last_line = max(numbers.stop, moved.stop) - 1
    note = right.note(moved, width)
    if flood:
        note = f"Cut from more than {flood}."
    elif is_a_place and note:
        note = f"It stops on line {right.focus:,}. {note}"
    return Comparison(rows, left.note(numbers, width), note, last_line, widest, is_a_place)


def _size_of_flood(failure: Failure) -> str | None:
    """Only the start of a flood is kept, and a result of an earlier release does not say so."""
    found = _FLOOD.search(failure.message)
    is_cut = len(failure.output.encode(errors="replace")) >= _KEPT_OF_A_FLOOD
    return found[1] if found and is_cut else None


def _excerpts(failure: Failure, *, is_flood: bool) -> tuple[Excerpt, Excerpt]:
    """Where nothing is marked, mark the place at which the output stops or runs away."""
    expected, output = failure.expected_excerpt, failure.output_excerpt
    is_from_start = not (expected.before or output.before)
    if expected.mark or output.mark or not (failure.output and is_from_start):
        return expected, output
    if output.after and not is_flood:
        return expected, output
    places = stopping_places
    if is_flood:
        places, output = parting_places, replace(output, after=1)
    in_output, in_expected = places(failure.output, failure.expected)
    return replace(expected, mark=in_expected), replace(output, mark=in_output)


@dataclass(frozen=True)
class _Side:
    """A stored piece of an output, by line."""

    lines: list[str]
    """Each with its line break."""
    excerpt: Excerpt
    focus: int
    """The number of the marked line, or else of the first."""
    mark: tuple[int, int] | None
    """A slice of the marked line."""

    @staticmethod
    def of(text: str, excerpt: Excerpt) -> "_Side":
        lines = re.findall(r"[^\n]*\n|[^\n]+", text)
        if excerpt.mark is None:
            return _Side(lines, excerpt, excerpt.line, None)
        start, stop = (max(0, min(end, len(text))) for end in excerpt.mark)
        index, offset = text.count("\n", 0, start), text.rfind("\n", 0, start) + 1
        if index == len(lines):
            lines.append("")
        return _Side(
            lines, excerpt, excerpt.line + index, (start - offset, max(start, stop) - offset)
        )

    @property
    def first(self) -> int:
        return self.excerpt.line

    @property
    def end(self) -> int:
        return self.first + len(self.lines)

    @property
    def token(self) -> str:
        return self.lines[self.focus - self.first][slice(*self.mark)] if self.mark else ""

    def holds(self, number: int) -> bool:
        return self.first <= number < self.end

    def widest(self, middle: int) -> int:
        near = range(middle - _MOST_ROWS // 2, middle + _MOST_ROWS // 2 + 1)
        return max((len(self.lines[n - self.first]) for n in near if self.holds(n)), default=0)

    def whole(self, number: int) -> str | None:
        """A line, which is empty past the end of the text. None if it may have been cut."""
        if (self.excerpt.before and number <= self.first) or (
            self.excerpt.after and number >= self.end - 1
        ):
            return None
        return self.lines[number - self.first] if self.holds(number) else ""

    def line(self, number: int, width: int, agreed: int, *, shows_mark: bool) -> Line | None:
        """A line cut to `width`. The marked tokens agree on their first `agreed` characters."""
        if not self.holds(number):
            return None
        text = self.lines[number - self.first]
        lead = _gap(self.excerpt.before if number == self.first else 0)
        trail = _gap(self.excerpt.after if number == self.end - 1 and text[-1:] != "\n" else 0)
        if number != self.focus or self.mark is None:
            text = text.removesuffix("\n")
            return Line(number, lead + _spans(text[:width]) + (_gap(len(text) - width) or trail))

        start, stop = self.mark
        if stop < len(text) or start == stop:
            text = text.removesuffix("\n")
        point = start + max(agreed, 0)
        low = max(0, min(point - width // 2, len(text) - width))
        high = low + width
        if not shows_mark:
            shown = (_gap(low) or lead) + _spans(text[low:high])
            return Line(number, shown + (_gap(len(text) - high) or trail))
        start, stop = max(start, low), min(stop, high)
        if agreed < 0:
            marked = _spans(text[start:stop], _ANY_BLANK)
        else:
            letter = _spans(text[point : min(point + 1, stop)], _ANY_BLANK)
            marked = (
                *_spans(text[start:point], _ANY_BLANK),
                *(Span(span.text, f"{span.kind} first".strip()) for span in letter),
                *_spans(text[point + 1 : stop], _ANY_BLANK),
            )
        before = (_gap(low) or lead) + _spans(text[low:start], _BEFORE_MARK)
        after = _spans(text[stop:high], _AFTER_MARK) + (_gap(len(text) - high) or trail)
        return Line(number, before, marked, after)

    def note(self, numbers: range, width: int) -> str:
        shown = [self.lines[number - self.first] for number in numbers if self.holds(number)]
        total = self.excerpt.before + sum(map(len, self.lines)) + self.excerpt.after
        if not total:
            return "Empty."
        kept = sum(min(len(line), width + 1) for line in shown)
        return "" if kept == total else f"Cut from {total:,} characters."


def _shift(left: _Side, right: _Side) -> int:
    """How far the output's line numbers run ahead of those beside them.

    Line breaks may be free, so the marks face each other. But a text that merely stops early has
    its mark on its last line, and must stay level with the lines that it got right.
    """
    apart = right.focus - left.focus
    if left.mark is None or right.mark is None:
        return 0 if left.holds(right.focus) or right.holds(left.focus) else apart
    return apart if (left.token and right.token) or abs(apart) > 3 else 0


def _differ(expected: str | None, output: str | None) -> bool:
    return expected is not None and output is not None and expected.split() != output.split()


def _spans(text: str, blanks: re.Pattern[str] = _UNUSUAL) -> tuple[Span, ...]:
    """A piece of a line, with signs for what cannot be seen."""
    pieces = blanks.split(text)  # Plain text and possible blanks, in turn.
    signs = {piece: "".join(map(_sign, piece)) for piece in set(pieces[1::2])}
    shown = [signs[piece] if index % 2 else piece for index, piece in enumerate(pieces)]
    if len(pieces) > 2 * _MOST_TINTED + 1:
        return (Span("".join(shown)),)
    pairs = zip(pieces, shown, strict=True)
    return tuple(Span(new, "" if new == old else "blank") for old, new in pairs if new)


def _sign(character: str) -> str:
    if character.isspace() or not character.isprintable():
        return _SIGNS.get(character) or ascii(character)[1:-1]
    return character


def _gap(characters: int) -> tuple[Span, ...]:
    return (Span("…", "gap"),) if characters > 0 else ()


def _lines(count: int) -> str:
    return "one line" if count == 1 else f"{count:,} lines"
