"""These passes remove cases, rows, vertices and characters from a parsed input."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._formats.data import Data
from propjudge._formats.editing.dimensions import Labels, Positions
from propjudge._formats.editing.editor import Dimension, DimensionOf
from propjudge._formats.schema import Kind
from propjudge._shrinking.lowering import try_each
from propjudge._shrinking.passes.parsed import ParsedState
from propjudge._shrinking.scheduler import Steps

_FEW_ITEMS = 60


@dataclass
class _Sweep:
    """A sweep tries to remove each run of `run` positions of one dimension."""

    dimension_of: DimensionOf
    labels: Labels
    run: int


def remove(parsed: ParsedState, way: int) -> Steps:
    """Go from the outermost rows inward. The dimensions of one depth take turns.

    Each dimension has up to three ways to treat its labels, the likeliest first.
    """
    for depth in range(1 + max(table.depth for table in parsed.editor.schema.tables)):
        sweeps = [
            _Sweep(dimension_of, ways[way], dimension_of(parsed.data).length)
            for dimension_of, ways in parsed.editor.dimensions(parsed.data, depth)
            if way < len(ways)
        ]
        while sweeps:
            sweeps.sort(key=lambda sweep: -sweep.run)
            for sweep in sweeps:
                yield from _sweep(parsed, sweep)
            sweeps = [sweep for sweep in sweeps if sweep.run > 1]


def _sweep(parsed: ParsedState, sweep: _Sweep) -> Steps:
    if (dimension := _find(sweep, parsed.data)) is None:
        sweep.run = 0
        return
    # Vertices that no label names can all go at once.
    named = dimension.named() if isinstance(dimension, Positions) else []
    if any(named) and not all(named):
        yield parsed.try_data(parsed.editor.without(dimension, named, sweep.labels))
        dimension = _find(sweep, parsed.data) or dimension
    end = len(dimension.order)
    is_spare = end < dimension.length and sweep.run >= dimension.length
    sweep.run = end if is_spare else (min(sweep.run, end) + 1) // 2
    while end > 0 and dimension:
        keep = _all_but(dimension, dimension.order[max(0, end - sweep.run) : end])
        removed = parsed.try_data(parsed.editor.without(dimension, keep, sweep.labels))
        yield removed
        if removed:
            dimension = _find(sweep, parsed.data)
        end = min(end - sweep.run, len(dimension.order) if dimension else 0)
        if dimension and dimension.length <= sweep.run > 1:
            break


def _find(sweep: _Sweep, data: Data) -> Dimension | None:
    """Find the dimension again, unless an edit has taken its row away."""
    dimension = sweep.dimension_of(data)
    if isinstance(dimension, Positions) and dimension.row >= data.rows(dimension.uses.size.table):
        return None
    return dimension if dimension.length else None


def _all_but(dimension: Dimension, gone: Sequence[int]) -> list[bool]:
    keep = [True] * dimension.length
    for position in gone:
        keep[position] = False
    return keep


def remove_and_make_up(parsed: ParsedState) -> Steps:
    """Remove one position and change another value to make up for it, as a sum may need."""
    while parsed.items <= _FEW_ITEMS and (yield from try_each(parsed.try_data, _made_up(parsed))):
        pass


def _made_up(parsed: ParsedState) -> Iterator[Data | None]:
    editor, data = parsed.editor, parsed.data
    numbers = [own for own in editor.values if own.kind is Kind.INTEGER and not own.members]
    for depth in range(3):
        for dimension_of, ways in editor.dimensions(data, depth):
            dimension = dimension_of(data)
            for position in dimension.order if dimension.length <= _FEW_ITEMS else ():
                less = editor.without(dimension, _all_but(dimension, [position]), ways[0])
                if less is None:
                    continue
                lost = {sum(data.columns[own]) - sum(less.columns[own]) for own in numbers} - {0}
                for own in numbers:
                    values = less.columns[own]
                    changes = [-1, *(-each for each in lost)] if len(values) == 1 else []
                    options = [[value + change for value in values] for change in changes]
                    options.append(editor.ends(own, less)[1])
                    change = sum(data.columns[own]) - sum(values)
                    for row in {max(0, position - 1), position} if change else ():
                        options.append([v + change * (r == row) for r, v in enumerate(values)])
                    yield from (editor.with_columns(less, {own: option}) for option in options)
