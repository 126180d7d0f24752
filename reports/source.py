"""Source code as coloured spans."""

from functools import lru_cache
from itertools import groupby
from pathlib import PurePosixPath

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

from propjudge._model.result import Submission
from propjudge._model.text import unix_lines
from propjudge.reports.listings import Span

# A lexer's time can grow faster than its input, so the tail of a very long file stays plain.
_MOST_COLOURED = 12_000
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
