"""A solver answers inputs. It is a function or a program, and two of them check each other."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from propjudge._execution.named_files import named_inputs
from propjudge._execution.program import Run
from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case
from propjudge._model.errors import InputError, JudgeError, TooSlow
from propjudge._model.script import Script
from propjudge._model.text import decode, encode
from propjudge._parts.checkers import Checker
from propjudge._parts.functions import PartFunction
from propjudge._parts.output_files import OutputFinder
from propjudge._parts.programs import PartProgram

if TYPE_CHECKING:
    from propjudge._execution.recording import Recorder
    from propjudge._parts.interaction import Interaction
    from propjudge._parts.passes import Game

_SEEDED = re.compile(
    r"\b(\w+)\s*[({](?:\s*\([\w ]+\))?\s*(?:std::)?time\s*\(\s*(?:0|NULL|nullptr)\s*\)"
)


class Solver(ABC):
    def file_instead_of_stdin(self, text: str) -> str | None:
        """Give a file that it names, if it answers this input without reading standard input."""
        return None

    @property
    def may_be_seeded_by_the_second(self) -> bool:
        """If so, it may give another answer a second later, though not at once."""
        return False

    @abstractmethod
    def solve(self, text: str, *, fresh: bool = False) -> str:
        """Give the answer. With `fresh`, a program starts as it would by hand."""

    @abstractmethod
    def solve_within(self, text: str, seconds: float) -> tuple[str, float]:
        """Give the answer and the CPU seconds that it took, or raise TooSlow."""

    def get_ready(self) -> None:  # noqa: B027
        """Learn that an answer will be wanted soon."""

    def drop_warm_jvm(self) -> bool:
        """Stop sharing a JVM between answers, and say whether it did share one."""
        return False

    def prepare(self, texts: Sequence[str], seconds: float) -> None:  # noqa: B027
        """Learn what `solve_within` is asked next, in case it is quicker to do all at once."""

    @property
    @abstractmethod
    def definition(self) -> Callable[[str], str] | Script:
        """Give what an exported package must carry."""

    @property
    @abstractmethod
    def file(self) -> Path | None:
        """Give the file or folder that holds the source."""


class FunctionSolver(Solver):
    def __init__(self, function: PartFunction) -> None:
        self._function = function

    def solve(self, text: str, *, fresh: bool = False) -> str:
        try:
            return self._function.text(text, input=text)
        except InvalidInput as error:
            message = f"{self._function.title} rejects a valid input: {error}"
            raise JudgeError(message, text) from None

    def solve_within(self, text: str, seconds: float) -> tuple[str, float]:
        hurried = replace(self._function, timeout=min(seconds, self._function.timeout))
        started = time.process_time()
        return FunctionSolver(hurried).solve(text), time.process_time() - started

    @property
    def definition(self) -> Callable[[str], str]:
        return self._function.function

    @property
    def file(self) -> Path | None:
        return self._function.file


class _SolverWithProgram(Solver):
    def __init__(self, program: PartProgram) -> None:
        self._program = program

    @property
    def definition(self) -> Script:
        return self._program.script

    @property
    def file(self) -> Path:
        return self._program.script.path


class ProgramSolver(_SolverWithProgram):
    @property
    def may_be_seeded_by_the_second(self) -> bool:
        text = self._program.code.text
        # Many templates declare a seeded engine that the program never uses.
        uses = (r"rand\s*\(\s*\)" if name == "srand" else name for name in _SEEDED.findall(text))
        return any(len(re.findall(rf"\b{use}", text)) > int(use.isidentifier()) for use in uses)

    def solve(self, text: str, *, fresh: bool = False) -> str:
        return decode(self._run(text, None, fresh=fresh).stdout)

    def solve_within(self, text: str, seconds: float) -> tuple[str, float]:
        run = self._run(text, self._at_most(seconds))
        return decode(run.stdout), run.usage.cpu

    def prepare(self, texts: Sequence[str], seconds: float) -> None:
        part, stdins = self._program, list(map(encode, texts))
        part.executor.run_ahead(
            self._finder.program,
            stdins,
            part.script.arguments,
            warm=True,
            time_limit=self._at_most(seconds),
        )

    def get_ready(self) -> None:
        self._program.executor.start_launcher(self._finder.program)

    def drop_warm_jvm(self) -> bool:
        return self._program.executor.drop_warm_jvm(self._program.build())

    def file_instead_of_stdin(self, text: str) -> str | None:
        names = named_inputs(self._program.code.files)
        return names[0] if names and not self._run(text, None, fresh=True).read_stdin else None

    @cached_property
    def _finder(self) -> OutputFinder:
        return OutputFinder(self._program.build(), self._program.executor)

    def _at_most(self, seconds: float) -> float:
        return min(seconds, self._program.build().limits.time)

    def _run(self, text: str, seconds: float | None, *, fresh: bool = False) -> Run:
        run = self._finder.run(encode(text), self._program.script.arguments, not fresh, seconds)
        if run.warm and run.status and not run.stopped_for:
            return self._run(text, seconds, fresh=True)
        self._program.require_success(run, text)
        return run


class InteractiveSolver(_SolverWithProgram):
    """This solver must pass the interactor. Its answer is what that leaves for a checker."""

    def __init__(self, program: PartProgram, interaction: "Interaction") -> None:
        super().__init__(program)
        self._interaction = interaction

    def solve(self, text: str, *, fresh: bool = False) -> str:
        return self.answer_of(self.play(text, fresh=fresh))

    def solve_within(self, text: str, seconds: float) -> tuple[str, float]:
        game = self.play(text, seconds=min(seconds, self._program.build().limits.time))
        return self.answer_of(game), game.run.usage.cpu

    def play(
        self,
        text: str,
        answer: str = "",
        *,
        fresh: bool = False,
        seconds: float | None = None,
        recorder: "Recorder | None" = None,
    ) -> "Game":
        """Give a game that it has passed, with whatever credit, or raise JudgeError."""
        from propjudge._execution.conversation import Call

        part = self._program
        call = Call(part.build(), part.script.arguments, warm=not fresh, time_limit=seconds)
        game = self._interaction.play(call, text, answer, recorder)
        if not game.fault or game.has_passed:
            return game
        is_slow = game.fault.ran_out_of_time
        if not (fresh or is_slow):
            return self.play(text, answer, fresh=True, seconds=seconds, recorder=recorder)
        summary = f"{part.title} fails against {self._interaction.program.title}"
        message = f"{summary}: {game.fault.message}\n{decode(game.run.stderr)[-1000:]}".strip()
        raise (TooSlow if is_slow else JudgeError)(message, text)

    def answer_of(self, game: "Game") -> str:
        return game.output if self._interaction.checker else ""


class EmptyAnswers(Solver):
    """An interactor judges by itself, so without a reference every answer is empty."""

    def solve(self, text: str, *, fresh: bool = False) -> str:
        return ""

    def solve_within(self, text: str, seconds: float) -> tuple[str, float]:
        return "", 0.0

    @property
    def definition(self) -> Callable[[str], str]:
        return self.solve

    @property
    def file(self) -> None:
        return None


@dataclass(frozen=True)
class Solvers:
    """A problem may have either solver, both or neither."""

    reference: Solver | None
    optimized: Solver | None
    checker: Checker
    suits_reference: Callable[[Case], bool]
    """This is false of a case that is too large for the reference."""
    stand_in: Solver | None = None
    """This answers if there is neither."""

    @property
    def can_answer(self) -> bool:
        return bool(self.reference or self.optimized or self.stand_in)

    def without_answers(self) -> "Solvers":
        return replace(self, reference=None, optimized=None, stand_in=None)

    def require_one(self) -> None:
        self.fastest()

    def fastest(self) -> Solver:
        if solver := self.optimized or self.reference or self.stand_in:
            return solver
        raise InputError("nothing can answer inputs: give a problem with -p, or add --ref")

    def answer(self, case: Case, *, fresh: bool = False, may_be_hard: bool = False) -> Case:
        """Give the case with its answer, on which both solvers agree if there are two.

        With `may_be_hard`, which is for a user's input, a reference that is too slow is no fault.
        """
        case = self.answer_quickly(case, fresh=fresh)
        return self.double_check(case, fresh=fresh, may_be_hard=may_be_hard)

    def answer_quickly(self, case: Case, *, fresh: bool = False) -> Case:
        """Ask the faster solver alone. No verdict may rest on that until it is double-checked."""
        return replace(case, answer=self.fastest().solve(case.text, fresh=fresh))

    def double_check(self, case: Case, *, fresh: bool = False, may_be_hard: bool = False) -> Case:
        """Compare the optimized solver's answer with the reference's, and keep the latter."""
        if not (self.reference and self.optimized and self.suits_reference(case)):
            return case
        try:
            plain = self.reference.solve(case.text, fresh=fresh)
        except TooSlow:
            if not may_be_hard:
                raise
            return case
        if plain == case.expected:
            return case
        feedback = self.checker.check(case.text, case.expected, plain)
        if not feedback.accepted:
            if self.reference.drop_warm_jvm() | self.optimized.drop_warm_jvm():
                return self.answer(case, fresh=fresh, may_be_hard=may_be_hard)
            message = f"the optimized solution and the reference disagree: {feedback.message}"
            raise JudgeError(message, case.text)
        return replace(case, answer=plain)
