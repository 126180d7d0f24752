"""These passes edit the text itself.

They guess at the format, so they run only where a validator refuses the bad guesses.
"""

from collections.abc import Callable, Iterator

from propjudge._shrinking.lowering import Tries, lower, lower_in_step, try_each
from propjudge._shrinking.passes.lines import (
    FINE,
    Lines,
    Place,
    chunks,
    is_word,
    numbers_in,
    render,
    split,
    with_numbers,
)
from propjudge._shrinking.passes.text_deletions import (
    with_numbers_merged,
    without_characters,
    without_lines,
    without_tokens,
)
from propjudge._shrinking.passes.text_labels import without_label
from propjudge._shrinking.scheduler import Pass, Steps
from propjudge._shrinking.state import ShrinkState


def _repeat(edits: Callable[[Lines], Iterator[Lines]]) -> Callable[[ShrinkState], Steps]:
    """Take the first edit that works and start again, until none does."""

    def steps(state: ShrinkState) -> Steps:
        while (yield from try_each(state.try_text, map(render, edits(split(state.text))))):
            pass

    return steps


def _try_numbers(state: ShrinkState, lines: Lines, changes: dict[Place, int]) -> bool:
    return state.try_text(render(with_numbers(lines, changes)))


def _renumber(state: ShrinkState) -> Steps:
    """Keep the order of the values below the first line, but make them small."""
    lines = split(state.text)
    body = {place: value for place, value in numbers_in(lines) if place[0] > 0}
    ranks = {value: rank for rank, value in enumerate(sorted(set(body.values())))}
    negatives = sum(value < 0 for value in ranks)
    offsets = (-negatives, 1 - negatives) if body else ()
    ranked = ({place: ranks[value] + k for place, value in body.items()} for k in offsets)
    yield from try_each(lambda changes: _try_numbers(state, lines, changes), ranked)


def _flatten_runs(state: ShrinkState) -> Steps:
    """Set long runs of the values below the first line to 0 or 1."""
    first = split(state.text)
    places = [place for place, _ in numbers_in(first) if place[0] > 0]
    for start, end in chunks(len(places)):
        if end - start <= max(8, len(places) // 16):
            continue
        for value in (0, 1):
            lines = split(state.text)
            if list(map(len, lines)) != list(map(len, first)):
                return  # The parser laid the new input out differently.
            yield _try_numbers(state, lines, dict.fromkeys(places[start:end], value))


def _lower_numbers(state: ShrinkState) -> Steps:
    """Lower equal numbers together, and then each alone. In a long input, do the first line."""
    lines = split(state.text)
    rows = len(lines) if sum(map(len, lines)) <= FINE else 1 if len(lines[0]) <= FINE else 0
    numbers = dict(numbers_in(lines[:rows]))
    equal = {v: [place for place in numbers if numbers[place] == v] for v in numbers.values()}
    groups = [[p for p in places if p[0] > 0] for places in equal.values() if len(places) > 1]
    for places in [*filter(None, groups), *([place] for place in numbers)]:
        lines = split(state.text)
        values = dict(numbers_in(lines[:rows]))
        if values.keys() != numbers.keys():
            return  # The parser laid the new input out differently.
        yield from _lower_together(state, lines, places, values[places[0]])


def _lower_together(state: ShrinkState, lines: Lines, places: list[Place], value: int) -> Tries:
    return lower(value, 0, lambda new: _try_numbers(state, lines, dict.fromkeys(places, new)))


def _lower_pairs(state: ShrinkState) -> Steps:
    lines = split(state.text)
    if sum(map(len, lines)) > FINE:
        return
    numbers = dict(numbers_in(lines))
    numbers.pop((0, 0), None)  # It is nearly always a count.

    def works(values: list[int]) -> bool:
        return _try_numbers(state, lines, dict(zip(numbers, values, strict=True)))

    yield from lower_in_step(list(numbers.values()), works)


def _with_simpler_characters(lines: Lines) -> Iterator[Lines]:
    text = render(lines)
    if len(text) > FINE:
        return
    letters = sorted({c for line in lines for word in line if is_word(word) for c in word})
    for letter in reversed(letters):
        first = "a" if letter.islower() else "A" if letter.isupper() else letters[0]
        simpler = [chr(ord(first) + step) for step in range(3 if letter.isalpha() else 1)]
        for new in (new for new in simpler if new < letter):
            yield [[w.replace(letter, new) if is_word(w) else w for w in ws] for ws in lines]
        for place in (i for i, character in enumerate(text) if character == letter > first):
            yield split(text[:place] + first + text[place + 1 :])


def _text_pass(edit: Callable[[ShrinkState], Steps]) -> Pass:
    def steps(state: ShrinkState) -> Steps:
        if state.reproducer.parts.inputs.rejects_junk:
            yield from edit(state)

    return Pass("text reductions, checked by the validator", steps)


TEXT_PASSES = (
    _text_pass(_repeat(without_lines)),
    _text_pass(_repeat(without_tokens)),
    _text_pass(_repeat(without_characters)),
    _text_pass(_repeat(without_label)),
    _text_pass(_repeat(with_numbers_merged)),
    _text_pass(_renumber),
    _text_pass(_flatten_runs),
    _text_pass(_lower_numbers),
    _text_pass(_lower_pairs),
    _text_pass(_repeat(_with_simpler_characters)),
)
