"""The passes that work by an input format see the shrinker's state through this class."""

from propjudge._formats.data import Data
from propjudge._formats.interpreter import Interpreter
from propjudge._shrinking.state import ShrinkState


class ParsedState:
    def __init__(self, state: ShrinkState, interpreter: Interpreter) -> None:
        """Raise InvalidInput if the failure does not fit the format."""
        self._state = state
        self._interpreter = interpreter
        self.editor = interpreter.editor
        self.data = interpreter.data_of(state.case)

    @property
    def items(self) -> int:
        return self._interpreter.measures.items(self.data)[0]

    def try_data(self, data: Data | None) -> bool:
        """Move to this input if there is one, and it is smaller and fails in the same way."""
        state = self._state
        state.reproducer.count_edit(state.case)
        if data is None or not state.try_edited(self._interpreter.cases(data)[0]):
            return False
        self.data = data
        return True
