"""How names, numbers and verdicts are written, in every kind of report."""

import re
from collections.abc import Mapping

from propjudge._model.checks import BrokenProperty
from propjudge._model.result import FEW_INPUTS, VERDICT_NAMES, Failure, Submission, Verdict
from propjudge._model.slowest import CostliestInput
from propjudge._model.symptoms import first_compile_error
from propjudge._model.text import counted, printable
from propjudge._model.trust import Validity

# Surrogates that stand for no byte, and the two code points that XML forbids.
_UNWRITABLE = re.compile("[\ud800-\udc7f\udd00-\udfff\ufffe\uffff]")
_VALIDITIES = {
    Validity.CHECKED: "you gave the input, or your generator, validator or format vouches for it",
    Validity.INFERRED: "the input keeps every constraint that was found in the statement",
    Validity.UNCERTAIN: "check that the statement allows this input",
}


def visible(text: str) -> str:
    """`text` with every hidden or unwritable character spelt out, but for tabs and newlines."""
    if text.isprintable():
        return text
    return printable(_UNWRITABLE.sub(lambda match: ascii(match[0])[1:-1], text))


def shortened(text: str, length: int) -> str:
    """Both ends of a long text, since compilers put the cause first and tracebacks put it last."""
    if len(text) <= length:
        return text
    half = length // 2
    gap = f"\n… {len(text) - 2 * half:,} characters left out …\n" if length > 300 else "…"
    return text[:half] + gap + text[len(text) - half :]


def on_one_line(text: str) -> str:
    return visible(text).replace("\n", "\\n").replace("\t", "\\t")


def brief(text: str, length: int = 160) -> str:
    """A name or a message on one short line."""
    return shortened(on_one_line(shortened(text, length)), length)


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{round(seconds * 1000, 1):.3g} ms"
    return f"{seconds:.3g} s" if seconds < 100 else f"{seconds:,.0f} s"


def mebibytes(amount: float) -> str:
    return f"{amount:.3g} MiB" if amount < 100 else f"{amount:,.0f} MiB"


def byte_size(count: float) -> str:
    for unit, size in (("MB", 1e6), ("kB", 1e3)):
        if count >= size:
            return f"{round(count / size, 1):g} {unit}"
    return f"{count:g} B"


def span(ends: tuple[int, int]) -> str:
    least, greatest = ends
    return f"{least:,}" if least == greatest else f"{least:,} to {greatest:,}"


def measures(sizes: Mapping[str, int | tuple[int, int]]) -> str:
    values = (f"{size:,}" if isinstance(size, int) else span(size) for size in sizes.values())
    return brief(" · ".join(f"{name} {value}" for name, value in zip(sizes, values, strict=True)))


def points(score: float, most: float | None = None) -> str:
    """Write a score with all its decimals, so that one just short of the most never looks full."""
    shown = (f"{n:.6f}".rstrip("0").rstrip(".") for n in (score, most) if n is not None)
    return " of ".join(shown)


def status(submission: Submission) -> str:
    """The verdict in words, or why there is none."""
    if answers_unchecked(submission):
        return "No fault found"
    if submission.failure and submission.failure.undefined_behaviour:
        return "Undefined behaviour"
    if submission.verdict:
        return VERDICT_NAMES[submission.verdict]
    return "Judge error" if submission.error else "Not judged"


def headline(submission: Submission) -> str:
    """Give the status with the score, or with a warning if a pass shows little."""
    needs_pypy = submission.verdict == Verdict.AC and _was_held_to(submission, "pypy")
    return _headline(submission) + "; it needs PyPy to be fast enough" * needs_pypy


def _was_held_to(submission: Submission, name: str) -> bool:
    return any(check.name == name for check in submission.checks)


def _headline(submission: Submission) -> str:
    if answers_unchecked(submission):
        return _without_answers(submission)
    if rests_on_little(submission):
        return f"Accepted, but on only {counted(submission.distinct, 'distinct input')}"
    failure = submission.failure
    # No reference has got through this input, and an invalid one breaks most programs.
    if failure and not failure.has_expected and _is_unsure(failure):
        return f"{status(submission)}, but on an input that may be invalid"
    return ", ".join(filter(None, (status(submission), _score(submission))))


def _is_unsure(failure: Failure) -> bool:
    return failure.validity is Validity.UNCERTAIN and not failure.checked


def answers_unchecked(submission: Submission) -> bool:
    """Say whether it passed with no reference to compare with, which is no proof of its answers."""
    names = {check.name for check in submission.checks}
    is_compared = not names or "reference" in names or "answers" in names
    return submission.verdict == Verdict.AC and not is_compared


def _without_answers(submission: Submission) -> str:
    if costliest := submission.costliest:
        most = (duration if costliest.resource == "time" else mebibytes)(costliest.cost)
        return f"No limit broken (at most {most}), but no answer was compared"
    inputs = counted(submission.distinct, "distinct input")
    few = f" on only {inputs}" * rests_on_little(submission)
    beyond = " beyond the samples" * _was_held_to(submission, "samples")
    return f"No fault found{few}, but no answer was compared{beyond}"


def rests_on_little(submission: Submission) -> bool:
    searched = bool(submission.families)
    return submission.verdict == Verdict.AC and searched and submission.distinct < FEW_INPUTS


def _score(submission: Submission) -> str:
    if submission.score is None:
        return ""
    return f"score {points(submission.score, submission.max_score)}"


def passed(submission: Submission) -> str:
    """Say in a line what a pass rests on."""
    text = headline(submission)
    return text if text != status(submission) else f"{counted(submission.cases, 'case')} passed"


def summary(submission: Submission) -> str:
    """What went wrong, in a line. Empty for a pass, unless its answers went unchecked."""
    if answers_unchecked(submission):
        return headline(submission)
    if submission.error:
        text = submission.error
    elif submission.failure:
        failure = submission.failure
        text = "on an input that may be invalid, " * _is_unsure(failure) + failure.message
    elif submission.verdict == Verdict.CE:
        text = "".join(first_compile_error(submission.compiler_message))
    else:
        text = ""
    score = _score(submission) * (submission.verdict not in (Verdict.AC, Verdict.CE))
    return brief("; ".join(filter(None, (score, text.strip().partition("\n")[0]))), 200)


def checks(submission: Submission) -> list[str]:
    """Give a line for each thing that it was held to."""
    return [
        brief(f"{check.name}: {check.description} ({counted(check.inputs, 'input')})", 300)
        if check.inputs
        else brief(f"{check.name}: not checked, since {check.skipped}", 300)
        for check in submission.checks
    ]


def property_texts(broken: BrokenProperty) -> list[tuple[str, str]]:
    """Give the titles and the texts that follow the input which breaks a property."""
    first, *others = broken.runs
    texts = [("Output", first.output)]
    for run in others:
        label = brief(run.label)
        if run.input == first.input:
            texts.append((f"Output on {label[:1].lower()}{label[1:]}", run.output))
        else:
            texts += [(label, run.input), ("Output on that", run.output)]
    return texts


def validity(failure: Failure | CostliestInput) -> str:
    """Say how far the failing input can be trusted to keep the problem's rules."""
    return _VALIDITIES[failure.validity]


def tests_passed(submission: Submission) -> int:
    return sum(test.verdict == Verdict.AC for test in submission.tests)
