"""A problem is a plain value: how to make inputs, read them, answer them and check answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

from propjudge._model.script import Script
from propjudge._model.subtask import Subtask

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from propjudge._formats.api import InputFormat
    from propjudge._inputs.reader import Reader
    from propjudge._inputs.source import Source
    from propjudge._model.picture import Panel

Parsed = TypeVar("Parsed")


SolverDefinition: TypeAlias = "Callable[[str], str] | Path | Script"
GeneratorDefinition: TypeAlias = (
    "Callable[[Source, int], str] | SearchStrategy[str] | Path | Script"
)
CheckFunction: TypeAlias = "Callable[[str, str, str], str | None]"
PropertyDefinition: TypeAlias = "str | Callable[..., object]"


@dataclass(frozen=True, kw_only=True)
class Problem(Generic[Parsed]):
    """Everything propjudge knows about a problem. Inputs and outputs are text throughout."""

    name: str
    reference: SolverDefinition | None = None
    """A plainly right solution: a function from input to answer, or a program."""
    generators: GeneratorDefinition | Mapping[str, GeneratorDefinition] = field(
        default_factory=dict
    )
    """One generator, or several by family name.

    A function gets a `Source` and a size from 1 to `max_size`, and returns an input of about
    that size and no larger (or the smallest that it can make). A Hypothesis strategy of inputs
    works too, and so does a program, which gets a seed as its last argument.
    """

    weights: Mapping[str, int] = field(default_factory=dict)
    """How often each family is used for small cases; 1 if not given. Favour the cheap ones."""

    title: str = ""
    statement: str = ""
    """Markdown, without the title and the samples."""
    images: Path | None = None
    """The folder in which the statement's images lie. By default, that of the problem's file."""
    author: str = ""
    license: str = ""
    """One that ICPC packages know, such as `cc0` or `cc by-sa`."""
    samples: Sequence[tuple[str, str]] = ()
    """Pairs of input and answer."""
    edge_cases: Sequence[str] = ()
    time_limit: float = 2.0
    """Seconds of CPU time."""
    memory_limit: int = 256
    """MiB."""

    input_format: InputFormat | None = None
    """A description of the input, which gives a validator, generators, sizes and reductions."""
    parse: Callable[[Reader], Parsed] | None = None
    """Reads an input and rejects an invalid one. Without it, a case is the input's text."""
    validator: Path | Script | Sequence[Script] = ()
    """A validator program, in the testlib or the ICPC convention."""
    optimized: SolverDefinition | None = None
    """A fast solution by another method. It and the reference check each other."""
    reference_max_size: int | None = None
    """Above this size the reference is too slow, and `optimized` answers alone."""
    checker: str | CheckFunction | Path | Script = "tokens"
    """A built-in checker's name, a program, or a function.

    The function takes the input, the output and the answer. It returns None to accept, or else
    says what is wrong.
    """
    properties: Sequence[PropertyDefinition] = ()
    """What must hold of any right program: built-in names, or functions `(input, run)`."""
    interactor: Path | Script | None = None
    """A program that reads the input and talks to the submission, as ICPC or testlib has it."""
    passes: int = 1
    """The checker or the interactor may have a submission run this often on one input."""
    subtasks: Sequence[Subtask] = ()
    solutions: Path | None = None
    """A folder with `accepted/`, `wrong_answer/` and so on."""

    max_size: int = 100
    measure: Callable[[Parsed], Mapping[str, int]] | None = None
    """Named sizes of a case. Shrinking lowers the first, then the second, and so on."""
    sized_by: str | None = None
    """The measure that generators' sizes and `--max-size` refer to. The first by default."""
    limits: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """The least and the greatest valid value of measures, for test data to reach."""

    reduce: Callable[[Parsed], Iterable[str]] | None = None
    """Inputs that may be smaller than this case, boldest first. Invalid ones are skipped."""
    join: Callable[[Sequence[str]], str] | None = None
    """Puts several inputs in one, where the format holds many cases."""
    draw: Callable[[Parsed, str, str], Sequence[Panel]] | None = None
    """Pictures of a failure, from the case, the expected output and the actual output."""

    def __post_init__(self) -> None:
        if self.max_size < 1 or self.time_limit <= 0 or self.memory_limit < 1:
            raise ValueError("max_size, time_limit and memory_limit must be above zero")
        if self.passes < 1:
            raise ValueError("passes must be 1 or more")
        parts: list[object] = [self.reference, self.optimized, self.validator, self.interactor]
        parts += families(self).values()
        if named := [part for part in parts if isinstance(part, str)]:
            raise TypeError(f"give a program as Path({named[0]!r}), not as a string")
        if isinstance(self.properties, str) or callable(self.properties):
            raise TypeError("give the properties as a list")
        if isinstance(self.input_format, str | Path):
            raise TypeError("give the input format as InputFormat(text)")
        if not all(1 <= weight <= 1000 for weight in self.weights.values()):
            raise ValueError("weights must be from 1 to 1000")
        is_measured = self.measure or self.input_format
        if self.reference_max_size is not None and not (self.optimized and is_measured):
            raise ValueError("reference_max_size needs `optimized` and `measure`")


def families(problem: Problem[Parsed]) -> dict[str, GeneratorDefinition]:
    """List the problem's generators by name."""
    given = problem.generators
    return dict(given) if isinstance(given, Mapping) else {"default": given}
