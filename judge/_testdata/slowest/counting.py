"""This module builds a copy of a program that counts its steps, which no noise can change.

A step is a basic block in C and C++, and a turn of a loop or a call in Python. Work that a
library does out of sight, such as moving memory or probing a `dict`, is not counted.
"""

from dataclasses import dataclass, replace

from propjudge._execution.compiling import CompileError
from propjudge._execution.sources import Code
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError
from propjudge._model.text import encode
from propjudge._session.context import JudgeContext
from propjudge._testdata.steps import OUT_OF_STEPS, steps_taken, with_step_limit

_UNIT = "propjudge_steps.c"
_FLAG = "-fsanitize-coverage=trace-pc"
_COUNTER = r"""
#include <stdio.h>
#include <unistd.h>
#ifdef __clang__
#define UNCOUNTED __attribute__((no_sanitize("coverage")))
#else
#define UNCOUNTED __attribute__((no_sanitize_coverage))
#endif
static unsigned long long steps;
#ifdef __cplusplus
extern "C"
#endif
UNCOUNTED void __sanitizer_cov_trace_pc(void) { if (++steps > %d) _exit(%d); }
UNCOUNTED __attribute__((destructor)) static void report(void) {
    fprintf(stderr, "\nsteps: %%llu\n", steps);
}
"""
_CHEAP_STEPS = {"c": 3_000_000, "cpp": 3_000_000, "python": 100_000}
"""These take some milliseconds."""
_MOST_CHEAP_RUNS = 30


@dataclass(frozen=True)
class StepCounter:
    runner: SubmissionRunner
    cheap: int
    most: int
    """A run is stopped after this many steps, and counts as having taken them."""

    def steps(self, case: Case) -> int | None:
        """Give None if the program does not get to its end."""
        run = self.runner.evaluate(case, relaxed=True).run
        return self.most if run.status == OUT_OF_STEPS or run.stopped_for else steps_taken(run)


def step_counter(context: JudgeContext, code: Code) -> StepCounter | None:
    """Give None if the language, the compiler or the program does not allow counting."""
    if (cheap := _CHEAP_STEPS.get(code.language.name)) is None:
        return None
    most, options = cheap * _MOST_CHEAP_RUNS, replace(context.options, sanitize=False)
    try:
        if code.language.name == "python":
            counting = {code.main: encode(with_step_limit(code.text, most))}
        else:
            counting = {_UNIT: encode(_COUNTER % (most, OUT_OF_STEPS))}
            code = replace(code, units=(*code.units, _UNIT))
            options = replace(options, flags=(*options.flags, _FLAG))
        code = replace(code, files=code.files | counting)
        return StepCounter(replace(context, options=options).runner(code), cheap, most)
    except (SyntaxError, ValueError, RecursionError, CompileError, JudgeError):
        return None
