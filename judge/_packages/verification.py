"""This module runs a package's programs on its tests, before anything is written."""

import contextlib
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

from propjudge._checkers.builtin import Rules
from propjudge._execution import sources
from propjudge._execution.build import BuildOptions
from propjudge._execution.compiling import CompileError
from propjudge._execution.conversation import Call
from propjudge._execution.executor import Executor
from propjudge._execution.languages import by_extension
from propjudge._execution.program import Program, Run
from propjudge._execution.sources import Code
from propjudge._execution.toolchain import NotInstalled
from propjudge._execution.verdicts import Fault, fault_of
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Limits, Usage, Verdict
from propjudge._model.text import decode, encode
from propjudge._packages.bundling.survey import ISOLATED
from propjudge._packages.definitions import ExportTest
from propjudge._packages.package_files import write_into
from propjudge._packages.program_files import ProgramFiles
from propjudge._packages.programs import Programs
from propjudge._parts.checkers import run_checker
from propjudge._parts.feedback import feedback_of, message_of
from propjudge._parts.parts import Parts
from propjudge._parts.passes import Referee
from propjudge._parts.programs import part_limits
from propjudge._storage.folders import files_in

_TESTS_WITH_WRONG_OUTPUTS = 3


@dataclass(frozen=True)
class _BuiltProgram:
    source: ProgramFiles
    program: Program
    executor: Executor

    def run(self, test: ExportTest, arguments: Sequence[str]) -> Run:
        files = files_in(test.group.files)
        return self.executor.run(self.program, encode(test.input), arguments, files=files)

    def arguments(self, test: ExportTest) -> tuple[str, ...]:
        return self.source.test_arguments.get(test.name, self.source.arguments)

    def check(self, test: ExportTest, output: str) -> Run:
        convention, arguments = self.source.convention, self.arguments(test)
        texts = test.input, output, test.answer
        return run_checker(self.executor, self.program, convention, *texts, arguments, warm=False)

    def referee(self, parts: Parts, test: ExportTest) -> Referee:
        return Referee(
            executor=self.executor,
            program=self.program,
            title="it",
            convention=self.source.convention,
            is_interactor=bool(parts.problem.interactor),
            passes=parts.problem.passes,
            arguments=self.arguments(test),
        )

    def verdict(self, run: Run) -> bool | None:
        """Say whether the program gave any credit, or give None if it failed."""
        feedback = feedback_of(run, self.source.convention)
        return None if feedback is None else feedback.accepted or bool(feedback.credit)

    def explain(self, run: Run) -> str:
        """Say why the program rejected something, or how it failed."""
        if self.verdict(run) is False:
            return (message_of(run).splitlines() or ["it gives no reason"])[-1][:300]
        fault = fault_of(run, self.program.language)
        return fault.message if fault else "it exited with status 0"

    def refuse(self, what: str, detail: str, cure: str = "") -> NoReturn:
        bundle = self.source.bundle
        cure = cure or (
            "Make it independent of files, third-party modules and earlier calls"
            if bundle
            else "Make it work with only the files that it includes or imports"
        )
        notes = "".join(f"\nnote: {note}" for note in bundle.notes) if bundle else ""
        raise InputError(
            f"cannot export {self.source.part}: once exported, {what}: {detail}. {cure}{notes}"
        )


def run_on_tests(programs: Programs, tests: Sequence[ExportTest], limits: Limits) -> None:
    """Raise InputError unless each program does its job on every test."""
    for source in programs.validators_to_test:
        with _built(source, programs, limits) as validator:
            if validator:
                _test_validator(validator, tests)
    parts = programs.parts
    with contextlib.ExitStack() as stack:
        checker, interactor = (
            stack.enter_context(_built(source, programs, limits)) if source else None
            for source in (programs.checker_to_test, programs.interactor_to_test)
        )
        if checker:
            _test_checker(checker, parts, tests)
        if interactor and tests and not programs.source.package:
            _test_interactor(interactor, parts, tests[0])
        if not (judge := interactor if parts.interaction else checker):
            return
        attempt = _play if parts.interaction else _solve
        for source in programs.solutions_to_test:
            with _built(source, programs, limits) as solution:
                if solution is None:
                    continue
                used = {test.name: attempt(solution, judge, parts, test) for test in tests}
                if excess := _excess(used, limits):
                    programs.notes.append(f"{source.part} {excess} here, so a judge may reject it")


def _test_validator(validator: _BuiltProgram, tests: Sequence[ExportTest]) -> None:
    for test in tests:
        run = validator.run(test, validator.arguments(test))
        if not validator.verdict(run):
            what = f"it does not accept the input of test {test.name}"
            validator.refuse(what, validator.explain(run))


def _test_checker(checker: _BuiltProgram, parts: Parts, tests: Sequence[ExportTest]) -> None:
    """Compare it with the original, which may reject an answer file that holds only hints."""
    for index, test in enumerate(tests):
        if isinstance(test.group.checker, Rules):
            continue  # No program of ours judges it.
        outputs = {"its answer": test.answer}
        if index < _TESTS_WITH_WRONG_OUTPUTS:  # A checker that has lost a rule accepts too much.
            other = tests[index - 1]
            outputs |= {"an empty output": "", f"the answer of {other.name}": other.answer}
        for name, output in outputs.items():
            try:
                said = parts.checker_for(test.group).check(test.input, output, test.answer)
            except JudgeError:
                continue
            if said.accepted:
                _require_accepted(checker, test, output, name)
            elif not said.credit and checker.verdict(checker.check(test, output)) is not False:
                checker.refuse(
                    f"on test {test.name} it misjudges {name}", "the original rejects it"
                )


