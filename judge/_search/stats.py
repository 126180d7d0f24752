"""These classes count what a search has tried, in memory that does not grow with it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from propjudge._judging.checks import LIMITS, REFERENCE, SAMPLES, STORED_ANSWERS
from propjudge._judging.outcome import Outcome
from propjudge._model.case import Origin
from propjudge._model.checks import Checked
from propjudge._model.result import Submission, Usage

_FILTER_BITS = 1 << 25
_USUAL_CHECKS = {check.name for check in (LIMITS, REFERENCE, SAMPLES, STORED_ANSWERS)}


@dataclass
class SearchStats:
    runs: int = 0
    cases: int = 0
    generated: int = 0
    """This many of the runs were on generated inputs."""
    families: Counter[str] = field(default_factory=Counter)
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    timings: dict[int, tuple[float, int]] = field(default_factory=dict)
    """Each band of input length keeps the CPU seconds and the bytes of its slowest run."""
    usage: Usage = field(default_factory=Usage)
    output_file: str | None = None
    """The submission wrote this instead of standard output."""
    notes: set[str] = field(default_factory=set)
    checks: dict[str, Checked] = field(default_factory=dict)
    """This counts the inputs that passed each check, by its name."""
    unanswered: int = 0
    """This many of the runs had no answer to be compared with."""
    hashes: list[int] = field(default_factory=list)
    """Each case that is added here leaves its hash, for `TotalStats` to count."""

    def add(self, outcome: Outcome) -> None:
        case, usage = outcome.case, outcome.usage
        self.runs += 1
        self.output_file = self.output_file or outcome.run.output_file
        self.notes.update(outcome.notes)
        self.generated += case.origin is Origin.GENERATOR
        self.unanswered += case.answer is None
        self._count(_passed(outcome))
        for piece in case.pieces or (case,):
            hashes = (piece.scale and piece.scale.case_hashes) or [hash(piece.text)]
            self.cases += len(hashes)
            self.families[piece.label] += len(hashes)
            self.hashes += hashes
            widen(self.sizes, {name: (size, size) for name, size in piece.sizes.items()})
        length = len(case.text)
        shift = max(0, length.bit_length() - 3)
        self._note(usage, {length >> shift << shift: (usage.cpu, length)})

    def _count(self, checks: Iterable[Checked]) -> None:
        for check in checks:
            known = self.checks.get(check.name)
            self.checks[check.name] = known.plus(check) if known else check

    def _note(self, usage: Usage, timings: dict[int, tuple[float, int]]) -> None:
        most = self.usage
        if usage.cpu > most.cpu or usage.wall > most.wall or usage.memory > most.memory:
            self.usage = Usage(
                cpu=max(most.cpu, usage.cpu),
                wall=max(most.wall, usage.wall),
                memory=max(most.memory, usage.memory),
            )
        for band, timing in timings.items():
            self.timings[band] = max(timing, self.timings.get(band, timing))


class TotalStats(SearchStats):
    """This adds up blocks. It counts distinct inputs by a Bloom filter, which never overcounts."""

    def __init__(self) -> None:
        super().__init__()
        self.distinct = 0
        self._seen = bytearray(_FILTER_BITS // 8)

    def merge(self, stats: SearchStats) -> None:
        self.runs += stats.runs
        self.cases += stats.cases
        self.output_file = self.output_file or stats.output_file
        self.notes |= stats.notes
        self.generated += stats.generated
        self.families += stats.families
        self._count(stats.checks.values())
        self.unanswered += stats.unanswered
        widen(self.sizes, stats.sizes)
        self._note(stats.usage, stats.timings)
        for value in stats.hashes:
            new = False
            for bit in (value % _FILTER_BITS, (value >> 19) % _FILTER_BITS, value >> 39):
                byte, mask = bit >> 3, 1 << (bit & 7)
                new |= not self._seen[byte] & mask
                self._seen[byte] |= mask
            self.distinct += new

    def describe(self, submission: Submission) -> Submission:
        return replace(
            submission,
            cases=self.cases,
            distinct=self.distinct,
            families=dict(self.families),
            sizes=dict(self.sizes),
            timings=tuple(sorted((length, cpu) for cpu, length in self.timings.values())),
            usage=self.usage,
            checks=self._checks(),
        )

    def _checks(self) -> tuple[Checked, ...]:
        """List them only if there is more to say than that every output was compared."""
        is_usual = not self.unanswered and set(self.checks) <= _USUAL_CHECKS
        return () if is_usual else tuple(self.checks.values())


def _passed(outcome: Outcome) -> list[Checked]:
    case = outcome.case
    if outcome.fault:
        return []
    stored = SAMPLES if case.origin is Origin.SAMPLE else STORED_ANSWERS
    compared = [] if case.answer is None else [stored if case.answer_is_stored else REFERENCE]
    return [LIMITS, *compared, *outcome.checks]


def widen(ranges: dict[str, tuple[int, int]], more: dict[str, tuple[int, int]]) -> None:
    """Stretch each of the named `ranges` to cover `more`."""
    for name, (low, high) in more.items():
        known = ranges.get(name, (low, high))
        ranges[name] = min(low, known[0]), max(high, known[1])
