"""What a run found. These classes are the stored format too: see docs/result-format.md.

Stored results must open in every later release, so a new field needs a default, and an
existing one keeps its name and meaning.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from propjudge._model.checks import BrokenProperty, Checked
from propjudge._model.explanation import CrashLine, Explanation
from propjudge._model.names import NamedValue
from propjudge._model.picture import Panel
from propjudge._model.slowest import CostliestInput
from propjudge._model.transcript import Turn
from propjudge._model.trust import Validity

FORMAT = 1
FEW_INPUTS = 100
"""A search that passes on fewer distinct inputs than this has shown little, and says so."""


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RTE = "RTE"
    CE = "CE"
    PA = "PA"
    """It earns less than the full score of a scored problem, but is not rejected outright."""


VERDICT_NAMES = {
    Verdict.AC: "Accepted",
    Verdict.WA: "Wrong answer",
    Verdict.TLE: "Time limit exceeded",
    Verdict.MLE: "Memory limit exceeded",
    Verdict.OLE: "Output limit exceeded",
    Verdict.RTE: "Run-time error",
    Verdict.CE: "Compile error",
    Verdict.PA: "Partially accepted",
}


@dataclass(frozen=True, kw_only=True)
class Limits:
    time: float = 2.0
    """Seconds of CPU time."""
    memory: int = 256
    """MiB."""
    output: int = 64
    """MiB."""


@dataclass(frozen=True, kw_only=True)
class Usage:
    cpu: float = 0.0
    """Seconds."""
    wall: float = 0.0
    """Seconds."""
    memory: float = 0.0
    """Peak resident MiB."""


@dataclass(frozen=True, kw_only=True)
class Excerpt:
    """Where a stored piece of text lies in the whole, and what to mark in it."""

    line: int = 1
    """The line of the whole text on which the piece starts."""
    before: int = 0
    """Characters cut before the piece."""
    after: int = 0
    """Characters cut after it."""
    mark: tuple[int, int] | None = None
    """The first difference, as a slice of the piece. Empty where something is missing.

    If the program crashed or was stopped, it is the empty slice at which its output stops.
    """


@dataclass(frozen=True, kw_only=True)
class Shrinking:
    original: str
    """The start of the input that first failed."""
    original_cut: int = 0
    """Characters cut from its end."""
    original_sizes: dict[str, int] = field(default_factory=dict)
    original_file: str | None = None
    methods: tuple[str, ...] = ()
    """The methods that were used, in words."""
    runs: int = 0
    seconds: float = 0.0
    finished: bool = False
    """False if the time ran out or the run was interrupted."""


@dataclass(frozen=True, kw_only=True)
class CheckedFailure:
    """The smallest failure that is sure to be valid, beside a smaller one that is less sure."""

    input: str
    expected: str
    output: str
    """The start of it, as of `expected`."""
    sizes: dict[str, int] = field(default_factory=dict)
    input_file: str | None = None


@dataclass(frozen=True, kw_only=True)
class Failure:
    """An input on which a submission fails. Bytes that are not UTF-8 are written as `\\xff`."""

    input: str
    expected: str
    output: str
    message: str = ""
    stderr: str = ""
    usage: Usage = Usage()
    origin: str = ""
    """The generator family or the test that it came from."""
    sizes: dict[str, int] = field(default_factory=dict)
    unstable: bool = False
    """True if the same input did not fail in the same way every time."""
    expected_excerpt: Excerpt = Excerpt()
    output_excerpt: Excerpt = Excerpt()
    shrinking: Shrinking | None = None
    picture: tuple[Panel, ...] = ()
    names: tuple[NamedValue, ...] = ()
    """These name the first values of the input, if a format describes it."""
    input_file: str | None = None
    replay: str | None = None
    """A shell command that runs the submission on this input again."""
    validity: Validity = Validity.CHECKED
    unread: tuple[str, ...] = ()
    """Why the validity is uncertain: the constraints that were not understood, and the like."""
    quotations: tuple[str, ...] = ()
    """Those of `unread` that are the statement's own words."""
    checked: CheckedFailure | None = None
    transcript: tuple[Turn, ...] = ()
    """What both sides said, if the problem is interactive or has several passes."""
    has_expected: bool = True
    """False if nothing gave the right answer, so that `expected` is empty and means nothing."""
    undefined_behaviour: bool = False
    """True if only a sanitizer objects: the plain build does not crash on this input."""
    broken_property: BrokenProperty | None = None
    explanation: Explanation | None = None
    crash_line: CrashLine | None = None


