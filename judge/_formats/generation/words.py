"""This module makes a column of words, whose lengths have been drawn."""

from __future__ import annotations

from dataclasses import dataclass

from propjudge._formats.blueprint import Demand, Step
from propjudge._formats.data import Data, slices
from propjudge._formats.evaluation import column, rows_at
from propjudge._formats.generation.arranging import arranged
from propjudge._formats.generation.styles import Style
from propjudge._formats.language.patterns import Pattern, Piece
from propjudge._formats.language.syntax import Call, Constant, Index
from propjudge._formats.schema import Aggregate, Field, Table
from propjudge._inputs.source import Source


@dataclass
class _Quota:
    """Each row of `within` must have this text a limited number of times."""

    text: str
    within: Table
    demands: list[Demand]

    @property
    def has_limit(self) -> bool:
        return any(demand.sign in ("<", "<=", "=") for demand in self.demands)


def draw_words(source: Source, style: Style, step: Step, lengths: list[int]) -> list[str]:
    own = step.target
    if own.pattern:
        return [_matching(source, style, own.pattern, length) for length in lengths]
    characters = _characters(source, _some_of(free_alphabet(step), style, source), sum(lengths))
    words = [characters[part] for part in slices(lengths)]
    if "balanced" in own.traits:
        return [_balanced(source, word) for word in words]
    if style.arrangement:
        words = [arranged(source, word, style.arrangement) for word in words]
    return list(map("".join, words))


def free_alphabet(step: Step) -> str:
    """Give the characters that may come anywhere, and any number of times."""
    own = step.target
    limited = {quota.text for quota in _quotas(step) if quota.has_limit}
    if "balanced" in own.traits:
        limited |= {"(", ")"}
    return "".join(c for c in own.alphabet if c not in limited) or own.alphabet


def _some_of(alphabet: str, style: Style, source: Source) -> str:
    """Choose the characters to use. One that is listed several times comes up more often."""
    start = style.first_letter % len(alphabet)
    letters = max(style.letters, len(alphabet) if len(alphabet) <= 4 and style.letters > 2 else 0)
    chosen = (alphabet[start:] + alphabet[:start])[:letters]
    if style.family.arrangement is None and len(chosen) <= 6 and source.chance(0.4):
        chosen += source.choice(chosen) * source.choice((2, 4, 10))
    return chosen


def _characters(source: Source, alphabet: str, count: int) -> list[str]:
    return list(map(alphabet.__getitem__, source.integers(count, 0, len(alphabet) - 1)))


def _matching(source: Source, style: Style, pattern: Pattern, length: int) -> str:
    def can_fit(pieces: tuple[Piece, ...]) -> bool:
        most = sum(length if piece.most is None else piece.most for piece in pieces)
        return sum(piece.least for piece in pieces) <= length <= most

    pieces = source.choice([pieces for pieces in pattern if can_fit(pieces)] or pattern)
    sizes = [piece.least for piece in pieces]
    for takes_the_rest in (False, True):
        for place, piece in enumerate(pieces):
            room = max(0, length - sum(sizes))
            room = room if piece.most is None else min(room, piece.most - sizes[place])
            sizes[place] += room if takes_the_rest else source.integer(0, room)
    alphabets = (_some_of(piece.characters, style, source) for piece in pieces)
    return "".join(
        c for each, size in zip(alphabets, sizes) for c in _characters(source, each, size)
    )


def _balanced(source: Source, filling: list[str]) -> str:
    """Put matched brackets in the word. One of brackets alone gets as many as fit."""
    pairs = len(filling) // 2
    pairs = pairs if "(" in filling or ")" in filling else source.integer(0, pairs)
    depth = 0
    for number, place in enumerate(sorted(source.shuffled(range(len(filling)))[: 2 * pairs])):
        opens = depth == 0 or (depth < 2 * pairs - number and source.chance(0.5))
        filling[place] = "(" if opens else ")"
        depth += 1 if opens else -1
    return "".join(filling)


