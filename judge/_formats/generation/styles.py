"""A family is a kind of input. Each batch of its inputs gets a style, which all fields share."""

from __future__ import annotations

from dataclasses import dataclass, replace

from propjudge._formats.language import syntax
from propjudge._formats.schema import Kind, Schema
from propjudge._inputs.source import Source

_FEW = (1, 2, 2, 3, 3, 4, 5, 6, 8, 10, 15, 25)
_MANY = (20, 50, 100, 100, 300, 1000, 10**4, 10**6)


@dataclass(frozen=True)
class Family:
    manners: tuple[str, ...]
    """These name the ways to draw numbers. `numbers.py` has them."""
    widths: tuple[int, ...] = _FEW
    arrangement: str | None = None
    """This is for arrays and words. None is mostly no arrangement, and now and then any."""
    graph: str | None = None


ARRANGEMENTS = (
    "increasing",
    "decreasing",
    "equal",
    "alternating",
    "mirrored",
    "runs",
    "nearly equal",
)
_UNIFORM = Family(("uniform",), arrangement="")

EVERYDAY = {
    "small values": Family(("small",)),
    "random values": Family(("small", "small", "uniform", "any scale"), _MANY),
    "values at bounds": Family(("ends", "ends", "high", "high", "low", "round", "round", "middle")),
}
_OF_NUMBERS = {
    "uniform values": _UNIFORM,
    "largest values": Family(("high",), (0,), ""),
    "smallest values": Family(("low",), (0,), ""),
}
_OF_ARRAYS = {name: replace(_UNIFORM, arrangement=name) for name in ARRANGEMENTS[:4]}
_OF_GRAPHS = {
    name: replace(_UNIFORM, graph=name)
    for name in ("path", "star", "binary", "caterpillar", "broom")
}
FAMILIES = EVERYDAY | _OF_NUMBERS | _OF_ARRAYS | _OF_GRAPHS


def shapes_of(schema: Schema) -> list[str]:
    """Name the standard shapes that the schema's inputs can take, the most telling first."""
    rules = [structure.rule for structure in schema.structures]
    has_graph = any(isinstance(rule, (syntax.Graph, syntax.Parents)) for rule in rules)
    has_arrays = any(own.table.parent or own.kind is Kind.WORD for own in schema.fields)
    numbers, graphs = list(_OF_NUMBERS), list(_OF_GRAPHS) if has_graph else []
    return [*numbers[:2], *graphs[:2], *(_OF_ARRAYS if has_arrays else ()), *graphs[2:], numbers[2]]


@dataclass(frozen=True)
class Style:
    """Fields mostly share a style, since values of one scale are the ones that tie and interact."""

    family: Family
    manner: str
    width: int
    """Values lie within this of the place that the manner names."""
    centre: int
    arrangement: str
    letters: int
    """Words use this many of their characters."""
    first_letter: int
    plain_tree: str | None = None
    """If this names a shape, trees take it, with their vertices numbered from the root down."""

    @classmethod
    def draw(cls, source: Source, family: Family) -> Style:
        arrangement = family.arrangement
        if arrangement is None:
            arrangement = source.choice(ARRANGEMENTS) if source.chance(0.2) else ""
        is_plain = family.arrangement is not None
        letters = (
            1 if family.widths == (0,) else source.choice((1, 2, 2, 2, 2, 3, 3, 4, 6, 1000, 1000))
        )
        return cls(
            family,
            manner=source.choice(family.manners),
            width=source.choice(family.widths),
            centre=source.integer(0, 1 << source.integer(3, 62)),
            arrangement=arrangement,
            letters=1000 if is_plain and letters > 1 else letters,
            first_letter=source.choice((0, 0, -1, source.integer(0, 999))),
        )

    def for_field(self, source: Source) -> Style:
        """Mostly give this style, and now and then another of its family."""
        if not source.chance(0.3):
            return self
        family = self.family
        manners = (*family.manners, "small") if family.arrangement is None else family.manners
        return replace(self, manner=source.choice(manners), width=source.choice(family.widths))
