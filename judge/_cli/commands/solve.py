"""`solve` prints the answer to an input, or how the reference talks to the interactor."""

import contextlib
import sys
from argparse import Namespace
from dataclasses import asdict

from propjudge._cli import output
from propjudge._cli.contexts import for_inputs, too_hard
from propjudge._cli.inputs import name_of, read_input
from propjudge._cli.status import PASSED
from propjudge._execution.recording import Recorder
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError, TooSlow
from propjudge._model.result import FORMAT
from propjudge._model.text import decode_saved, encode, printable
from propjudge._model.transcript import Turn
from propjudge._parts.parts import Parts
from propjudge._parts.solvers import InteractiveSolver, Solver
from propjudge.reports.transcripts import transcript_text


def run(arguments: Namespace) -> int:
    name = name_of(arguments.input)
    with for_inputs(arguments) as parts:
        parts.solvers.require_one()
        which = arguments.solution or ("optimized" if parts.solvers.optimized else "reference")
        solver, text = _solver(parts, which), decode_saved(read_input(arguments.input))
        try:
            with contextlib.redirect_stdout(sys.stderr):
                answer, turns = _solved(solver, parts.inputs.validate_saved(text).text)
        except InvalidInput as error:
            raise InputError(f"{name} is not a valid input: {error}") from None
        except TooSlow:
            raise TooSlow(too_hard(name, parts)) from None
    if arguments.json:
        fields = {"problem": parts.problem.name, "solution": which, "answer": answer}
        transcript = {"transcript": list(map(asdict, turns))} if parts.interaction_for else {}
        output.print_json({"format": FORMAT, **fields, **transcript})
    else:
        answer = transcript_text(turns) if parts.interaction_for else answer
        sys.stdout.buffer.write(encode(printable(answer) if sys.stdout.isatty() else answer))
    return PASSED


def _solved(solver: Solver, text: str) -> tuple[str, tuple[Turn, ...]]:
    if not isinstance(solver, InteractiveSolver):
        return solver.solve(text), ()
    recorder = Recorder()
    return solver.answer_of(solver.play(text, recorder=recorder)), recorder.transcript()


def _solver(parts: Parts, which: str) -> Solver:
    if solver := parts.solvers.reference if which == "reference" else parts.solvers.optimized:
        return solver
    missing = "reference; give one with --ref" if which == "reference" else "optimized solution"
    raise InputError(f"the problem has no {missing}")
