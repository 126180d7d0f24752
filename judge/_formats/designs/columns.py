"""This module makes a field's column as a design says, and leaves the rules to `ColumnMaker`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from propjudge._formats.blueprint import Step
from propjudge._formats.data import Data
from propjudge._formats.designs import graphs, texts, values
from propjudge._formats.designs.traits import ALWAYS, COPY, LETTER, SUCCESSOR, group_of
from propjudge._formats.evaluation import apply, column
from propjudge._formats.generation.columns import ColumnMaker
from propjudge._formats.generation.edges import parents_of
from propjudge._formats.generation.styles import FAMILIES, Style
from propjudge._formats.generation.words import free_alphabet
from propjudge._formats.language import syntax
from propjudge._formats.schema import Field, Schema, Structure, Table
from propjudge._inputs.source import Source

_UNIFORM = Style(FAMILIES["uniform values"], "uniform", 0, 0, "", letters=1000, first_letter=0)
_FAVOURED = 9
"""A member that comes mostly has this many times the chance of all the members together."""


@dataclass(frozen=True)
class Draft:
    """A draft is an input in the making."""

    schema: Schema
    fields: Mapping[str, Field]
    """The keys are the labels that options use."""
    data: Data = field(default_factory=Data)
    spans: dict[Table, list[int]] = field(default_factory=dict)
    """Each table of edges leaves their spans here, for their weights."""


class DesignedColumn(ColumnMaker):
    def __init__(self, source: Source, step: Step, draft: Draft, chosen: Mapping[str, str]) -> None:
        """`chosen` holds the design's option for each aspect of this field."""
        super().__init__(source, _UNIFORM, step, draft.data)
        self._draft = draft
        self._chosen = chosen
        self._within = group_of(draft.schema, step.target.table)

    def make(self, most_digits: int) -> None:
        if structure := self._step.structure(syntax.Graph, syntax.Parents, syntax.Permutation):
            self._make_structure(structure)
        else:
            super().make(most_digits)

    def _make_structure(self, structure: Structure) -> None:
        source, data, rule, chosen = self._source, self._data, structure.rule, self._chosen
        counts = data.group_sizes(structure.table, structure.within)
        made: list[int] = []
        if isinstance(rule, syntax.Permutation):
            order = values.ORDERS[chosen.get("order", "shuffled")]
            for count in counts:
                made += order(source, list(range(rule.first, rule.first + count)))
        elif isinstance(rule, syntax.Parents):
            shape = chosen.get("shape", "random")
            for count in counts:
                made += parents_of(source, count, rule.first, shape, relabel=False)
        else:
            assert isinstance(rule, syntax.Graph) and structure.vertices
            sizes = zip(column(structure.vertices, data, structure.within), counts)
            parts = [graphs.designed_edges(source, rule, n, m, chosen) for n, m in sizes]
            made = [tail for part in parts for tail in part.tails]
            data.set(structure.fields[1], [head for part in parts for head in part.heads])
            self._draft.spans[structure.table.twin] = [s for part in parts for s in part.spans]
        data.set(structure.fields[0], made)

    def _first_values(self) -> list[Any]:
        own, chosen = self._own, self._chosen
        if not self._count:
            return []
        if "text" in chosen:
            made = self._texts(texts.TEXTS[chosen["text"]])
        elif "values" not in chosen:
            made = super()._first_values()
        elif own.members:
            made = self._members(chosen["values"])
        else:
            within_bounds = apply(max, self._low, apply(min, self._high, self._integers()))
            made = self._finished(within_bounds, range(self._count))
        if order := values.ORDERS.get(chosen.get("order", "")):
            groups = self._data.groups(own.table, self._within)
            made = [value for rows in groups for value in order(self._source, made[rows])]
        return made

    def _texts(self, text: texts.Text) -> list[Any]:
        assert self._own.length
        alphabet = free_alphabet(self._step)
        first = self._chosen.get("letter", alphabet[0]).removeprefix(LETTER)
        letters, lengths = first + alphabet.replace(first, ""), self._data.columns[self._own.length]
        return [text(self._source, length, letters, row) for row, length in enumerate(lengths)]

    def _members(self, option: str) -> list[Any]:
        members = list(self._own.members)
        favourite = next(each for each in members if str(each) == option.partition(" ")[2])
        urn = [favourite] * _FAVOURED * len(members) + members * (not option.startswith(ALWAYS))
        return [urn[place] for place in self._source.integers(self._count, 0, len(urn) - 1)]

    def _integers(self) -> list[int]:
        option, source, data, table = (
            self._chosen["values"],
            self._source,
            self._data,
            self._own.table,
        )
        low = min(self._low) if isinstance(self._low, list) else self._low
        high = max(low, max(self._high) if isinstance(self._high, list) else self._high)
        if weight := graphs.WEIGHTS.get(option):
            spans = self._draft.spans.get(table.twin, [1] * self._count)
            return [weight(source, span, low, high) for span in spans]
        counts = data.group_sizes(table, self._within)
        if choose := values.VALUES.get(option):
            return [
                value for count in counts if count for value in choose(source, count, low, high)
            ]
        other = self._draft.fields[option.removeprefix(COPY).removeprefix(SUCCESSOR)]
        theirs = (data.columns[other][rows] for rows in data.groups(other.table, self._within))
        parts = (values.repeated(part or [low], count) for part, count in zip(theirs, counts))
        return [value + option.startswith(SUCCESSOR) for part in parts for value in part]
