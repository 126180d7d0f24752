"""A move takes a sketch past one clause. Its cost says how far it strays from the words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from propjudge._formats.syntax import (
    Call,
    Constant,
    Expression,
    Line,
    Name,
    OneOf,
    Repeat,
    nodes,
    walk,
)
from propjudge._statements.prose.cues import Cue
from propjudge._statements.prose.mentions import Mention
from propjudge._statements.prose.queries import described_forms, with_queries, written_forms
from propjudge._statements.prose.readings import Reading, is_new, readings, spare_symbols
from propjudge._statements.prose.sketch import Frame, Sketch
from propjudge._statements.prose.symbols import read_count

Moves = Iterator[tuple[float, Sketch]]
GUESS = 4.0
"""This is the cost of taking from the samples what the words should have given."""
_DEEPEST = 4
_WIDEST_GUESS = 6


@dataclass(frozen=True)
class Prose:
    cues: list[Cue]
    sentences: list[str]
    story: str


def before_clause(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Close the repeats that end before this clause, and open the one that it announces."""
    cue = prose.cues[at]
    count = read_count(cue.rows, sketch.names) if cue.rows else None
    if count and any(
        _restates(count, frame.count)
        for frame in sketch.frames[-1:]
        if not frame.body or frame.kind == "cases"
    ):
        yield 0.0, sketch
    for cost, outer in _closings(sketch):
        yield (
            cost + (2.0 if count and not isinstance(count, Constant) else 0.2 if count else 0.0),
            outer,
        )
        if len(outer.frames) > _DEEPEST or outer.is_full:
            continue
        count_here = read_count(cue.rows, outer.names) if cue.rows else None
        if count_here:
            cost += 0.0 if outer.top.body or len(outer.frames) == 1 else 0.5
            yield cost, outer.opened(cue.rows_kind, count_here)
            match count_here:
                case Call("*", (Constant(), groups)) | Call("*", (groups, Constant())):
                    yield cost + 0.3, outer.opened("groups", groups)
        elif (
            cue.clause.has(r"\b(?:lines|each|every|ith|follows?)\b")
            and outer.top.body
            and not cue.is_remark
        ):
            for extra, opened in _unstated_repeats(prose, at, outer):
                yield cost + extra, opened


