"""These are the ways to read what a clause says one line holds, each with a cost.

The plainest reading costs nothing. The others are there for when the samples rule it out.
"""

from collections.abc import Iterator
from dataclasses import replace

from propjudge._statements.prose.cues import Cue
from propjudge._statements.prose.mentions import Mention, Reading
from propjudge._statements.prose.sketch import Sketch
from propjudge._statements.prose.symbols import Symbol

_MOST_MENTIONS = 14


def readings(cue: Cue, sketch: Sketch) -> dict[Reading, float]:
    found: dict[Reading, float] = {}
    for cost, selection in _selections(cue, sketch):
        named = _named(selection, cue, sketch)
        for extra, reading in (*_variants(named), *_sized(named, cue, sketch)):
            if 0 < len(reading) <= _MOST_MENTIONS:
                found[reading] = min(cost + extra, found.get(reading, cost + extra))
    return found


def is_new(mention: Mention, sketch: Sketch) -> bool:
    return any(not sketch.knows(symbol) for symbol in mention.symbols)


def spare_symbols(cue: Cue, sketch: Sketch) -> list[Symbol]:
    """Give the new symbols near a clause. `a_i` stands for `a` and for `a_1` as well."""
    names = sketch.names
    symbols = [
        symbol
        for symbol in cue.later
        # In "the sum of $nm$", the letters are a product.
        if not sketch.knows(symbol) and (symbol.subscripts or set(symbol.letters) - names.keys())
    ]
    arrays = {symbol.key: symbol for symbol in symbols if symbol.indexed}
    spare = (arrays.get(symbol.key) or arrays.get(symbol.letters) or symbol for symbol in symbols)
    return list(dict.fromkeys(spare))


def _candidates(cue: Cue, sketch: Sketch) -> list[Mention]:
    """Drop the mentions that only refer to a value which was brought in before."""
    kept: list[Mention] = []
    for mention in cue.mentions[: 2 * _MOST_MENTIONS]:
        if mention.symbols:
            key = mention.symbols[0].key
            earlier = [symbol.key for m in kept if m.rank <= mention.rank for symbol in m.symbols]
            is_aside = mention.rank > 0 and (key in ("i", "j") or not is_new(mention, sketch))
            if key in earlier or is_aside:
                continue
        kept.append(mention)
    return kept


def _selections(cue: Cue, sketch: Sketch) -> Iterator[tuple[float, Reading]]:
    """Choose which of the mentions are values of the line."""
    mentions = _candidates(cue, sketch)
    for rank in range(3):
        chosen = [m for m in mentions if m.rank <= (rank if m.symbols or m.counts else 0)]
        fresh = [m for m in chosen if not m.symbols or m.kind or m.counts or is_new(m, sketch)]
        named = [m for m in fresh if m.symbols]
        arrays = [m for m in fresh if m.counts]
        for cost, subset in ((0.0, fresh), (0.3, named), (0.5, chosen), (0.7, arrays)):
            cost += 0.4 * rank
            yield cost, tuple(subset)
            for size in range(1, len(subset)):
                yield cost + 1.0, tuple(subset[:size])
                yield cost + 1.3, tuple(subset[size:])


def _named(selection: Reading, cue: Cue, sketch: Sketch) -> Reading:
    """Give the values without a symbol those that come later, as in their bounds."""
    used = {symbol.key for mention in selection for symbol in mention.symbols}
    symbols = [symbol for symbol in spare_symbols(cue, sketch) if symbol.key not in used]
    unnamed = [mention for mention in selection if not mention.symbols]
    if (
        len(unnamed) > 1
        and len(symbols) == 1
        and symbols[0].indexed
        and unnamed == list(selection)
        and not any(m.counts for m in unnamed)
    ):
        return (replace(unnamed[0], symbols=(symbols[0],), counts=(str(len(unnamed)),)),)
    if len(symbols) != len(unnamed):
        symbols = [symbol for symbol in symbols if symbol.indexed]
    if len(symbols) != len(unnamed):
        symbols = [symbol for symbol in symbols if symbol in cue.clause.bounded]
    if len(symbols) != len(unnamed):
        return selection
    return tuple(m if m.symbols else replace(m, symbols=(symbols.pop(0),)) for m in selection)


def _sized(reading: Reading, cue: Cue, sketch: Sketch) -> Iterator[tuple[float, Reading]]:
    """Read "a string of length $n$" and "an array $a$ of size $n$"."""
    if cue.size and len(reading) <= 1:
        (mention,) = reading or _named((Mention(),), cue, sketch)
        if not mention.counts:
            is_text = cue.clause.has(r"string|word")
            yield -0.1 if is_text else 0.5, (replace(mention, kind="text", counts=(cue.size,)),)
            yield 0.5 if is_text else -0.1, (replace(mention, kind="", counts=(cue.size,)),)


def _variants(reading: Reading) -> Iterator[tuple[float, Reading]]:
    """Choose the count of each array, and whether it is really one word."""
    if (
        len(reading) > 1
        and reading[0].symbols
        and not any(m.symbols or m.counts for m in reading[1:])
        and reading[0].symbols[0].indexed
    ):
        yield 0.0, (replace(reading[0], counts=(str(len(reading)),)),)  # "five integers $a_i$"
        yield 0.5, reading
        return
    is_text = any(m.counts and m.kind in ("character", "digit") for m in reading)
    yield 0.3 if is_text else 0.0, reading
    for at, mention in enumerate(reading):
        for place, count in enumerate(mention.counts):
            before, after = reading[:at], reading[at + 1 :]
            if place:
                yield 0.5, (*before, replace(mention, counts=(count,)), *after)
            if len(mention.symbols) > 1 or mention.kind == "pair":
                continue
            word = replace(mention, kind="text", counts=(count,))
            if before and before[-1].kind == "word":  # "a string $s$ of $n$ letters"
                word = replace(word, symbols=before[-1].symbols or word.symbols)
                before = before[:-1]
            yield (0.0 if is_text else 0.8) - 0.5 * (len(before) < at), (*before, word, *after)
