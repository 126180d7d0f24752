"""Source code as coloured spans, and the line of a crash within it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import PurePosixPath

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

from propjudge._model.explanation import CrashLine
from propjudge._model.result import Submission
from propjudge._model.text import unix_lines
from propjudge.reports.spans import Span

# A lexer's time can grow faster than its input, so the tail of a very long file stays plain.
_MOST_COLOURED = 12_000
_CONTEXT_LINES, _WIDEST = 2, 240
# Few classes with short names, since highlighting is most of a large report's bytes.
_CLASSES = (
    (Comment.Preproc, "k"),
    (Comment.PreprocFile, "s"),
    (Comment, "c"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (String, "s"),
    (Number, "n"),
    (Name.Function, "f"),
    (Name.Class, "f"),
    (Name.Builtin, "f"),
)


def highlight(submission: Submission, room: int) -> tuple[Span, ...]:
    """The first `room` characters of the source."""
    code = unix_lines(submission.source[:room]).removeprefix("\ufeff")
    head, tail = code[:_MOST_COLOURED], code[_MOST_COLOURED:]
    lexer = _lexer(submission.language, PurePosixPath(submission.path).suffix)
    tokens = [(_class_of(kind), text) for kind, text in lexer.get_tokens(head)]
    if "".join(text for _, text in tokens) != head:
        tokens = [("", head)]  # Some lexers tidy their input, and the reader must see the truth.
    runs = groupby([*tokens, ("", tail)], key=lambda token: token[0])
    return tuple(Span("".join(text for _, text in run), kind) for kind, run in runs)


def start_of(spans: tuple[Span, ...], room: int) -> tuple[Span, ...]:
    kept = []
    for span in spans:
        if room <= 0:
            break
        kept.append(Span(span.text[:room], span.kind))
        room -= len(span.text)
    return tuple(kept)


@dataclass(frozen=True)
class MarkedSource:
    """These are whole lines of source. Without a marked line, they are all in `before`."""

    first: int
    before: tuple[Span, ...]
    marked: tuple[Span, ...] = ()
    after: tuple[Span, ...] = ()
    number: int = 0
    """This is the number of the marked line."""

    @property
    def numbers(self) -> range:
        text = "".join(span.text for span in (*self.before, *self.marked, *self.after))
        return range(self.first, self.first + text.removesuffix("\n").count("\n") + 1)


def with_line_marked(spans: tuple[Span, ...], crash: CrashLine | None) -> MarkedSource:
    """Mark the line, if it lies within the part of the source that is shown."""
    lines = _lines_of(spans) if crash else []
    return (
        _marked(lines, crash, len(lines))
        if crash and _has(lines, crash)
        else MarkedSource(1, spans)
    )


def excerpt_around(spans: tuple[Span, ...], crash: CrashLine) -> MarkedSource:
    """Give the line with its neighbours, or alone if the source is cut before it."""
    lines = _lines_of(spans)
    if not _has(lines, crash):
        return MarkedSource(crash.number, (), (Span(crash.text),), number=crash.number)
    for index in range(len(lines)):
        if sum(len(span.text) for span in lines[index]) > _WIDEST:
            lines[index] = (*start_of(lines[index], _WIDEST), Span("…", "gap"))
    return _marked(lines, crash, _CONTEXT_LINES)


def _has(lines: Sequence[tuple[Span, ...]], crash: CrashLine) -> bool:
    line = lines[crash.number - 1] if 1 <= crash.number <= len(lines) else ()
    return bool(line) and "".join(span.text for span in line).startswith(crash.text)


def _marked(lines: Sequence[tuple[Span, ...]], crash: CrashLine, context: int) -> MarkedSource:
    index, end = crash.number - 1, Span("\n")
    start = max(0, index - context)
    before = (span for line in lines[start:index] for span in (*line, end))
    after = (span for line in lines[index + 1 : index + 1 + context] for span in (end, *line))
    return MarkedSource(start + 1, tuple(before), lines[index], tuple(after), crash.number)


def _lines_of(spans: Sequence[Span]) -> list[tuple[Span, ...]]:
    lines: list[list[Span]] = [[]]
    for span in spans:
        for index, piece in enumerate(span.text.split("\n")):
            lines += [[]] if index else []
            lines[-1] += [Span(piece, span.kind)] if piece else []
    return list(map(tuple, lines if lines[-1] else lines[:-1]))


@lru_cache(maxsize=256)
def _class_of(kind: tuple[str, ...]) -> str:
    return next((name for family, name in _CLASSES if kind[: len(family)] == family), "")


@lru_cache(maxsize=64)
def _lexer(language: str, suffix: str) -> Lexer:
    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=False)
    except ClassNotFound:
        try:
            return get_lexer_for_filename(f"source{suffix}", stripnl=False, ensurenl=False)
        except ClassNotFound:
            return get_lexer_by_name("text", stripnl=False, ensurenl=False)
