"""A reference that gives one answer to everything may have no way to its input or its output."""

import contextlib

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._model.result import Verdict
from propjudge._parts.parts import Parts
from propjudge._search.examples import generated_inputs, known_inputs

_MOST_INPUTS = 100
_MOST_SUBMISSION_RUNS = 10


def require_a_working_reference(found: Outcome, parts: Parts, runner: SubmissionRunner) -> None:
    """Raise JudgeError instead of blaming the submission for a reference that is cut off."""
    if found.verdict != Verdict.WA or found.case.answer_is_stored or parts.interaction_for:
        return
    if parts.problem.samples or found.case.answer is None:
        return  # The reference has been held to the samples, or has had no say.
    file = parts.solvers.fastest().file_instead_of_stdin(found.case.text)
    is_silent = not found.case.expected.strip()
    cases = _cases_with_one_answer(found.case, parts) if file or is_silent else []
    if file and len(cases) > 1:
        raise JudgeError(
            f"the reference does not read its input: it gives one answer to all, and names {file}. "
            "It must read standard input, or a file in its working directory",
            found.case.text,
        )
    # If the submission is sometimes silent too, silence is an answer of this problem.
    if is_silent and cases and all(runner.evaluate(c).fault for c in cases[:_MOST_SUBMISSION_RUNS]):
        raise JudgeError(
            "the reference prints nothing, whatever the input. It must print its answer on "
            "standard output, or write it to a file such as output.txt in its working directory",
            found.case.text,
        )


def _cases_with_one_answer(first: Case, parts: Parts) -> list[Case]:
    """Answer many inputs. Give none of them if any answer differs from the first."""
    texts = list(dict.fromkeys([first.text, *known_inputs(parts), *generated_inputs(parts)]))
    cases = []
    for text in texts[:_MOST_INPUTS]:
        with contextlib.suppress(TooSlow, InvalidInput):
            cases.append(parts.solvers.answer_quickly(parts.inputs.parse(text)))
            if cases[-1].expected.split() != first.expected.split():
                return []
    return cases
