"""What a search has tried, in memory that does not grow with it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from propjudge._judging.contestant import Attempt
from propjudge._model.result import Submission, Usage

_FILTER_BITS = 1 << 25


@dataclass
class Tally:
    cases: int = 0
    families: Counter[str] = field(default_factory=Counter)
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    timings: dict[int, tuple[float, int]] = field(default_factory=dict)
    """(CPU seconds, bytes) of the slowest run, for each band of input length."""
    usage: Usage = field(default_factory=Usage)
    hashes: list[int] = field(default_factory=list)
    """Of the cases counted here directly; `Total` turns them into a count."""

    def add(self, attempt: Attempt) -> None:
        input, usage = attempt.case.input, attempt.run.usage
        for part in input.parts or (input,):
            self.cases += 1
            self.families[part.family] += 1
            self.hashes.append(hash(part.text))
            widen(self.sizes, {name: (size, size) for name, size in part.sizes.items()})
        length = len(input.text)
        shift = max(0, length.bit_length() - 3)
        self._note(usage, {length >> shift << shift: (usage.cpu, length)})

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


class Total(Tally):
    """Tallies added up. Distinct inputs are counted with a Bloom filter, which never overcounts."""

    def __init__(self) -> None:
        super().__init__()
        self.distinct = 0
        self._seen = bytearray(_FILTER_BITS // 8)

    def merge(self, tally: Tally) -> None:
        self.cases += tally.cases
        self.families += tally.families
        widen(self.sizes, tally.sizes)
        self._note(tally.usage, tally.timings)
        for value in tally.hashes:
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
        )


def widen(ranges: dict[str, tuple[int, int]], more: dict[str, tuple[int, int]]) -> None:
    """Stretch each of the named `ranges` to cover `more`."""
    for name, (low, high) in more.items():
        known = ranges.get(name, (low, high))
        ranges[name] = min(low, known[0]), max(high, known[1])