def with_near_copies(source: Source, words: list[str], earlier: list[str]) -> list[str]:
    """Let some words borrow from others, since equal words and shared prefixes tell most."""
    copied = list(words)
    for row, (word, other) in enumerate(zip(words, earlier)):
        if source.chance(0.5):
            cut = source.integer(0, len(word)) if source.chance(0.5) else len(word)
            start = source.integer(0, len(other) - 1) if source.chance(0.3) else 0
            shared = other[start : start + cut]
            copied[row] = shared + word[len(shared) :]
    return copied


def meet_demands(source: Source, step: Step, data: Data) -> list[str]:
    """Write in the characters that rules ask for, by their number or by their place."""
    own, quotas = step.target, _quotas(step)
    pins = [d for d in step.demands if d.sign == "=" and _call_on(own, d.term, "char")]
    if not (quotas or pins):
        return data.columns[own]
    words = [list(word) for word in data.columns[own]]
    taken: set[tuple[int, int]] = set()
    for pin in pins:
        _pin(pin, own, data, words, taken)
    for quota in quotas:
        limits = [column(demand.value, data, quota.within) for demand in quota.demands]
        for group, rows in enumerate(data.groups(own.table, quota.within)):
            times = _times(source, quota, [values[group] for values in limits], words[rows])
            _scatter(source, quota.text, times, range(rows.start, rows.stop), words, taken)
    return list(map("".join, words))


def _call_on(own: Field, term: object, function: str) -> Call | None:
    if isinstance(term, Call) and term.function == function:
        subject = term.arguments[0]
        return term if own is (subject.values if isinstance(subject, Index) else subject) else None
    return None


def _quotas(step: Step) -> list[_Quota]:
    quotas: dict[tuple[str, Table], _Quota] = {}
    for demand in step.demands:
        term, within = demand.term, step.target.table
        if isinstance(term, Aggregate) and term.kind == "sum":
            within, term = term.within, term.term
        counted = _call_on(step.target, term, "count")
        needle = counted.arguments[1] if counted else None
        if isinstance(needle, Constant) and needle.value and demand.table.twin is within.twin:
            key = str(needle.value), within
            quotas.setdefault(key, _Quota(*key, [])).demands.append(demand)
    return list(quotas.values())


def _times(source: Source, quota: _Quota, limits: list[int], words: list[list[str]]) -> int:
    """Choose how many more times the text is to be written."""
    least, most = 0, sum(map(len, words))
    for demand, limit in zip(quota.demands, limits):
        if isinstance(limit, int) and demand.sign in (">", ">=", "="):
            least = max(least, limit + (demand.sign == ">"))
        if isinstance(limit, int) and demand.sign in ("<", "<=", "="):
            most = min(most, limit - (demand.sign == "<"))
    wanted = source.integer(least, max(least, most)) if quota.has_limit else least
    return wanted - sum("".join(word).count(quota.text) for word in words)


def _scatter(
    source: Source,
    text: str,
    times: int,
    rows: range,
    words: list[list[str]],
    taken: set[tuple[int, int]],
) -> None:
    for _ in range(min(4 * times + 8, 10**6) if rows else 0):
        row = source.choice(rows)
        start = source.integer(0, max(0, len(words[row]) - len(text)))
        places = [(row, start + offset) for offset in range(len(text))]
        if times > 0 and len(text) <= len(words[row]) and taken.isdisjoint(places):
            words[row][start : start + len(text)] = text
            taken.update(places)
            times -= 1


def _pin(
    pin: Demand, own: Field, data: Data, words: list[list[str]], taken: set[tuple[int, int]]
) -> None:
    assert isinstance(pin.term, Call)
    subject, position = pin.term.arguments
    if isinstance(subject, Index):
        rows = rows_at(subject, data, pin.table)
    else:
        rows = list(range(len(words))) if pin.table.twin is own.table.twin else []
    places, characters = (column(each, data, pin.table) for each in (position, pin.value))
    for row, place, character in zip(rows, places, characters):
        if isinstance(row, int) and isinstance(character, str) and 1 <= place <= len(words[row]):
            words[row][place - 1] = character
            taken.add((row, place - 1))
