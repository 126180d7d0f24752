"""This module finds out by a trial run whether a solution wants its input in a file."""

from dataclasses import replace

from propjudge._execution.executor import Executor
from propjudge._execution.named_files import possible_inputs
from propjudge._execution.program import Program
from propjudge._execution.sources import Code

_TRIAL_SECONDS = 0.5


def with_input_placed(program: Program, code: Code, executor: Executor) -> Program:
    """Give the program as it must be run, if it is to read the input that it is judged on.

    Standard input comes first, since many programs turn to a file only when they find one.
    """
    names = possible_inputs(code.files) if code.units else ()
    if not names or _reads_stdin(program, executor, _TRIAL_SECONDS):
        return program
    # A reference starts in the working directory, where it may have found an old input.
    in_scratch = replace(program, cwd=None)
    if program.cwd and _reads_stdin(in_scratch, executor, _TRIAL_SECONDS):
        return in_scratch
    with_files = replace(in_scratch, input_files=names)
    is_slow_to_start = _reads_stdin(with_files, executor, min(program.limits.time, 2.0))
    return program if is_slow_to_start else with_files


def _reads_stdin(program: Program, executor: Executor, seconds: float) -> bool:
    try:
        return bool(executor.run(program, b"1\n", time_limit=seconds).read_stdin)
    finally:
        executor.close(program)
