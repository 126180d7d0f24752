"""This module turns the lines and blocks of a format into tables and fields."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Block, Comparison, Constant, Expression, FormatError
from propjudge._formats.resolving import Scope, is_condition, table_of
from propjudge._formats.schema import LINE_END, Field, Kind, Options, Table

_MAX_VALUES = 500


@dataclass(frozen=True)
class WrittenRule:
    rule: syntax.Rule
    block: Table
    line: int


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Give an error the number of the format's line."""
    try:
        yield
    except FormatError as error:
        raise FormatError(error.cause, error.line or line) from None


class Layout:
    def __init__(self, block: Block) -> None:
        self.root = Table(None)
        self.tables = [self.root]
        self.fields: list[Field] = []
        self.rules: list[WrittenRule] = []
        self._options: dict[Table, Options] = {}
        self._counts: list[tuple[Table, Expression, int, int]] = []
        self._add_block(block, self.root)
        if not self.fields:
            raise FormatError("it describes no values. A line such as `n  in 1..100` does")

    def resolve_counts(self) -> None:
        """Resolve how many rows each table has, once the words are known from the numbers."""
        twins: dict[tuple[Table, Expression], Table] = {}
        for table, count, fields_before, line in self._counts:
            assert table.parent
            earlier = [own for own in self.fields[:fields_before] if self._sees(table, own)]
            scope = Scope({own.name: own for own in earlier}, table.parent)
            with blaming(line):
                if any(isinstance(e, (syntax.Total, syntax.Index)) for e in syntax.walk(count)):
                    raise FormatError("a count cannot use a total, or a row of an array")
                table.count = scope.number(count)
                if table_of([table.count], table.parent).twin is not table.parent.twin:
                    raise FormatError("a count must be one value, but this is one for each row")
            table.twin = twins.setdefault((table.parent.twin, table.count), table)

    def scopes(self, names: set[str], block: Table) -> list[Scope]:
        """List the meanings that these names can have: one for each option that has them."""
        seen = [own for own in self.fields if own.name in names and self._sees(block, own)]
        shared = [own for own in seen if sum(other.name == own.name for other in seen) > 1]
        scopes = [
            Scope({own.name: own for own in seen if self._sees(table, own)}, block)
            for table in dict.fromkeys(own.table for own in shared) or [block]
        ]
        whole = {tuple(s.fields.values()): s for s in scopes if names - {"i"} <= set(s.fields)}
        return list(whole.values()) or scopes[:1]

    def _sees(self, table: Table, other: Field) -> bool:
        """Say whether the field can be there together with a row of the table."""
        chosen = {self._options[t]: t for t in table.lineage() if t in self._options}
        options = (t for t in other.table.lineage() if t in self._options)
        return all(chosen.get(self._options[option], option) is option for option in options)

    def _add_block(self, block: Block, table: Table) -> None:
        for node in block:
            if not isinstance(node, syntax.Comment):
                with blaming(node.number):
                    self._add_node(node, table, node.number)

    def _add_node(self, node: syntax.Node, table: Table, line: int) -> None:
        if isinstance(node, syntax.Line):
            self._add_line(node, table)
        elif isinstance(node, syntax.Rules):
            self.rules += [WrittenRule(rule, table, line) for rule in node.rules]
        elif isinstance(node, syntax.Subtask) and table.parent:
            raise FormatError("a subtask is declared at the left margin")
        elif isinstance(node, syntax.OneOf):
            self._add_options(node, table)
        elif isinstance(node, syntax.If):
            if not is_condition(node.condition):
                raise FormatError("after `if` comes a condition, such as `k > 0`")
            self._add_block(node.body, self._add_table(table, node.condition, line))
        elif isinstance(node, syntax.Repeat):
            inner, fields_before = self._add_table(table, node.count, line), len(self.fields)
            inner.is_cases, inner.sentinel = node.cases, tuple(node.sentinel.split())
            self._add_block(node.body, inner)
            if len(self.fields) == fields_before:
                raise FormatError("nothing is repeated: no line of values is indented under it")

    def _add_line(self, line: syntax.Line, table: Table) -> None:
        for item in line.items:
            if isinstance(item, syntax.Array):
                array = self._add_table(table, item.count, line.number)
                array.is_array = True
                for name in item.names:
                    self._add_field(name, array, line.number)
            elif isinstance(item, Constant):
                fixed = Field(str(item.value), table, line.number, is_fixed=True)
                self._add_members(fixed, [item.value])
                table.items.append(fixed)
                self.fields.append(fixed)
            else:
                self._add_field(item.name, table, line.number)
        table.items.append(LINE_END)
        self.rules += [WrittenRule(rule, table, line.number) for rule in line.rules]

    def _add_options(self, node: syntax.OneOf, table: Table) -> None:
        firsts = [option[0] for option in node.options if isinstance(option[0], syntax.Line)]
        tokens = [line.items[0].value for line in firsts if isinstance(line.items[0], Constant)]
        if len(set(map(str, tokens))) < len(node.options):
            raise FormatError("each option must start with a token of its own")
        tag = self._add_field(node.name, table, node.number)
        self._add_members(tag, tokens)
        table.items.append(options := Options(tag, {}))
        for value, first, option in zip(tag.members, firsts, node.options):
            inner = options.tables[value] = Table(table, Comparison((tag, Constant(value)), ("=",)))
            self.tables.append(inner)
            self._options[inner] = options
            rest = syntax.Line(first.items[1:], first.rules, first.number)
            self._add_block((rest, *option[1:]), inner)

    @staticmethod
    def _add_members(target: Field, values: list[Any]) -> None:
        if not all(isinstance(value, int) for value in values):
            target.kind, values = Kind.WORD, list(map(str, values))
        target.members = values

    def _add_table(self, parent: Table, count: Expression | None, line: int) -> Table:
        parent.items.append(table := Table(parent))
        self.tables.append(table)
        if count is not None:
            self._counts.append((table, count, len(self.fields), line))
        return table

    def _add_field(self, name: str, table: Table, line: int) -> Field:
        if len(self.fields) >= _MAX_VALUES:
            raise FormatError(f"a format may name at most {_MAX_VALUES} values")
        if any(own.name == name and self._sees(table, own) for own in self.fields):
            raise FormatError(
                f"`{name}` names two values. Rename one, or start the line with `with` if it only "
                "adds a rule"
            )
        table.items.append(new := Field(name, table, line))
        self.fields.append(new)
        return new
