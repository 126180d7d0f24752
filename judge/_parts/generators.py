"""A generator makes the text of inputs. It is a function, a Hypothesis strategy or a program."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from propjudge._execution.launcher import choices as recorder
from propjudge._execution.program import Program, Run
from propjudge._inputs.recording import Choice, Recording, RecordingSource, pack, unpack
from propjudge._inputs.shapes import ShapedSource
from propjudge._inputs.source import Source
from propjudge._model.case import Case, Recipe
from propjudge._model.errors import JudgeError
from propjudge._model.script import Script
from propjudge._model.text import decode, digest
from propjudge._parts.functions import PartFunction, guarded, require_text
from propjudge._parts.output_files import OutputFinder
from propjudge._parts.programs import PartProgram
from propjudge._parts.stateless import leaves_no_state

_HYPOTHESIS_TIMEOUTS = 6
"""Hypothesis makes many examples in one call, so it may take this many times a part's timeout."""
_REPLAY_SECONDS = 1.0
_QUICK_SECONDS = 0.02
_SEED_PLACE = " with the seed as its last argument (write {seed} to put it elsewhere)"
_TESTLIB_GENERATOR = re.compile(r"\bregisterGen\s*\(")
_BARE_FLAG = re.compile(r"(?P<key>--?[A-Za-z])(?:(?P<number>[0-9][^=]*)|[^=]*)")


class Generated(NamedTuple):
    text: str
    choices: bytes = b""


class Generator:
    """The search and the shrinker ask a generator what it can do, and never what it is."""

    takes_seed = False
    """If so, `generate` works. Otherwise only Hypothesis can make its inputs, with `explore`."""
    takes_size = False
    """If so, it aims at the size of a recipe."""
    by_format = False
    """If so, an input format makes its inputs, and `ready_cases` gives them instead."""
    is_command = False
    """If so, it is a line of a test script, and makes just one input."""
    weight = 1
    """It is used this often for small cases, unless the problem says otherwise."""
    shapes: tuple[str, ...] = ()
    """A generator that `in_turn` gave chose these for its last input."""

    def in_turn(self, turn: int | None) -> "Generator":
        """Give a generator that notes the shapes which it chooses, and takes those of this turn."""
        return self

    def ready_cases(self, recipe: Recipe) -> list[Case]:
        """Make the recipe's cases, parsed and measured. There may be fewer than it asks for."""
        return []

    def generate(self, recipe: Recipe) -> Generated:
        """Make the one input that the recipe's seed stands for."""
        raise NotImplementedError

    def prepare(self, recipes: Sequence[Recipe]) -> None:
        """Learn which recipes come next, in case it is quicker to follow them all at once."""

    def explore(self, recipe: Recipe) -> list[Generated]:
        """Let Hypothesis choose up to `recipe.count` inputs."""
        return []

    def recording(self, case: Case) -> Recording | None:
        """Give the choices behind one of this generator's cases, if they can be known."""
        return Recording(case.text, unpack(case.choices)) if case.choices else None

    def replay(self, recipe: Recipe, values: Sequence[int]) -> Recording | None:
        """Generate from these choices. Give None if that crashes or never ends."""
        return None

    def shrink(self, recipe: Recipe, fails: Callable[[str], bool]) -> None:
        """Propose smaller inputs in the generator's own way, if it has one."""


class FunctionGenerator(Generator):
    """A function's size is recorded as its first choice, so that it shrinks like the others."""

    takes_seed = takes_size = True

    def __init__(self, function: PartFunction, hypothesis_home: Path) -> None:
        self._function = function
        self._hypothesis_home = hypothesis_home

    def generate(self, recipe: Recipe) -> Generated:
        return Generated(self._function.text(Source(recipe.seed), recipe.size))

    def in_turn(self, turn: int | None) -> Generator:
        return _ShapedGenerator(self._function, turn)

    def explore(self, recipe: Recipe) -> list[Generated]:
        from propjudge._inputs import strategies

        title = self._function.title

        def generate(source: Source) -> str:
            made = self._function.function(source, source.integer(1, recipe.size))
            return require_text(title, made, None)

        recordings = guarded(
            title,
            _HYPOTHESIS_TIMEOUTS * self._function.timeout,
            None,
            lambda: strategies.drive(generate, recipe.seed, recipe.count, self._hypothesis_home),
        )
        return [Generated(recording.text, pack(recording.choices)) for recording in recordings]

    def recording(self, case: Case) -> Recording | None:
        if case.choices or case.recipe is None:
            return super().recording(case)
        return self._record(case.recipe, case.recipe.size, None)

    def replay(self, recipe: Recipe, values: Sequence[int]) -> Recording | None:
        size = min(values[0] + 1, recipe.size) if values else 1
        return self._record(recipe, size, values[1:])

    def _record(self, recipe: Recipe, size: int, values: Sequence[int] | None) -> Recording | None:
        source = RecordingSource(recipe.seed, values)
        try:
            text = self._function.text(source, size)
        except JudgeError:
            return None
        return Recording(text, [Choice(size - 1, recipe.size, 0), *source.choices])


class _ShapedGenerator(Generator):
    takes_seed = takes_size = True

    def __init__(self, function: PartFunction, turn: int | None) -> None:
        self._function = function
        self._turn = turn

    def generate(self, recipe: Recipe) -> Generated:
        source = ShapedSource(recipe.seed, self._turn)
        text, self.shapes = self._function.text(source, recipe.size), source.shapes
        return Generated(text)


