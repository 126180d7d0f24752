"""`solve` prints the answer to an input."""

import contextlib
import sys
from argparse import Namespace

from propjudge._cli import output
from propjudge._cli.contexts import for_inputs, too_hard
from propjudge._cli.inputs import name_of, read_input
from propjudge._cli.status import PASSED
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError, TooSlow
from propjudge._model.result import FORMAT
from propjudge._model.text import decode_saved, encode, printable
from propjudge._parts.parts import Parts
from propjudge._parts.solvers import Solver


def run(arguments: Namespace) -> int:
    name = name_of(arguments.input)
    with for_inputs(arguments) as parts:
        parts.solvers.require_one()
        which = arguments.solution or ("optimized" if parts.solvers.optimized else "reference")
        solver, text = _solver(parts, which), decode_saved(read_input(arguments.input))
        try:
            with contextlib.redirect_stdout(sys.stderr):
                answer = solver.solve(parts.inputs.validate_saved(text).text)
        except InvalidInput as error:
            raise InputError(f"{name} is not a valid input: {error}") from None
        except TooSlow:
            raise TooSlow(too_hard(name, parts)) from None
    if arguments.json:
        fields = {"problem": parts.problem.name, "solution": which, "answer": answer}
        output.print_json({"format": FORMAT, **fields})
    else:
        sys.stdout.buffer.write(encode(printable(answer) if sys.stdout.isatty() else answer))
    return PASSED


def _solver(parts: Parts, which: str) -> Solver:
    if solver := parts.solvers.reference if which == "reference" else parts.solvers.optimized:
        return solver
    missing = "reference; give one with --ref" if which == "reference" else "optimized solution"
    raise InputError(f"the problem has no {missing}")
