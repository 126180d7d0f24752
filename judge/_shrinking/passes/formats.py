"""These passes work by an input format. Their code loads only when one of them has its turn."""

from functools import partial

from propjudge._inputs.reader import InvalidInput
from propjudge._shrinking.scheduler import Pass, Steps
from propjudge._shrinking.state import ShrinkState

_EDITS = 7


def _edit(number: int, state: ShrinkState) -> Steps:
    if (interpreter := state.reproducer.editing.interpreter) is None:
        return
    from propjudge._shrinking.passes import structure, values
    from propjudge._shrinking.passes.parsed import ParsedState

    try:
        parsed = ParsedState(state, interpreter)
    except InvalidInput:
        return
    edits = [
        structure.remove(parsed, way=0),
        structure.remove(parsed, way=1),
        values.simplify_columns(parsed),
        structure.remove(parsed, way=2),
        values.simplify_runs(parsed),
        values.lower_values(parsed),
        structure.remove_and_make_up(parsed),
    ]
    yield from edits[number]


FORMAT_PASSES = [Pass("edits by the input format", partial(_edit, n)) for n in range(_EDITS)]