class StrategyGenerator(Generator):
    def __init__(self, strategy: object, title: str, timeout: float, hypothesis_home: Path) -> None:
        self._strategy = strategy
        self._title = title
        self._timeout = _HYPOTHESIS_TIMEOUTS * timeout
        self._home = hypothesis_home

    def explore(self, recipe: Recipe) -> list[Generated]:
        from propjudge._inputs import strategies

        def draw() -> list[object]:
            try:
                return strategies.examples(self._strategy, recipe.seed, recipe.count, self._home)
            except strategies.NoExamples:
                raise JudgeError(
                    f"{self._title} is a strategy that is too large for Hypothesis, which holds a "
                    "few thousand values, or that filters out every example. Write it as a "
                    "function `(source, size) -> str`, which can make inputs of any size"
                ) from None

        examples = guarded(self._title, self._timeout, None, draw)
        return [Generated(require_text(self._title, example, None)) for example in examples]

    def shrink(self, recipe: Recipe, fails: Callable[[str], bool]) -> None:
        from propjudge._inputs import strategies

        strategies.shrink(
            self._strategy, recipe.seed, recipe.count, self._home, lambda text: fails(str(text))
        )


class ProgramGenerator(Generator):
    """A program gets a seed among its arguments. A Python one has its choices recorded."""

    takes_seed = True

    def __init__(self, program: PartProgram) -> None:
        self._part = program
        self._works_in_bulk: bool | None = None
        self._made_ahead: dict[int, Generated] = {}

    def generate(self, recipe: Recipe) -> Generated:
        return self.with_seed(_numeric_seed(recipe))

    def with_seed(self, seed: int) -> Generated:
        if made := self._made_ahead.pop(seed, None):
            return made
        run, script = self._run(seed), self._part.script
        arguments = recorder.with_seed(list(self._arguments), str(seed))
        where = "" if recorder.SEED in "".join(script.arguments) else _SEED_PLACE
        title = f"the generator, run as `{' '.join([script.path.name, *arguments])}`{where},"
        self._part.require_success(run, None, title)
        if self._works_in_bulk is None and run.warm and run.usage.wall < _QUICK_SECONDS:
            self._works_in_bulk = not run.output_file and leaves_no_state(self._part.code)
        return _split_output(run.stdout)

    def prepare(self, recipes: Sequence[Recipe]) -> None:
        self.prepare_seeds(list(map(_numeric_seed, recipes)))

    def prepare_seeds(self, seeds: Sequence[int]) -> None:
        """Spare a quick Python generator a fork for each seed, unless that goes wrong."""
        if not self._works_in_bulk:
            return
        run = self._run(0, ["seeds", *map(str, seeds)], _REPLAY_SECONDS)
        *pieces, rest = run.stdout.split(recorder.MARK)
        if run.status or run.stopped_for or run.stderr or rest or len(pieces) != 2 * len(seeds):
            self._works_in_bulk = False
            return
        for seed, text, choices in zip(seeds, pieces[::2], pieces[1::2], strict=True):
            self._made_ahead[seed] = Generated(decode(text), choices)

    def replay(self, recipe: Recipe, values: Sequence[int]) -> Recording | None:
        run = self._run(_numeric_seed(recipe), ["replay", *map(str, values)], _REPLAY_SECONDS)
        if run.status or run.stopped_for:
            return None
        made = _split_output(run.stdout)
        return Recording(made.text, unpack(made.choices))

    def _run(self, seed: int, request: Sequence[str] = (), seconds: float | None = None) -> Run:
        """Run once. `launcher.choices` reads the request from standard input."""
        stdin, arguments = " ".join(request).encode(), [*self._arguments, str(seed)]
        if not self._finder.program.records_choices:
            arguments = recorder.with_seed(arguments[:-1], str(seed))
        return self._finder.run(stdin, arguments, True, seconds)

    @cached_property
    def _arguments(self) -> Sequence[str]:
        """testlib takes the word after a flag for its value, so a last flag is given its own."""
        given = self._part.script.arguments
        flag = _BARE_FLAG.fullmatch(given[-1]) if given else None
        if not flag or "seed" in flag[0].lower() or recorder.SEED in "".join(given):
            return given
        if not _TESTLIB_GENERATOR.search(self._part.code.text):
            return given
        return [*given[:-1], flag["key"], flag["number"]] if flag["number"] else [*given, "true"]

    @cached_property
    def _finder(self) -> OutputFinder:
        return OutputFinder(self._program(), self._part.executor, is_generator=True)

    def _program(self) -> Program:
        program = self._part.build()
        if program.language.name != "python":
            return program
        return replace(
            program,
            command=[*program.command[:-1], recorder.__file__, program.command[-1]],
            readable=(*program.readable, Path(recorder.__file__)),
            records_choices=True,
        )


@dataclass(frozen=True)
class GeneratorCommand(Script):
    """This is a line of a test script. It is run exactly as written, without a seed."""


class CommandGenerator(Generator):
    is_command = True
    weight = 0

    def __init__(self, program: PartProgram) -> None:
        self._part = program

    def generate(self, recipe: Recipe) -> Generated:
        part, title = self._part, f"the generator, run as `{recipe.family}`,"
        finder = OutputFinder(part.build(), part.executor, is_generator=True)
        run = finder.run(b"", part.script.arguments, True, None)
        part.require_success(run, None, title)
        if not run.stdout:
            raise JudgeError(f"{title} prints nothing: it must print one input")
        return Generated(decode(run.stdout))


def program_generator(program: PartProgram) -> Generator:
    is_command = isinstance(program.script, GeneratorCommand)
    return CommandGenerator(program) if is_command else ProgramGenerator(program)


def _numeric_seed(recipe: Recipe) -> int:
    """Give a seed that fits a C `int`."""
    return int(digest(recipe.seed), 16) % (2**31 - 1) + 1


def _split_output(stdout: bytes) -> Generated:
    before, _, rest = stdout.partition(recorder.MARK)
    choices, _, after = rest.partition(recorder.MARK)
    return Generated(decode(before + after), choices)
