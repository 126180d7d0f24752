"""Programs that serve as parts of a problem: solutions, generators, validators and checkers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from propjudge._execution.build import BuildOptions, CompileError
from propjudge._execution.executor import Executor
from propjudge._execution.launcher import choices
from propjudge._execution.program import Program, Run
from propjudge._execution.verdicts import fault_of, thread_fault
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._model.result import Limits, Verdict
from propjudge._model.text import decode, encode
from propjudge._parts.problem import Convention, Script

ICPC_ACCEPTS, ICPC_REJECTS = 42, 43
_ACCEPTING: dict[Convention, int] = {"icpc": ICPC_ACCEPTS, "testlib": 0}
_TESTLIB_REJECTS = [1, 2, 4, 8]  # Wrong, malformed, extra output, early end of file.
# These exit with status 1, which from a testlib checker would otherwise mean "wrong answer".
_UNCAUGHT = re.compile(rb"^(Traceback \(most recent|Exception in thread|Node\.js v)", re.MULTILINE)
_REPLAY_SECONDS = 1.0
_QUICK_SECONDS = 0.02


class Scripts:
    """Builds each script when it is first needed. Any fault of one is a JudgeError."""

    def __init__(self, executor: Executor, limits: Limits, python: str | None) -> None:
        self._executor = executor
        self._limits = limits
        self._options = BuildOptions(trusted=True, python=python)
        self._programs: dict[Path, Program] = {}
        self._generators: dict[Path, Program] = {}
        self._conventions: dict[Path, Convention] = {}
        self._works_in_bulk: dict[Script, bool] = {}
        self._made_ahead: dict[tuple[Script, int], tuple[str, bytes]] = {}

    def program(self, script: Script, role: str) -> Program:
        if script.path not in self._programs:
            code = self._executor.collect(script.path, trusted=True)
            try:
                self._programs[script.path] = self._executor.build(
                    code, self._options, self._limits
                )
            except CompileError as error:
                raise JudgeError(f"{_name(script, role)} does not compile:\n{error}") from None
        return self._programs[script.path]

    def solve(self, script: Script, role: str, input: str, *, fresh: bool) -> str:
        program = self.program(script, role)
        run = self._executor.run(program, encode(input), script.arguments, warm=not fresh)
        if run.warm and run.status and not run.stopped_for:
            return self.solve(script, role, input, fresh=True)
        _require_success(run, program, _name(script, role), input)
        return decode(run.stdout)

    def generate(self, script: Script, seed: int) -> tuple[str, bytes]:
        """An input, and the record of the draws that made it, if there is one."""
        if made := self._made_ahead.pop((script, seed), None):
            return made
        program = self._generator(script)
        run = self._executor.run(program, b"", [*script.arguments, str(seed)], warm=True)
        command = " ".join([script.path.name, *script.arguments, str(seed)])
        name = f"the generator, run as `{command}` with the seed as its last argument,"
        _require_success(run, program, name, None)
        if run.warm and run.usage.wall < _QUICK_SECONDS:
            self._works_in_bulk.setdefault(script, True)
        return _split_draws(run.stdout)

    def generate_ahead(self, script: Script, seeds: Sequence[int]) -> None:
        """Spares a quick Python generator a fork for each seed, unless that goes wrong."""
        if not self._works_in_bulk.get(script):
            return
        run = self._executor.run(
            self._generator(script),
            " ".join(["seeds", *map(str, seeds)]).encode(),
            [*script.arguments, "0"],
            warm=True,
            time_limit=_REPLAY_SECONDS,
        )
        *pieces, rest = run.stdout.split(choices.MARK)
        if run.status or run.stopped_for or run.stderr or rest or len(pieces) != 2 * len(seeds):
            self._works_in_bulk[script] = False
            return
        for seed, text, record in zip(seeds, pieces[::2], pieces[1::2], strict=True):
            self._made_ahead[script, seed] = decode(text), record

    def replay(self, script: Script, seed: int, values: Sequence[int]) -> tuple[str, bytes] | None:
        """What the generator makes of these draws. None if it crashes on them or never ends."""
        run = self._executor.run(
            self._generator(script),
            " ".join(["replay", *map(str, values)]).encode(),
            [*script.arguments, str(seed)],
            warm=True,
            time_limit=_REPLAY_SECONDS,
        )
        return None if run.status or run.stopped_for else _split_draws(run.stdout)

    def validate(self, script: Script, input: str) -> None:
        program = self.program(script, "validator")
        run = self._executor.run(program, encode(input), script.arguments, warm=True)
        if run.stopped_for:
            _require_success(run, program, _name(script, "validator"), input)
        if died := thread_fault(run, program.language):
            raise InvalidInput(f"{_name(script, 'validator')} rejects it: {died.message}")
        if run.status == ICPC_ACCEPTS and script.convention is None:
            self._conventions[script.path] = "icpc"
        if run.status != (ICPC_ACCEPTS if self.convention(script) == "icpc" else 0):
            said = decode(run.stderr or run.stdout).strip().splitlines()
            why = said[-1][:300] if said else f"exit status {run.status}"
            raise InvalidInput(f"{_name(script, 'validator')} rejects it: {why}")

    def convention(self, script: Script) -> Convention:
        """The convention that a checker or validator has shown so far."""
        return script.convention or self._conventions.get(script.path, "testlib")

    def check(self, script: Script, input: str, output: str, answer: str) -> str | None:
        if script.convention is None and script.path not in self._conventions:
            self._conventions[script.path] = self._find_convention(script, input, answer)
        convention = self.convention(script)
        run = self._run_checker(script, convention, input, output, answer)
        accepts, rejects = ICPC_ACCEPTS, [ICPC_REJECTS]
        if convention == "testlib":
            accepts, rejects = 0, [] if _UNCAUGHT.search(run.stderr) else _TESTLIB_REJECTS
        if run.status == accepts and b"Exception in thread" not in run.stderr:
            return None
        said = run.files.get("feedback/judgemessage.txt") or run.stderr or run.stdout
        message = decode(said).strip()
        if run.status in rejects:
            return message[:1000] or "the checker rejects the output"
        how = f"passed its {run.stopped_for} limit" if run.stopped_for else f"status {run.status}"
        raise JudgeError(f"{_name(script, 'checker')} failed ({how}): {message[-1000:]}", input)

    def _find_convention(self, script: Script, input: str, answer: str) -> Convention:
        """The one in which the checker accepts the answer. It must be able to reject, too."""
        name = _name(script, "checker")
        for convention, accepts in _ACCEPTING.items():
            run = self._run_checker(script, convention, input, answer, answer)
            if run.status != accepts:
                continue
            junk = (self._run_checker(script, convention, input, j, answer) for j in ("", "?\n"))
            if answer.split() not in ([], ["?"]) and all(run.status == accepts for run in junk):
                message = f"{name} accepts any output; its verdict must be in its exit status"
                raise JudgeError(message, input)
            return convention
        raise JudgeError(
            f"{name} accepts the expected answer neither as a testlib checker (exit status 0) "
            f"nor as an ICPC one (42)\n{decode(run.stderr)[-1000:]}".strip(),
            input,
        )

    def _run_checker(
        self, script: Script, convention: Convention, input: str, output: str, answer: str
    ) -> Run:
        program = self.program(script, "checker")
        files = {"input": encode(input), "answer": encode(answer)}
        if convention == "icpc":
            names, stdin = ["input", "answer", "feedback/"], encode(output)
            files["feedback/.keep"] = b""
        else:
            names, stdin = ["input", "output", "answer"], b""
            files["output"] = encode(output)
        folder = self._executor.scratch(program)
        arguments = [*(f"{folder}/{name}" for name in names), *script.arguments]
        return self._executor.run(
            program, stdin, arguments, warm=True, files=files, collect=convention == "icpc"
        )

    def _generator(self, script: Script) -> Program:
        if script.path not in self._generators:
            program = self.program(script, "generator")
            if program.language.name == "python":
                program = replace(
                    program,
                    command=[*program.command[:-1], choices.__file__, program.command[-1]],
                    readable=(*program.readable, Path(choices.__file__)),
                    records_draws=True,
                )
            self._generators[script.path] = program
        return self._generators[script.path]


def _name(script: Script, role: str) -> str:
    return f"the {role} {script.path.name}"


def _require_success(run: Run, program: Program, name: str, input: str | None) -> None:
    if fault := fault_of(run, program.language) or thread_fault(run, program.language):
        kind = TooSlow if fault.verdict == Verdict.TLE else JudgeError
        raise kind(f"{name} failed: {fault.message}\n{decode(run.stderr)[-1000:]}".strip(), input)


def _split_draws(stdout: bytes) -> tuple[str, bytes]:
    before, _, rest = stdout.partition(choices.MARK)
    record, _, after = rest.partition(choices.MARK)
    return decode(before + after), record
