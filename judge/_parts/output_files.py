"""A generator or a solver may write a file instead of standard output."""

from collections.abc import Sequence
from dataclasses import replace

from propjudge._execution.executor import NO_ROOM, Executor
from propjudge._execution.launcher.choices import MARK
from propjudge._execution.named_files import with_output_from, written_file
from propjudge._execution.program import Program, Run
from propjudge._model.errors import JudgeError


class OutputFinder:
    """This runs a program, and gives its output as `stdout` wherever it was written.

    The program starts in the working directory, which it can only read. If it shows that it
    wants to write there, it is moved to its scratch folder.
    """

    def __init__(self, program: Program, executor: Executor, *, is_generator: bool = False) -> None:
        self._is_generator = is_generator
        self.program = program
        self._executor = executor
        self._in_scratch = replace(program, cwd=None)
        self._tries_left = 3

    def run(self, stdin: bytes, arguments: Sequence[str], warm: bool, seconds: float | None) -> Run:
        run = self._run(self.program, stdin, arguments, warm, seconds)
        is_silent = not (run.stopped_for or run.output_file or _printed(run))
        if self.program.cwd and (run.refused or is_silent) and self._tries_left:
            self._tries_left -= 1
            moved = self._run(self._in_scratch, stdin, arguments, warm, seconds)
            if not moved.status and (moved.output_file or run.refused):
                self.program, run = self._in_scratch, moved
        if run.output_file and run.short_of_room:
            raise JudgeError(NO_ROOM)
        return run

    def _run(
        self,
        program: Program,
        stdin: bytes,
        arguments: Sequence[str],
        warm: bool,
        seconds: float | None,
    ) -> Run:
        collect = program.cwd is None and (program.records_choices or program is self._in_scratch)
        run = self._executor.run(
            program, stdin, arguments, warm=warm, time_limit=seconds, collect=collect
        )
        if not run.files:
            return run
        text, mark, choices = run.stdout.partition(MARK)
        name = written_file(
            replace(run, stdout=text), program.input_files, by_generator=self._is_generator
        )
        run = with_output_from(run, name)
        return replace(run, stdout=run.stdout + mark + choices) if name else run


def _printed(run: Run) -> bool:
    return bool(run.stdout.partition(MARK)[0].strip())
