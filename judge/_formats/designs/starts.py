"""These designs are known to be the worst cases of common algorithms. A search starts from them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product, zip_longest

from propjudge._formats.designs import graphs, values
from propjudge._formats.designs.traits import COPY, NUMBER_OF_CASES, SUCCESSOR, Options, Trait

Choices = dict[Trait, str]

_IN_ORDER = (graphs.IN_ORDER, graphs.LISTED, graphs.DOWNWARD)
_ORDERLY = (
    _IN_ORDER,
    (graphs.IN_ORDER, graphs.LISTED, graphs.UPWARD),
    (graphs.BACKWARDS, graphs.LISTED_BACKWARDS, graphs.DOWNWARD),
)


def known_worst_cases(options: Options) -> list[Choices]:
    """Take from each kind by turns, so that a short search meets every kind."""
    kinds = (_of_graphs, _of_weights, _alike, _of_hashing, _of_pairs, _of_sizes)
    rows = zip_longest(*(filter(None, kind(options)) for kind in kinds))
    return [design for row in rows for design in row if design]


def _everywhere(options: Options, *names: str) -> Choices:
    """Choose these options for every trait that has them."""
    return {trait: name for name in names for trait in options if name in options[trait]}


def _named(options: Options, *aspects: str) -> list[str]:
    own = (names for aspect in aspects for t, names in options.items() if t.aspect == aspect)
    return list(dict.fromkeys(name for row in zip_longest(*own) for name in row if name))


def _of_graphs(options: Options) -> Iterator[Choices]:
    for order, shape in product((*_ORDERLY, ()), _named(options, "shape")):
        yield _everywhere(options, shape, *order)


def _of_weights(options: Options) -> Iterator[Choices]:
    listings = (graphs.LISTED_BACKWARDS, graphs.LISTED)
    for further, weight, listing in product(_named(options, "further"), graphs.WEIGHTS, listings):
        yield _everywhere(options, "path", *_IN_ORDER, further, weight, listing)


def _alike(options: Options) -> Iterator[Choices]:
    # A value that stands alone, such as a capacity, often sets the work for each of the others.
    lone = {t: names for t, names in options.items() if "consecutive" not in names}
    yield (largest := _everywhere(lone, "largest"))
    yield _everywhere(options, "smallest") | largest
    for name in _named(options, "order", "values", "text"):
        if name not in (*values.FOR_HASHING, *graphs.WEIGHTS, "shuffled"):
            yield _everywhere(options, name)
    for letter, text in product(_named(options, "letter"), ("one letter", "a winding path")):
        yield _everywhere(options, letter, text)


def _of_hashing(options: Options) -> Iterator[Choices]:
    """Let later fields, such as those of queries, ask for the keys of the first."""
    for name in values.FOR_HASHING:
        yield (design := _everywhere(options, name))
        for first in list(design)[:1]:
            yield design | _everywhere(options, COPY + first.subject)


def _of_pairs(options: Options) -> Iterator[Choices]:
    """Make the ranges of queries widest, and let pairs form a chain or meet in one place."""
    seconds = {t: n for t, names in options.items() for n in names if n.startswith(SUCCESSOR)}
    firsts = [Trait(name.removeprefix(SUCCESSOR), "values") for name in seconds.values()]
    firsts = [trait for trait in firsts if trait in options and trait not in seconds]
    ends = (("smallest", "largest"), ("smallest", "consecutive"), ("consecutive", "smallest"))
    for first, second in ends:
        yield dict.fromkeys(firsts, first) | dict.fromkeys(seconds, second)
    yield dict.fromkeys(firsts, "consecutive") | seconds


def _of_sizes(options: Options) -> Iterator[Choices]:
    sizes = [trait for trait in options if trait.aspect == "size"]
    for name in options.get(NUMBER_OF_CASES, ()):
        yield {NUMBER_OF_CASES: name}
    for name, trait in product(_named(options, "size"), sizes if sizes[1:] else ()):
        yield {trait: name}
        if "half" in name and (alike := _everywhere(options, "one letter but for the last")):
            yield alike | {trait: name}
