"""These moves fill in what a clause leaves unsaid: how many lines come, or what a line holds."""

import re

from propjudge._formats.language.syntax import Call, Constant, Line, Name, Repeat, nodes, walk
from propjudge._statements.prose.cues import Prose
from propjudge._statements.prose.mentions import Mention, Reading
from propjudge._statements.prose.readings import spare_symbols
from propjudge._statements.prose.sketch import Moves, Sketch

GUESS = 4.0
"""This is the cost of taking from the samples what the words should have given."""
_WIDEST_GUESS = 6
_COUNTED_NOUN = re.compile(
    r"(?:(?:number|amount|count)s? of|and|,)(?: the)? (?:[a-z]+ )??(?!numbers)([a-z]{3,}s)\b"
)


def unstated_repeats(prose: Prose, at: int, sketch: Sketch) -> Moves:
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
    nouns: list[str] = _COUNTED_NOUN.findall(shape, max(0, shape.find(" of ") - len("numbers ")))
    return nouns[fellows.index(value)] if len(nouns) == len(fellows) else ""


def _stem(noun: str) -> str:
    return re.sub(r"(?:ie|e|y)?s?$", "", noun)


def unstated_lines(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Add a line that is described only by its meaning, as in "the next line has the map"."""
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
        if added := base.with_line(reading, at):
            yield cost, added


def same_format(prose: Prose, at: int, sketch: Sketch) -> Moves:
    """Add a line like an earlier one, for "the next lines give the roads in the same format"."""
    for earlier in range(at - 1, max(-1, at - 5), -1):
        values = [value for value in sketch.values if value.clause == earlier]
        if values and all(value.name in _single_values(sketch) for value in values):
            reading = tuple(Mention((v.symbol,) if v.symbol else (), v.kind) for v in values)
            if added := sketch.with_line(reading, at):
                yield 1.0 + 0.1 * (at - earlier), added


def _single_values(sketch: Sketch) -> set[str]:
    lines = [node for node in nodes(sketch.block) if isinstance(node, Line)]
    return {item.name for line in lines for item in line.items if isinstance(item, Name)}
