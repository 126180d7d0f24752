"""A judge that finds the smallest input on which a submission is wrong.

The names in `__all__`, and those in `propjudge.generators.__all__`, are the public API.
They load on first use, so that `--help` and unrelated pytest runs pay nothing for them.
"""

__version__ = "0.1.0"

_HOMES = {
    "Box": "_model.picture",
    "Failure": "_model.result",
    "InputError": "_model.errors",
    "InputFormat": "_formats.api",
    "InvalidInput": "_inputs.reader",
    "JudgeError": "_model.errors",
    "Panel": "_model.picture",
    "Problem": "_parts.problem",
    "Reader": "_inputs.reader",
    "Result": "_model.result",
    "Route": "_model.picture",
    "Source": "_inputs.source",
    "Submission": "_model.result",
    "Subtask": "_model.subtask",
    "Verdict": "_model.result",
    "stress": "_api",
}

__all__ = [
    "Box",
    "Failure",
    "InputError",
    "InputFormat",
    "InvalidInput",
    "JudgeError",
    "Panel",
    "Problem",
    "Reader",
    "Result",
    "Route",
    "Source",
    "Submission",
    "Subtask",
    "Verdict",
    "stress",
]

TYPE_CHECKING = False  # Spares importing `typing`; type checkers know the name.
if TYPE_CHECKING:
    from propjudge._api import stress
    from propjudge._formats.api import InputFormat
    from propjudge._inputs.reader import InvalidInput, Reader
    from propjudge._inputs.source import Source
    from propjudge._model.errors import InputError, JudgeError
    from propjudge._model.picture import Box, Panel, Route
    from propjudge._model.result import Failure, Result, Submission, Verdict
    from propjudge._model.subtask import Subtask
    from propjudge._parts.problem import Problem
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'propjudge' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"propjudge.{_HOMES[name]}"), name)