@dataclass(frozen=True, kw_only=True)
class TestOutcome:
    __test__ = False  # Not for pytest to collect.

    name: str
    verdict: Verdict | None
    """None if the test was skipped, after a failure in its group or too many timeouts."""
    usage: Usage = Usage()
    message: str = ""
    """Why it was not accepted."""


@dataclass(frozen=True, kw_only=True)
class GroupOutcome:
    """How a submission fared on one group of a scored problem's tests."""

    name: str
    verdict: Verdict | None
    """None if the group was not judged, because an earlier group was not passed."""
    score: float = 0.0
    max_score: float | None = None
    counts: bool = True
    """False for a group that has no bearing on the score, as the samples often have none."""
    message: str = ""
    """Why it was not accepted, or not judged."""


@dataclass(frozen=True, kw_only=True)
class Submission:
    """How one submission fared."""

    path: str
    verdict: Verdict | None = None
    """None if it was not judged: the run was cut short, or `error` says why."""
    cases: int = 0
    distinct: int = 0
    failure: Failure | None = None
    error: str | None = None
    language: str = ""
    source: str = ""
    """The start of its source code."""
    compiler_message: str = ""
    usage: Usage = Usage()
    """The most that any run took."""
    seconds: float = 0.0
    """Time spent searching or testing, up to the first failure in a search."""
    families: dict[str, int] = field(default_factory=dict)
    """Cases tried, by generator family."""
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The least and the greatest value tried of each measure."""
    timings: tuple[tuple[int, float], ...] = ()
    """(input bytes, CPU seconds) of the slowest run at each input size."""
    tests: tuple[TestOutcome, ...] = ()
    score: float | None = None
    """None unless it was judged on the tests of a scored problem."""
    max_score: float | None = None
    groups: tuple[GroupOutcome, ...] = ()
    checks: tuple[Checked, ...] = ()
    """What a search held it to, if that was more or less than equalling the reference."""
    costliest: CostliestInput | None = None
    """Set by `slowest`, whether or not a limit is broken."""
    notes: tuple[str, ...] = ()
    trials: dict[str, str] = field(default_factory=dict)
    """By digest of each counterexample in the run: "AC", or the verdict and a digest of how."""
    fingerprint: str = ""
    """A digest of all that the verdict depends on. Set once the submission is finished."""


@dataclass(frozen=True, kw_only=True)
class Group:
    """Submissions that fail on the same inputs in the same way, smallest failure first."""

    verdict: Verdict
    members: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class SuiteTest:
    name: str
    why: tuple[str, ...]
    family: str = ""
    cases: int = 1
    bytes: int = 0
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The least and the greatest value of each measure among its cases."""
    large: bool = False
    """It is at or near the largest size that the generators reached."""
    subtasks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class SuiteSolution:
    """A known-wrong or `--against` solution, and how it fares on a suite."""

    name: str
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    """By test name. Tests after a timeout are not run, and are left out."""
    note: str = ""
    """Why it was not run, or how it survived."""


@dataclass(frozen=True, kw_only=True)
class Mutant:
    """A small change to an accepted solution that no test of the suite tells apart."""

    name: str
    diff: str
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class LimitReached:
    measure: str
    limit: tuple[int, int]
    reached: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class SuiteSubtask:
    name: str
    points: float
    description: str = ""
    limits: tuple[LimitReached, ...] = ()
    """These are the problem's limits, narrowed by the subtask's constraints."""
    passed_by: tuple[str, ...] = ()
    """These known-wrong solutions pass all its tests."""


@dataclass(frozen=True, kw_only=True)
class Suite:
    """The evidence that a generated suite is strong."""

    tests: tuple[SuiteTest, ...]
    solutions: tuple[SuiteSolution, ...] = ()
    limits: tuple[LimitReached, ...] = ()
    pool: int = 0
    """How many inputs the tests were chosen from."""
    mutants: int = 0
    surviving_mutants: tuple[Mutant, ...] = ()
    subtasks: tuple[SuiteSubtask, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Result:
    """One run of `stress`, `shrink`, `test` or `generate`."""

    format: int = FORMAT
    problem: str
    seed: int | None = None
    submissions: tuple[Submission, ...]
    command: str = "stress"
    limits: Limits = Limits()
    protections: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()
    suite: Suite | None = None
    warnings: tuple[str, ...] = ()
    error: str | None = None
    """The judge error that ended the run."""
    complete: bool = True
    problem_fingerprint: str = ""
    standalone_options: tuple[str, ...] | None = None
    """With these, `test` judges as this run did and needs no file of the problem's."""
    report: str | None = None
    """The path of the HTML report."""

    @property
    def passed(self) -> bool:
        """Whether the run finished and every submission was accepted."""
        accepted = all(submission.verdict == Verdict.AC for submission in self.submissions)
        return self.complete and self.error is None and accepted
