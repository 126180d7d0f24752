"""This module narrows a format by further rules, such as the constraints of a subtask."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from propjudge._formats.checking import is_valid
from propjudge._formats.compiler import compile_format, names_in
from propjudge._formats.data import Data
from propjudge._formats.interpreter import Interpreter
from propjudge._formats.language import syntax
from propjudge._formats.language.printer import write
from propjudge._formats.language.syntax import Block, FormatError, Rule
from propjudge._formats.schema import Kind, Number, Schema
from propjudge._model.case import Case

Bounds = dict[str, tuple[int | None, int | None]]
"""These are the least and the greatest value that some rules leave to each name."""


class NarrowedFormat(Interpreter):
    """This is a format with further rules. Raises FormatError if they are at fault."""

    def __init__(self, whole: Interpreter, rules: Sequence[Rule]) -> None:
        block: Block = tuple(each for each in whole.block if not isinstance(each, syntax.Subtask))
        for rule in rules:
            block = _with_rule(block, rule)
        try:
            super().__init__(write(block))
        except FormatError as error:
            raise FormatError(error.cause) from None  # The user has not written this text.
        for theirs, ours in zip(whole.schema.fields, self.schema.fields):
            if (theirs.kind, theirs.decimals) != (ours.kind, ours.decimals):
                raise FormatError(f"it cannot change what kind of value `{theirs.name}` is")
        self._whole = whole
        self._further = _further_rules(self.schema, whole.schema)

    @property
    def bounds(self) -> Bounds:
        return _bounds(self.schema)

    def admits(self, data: Data) -> bool:
        """Say whether a valid input of the whole format keeps the further rules too."""
        return is_valid(self._further, _moved(data, self._whole.schema, self.schema))

    def cases(self, data: Data) -> list[Case]:
        """Give them as cases of the whole format, so that all subtasks measure them alike."""
        if not data.inputs:
            return []
        return self._whole.cases(_moved(data, self.schema, self._whole.schema))


class MeasureRules:
    """These rules are about a problem's named measures. Raises FormatError if they are at fault."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.names = sorted({name for rule in rules for name in names_in(rule)})
        line = syntax.Line(tuple(map(syntax.Name, self.names)), tuple(rules))
        self._schema = compile_format((line,), complete=False)
        if other := [own.name for own in self._schema.fields if own.kind is not Kind.INTEGER]:
            raise FormatError(f"`{other[-1]}` is a measure, and so an integer")

    @property
    def bounds(self) -> Bounds:
        return _bounds(self._schema)

    def admits(self, sizes: Mapping[str, int]) -> bool:
        columns = {own: [sizes[own.name]] for own in self._schema.fields}
        return is_valid(self._schema, Data(columns=columns))


def names_all(whole: Interpreter, rules: Sequence[Rule]) -> bool:
    """Say whether the format has every value that the rules name."""
    known = {"i", *(own.name for own in whole.schema.fields)}
    return all(names_in(rule) <= known for rule in rules)


def _bounds(schema: Schema) -> Bounds:
    def whole(bound: Number | None) -> int | None:
        return None if bound is None else int(bound)

    return {own.name: (whole(own.low), whole(own.high)) for own in schema.fields}


def _moved(data: Data, source: Schema, target: Schema) -> Data:
    """Give the same values under another schema of the same layout."""
    columns = {new: data.columns[old] for old, new in zip(source.fields, target.fields)}
    counts = {new: data.counts[old] for old, new in zip(source.tables[1:], target.tables[1:])}
    return Data(data.inputs, columns, counts)


def _with_rule(block: Block, rule: Rule) -> Block:
    """Put a rule about the values of a case into the case, so that `distinct` spans one case."""
    for place, node in enumerate(block):
        if isinstance(node, syntax.Repeat) and node.cases and names_in(rule) & _names_of(node.body):
            cases = replace(node, body=(*node.body, syntax.Rules((rule,))))
            return (*block[:place], cases, *block[place + 1 :])
    return (*block, syntax.Rules((rule,)))


def _names_of(block: Block) -> set[str]:
    lines = (node for node in syntax.nodes(block) if isinstance(node, syntax.Line))
    tags = {node.name for node in syntax.nodes(block) if isinstance(node, syntax.OneOf)}
    return tags | {name for line in lines for name in line.names}


def _further_rules(schema: Schema, whole: Schema) -> Schema:
    """Leave out the rules of the whole format, which a valid input is known to keep."""

    def texts(of: Schema) -> Counter[str]:
        return Counter([*(r.text for r in of.requirements), *(s.text for s in of.structures)])

    new = texts(schema) - texts(whole)
    return replace(
        schema,
        requirements=tuple(rule for rule in schema.requirements if rule.text in new),
        structures=tuple(rule for rule in schema.structures if rule.text in new),
    )
