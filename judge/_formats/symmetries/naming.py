"""This module finds the symmetry that a name such as `shuffle:a` stands for in a format."""

from __future__ import annotations

from propjudge._formats.language.syntax import walk
from propjudge._formats.measures import Measures
from propjudge._formats.resolving import is_condition, table_of
from propjudge._formats.schema import Field, RowNumber, Schema, Table
from propjudge._formats.symmetries.axes import Axis, Reversal, Shuffle
from propjudge._formats.symmetries.relabelling import Relabelling, graphs_of
from propjudge._formats.symmetries.symmetry import Symmetry
from propjudge._formats.symmetries.transposing import Transposition, grids_of
from propjudge._model.errors import InputError


def symmetry_named(name: str, schema: Schema, measures: Measures) -> Symmetry:
    """Raise InputError, which lists what would work, if the format has no such symmetry."""
    kind, *arguments = name.replace(" ", "").split(":")
    axes = _axes(schema, measures)
    has_graph, has_grid = bool(graphs_of(schema)), bool(grids_of(schema, measures))
    if kind in ("shuffle", "reverse") and len(arguments) == 1 and arguments[0] in axes:
        return (Shuffle if kind == "shuffle" else Reversal)(schema, axes[arguments[0]])
    if kind == "relabel" and has_graph:
        return Relabelling(schema, measures, *_keep_and_also(arguments))
    if kind == "transpose" and has_grid and not arguments:
        return Transposition(schema, measures)

    cause = "it is not built in, and a Python file must end in .py"
    if kind in ("shuffle", "reverse"):
        cause = f"`{':'.join(arguments)}` is no array, word or row of the input format"
        cause = cause if any(arguments) else f"say what to {kind}"
    elif kind == "relabel":
        cause = "the input format has no `as tree`, `as graph` or `as parents`"
    elif kind == "transpose":
        cause = "it takes no name" if has_grid else "the input format has no grid or matrix"
    usable = ["relabel"] * has_graph + ["transpose"] * has_grid
    usable += [f"shuffle:NAME or reverse:NAME for {', '.join(axes)}"] * bool(axes)
    raise InputError(f"{cause}. This format allows {'; '.join(usable) or 'only Python functions'}")


def _keep_and_also(arguments: list[str]) -> tuple[list[str], list[str]]:
    named: dict[str, list[str]] = {"keep": [], "also": []}
    for argument in arguments:
        key, _, names = argument.partition("=")
        if key not in named or not names:
            raise InputError("write relabel, relabel:keep=1,n or relabel:also=k")
        named[key] += names.split(",")
    return named["keep"], named["also"]


def _axes(schema: Schema, measures: Measures) -> dict[str, Axis]:
    """Give each name that can be reordered, with its axis."""
    found: dict[str, Axis] = {}
    for own in schema.fields:
        if own.is_fixed or own not in own.table.items:
            continue
        rows = next(table for table in own.table.lineage() if not is_condition(table.count))
        if own in measures.sizes and (axis := _counted_by(own, schema, measures)):
            found[own.name] = axis
        elif rows.parent and not rows.is_cases:
            found[own.name] = _rows(rows, schema)
        elif own.length and not own.members:
            found[own.name] = Axis(own.table, own.length, words=[own])
    return found


def _rows(table: Table, schema: Schema) -> Axis:
    """All the rows of a matrix get the same order, so that its columns stay whole."""
    assert table.parent
    if table.count is None or any(isinstance(term, RowNumber) for term in walk(table.count)):
        return Axis(table.parent, None, [table])
    case = next((outer for outer in table.lineage() if outer.is_cases), schema.root)
    return Axis(table_of([table.count], case), table.count, [table])


def _counted_by(size: Field, schema: Schema, measures: Measures) -> Axis | None:
    tables = [table for table in schema.tables if table.count is size and not table.is_cases]
    words = [w for w in schema.fields if w.length and measures.fixed_lengths.get(w.length) is size]
    return Axis(size.table, size, tables, words) if tables or words else None
