"""This module chooses a few candidates that meet many needs: a greedy set cover, then variety."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from propjudge._testdata.candidate import Candidate

Needs = dict[str, set[int]]
"""This pairs each reason to have a test with the candidates that would do."""

_FEW_ANSWERS = 8


@dataclass(frozen=True)
class Quota:
    """At least so many tests are to be among these candidates, of as many kinds as can be."""

    reason: str
    among: set[int]
    least: int


Tier = Needs | Quota


def select(
    pool: Sequence[Candidate], tiers: Sequence[Tier], count: int, preferred: Sequence[int] = ()
) -> list[int]:
    """Choose at most `count` candidates. One tier's needs are met before the next tier's."""
    chosen: list[int] = []
    for tier in tiers:
        if isinstance(tier, Quota):
            while (
                len(chosen) < count and (one := _for_quota(pool, tier, tiers, chosen)) is not None
            ):
                chosen.append(one)
        while len(chosen) < count and (here := _unmet([tier], chosen)):
            anywhere = _unmet(tiers, chosen)
            chosen.append(
                max(here, key=lambda i: (here[i], anywhere[i], i in preferred, _bulk(pool[i]), -i))
            )
    chosen += [index for index in preferred if index not in chosen][: count - len(chosen)]
    return chosen + most_varied(pool, chosen, range(len(pool)), count - len(chosen))


def reasons(tiers: Sequence[Tier], chosen: Sequence[int]) -> Mapping[int, list[str]]:
    """Each need is credited to the first chosen test that meets it."""
    why: dict[int, list[str]] = {index: [] for index in chosen}
    for reason, indices in _needs(tiers):
        if (first := next((i for i in chosen if i in indices), None)) is not None:
            why[first].append(reason)
    for quota in (tier for tier in tiers if isinstance(tier, Quota)):
        for index in quota.among.intersection(chosen):
            why[index] = why[index] or [quota.reason]
    return why


def _needs(tiers: Sequence[Tier]) -> list[tuple[str, set[int]]]:
    return [need for tier in tiers if not isinstance(tier, Quota) for need in tier.items()]


def _for_quota(
    pool: Sequence[Candidate], quota: Quota, tiers: Sequence[Tier], chosen: Sequence[int]
) -> int | None:
    """Choose one of a new family or shape if there is one. Give None once the quota is met."""
    have, left = [i for i in chosen if i in quota.among], sorted(quota.among.difference(chosen))
    if len(have) >= quota.least or not left:
        return None
    seen, anywhere = {kind for i in have for kind in _kinds(pool[i])}, _unmet(tiers, chosen)
    new = {index: len(_kinds(pool[index]) - seen) for index in left}
    best = max(left, key=lambda i: (new[i], len(pool[i].pieces), anywhere[i], -i))
    return best if new[best] else most_varied(pool, have, left, 1)[0]


def _kinds(candidate: Candidate) -> set[str]:
    return {candidate.case.label, *candidate.shapes}


def _unmet(tiers: Sequence[Tier], chosen: Sequence[int]) -> Counter[int]:
    """Count for each candidate how many unmet needs it would meet."""
    needs = (indices for _, indices in _needs(tiers))
    return Counter(index for indices in needs if indices.isdisjoint(chosen) for index in indices)


def _bulk(candidate: Candidate) -> tuple[int, int]:
    return len(candidate.pieces), candidate.case.size


def most_varied(
    pool: Sequence[Candidate], chosen: Sequence[int], among: Sequence[int], count: int
) -> list[int]:
    """Pick ones unlike the chosen and each other, for mistakes that nobody has made yet."""
    few_answers = len({candidate.case.answer for candidate in pool}) <= _FEW_ANSWERS
    features = {index: _features(pool[index], few_answers) for index in (*chosen, *among)}
    seen = Counter(feature for index in chosen for feature in features[index])
    left = [index for index in among if index not in chosen]

    def novelty(index: int) -> tuple[int, int]:
        # In whole numbers: Python versions add up floats differently.
        rarity = sum(10**6 // (1 + seen[feature]) ** 2 for feature in features[index])
        return rarity * len(pool[index].pieces).bit_length() ** 2, -index

    picked = []
    for _ in range(min(count, len(left))):
        picked.append(max(left, key=novelty))
        left.remove(picked[-1])
        seen.update(features[picked[-1]])
    return picked


def _features(candidate: Candidate, few_answers: bool) -> list[Hashable]:
    ranges = candidate.ranges
    bands = [(name, high.bit_length()) for name, (_, high) in ranges.items()]
    scale = bands[0][1] // 3
    answer = [candidate.case.answer] * 3 if few_answers else []
    family, homes = candidate.case.label, (candidate.made_for, candidate.scopes)
    return [family, (family, scale), tuple(bands), *bands, *answer, homes, candidate.texture]
