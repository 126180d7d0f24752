"""`InputFormat` is the public face of the format language."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from propjudge._formats.interpreter import Interpreter
from propjudge._formats.language import syntax
from propjudge._formats.language.printer import rules_text
from propjudge._formats.language.syntax import FormatError
from propjudge._formats.narrowing import NarrowedFormat
from propjudge._formats.reading import read
from propjudge._formats.values import Predicate, require_predicate, values_of
from propjudge._formats.writing import write_inputs
from propjudge._inputs.source import Source
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.subtask import Subtask
from propjudge._model.trust import Trust

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_TRIES = 50
_CASES = 3


class InputFormat:
    """A description of a problem's input, in the language of docs/input-formats.md.

    `where` says what the language cannot. It gets the values by name, as `validate` returns them,
    and returns whether they are valid. Raises InputError if the text is at fault.
    """

    def __init__(self, text: str, *, where: Predicate | None = None) -> None:
        try:
            self._interpreter = Interpreter(text)
            self._subtasks = _subtasks_in(self._interpreter)
        except FormatError as error:
            raise InputError(f"bad input format: {error}") from None
        self._trust = Trust()
        self.text = text
        self.where = where

    def validate(self, text: str) -> dict[str, Any]:
        """Give the input's values by name, or raise InvalidInput with line, column and cause."""
        schema = self._interpreter.schema
        data = read(schema, text)
        if self.where:
            require_predicate(self.where, schema, data)
        return values_of(schema, data)

    def edited(self, text: str, /, **values: Any) -> str:
        """Give the input with these values, or raise InvalidInput if it then breaks a rule.

        A value that just counts a list follows the length of that list.
        """
        from propjudge._formats.editing.rewriting import rewritten

        edited = rewritten(self._interpreter.schema, self.validate(text), values)
        self.validate(edited)
        return edited

    def generate(self, source: Source, size: int) -> str:
        """Make a valid input whose sizes are at most `size`, or else as small as they may be."""
        if (text := self._generate(source, size)) is None:
            raise JudgeError("the input format's rules are too tight to meet by chance")
        return text

    def strategy(self, max_size: int = 8) -> SearchStrategy[str]:
        """Give a Hypothesis strategy of valid inputs."""
        from propjudge._inputs.strategies import from_function

        return from_function(lambda source: self._generate(source, source.integer(1, max_size), 1))

    def _generate(self, source: Source, size: int, tries: int = _TRIES) -> str | None:
        from propjudge._formats.generation.batches import Order
        from propjudge._formats.generation.styles import EVERYDAY, shapes_of

        schema = self._interpreter.schema
        for _ in range(tries):
            family = source.choice([*EVERYDAY] * 5 + shapes_of(schema))
            order = Order(family, size, cases=source.integer(1, _CASES))
            data = self._interpreter.batches.make(source, order)
            if data.inputs and (self.where is None or self.where(values_of(schema, data))):
                return write_inputs(schema, data)[0]
        return None


def _subtasks_in(interpreter: Interpreter) -> list[Subtask]:
    """List the subtasks that the format declares. Raise FormatError if one is at fault."""
    subtasks = []
    for node in interpreter.block:
        if isinstance(node, syntax.Subtask):
            points = node.points if isinstance(node.points, int) else float(node.points)
            try:
                subtasks.append(Subtask(points, rules_text(node.rules), name=node.name))
                NarrowedFormat(interpreter, node.rules)
            except (FormatError, ValueError) as error:
                raise FormatError(str(error), node.number) from None
    return subtasks


class InferredFormat(InputFormat):
    """propjudge wrote this format itself, from a statement or from examples."""

    def __init__(self, text: str, trust: Trust) -> None:
        super().__init__(text)
        self._trust = trust
