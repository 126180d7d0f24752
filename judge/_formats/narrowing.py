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


class NarrowedFormat:
    """This is a format with further rules. Raises FormatError if they are at fault."""

    def __init__(self, whole: Interpreter, rules: Sequence[Rule]) -> None:
        block: Block = tuple(each for each in whole.block if not isinstance(each, syntax.Subtask))
        for rule in rules:
            block = _with_rule(block, rule)
        try:
            self.interpreter = Interpreter(write(block))
        except FormatError as error:
            raise FormatError(error.cause) from None  # The user has not written this text.
        self._whole, schema = whole.schema, self.interpreter.schema
        for theirs, ours in zip(self._whole.fields, schema.fields):
            if (theirs.kind, theirs.decimals) != (ours.kind, ours.decimals):
                raise FormatError(f"it cannot change what kind of value `{theirs.name}` is")
        self._further = _further_rules(schema, self._whole)

    def admits(self, data: Data) -> bool:
        """Say whether a valid input of the whole format keeps the further rules too."""
        whole, own = self._whole, self._further
        columns = {ours: data.columns[theirs] for theirs, ours in zip(whole.fields, own.fields)}
        tables = zip(whole.tables[1:], own.tables[1:])
        return is_valid(own, Data(1, columns, {ours: data.counts[t] for t, ours in tables}))


class MeasureRules:
    """These rules are about a problem's named measures. Raises FormatError if they are at fault."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.names = sorted({name for rule in rules for name in names_in(rule)})
        line = syntax.Line(tuple(map(syntax.Name, self.names)), tuple(rules))
        self._schema = compile_format((line,), complete=False)
        if other := [own.name for own in self._schema.fields if own.kind is not Kind.INTEGER]:
            raise FormatError(f"`{other[-1]}` is a measure, and so an integer")

    @property
    def limits(self) -> dict[str, tuple[int | None, int | None]]:
        """Give the least and the greatest value that the rules leave to each measure."""
        return {
            own.name: (_whole_number(own.low), _whole_number(own.high))
            for own in self._schema.fields
        }

    def admits(self, sizes: Mapping[str, int]) -> bool:
        columns = {own: [sizes[own.name]] for own in self._schema.fields}
        return is_valid(self._schema, Data(columns=columns))


def names_all(whole: Interpreter, rules: Sequence[Rule]) -> bool:
    """Say whether the format has every value that the rules name."""
    known = {"i", *(own.name for own in whole.schema.fields)}
    return all(names_in(rule) <= known for rule in rules)


def _whole_number(bound: Number | None) -> int | None:
    return None if bound is None else int(bound)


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
