"""This module keeps an input format's cases within what the reference can answer.

A reference is often a brute force, which is too slow for large sizes, for large values or for many
cases. Nobody says which, so each process learns it from the first inputs that take too long.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from propjudge._model.case import Case
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._parts.solvers import Solvers
from propjudge._storage.files import MIB

_SECONDS_PER_MIB = 1.5
_SLOW_SHARE = 1 / 40
"""An answer that takes this share of the budget is used, but no more like it are asked for."""
_GIVE_UP_FACTOR = 4
_OUTSIZE_FACTOR = 10
"""The user asked for such an input, so the reference gets this many times as long on it."""
_SAFE_BITS = 17
_SMALL_EXTENT = 40
_SMALL_CHARACTERS = 1000
_SHORT_CHARACTERS = 100_000
_QUOTED = 80


class Load(NamedTuple):
    """These three make an input costly."""

    extent: float
    bits: float
    cases: float

    @classmethod
    def of(cls, case: Case) -> "Load":
        scale = case.scale
        return cls(scale.extent, scale.bits, len(scale.case_hashes) or 1) if scale else cls(0, 0, 1)

    def covers(self, other: "Load") -> bool:
        return all(ours >= theirs for ours, theirs in zip(self, other, strict=True))


def is_small(case: Case) -> bool:
    """Say whether a reference that crashes on the case cannot plead its size."""
    return case.scale.extent <= _SMALL_EXTENT if case.scale else len(case.text) <= _SMALL_CHARACTERS


@dataclass(frozen=True)
class Remark:
    """A search tells the user this about the cases that it left out."""

    text: str
    is_doubt: bool = False
    """If so, it is evidence that the format allows invalid inputs."""
    topic: str = ""
    """Only the first remark on a topic is shown."""

    @property
    def is_of_reach(self) -> bool:
        return self.topic.startswith("reach")


class Reach:
    def __init__(
        self, solvers: Solvers, budget: float = math.inf, start_seconds: float = math.inf
    ) -> None:
        self._remarks: list[Remark] = []
        self._solvers = solvers
        self._slow_seconds = _SLOW_SHARE * budget
        self._start_seconds = start_seconds
        """This is the least time that an answer has taken."""
        self._quick = Load(0, 0, 0)
        """Each of its parts is the most that has been answered quickly."""
        self._ceiling = Load(math.inf, math.inf, math.inf)
        self._slow: list[Load] = []
        self._too_long = math.inf

    @property
    def largest_size(self) -> float:
        return self._ceiling.extent

    def take_remarks(self) -> list[Remark]:
        """Give those that have come up since the last call."""
        remarks, self._remarks = self._remarks, []
        return remarks

    def prepare(self, cases: Sequence[Case]) -> None:
        """Learn which cases `answer` gets next."""
        texts = [case.text for case in cases if self._allows(Load.of(case))]
        if texts and (longest := max(texts, key=len)) and len(longest) < _SHORT_CHARACTERS:
            self._solvers.fastest().prepare(texts, self._limits(longest)[1])

    def _allows(self, load: Load) -> bool:
        return self._ceiling.covers(load) and not any(load.covers(slow) for slow in self._slow)

    def answer(self, case: Case) -> Case | None:
        """Answer a case that a format made. Give None if the reference cannot."""
        load = Load.of(case)
        if not self._allows(load):
            return None
        try:
            answered, was_quick = self._timed(case)
        except TooSlow:
            answered, was_quick = None, False
        except JudgeError as error:
            self._crashed(case, error)
            return None
        if not was_quick:
            self._stay_below(load, "is too slow")
        return answered and self._solvers.double_check(answered, may_be_hard=True)

    def answer_sample(self, case: Case) -> Case | None:
        """Give None if the sample is too hard for the reference. A crash on it is a judge error."""
        try:
            return self._solvers.double_check(self._timed(case)[0], may_be_hard=True)
        except TooSlow:
            self._start_seconds = min(self._start_seconds, _GIVE_UP_FACTOR * self._slow_seconds)
            return None

    def answer_outsize(self, case: Case, least_seconds: float) -> Case:
        """Answer a large case of the user's generator, or give it back if that takes too long."""
        if len(case.text) >= self._too_long:
            return case
        seconds = max(least_seconds, _OUTSIZE_FACTOR * self._slow_seconds)
        seconds += _SECONDS_PER_MIB * len(case.text) / MIB
        try:
            return replace(case, answer=self._solvers.fastest().solve_within(case.text, seconds)[0])
        except TooSlow:
            self._too_long = len(case.text) // 2
            text = (
                f"the reference is too slow on a large input from {case.label}, so on inputs of "
                f"{self._too_long:,} bytes or more no answer was compared: only the other checks "
                "were made"
            )
            self._remarks.append(Remark(text, topic="outsize"))
            return case

    def _limits(self, text: str) -> tuple[float, float]:
        """Give the seconds that are slow beyond starting, and those after which to give up.

        The first input gets all the time of a part, since a reference may be slow to start.
        """
        slow = self._slow_seconds + _SECONDS_PER_MIB * len(text) / MIB
        return slow, 2 * self._start_seconds + slow + (_GIVE_UP_FACTOR - 1) * self._slow_seconds

    def _timed(self, case: Case) -> tuple[Case, bool]:
        slow, limit = self._limits(case.text)
        answer, seconds = self._solvers.fastest().solve_within(case.text, limit)
        self._start_seconds = min(self._start_seconds, seconds)
        if was_quick := seconds <= 2 * self._start_seconds + slow:
            self._quick = Load(*map(max, self._quick, Load.of(case)))
        return replace(case, answer=answer), was_quick

    def _stay_below(self, load: Load, why: str) -> None:
        """Blame the part of the load that goes furthest past all that was quick."""
        quick = self._quick
        growth = [load.extent / max(1, quick.extent), 2 ** min(60, load.bits - quick.bits)]
        growth.append(load.cases / max(1, quick.cases))
        blamed = Load._fields[growth.index(max(growth))] if max(growth) > 1 else ""
        if blamed == "extent":
            most = max(quick.extent, load.extent // 4)
            self._ceiling, kept = self._ceiling._replace(extent=most), f"at sizes up to {most:,}"
        elif blamed == "bits":
            most = max(quick.bits, min(load.bits // 2, _SAFE_BITS))
            self._ceiling, kept = self._ceiling._replace(bits=most), f"at values below 2^{most}"
        elif blamed == "cases":
            most = max(quick.cases, load.cases // 8, 1)
            self._ceiling, kept = self._ceiling._replace(cases=most), f"at {most:,} cases an input"
        else:
            self._slow.append(Load(load.extent * 3 // 4, load.bits * 3 // 4, load.cases // 2))
            kept = f"below size {load.extent:,} where values reach 2^{load.bits}"
        text = f"the reference {why} on larger inputs, so the comparison stayed {kept}"
        self._remarks.append(Remark(text, topic=f"reach {blamed}"))

    def _crashed(self, case: Case, error: JudgeError) -> None:
        if (load := Load.of(case)).extent > max(_SMALL_EXTENT, self._quick.extent):
            self._stay_below(load, "crashes or runs out of memory")
            return
        shown = case.text[:_QUOTED].strip() + "…" * (len(case.text) > _QUOTED)
        lines = error.message.splitlines()
        text = (
            f"The reference crashes on some inputs that the format allows, such as {shown!r} "
            f"({lines[-1].strip()}). They were left out: the format may lack a constraint."
        )
        self._remarks.append(Remark(text, is_doubt=True, topic="crash"))
