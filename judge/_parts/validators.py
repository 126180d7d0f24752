"""A validator program says whether an input is valid, in the testlib or the ICPC convention."""

import re
import signal
from dataclasses import replace

from propjudge._execution.program import Run
from propjudge._execution.verdicts import fault_of, thread_fault
from propjudge._inputs.reader import InvalidInput
from propjudge._model.result import Verdict
from propjudge._model.script import Convention, Script
from propjudge._model.text import decode, encode
from propjudge._parts.programs import ICPC_ACCEPTS, PartProgram

# Many validators reject with `assert` or `throw`, which C and C++ turn into an abort.
_DELIBERATE_ABORT = re.compile(rb"Assertion.* failed|terminate called after throwing")
# A shell script whose command is ended by a signal exits with 128 plus its number.
_CRASHES_IN_A_SHELL = {
    128 + number
    for number in (signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGKILL, signal.SIGSEGV)
}


class ProgramValidator:
    def __init__(self, program: PartProgram) -> None:
        self.program = program
        self.convention: Convention = program.script.convention or "testlib"
        """Unless the script says, this is testlib's until the program has exited with 42."""

    def validate(self, text: str) -> None:
        """Raise InvalidInput if the program rejects the text, and JudgeError if it crashes."""
        program = self.program
        run = program.run(encode(text))
        if self._crashed(run):
            program.require_success(run, text)
        if died := thread_fault(run, program.build().language):
            raise InvalidInput(f"{program.title} rejects it: {died.message}")
        if run.status == ICPC_ACCEPTS and program.script.convention is None:
            self.convention = "icpc"
        if run.status != (ICPC_ACCEPTS if self.convention == "icpc" else 0):
            said = decode(run.stderr or run.stdout).strip().splitlines()
            # A program made from a Checktestdata grammar gives the cause first, and then the place.
            line = 0 if program.script.path.name.endswith(".ctd.py") else -1
            why = said[line][:300] if said else f"exit status {run.status}"
            raise InvalidInput(f"{program.title} rejects it: {why}")

    @property
    def definition(self) -> Script:
        """Give what an exported package must carry."""
        return replace(self.program.script, convention=self.convention)

    def _crashed(self, run: Run) -> bool:
        """Say whether the run ended without an opinion of the input."""
        if run.status in (0, ICPC_ACCEPTS) and not run.stopped_for:
            return False
        fault = fault_of(run, self.program.build().language)
        if fault and fault.verdict != Verdict.RTE:
            return True
        if run.status == -signal.SIGABRT:
            return not _DELIBERATE_ABORT.search(run.stderr)
        return run.status < 0 or run.status in _CRASHES_IN_A_SHELL