def within_clause(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Add the line that the clause describes."""
    cue = prose.cues[at]
    base = 3.0 if cue.is_remark else 0.0 if cue.names_line or not sketch.top.body else 0.6
    for reading, cost in readings(cue, sketch).items():
        cost += base + (0.0 if any(is_new(m, sketch) for m in reading) else 0.4)
        layouts = (
            []
            if sketch.is_full
            else [(0.0, _one_line(sketch, reading, at)), *_many_lines(sketch, reading, at, cue)]
        )
        if not cue.rows:
            layouts.append(
                (1.5 if cue.names_line else 0.1, _one_line(sketch, reading, at, joined=True))
            )
        for extra, added in layouts:
            if added:
                yield cost + extra, added
    if not sketch.top.body and sketch.top.kind in ("lines", "groups"):
        yield from _queries(prose, at, sketch)
    if (cue.names_line or cue.rows) and not sketch.is_full and not cue.is_remark:
        yield from _unstated_lines(prose, at, sketch)
        if cue.clause.has(r"\b(?:same|similar) (?:format|way|manner|form)|similarly"):
            yield from _same_format(prose, at, sketch)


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


def _restates(count: Expression, repeated: Expression | None) -> bool:
    return repeated is not None and repeated in walk(count)


def _closings(sketch: Sketch) -> Moves:
    cost = 0.0
    while True:
        yield cost, sketch
        if len(sketch.frames) == 1 or not sketch.top.body:
            return
        cost += {"cases": GUESS, "groups": 0.3, "lines": 0.0}[sketch.top.kind]
        sketch = sketch.closed()


def _one_line(sketch: Sketch, reading: Reading, at: int, *, joined: bool = False) -> Sketch | None:
    for place, mention in enumerate(reading):
        added = sketch.with_mention(mention, at, joined=joined or place > 0)
        if added is None:
            return None
        sketch = added
    return sketch


def _many_lines(
    sketch: Sketch, reading: Reading, at: int, cue: Cue
) -> Iterator[tuple[float, Sketch | None]]:
    """Give each value a line of its own."""
    last = reading[-1]
    spare = spare_symbols(cue, sketch)
    if len(reading) == 1 and not last.symbols and cue.rows == str(len(spare)):
        # "Each of the next two lines has $n$ integers, the arrays $a$ and $b$."
        reading = tuple(replace(last, symbols=(symbol,)) for symbol in spare)
    if len(reading) > 1:
        spread: Sketch | None = sketch
        for mention in reading:
            spread = spread and spread.with_mention(mention, at, joined=False)
        yield -0.3 if cue.rows == str(len(reading)) else 1.0, spread
    elif (
        last.counts and last.kind != "text" and (count := read_count(last.counts[0], sketch.names))
    ):
        parts = tuple(Mention((s,), last.kind, first=last.first) for s in last.symbols) or (
            Mention(),
        ) * (1 + (last.kind == "pair"))
        parts = tuple(
            replace(part, kind="" if last.kind == "pair" else last.kind) for part in parts
        )
        yield 1.0, _one_line(sketch.opened("lines", count), parts, at)


def _queries(prose: Prose, at: int, sketch: Sketch) -> Moves:
    rest = "\n".join(prose.sentences[prose.cues[at].clause.sentence :])
    described, selector = described_forms(prose.cues[at:])
    for cost, forms in (
        (-0.5, written_forms(rest)),
        (0.2, described),
        (0.4, written_forms(prose.story)),
    ):
        if len(forms) > 1:
            yield cost, with_queries(sketch, forms, selector, at)
            if len(fuller := {first: symbols for first, symbols in forms.items() if symbols}) > 1:
                yield cost + 0.6, with_queries(sketch, fuller, selector, at)


def _unstated_repeats(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Open a repeat whose count the clause leaves out, as in "each query takes two lines"."""
    cue = prose.cues[at]
    words = {_stem(word) for word in re.findall(r"[a-z]{4,}", cue.clause.shape)}
    counted = {
        part
        for node in nodes(sketch.block)
        if isinstance(node, Repeat) and node.count
        for part in walk(node.count)
    }
    for name in sketch.scalars[:_WIDEST_GUESS]:
        count = Name(name)
        if any(frame.count == count for frame in sketch.frames):
            continue
        if _stem(_what_it_counts(prose, sketch, name)) in words:
            yield 1.5 if count in counted else 0.7, sketch.opened("groups", count)
        elif len(sketch.scalars) == 1 and count not in counted:
            yield 2.0, sketch.opened("groups", count)
        else:
            yield GUESS + (count in counted), sketch.opened("groups", count).with_guess(at)
        yield GUESS + 1, sketch.opened("groups", Call("-", (count, Constant(1)))).with_guess(at)


def _what_it_counts(prose: Prose, sketch: Sketch, name: str) -> str:
    """Find the noun in "$n$ and $m$ — the number of towns and the number of roads"."""
    value = next(value for value in sketch.values if value.name == name)
    fellows = [other for other in sketch.values if other.clause == value.clause]
    shape = prose.cues[value.clause].clause.shape
    nouns: list[str] = re.findall(
        r"(?:(?:number|amount|count)s? of|and|,)(?: the)? (?:[a-z]+ )??(?!numbers)([a-z]{3,}s)\b",
        shape[max(0, shape.find(" of ") - 8) :],
    )
    return nouns[fellows.index(value)] if len(nouns) == len(fellows) else ""


def _stem(noun: str) -> str:
    return re.sub(r"(?:ie|e|y)?s?$", "", noun)


def _unstated_lines(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Add a line that the clause describes only by its meaning, as in "the next line has the map"."""
    cue = prose.cues[at]
    spare = [
        symbol
        for symbol in spare_symbols(cue, sketch)
        if symbol in cue.clause.bounded or symbol.indexed
    ]
    symbols = tuple(spare) if len(spare) == 1 else ()
    guessed = sketch.with_guess(at)
    is_text = cue.clause.has(r"\b(?:string|word|name|text|letters|characters|sequence of)")
    options: list[tuple[float, Sketch, Reading]] = [
        (1.6 if is_text else 2.6, sketch, (Mention(symbols, "word" if is_text else ""),))
    ]
    if len(spare) > 1:
        options.append((2.6, sketch, tuple(Mention((symbol,)) for symbol in spare[:_WIDEST_GUESS])))
    if cue.clause.has(r"\b(?:two|pair|edge)") and sketch.top.kind == "lines":
        options.append((3.0, sketch, (Mention(), Mention())))
    for width in range(2, _WIDEST_GUESS + 1):
        options.append((GUESS + 0.3 * width, guessed, (Mention(),) * width))
    for key in list(sketch.names)[-_WIDEST_GUESS:]:
        # An array that has a symbol, and as many values as the only count, is no guess.
        is_plain = symbols and (key == "n" or len(sketch.scalars) == 1)
        options.append(
            (GUESS + 0.7, sketch if is_plain else guessed, (Mention(symbols, counts=(key,)),))
        )
        options.append((GUESS + 1.0, guessed, (Mention(symbols, counts=(f"{key}-1",)),)))
    for cost, base, reading in options:
        if added := _one_line(base, reading, at):
            yield cost, added


def _same_format(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Add a line like an earlier one, for "the next lines give the roads in the same format"."""
    for earlier in range(at - 1, max(-1, at - 5), -1):
        values = [value for value in sketch.values if value.clause == earlier]
        if values and all(value.name in _single_values(sketch) for value in values):
            reading = tuple(Mention((v.symbol,) if v.symbol else (), v.kind) for v in values)
            if added := _one_line(sketch, reading, at):
                yield 1.0 + 0.1 * (at - earlier), added


def _single_values(sketch: Sketch) -> set[str]:
    lines = [node for node in nodes(sketch.block) if isinstance(node, Line)]
    return {item.name for line in lines for item in line.items if isinstance(item, Name)}
