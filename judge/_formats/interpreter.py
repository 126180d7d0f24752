"""An interpreter holds one compiled format, and is how the rest of the judge uses it."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from propjudge._formats.compiler import compile_format
from propjudge._formats.data import Data
from propjudge._formats.language.parser import parse
from propjudge._formats.measures import Measures
from propjudge._formats.reading import read
from propjudge._formats.schema import Table
from propjudge._formats.writing import write_inputs
from propjudge._model.case import Case, Scale

if TYPE_CHECKING:
    from propjudge._formats.editing.editor import Editor
    from propjudge._formats.generation.batches import BatchMaker

_LARGEST_SIZE = 2_000_000


class Interpreter:
    def __init__(self, text: str) -> None:
        """Compile the format, or raise FormatError."""
        self.text = text
        self.block = parse(text)
        self.schema = compile_format(self.block)
        self.measures = Measures(self.schema)

    @cached_property
    def batches(self) -> BatchMaker:
        from propjudge._formats.generation.batches import BatchMaker

        return BatchMaker(self.schema, self.measures)

    @cached_property
    def editor(self) -> Editor:
        from propjudge._formats.editing.editor import Editor

        return Editor(self.schema, self.measures, self.batches.steps)

    @property
    def limits(self) -> dict[str, tuple[int, int]]:
        """Give the least and the greatest value of each named size."""
        return {own.name: (int(own.low or 0), int(own.high or 0)) for own in self.measures.named}

    @cached_property
    def max_size(self) -> int:
        """Give the largest size that is worth asking a generator for."""
        sizes = [own for own in self.measures.named if own is not self.measures.case_count]
        tops = [int(own.high or 1) for own in sizes]
        tops += [1000 for t in self.schema.tables[1:] if t.count is None and not t.is_cases]
        digits = (int(own.high or 0).bit_length() // 3 for own in self.schema.fields if own.is_huge)
        return min(_LARGEST_SIZE, max([1, *tops, *digits]))

    @property
    def max_cases(self) -> int:
        """Give the most cases that one input may hold."""
        count, cases = self.measures.case_count, self.schema.cases
        return int(count.high or 1) if count else 1000 if cases and cases.count is None else 1

    def parse(self, text: str) -> Case:
        """Give the case in canonical form, or raise InvalidInput."""
        (case,) = self.cases(read(self.schema, text))
        return case

    def cases(self, data: Data) -> list[Case]:
        """Write and measure each input of the data, which must be valid."""
        if not data.inputs:
            return []
        schema, measures = self.schema, self.measures
        rows: dict[Table, list[str]] = {schema.cases: []} if schema.cases else {}
        texts, bits = write_inputs(schema, data, rows), measures.bits(data)
        hashes: list[tuple[int, ...]] = [()] * data.inputs
        for table, case_texts in rows.items():
            hashes = [tuple(map(hash, case_texts[g])) for g in data.groups(table, schema.root)]
        return [
            Case(
                text=text,
                sizes=sizes or {"items": items},
                scale=Scale(items, measures.extent(sizes), bits, own_hashes),
                data=data if data.inputs == 1 else None,
            )
            for text, sizes, items, own_hashes in zip(
                texts, measures.of(data), measures.items(data), hashes
            )
        ]

    def data_of(self, case: Case) -> Data:
        """Give the case's columns, or raise InvalidInput if it does not fit the format."""
        data = case.data
        is_ours = isinstance(data, Data) and self.schema.fields[0] in data.columns
        return data if isinstance(data, Data) and is_ours else read(self.schema, case.text)
