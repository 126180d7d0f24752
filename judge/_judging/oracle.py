"""A problem at work: it validates inputs, answers them, and checks outputs."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from propjudge._checkers.builtin import Rules, rules_named
from propjudge._execution.executor import Executor
from propjudge._inputs.reader import InvalidInput, read, require_same
from propjudge._judging.case import Case, Input, count_items
from propjudge._judging.guard import guarded, require_text
from propjudge._judging.scripts import Scripts
from propjudge._model.errors import InputError, JudgeError, TooSlow
from propjudge._model.picture import Panel
from propjudge._model.result import Limits
from propjudge._model.text import unix_lines
from propjudge._parts.problem import CheckFunction, Problem, Script, as_script, validators

Value = TypeVar("Value")
Checker = Callable[[str, str, str], str | None] | Rules | Script


class Oracle:
    """Whether a part is a function or a program makes no difference from here on."""

    def __init__(
        self,
        problem: Problem[Any],
        executor: Executor,
        *,
        python: str | None = None,
        patience: float | None = None,
    ) -> None:
        self.problem = problem
        self.patience = patience or max(10.0, 5 * problem.time_limit)
        """Seconds that any one part may take."""
        limits = Limits(time=self.patience, memory=max(2048, problem.memory_limit), output=256)
        self.scripts = Scripts(executor, limits, python)
        self.checker = _resolve(problem.checker)
        self._validators = validators(problem)

    @property
    def vouches(self) -> bool:
        """Whether it can tell a valid input from an invalid one."""
        return bool(self.problem.parse or self._validators)

    @functools.cached_property
    def rejects_junk(self) -> bool:
        """False for a validator that only prints its opinion, which must not vouch for edits."""
        try:
            for junk in ("", "-99999999999999999999 nan ?\n"):
                self.inspect(junk)
        except (InvalidInput, JudgeError):
            return True
        return False

    def call(self, part: str, input: str | None, function: Callable[[], Value]) -> Value:
        return guarded(part, self.patience, input, function)

    def parse(self, text: str, *, strict: bool = False) -> tuple[Any, str]:
        """The problem's own view of an input, and its canonical text."""
        parse = self.problem.parse
        if parse is None:
            return text, text
        return self.call("the validator", text, lambda: read(parse, text, strict))

    def measure(self, text: str, *, strict: bool = False) -> Input:
        """The cheap half of `inspect`: it leaves out validator programs."""
        case, text = self.parse(text, strict=strict)
        measure = self.problem.measure
        sizes = self.call("measure", text, lambda: dict(measure(case))) if measure else None
        if unknown := self.problem.limits.keys() - (sizes or {}).keys():
            raise JudgeError(f"`limits` names {min(unknown)!r}, which `measure` does not give")
        return Input(text, sizes or count_items(text))

    def vouch(self, input: Input) -> None:
        for validator in self._validators:
            self.scripts.validate(validator, input.text)

    def inspect(self, text: str, *, strict: bool = False) -> Input:
        """Raises InvalidInput unless the text is valid."""
        input = self.measure(text, strict=strict)
        self.vouch(input)
        return input

    def inspect_saved(self, text: str, *, strict: bool = False) -> Input:
        """Like `inspect`, for a file that a person saved. Its white space may be untidy."""
        if strict:
            if self.problem.parse is None:
                require_same(text, unix_lines(text).removeprefix("\ufeff"))
            return self.inspect(text, strict=True)
        text = unix_lines(text)
        try:
            return self.inspect(text)
        except InvalidInput:
            lines = [" ".join(line.split()) + "\n" for line in text.split("\n") if line.strip()]
            if not self._validators or "".join(lines) == text:
                raise
            return self.inspect("".join(lines))

    def extent(self, input: Input) -> int | None:
        """The size in the terms of `--max-size`, if the problem measures its inputs."""
        if self.problem.measure is None:
            return None
        name = self.problem.sized_by
        if name is not None and name not in input.sizes:
            raise JudgeError(f"sized_by names {name!r}, which `measure` does not give")
        return input.size if name is None else input.sizes[name]

    def solve(self, text: str, which: str, *, fresh: bool = False) -> str:
        """The output of the `reference` or the `optimized` solution."""
        solver = self.problem.reference if which == "reference" else self.problem.optimized
        role = "reference" if which == "reference" else "optimized solution"
        if solver is None:
            hint = "; give one with --ref" if which == "reference" else ""
            raise InputError(f"the problem has no {role}{hint}")
        if isinstance(solver, Path | Script):
            return self.scripts.solve(as_script(solver), role, text, fresh=fresh)
        try:
            answer = self.call(f"the {role}", text, lambda: solver(text))
        except InvalidInput as error:
            raise JudgeError(f"the {role} rejects a valid input: {error}", text) from None
        return require_text(f"the {role}", answer, text)

    def answer(self, input: Input, *, fresh: bool = False, may_be_hard: bool = False) -> Case:
        """The input with its answer, cross-checked where there are two solutions.

        With `may_be_hard`, for a user's input, a reference that is too slow is no fault.
        """
        case = self.quick_answer(input, fresh=fresh)
        return self.cross_checked(case, fresh=fresh, may_be_hard=may_be_hard)

    def quick_answer(self, input: Input, *, fresh: bool = False) -> Case:
        """By the faster solution alone. No verdict may rest on it until it is cross-checked."""
        which = "reference" if self.problem.optimized is None else "optimized"
        return Case(input, self.solve(input.text, which, fresh=fresh))

    def cross_checked(self, case: Case, *, fresh: bool = False, may_be_hard: bool = False) -> Case:
        problem, input, text, fast = self.problem, case.input, case.input.text, case.answer
        if problem.reference is None or problem.optimized is None:
            return case
        if (bound := problem.reference_max_size) and (self.extent(input) or 0) > bound:
            return case
        try:
            plain = self.solve(text, "reference", fresh=fresh)
        except TooSlow:
            if not may_be_hard:
                raise
            return case
        if fast != plain and (difference := self.check(text, fast, plain)) is not None:
            message = f"the optimized solution and the reference disagree: {difference}"
            raise JudgeError(message, text)
        return Case(input, plain)

    def check(
        self, input: str, output: str, answer: str, checker: Checker | None = None
    ) -> str | None:
        """None if the output is right, or else what is wrong with it."""
        check = checker or self.checker
        if isinstance(check, Rules):
            return check(input, output, answer)
        if isinstance(check, Script):
            return self.scripts.check(check, input, output, answer)
        try:
            said = self.call("the checker", input, lambda: check(input, output, answer))
        except InvalidInput as error:  # It read the output with a Reader, which objected.
            return str(error)
        if said is not None and not (isinstance(said, str) and said):
            raise JudgeError(f"the checker must return None or a message, not {said!r}", input)
        return said

    def join(self, parts: Sequence[Input]) -> Input:
        """One input that holds all the parts. Raises InvalidInput if that breaks a limit."""
        join = self.problem.join
        if len(parts) == 1 or join is None:
            return parts[0]
        text = self.call("join", None, lambda: join([part.text for part in parts]))
        joined = self.inspect(require_text("join", text, None))
        return replace(joined, family=parts[0].family, parts=tuple(parts))

    def reductions(self, text: str) -> Iterator[str]:
        reduce = self.problem.reduce
        if reduce is None:
            return
        case = self.parse(text)[0]
        candidates = self.call("reduce", text, lambda: iter(reduce(case)))
        while (candidate := self.call("reduce", text, lambda: next(candidates, None))) is not None:
            yield require_text("reduce", candidate, text)

    def draw(self, case: Case, output: str) -> tuple[Panel, ...]:
        draw = self.problem.draw
        if draw is None:
            return ()
        parsed = self.parse(case.input.text)[0]
        panels = self.call("draw", None, lambda: tuple(draw(parsed, case.answer, output)))
        if not all(isinstance(panel, Panel) for panel in panels):
            raise JudgeError("draw must return a sequence of Panel")
        return panels


def _resolve(checker: "str | CheckFunction | Path | Script") -> Checker:
    if isinstance(checker, Path):
        return Script(checker)
    if not isinstance(checker, str):
        return checker
    rules = rules_named(checker)
    if rules is None:
        raise InputError(
            f"unknown checker {checker!r}: use tokens, lines, exact, float:EPS or a program's path"
        )
    return rules
