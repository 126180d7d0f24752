"""This module lists the passes that work by an input format, with the cheapest gain first."""

from collections.abc import Callable
from functools import partial

from propjudge._inputs.reader import InvalidInput
from propjudge._shrinking.passes import structure, values
from propjudge._shrinking.passes.parsed import ParsedState
from propjudge._shrinking.scheduler import Pass, Steps
from propjudge._shrinking.state import ShrinkState

EDITS: list[Callable[[ParsedState], Steps]] = [
    partial(structure.remove, way=0),
    partial(structure.remove, way=1),
    values.simplify_columns,
    partial(structure.remove, way=2),
    values.simplify_runs,
    values.lower_values,
    structure.remove_and_make_up,
]


def _steps(edit: Callable[[ParsedState], Steps], state: ShrinkState) -> Steps:
    if (interpreter := state.reproducer.editing.interpreter) is None:
        return
    try:
        parsed = ParsedState(state, interpreter)
    except InvalidInput:
        return
    yield from edit(parsed)


FORMAT_PASSES = [Pass("edits by the input format", partial(_steps, edit)) for edit in EDITS]
