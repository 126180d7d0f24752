"""From the measurements of a run to a verdict. Nothing here has side effects."""

import re
import signal
from dataclasses import dataclass

from propjudge._execution.languages import Language
from propjudge._execution.launch import SCRATCH_MIB, wall_limit
from propjudge._execution.launcher.scratch import MAX_ENTRIES
from propjudge._execution.launcher.watchdog import MAX_THREADS
from propjudge._execution.program import Run
from propjudge._model.result import Verdict
from propjudge._model.text import decode

_SIGNALS = {
    signal.SIGSEGV: "a segmentation fault: a bad pointer or index, or a stack overflow",
    signal.SIGBUS: "a bus error: a bad memory access",
    signal.SIGFPE: "an arithmetic fault: usually an integer division by zero",
    signal.SIGABRT: "an abort: a failed assertion or an uncaught exception",
    signal.SIGILL: "an illegal instruction: often a function that ends without returning a value",
    signal.SIGTRAP: "a trap: often a function that ends without returning a value",
}
# Lines of stderr that say what went wrong, most telling first. The group names the kind of fault.
_CAUSES = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"(?<=^SUMMARY: )\w+Sanitizer: (?!ABRT)(\S+).*",
        r"^\S+ runtime error: (\w+).*",
        r"(?<=^terminate called after throwing an instance of )'(.+)'(?:\n +what.*)?",
        r"(Assertion) .* failed",
        r"^thread .* (panicked) at.*\n?.*",
        r"^(?:panic|fatal error): ((?:runtime error: )?[a-z ]*).*",
        r"^(?:Exception in thread \S+ |Unhandled exception\. )?"
        r"([\w.$]*(?:Error|Exception|Iteration))(?::.*)?$",
    )
]


@dataclass(frozen=True)
class Fault:
    verdict: Verdict
    message: str
    kind: str = ""
    """Tells apart faults of one verdict, such as two different exceptions."""

    @property
    def ran_out_of_time(self) -> bool:
        """A deadlock is a TLE too, but one that is seen at once."""
        return self.verdict == Verdict.TLE and not self.kind


def fault_of(run: Run, language: Language) -> Fault | None:
    """What is wrong with a run, whatever its output says. None if it ended well."""
    limits, usage, stopped = run.limits, run.usage, run.stopped_for
    if stopped == "scratch":
        bound = f"{SCRATCH_MIB} MiB or {MAX_ENTRIES:,} files"
        return Fault(Verdict.OLE, f"it put more than {bound} in its scratch folder")
    if stopped == "output" or run.status == -signal.SIGXFSZ:
        return Fault(Verdict.OLE, f"it wrote more than {limits.output} MiB")
    if stopped == "memory" or usage.memory > limits.memory + language.memory_allowance:
        return Fault(Verdict.MLE, f"it used more than {limits.memory} MiB")
    if run.status == -signal.SIGSYS:
        return Fault(Verdict.MLE, f"it asked for more than {limits.memory} MiB in one piece")
    if stopped == "threads":
        return Fault(Verdict.RTE, f"it started more than {MAX_THREADS} threads", "threads")
    times = f"(CPU {usage.cpu:.2f} s, wall {usage.wall:.2f} s)"
    if stopped == "cpu" or usage.cpu > limits.time or run.status == -signal.SIGXCPU:
        return Fault(Verdict.TLE, f"it exceeded the CPU time limit of {limits.time:g} s {times}")
    if stopped == "wall":
        wall = wall_limit(limits.time)
        return Fault(Verdict.TLE, f"it exceeded the wall time limit of {wall:g} s {times}")
    if run.status == 0:
        return None
    stderr = decode(run.stderr)
    if _ran_out_of_memory(stderr, language):
        return Fault(Verdict.MLE, f"it ran out of memory at the limit of {limits.memory} MiB")
    return _crash(run.status, stderr)


def thread_fault(run: Run, language: Language) -> Fault | None:
    """Why a run that exited normally gave a wrong answer, if one of its threads died.

    Solutions that recurse deeply run in a thread, whose death does not change the exit status.
    """
    stderr = decode(run.stderr)
    if "Exception in thread" not in stderr:
        return None
    if _ran_out_of_memory(stderr, language):
        return Fault(Verdict.MLE, f"a thread ran out of memory at {run.limits.memory} MiB")
    cause, kind = _cause(stderr)
    return Fault(Verdict.RTE, f"a thread died: {cause or 'see its stderr'}", kind)


def _ran_out_of_memory(stderr: str, language: Language) -> bool:
    return any(re.search(pattern, stderr, re.MULTILINE) for pattern in language.out_of_memory)


def _crash(status: int, stderr: str) -> Fault:
    if status > 0:
        how = f"it exited with status {status}"
    elif -status in _SIGNALS:
        how = f"it was ended by {signal.Signals(-status).name}, {_SIGNALS[signal.Signals(-status)]}"
    else:
        how = f"it was ended by signal {-status} ({signal.strsignal(-status)})"
    cause, kind = _cause(stderr)
    if status == 1 and "AddressSanitizer: ABRT" in stderr:
        how = "it was stopped by a failed check"
    return Fault(Verdict.RTE, f"{how}: {cause}" if cause else how, kind or str(status))


def _cause(stderr: str) -> tuple[str, str]:
    short_lines = "\n".join(line[:300] for line in stderr.splitlines())
    for pattern in _CAUSES:
        if matches := list(pattern.finditer(short_lines)):
            return " ".join(matches[-1][0].split()), matches[-1][1]
    return "", ""