def _require_accepted(checker: _BuiltProgram, test: ExportTest, output: str, name: str) -> None:
    if not checker.verdict(run := checker.check(test, output)):
        checker.refuse(f"on test {test.name} it rejects {name}", checker.explain(run))


def _test_interactor(interactor: _BuiltProgram, parts: Parts, test: ExportTest) -> None:
    """propjudge takes a failed assertion for a rejection, but to a judge it is a crash."""
    for name, said in {"nothing": b"", "`?`": b"?\n"}.items():
        run = interactor.referee(parts, test).alone(said, test.input, test.answer)
        if interactor.verdict(run) is None:
            cure = "Have it reject whatever it cannot read, with status 43 (ICPC) or 1 (testlib)"
            what = f"it fails if a submission writes {name} on test {test.name}"
            interactor.refuse(what, interactor.explain(run), cure)


def _solve(
    solution: _BuiltProgram, checker: _BuiltProgram, parts: Parts, test: ExportTest
) -> Usage:
    run = solution.run(test, test.group.arguments)
    if fault := fault_of(run, solution.program.language):
        _refuse_solution(solution, test, fault)
    if (output := decode(run.stdout)) != test.answer:
        said = parts.checker_for(test.group).check(test.input, output, test.answer)
        if not (said.accepted or said.credit):
            _refuse_solution(solution, test, Fault(Verdict.WA, said.message))
        if said.accepted and not isinstance(test.group.checker, Rules):
            _require_accepted(checker, test, output, f"the output of {solution.source.part}")
    return run.usage


def _play(
    solution: _BuiltProgram, interactor: _BuiltProgram, parts: Parts, test: ExportTest
) -> Usage:
    call = Call(solution.program, test.group.arguments, files_in(test.group.files))
    try:
        game = interactor.referee(parts, test).play(call, test.input, test.answer)
    except JudgeError as error:
        interactor.refuse(f"it fails on test {test.name}", error.message[:300])
    if game.fault and not game.has_passed:
        assert parts.interaction_for
        original = parts.interaction_for(test.group).play(call, test.input, test.answer)
        if not original.fault:
            what = f"on test {test.name} it rejects {solution.source.part}"
            interactor.refuse(what, game.fault.message)
        if not original.has_passed:
            _refuse_solution(solution, test, original.fault)
    return game.run.usage


def _refuse_solution(solution: _BuiltProgram, test: ExportTest, fault: Fault) -> NoReturn:
    cure = "Make it faster, or set `reference_max_size` to leave out a slow reference"
    what = "is wrong" if fault.verdict == Verdict.WA else "fails"
    is_slow = fault.ran_out_of_time
    solution.refuse(f"it {what} on test {test.name}", fault.message, cure * is_slow)


def _excess(used: Mapping[str, Usage], limits: Limits) -> str | None:
    """Say where a solution, though right, first exceeds a limit."""
    for name, usage in used.items():
        if usage.cpu > limits.time or usage.memory > limits.memory:
            kind = "time" if usage.cpu > limits.time else "memory"
            return f"exceeds the {kind} limit on test {name}"
    return None


@contextlib.contextmanager
def _built(
    source: ProgramFiles, programs: Programs, limits: Limits
) -> Iterator[_BuiltProgram | None]:
    """Build a program from its exported files alone. Give None if its language is missing."""
    executor = programs.source.executor
    options = (
        ISOLATED if source.bundle else BuildOptions(python=programs.source.python, trusted=True)
    )
    # A busy machine must not stop an export, so the limits are those of the problem's own parts.
    relaxed = part_limits(limits.time, limits.memory)
    try:
        program = executor.build(_code(source, executor), options, relaxed)
    except NotInstalled as error:
        programs.notes.append(f"{source.part} was exported without a test: {error}")
        yield None
        return
    except CompileError as error:
        raise InputError(
            f"cannot export {source.part}: once exported, it does not compile. "
            f"Make it build from only the files that it includes\n{error}"
        ) from None
    try:
        yield _BuiltProgram(source, program, executor)
    finally:
        executor.close(program)


def _code(source: ProgramFiles, executor: Executor) -> Code:
    with tempfile.TemporaryDirectory() as folder:
        write_into(Path(folder), source.files)
        main = None if source.has_scripts else source.main
        # An include folder would change the names under which its files are collected.
        code = sources.collect(executor.languages, Path(folder, main or ""), None, [], None)
    code = executor.for_this_machine(code)
    language = code.language
    known = (by_extension(executor.languages, Path(name)) for name in source.files)
    if source.has_scripts and (inner := next(filter(None, known), None)):
        # The scripts call the language's tools, which the sandbox must let them find.
        language = replace(
            inner, compile=language.compile, run=language.run, headers=False, hello=""
        )
    files = {name: file.data for name, file in source.files.items()}
    # Without an origin, it cannot read the folder that it came from, nor any include folder.
    alone = replace(code, origin=None, companions=(), libraries=(), in_place=())
    return replace(alone, language=language, files=files)
