"""These functions make new designs from those that have been costly."""

from collections.abc import Sequence

from propjudge._formats.designs.traits import Options
from propjudge._inputs.source import Source
from propjudge._testdata.slowest.spaces import Design

_SEEDS = 1 << 30


def offspring(
    source: Source, options: Options, best_first: Sequence[Design], starts: Sequence[Design]
) -> Design:
    """Change one of the best designs: cross it with another, or alter a few of its traits."""
    rank = min(source.integers(2, 0, source.choice((0, 2, 8))))
    parent = best_first[min(rank, len(best_first) - 1)]
    traits = [trait for trait, names in options.items() if names]
    if not traits or source.chance(0.1 if len(traits) > 2 else 0.6):
        return Design(parent.choices, source.integer(1, _SEEDS))
    if source.chance(0.25):
        other = source.choice(starts if source.chance(0.7) else best_first[:20])
        return Design.of(dict(parent.choices) | dict(other.choices), parent.seed)
    for _ in range(source.choice((1, 1, 1, 2, 2, 3))):
        trait = source.choice(traits)
        option = source.choice((None, *options[trait]))
        alike = [each for each in traits if option in options[each]] if source.chance(0.15) else []
        for each in (trait, *alike):
            parent = parent.with_choice(each, option)
    return parent
