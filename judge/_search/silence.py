"""An empty answer may be right, but a reference that never gives any other is broken."""

import contextlib

from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._model.result import Verdict
from propjudge._parts.parts import Parts
from propjudge._search.examples import generated_inputs, known_inputs

_MOST_INPUTS = 100
_MOST_SUBMISSION_RUNS = 10


def require_a_speaking_reference(found: Outcome, parts: Parts, runner: SubmissionRunner) -> None:
    """Raise JudgeError instead of blaming the submission for printing anything at all."""
    if found.verdict != Verdict.WA or found.case.expected.strip() or found.case.answer_is_stored:
        return
    if any(answer.strip() for _, answer in parts.problem.samples):
        return  # The reference has been held to these.
    texts = list(dict.fromkeys([found.case.text, *known_inputs(parts), *generated_inputs(parts)]))
    cases = []
    for text in texts[:_MOST_INPUTS]:
        with contextlib.suppress(TooSlow):
            cases.append(parts.solvers.answer_quickly(parts.inputs.parse(text)))
            if cases[-1].expected.strip():
                return
    # If the submission is sometimes silent too, silence is an answer of this problem.
    if all(runner.evaluate(case).fault for case in cases[:_MOST_SUBMISSION_RUNS]):
        raise JudgeError(
            "the reference prints nothing, whatever the input. It must print its answer on "
            "standard output, or write it to a file such as output.txt in its working directory",
            found.case.text,
        )
