"""A move takes a sketch past one clause. Its cost says how far it strays from the words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from propjudge._formats.language.syntax import (
    Call,
    Constant,
    Line,
    Name,
    OneOf,
    walk,
)
from propjudge._statements.prose.cues import Cue, Prose
from propjudge._statements.prose.guesses import GUESS, same_format, unstated_lines, unstated_repeats
from propjudge._statements.prose.mentions import Mention, Reading
from propjudge._statements.prose.queries import described_forms, with_queries, written_forms
from propjudge._statements.prose.readings import is_new, readings, spare_symbols
from propjudge._statements.prose.sketch import Frame, Moves, Sketch
from propjudge._statements.prose.symbols import read_count

_DEEPEST = 4
_HINTS_AT_A_REPEAT = r"\b(?:lines|each|every|ith|follows?)\b"


def before_clause(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Close the repeats that end before this clause, and open the one that it announces."""
    cue = prose.cues[at]
    stated = read_count(cue.rows, sketch.names) if cue.rows else None
    if (
        stated
        and sketch.top.count in tuple(walk(stated))
        and (sketch.top.kind == "cases" or not sketch.top.body)
    ):
        yield 0.0, sketch  # "Then $t$ lines follow" only says again what is known.
    # A fixed count often just sums up, as in "each case has three lines".
    ignoring = 0.0 if stated is None else 0.2 if isinstance(stated, Constant) else 2.0
    for cost, outer in _closings(sketch):
        is_outside = len(outer.frames) == 1 and cue.clause.has(
            r"line (?:of|in|for) (?:each|every) "
        )
        yield cost + ignoring + (1.0 if is_outside else 0.0), outer
        if len(outer.frames) <= _DEEPEST and not outer.is_full:
            for extra, opened in _openings(prose, at, outer):
                yield cost + extra, opened


def _openings(prose: Prose, at: int, sketch: Sketch) -> Moves:
    cue = prose.cues[at]
    if cue.rows and (count := read_count(cue.rows, sketch.names)):
        cost = 0.0 if sketch.top.body or len(sketch.frames) == 1 else 0.5
        yield cost, sketch.opened(cue.rows_kind, count)
        match count:  # "The next $2q$ lines" may be $q$ groups of two.
            case Call("*", (Constant(), groups)) | Call("*", (groups, Constant())):
                yield cost + 0.3, sketch.opened("groups", groups)
    elif sketch.top.body and not cue.is_remark and cue.clause.has(_HINTS_AT_A_REPEAT):
        yield from unstated_repeats(prose, at, sketch)


def within_clause(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Add the line that the clause describes."""
    cue = prose.cues[at]
    base = 3.0 if cue.is_remark else 0.0 if cue.names_line or not sketch.top.body else 0.6
    for reading, cost in readings(cue, sketch).items():
        cost += base + (0.0 if any(is_new(mention, sketch) for mention in reading) else 0.4)
        for extra, added in _placings(reading, cue, at, sketch):
            if added:
                yield cost + extra, added
    if not sketch.top.body and sketch.top.kind in ("lines", "groups"):
        yield from _queries(prose, at, sketch)
    if (cue.names_line or cue.rows) and not sketch.is_full and not cue.is_remark:
        yield from unstated_lines(prose, at, sketch)
        if cue.clause.has(r"\b(?:same|similar) (?:format|way|manner|form)|similarly"):
            yield from same_format(prose, at, sketch)


def after_clause(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Open the test cases, if the input so far is their count."""
    match sketch.frames:
        case (Frame(body=(Line((Name() as count,)),)),) if _counts_cases(prose, at):
            yield 0.0, sketch.opened("cases", count)
            yield GUESS, sketch
        case _:
            yield 0.0, sketch


def _counts_cases(prose: Prose, at: int) -> bool:
    if any(cue.counts_cases for cue in prose.cues[max(0, at - 1) : at + 2]):
        return True
    if any(cue.clause.has(r"(?:each|every) (?:test ?)?case") for cue in prose.cues):
        return True
    noun = re.search(r"number of (quer|scenario|game|instance|round)", prose.cues[at].clause.shape)
    return bool(noun and re.search(rf"independent {noun[1]}", f"{prose.story} {prose.sentences}"))


def skip_cost(cue: Cue, sketch: Sketch) -> float:
    """Give the cost of taking a clause for one that describes no line."""
    said = [mention for mention in cue.mentions if mention.rank == 0]
    if cue.is_remark or any(isinstance(node, OneOf) for node in sketch.top.body):
        return 0.0
    if any(is_new(m, sketch) and (m.kind or m.symbols[0].key not in "ij") for m in said):
        return 3.0 if cue.names_line else 1.2 if any(m.kind for m in said) else 0.2
    if cue.names_line and not sketch.is_full:
        if cue.size or any(mention.counts and not mention.symbols for mention in said):
            return 2.5
        if any(not mention.symbols for mention in said):
            return 0.9
    return 0.0


def _closings(sketch: Sketch) -> Moves:
    cost = 0.0
    while True:
        yield cost, sketch
        if len(sketch.frames) == 1 or not sketch.top.body:
            return
        cost += {"cases": GUESS, "groups": 0.3, "lines": 0.0}[sketch.top.kind]
        sketch = sketch.closed()


def _placings(
    reading: Reading, cue: Cue, at: int, sketch: Sketch
) -> Iterator[tuple[float, Sketch | None]]:
    """Put the values at the end of the last line, on a new one, or each on a line of its own."""
    if not cue.rows:
        yield 1.5 if cue.names_line else 0.1, sketch.with_line(reading, at, joined=True)
    if sketch.is_full:
        return
    yield 0.0, sketch.with_line(reading, at)
    last, spare = reading[-1], spare_symbols(cue, sketch)
    if len(reading) == 1 and not last.symbols and cue.rows == str(len(spare)):
        # "Each of the next two lines has $n$ integers, the arrays $a$ and $b$."
        reading = tuple(replace(last, symbols=(symbol,)) for symbol in spare)
    if len(reading) > 1:
        spread: Sketch | None = sketch
        for mention in reading:
            spread = spread and spread.with_line((mention,), at)
        yield -0.3 if cue.rows == str(len(reading)) else 1.0, spread
    elif (
        last.counts and last.kind != "text" and (count := read_count(last.counts[0], sketch.names))
    ):
        kind = "" if last.kind == "pair" else last.kind
        row = tuple(
            Mention((symbol,) if symbol else (), kind, first=last.first) for symbol in last.members
        )
        yield 1.0, sketch.opened("lines", count).with_line(row, at)


def _queries(prose: Prose, at: int, sketch: Sketch) -> Moves:
    def starts_other_rows(cue: Cue) -> bool:
        return read_count(cue.rows, sketch.names) not in (None, sketch.top.count)

    cues = [prose.cues[at], *takewhile(lambda c: not starts_other_rows(c), prose.cues[at + 1 :])]
    rest = "\n".join(prose.sentences[cues[0].clause.sentence : cues[-1].clause.sentence + 1])
    described, selector = described_forms(cues)
    for cost, forms in (
        (-0.5, written_forms(rest)),
        (0.2, described),
        (0.4, written_forms(prose.story)),
    ):
        if len(forms) > 1:
            yield cost, with_queries(sketch, forms, selector, at)
            if len(fuller := {first: symbols for first, symbols in forms.items() if symbols}) > 1:
                yield cost + 0.6, with_queries(sketch, fuller, selector, at)
