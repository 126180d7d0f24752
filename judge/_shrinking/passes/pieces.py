"""This pass drops cases from an input that the search joined from several."""

from propjudge._inputs.reader import InvalidInput
from propjudge._shrinking.lowering import halves
from propjudge._shrinking.scheduler import Pass, Steps
from propjudge._shrinking.state import ShrinkState


def _drop_pieces(state: ShrinkState) -> Steps:
    for length in halves((len(state.case.pieces) + 1) // 2):
        start = 0
        while start < len(state.case.pieces) > 1:
            dropped = _try_without(state, start, start + length)
            yield dropped
            start += 0 if dropped else length


def _try_without(state: ShrinkState, start: int, end: int) -> bool:
    rest = state.case.pieces[:start] + state.case.pieces[end:]
    try:
        return bool(rest) and state.try_case(state.reproducer.parts.inputs.join(rest))
    except InvalidInput:
        return False


DROP_PIECES = Pass("dropping cases", _drop_pieces)
