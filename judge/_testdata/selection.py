"""This module chooses a few candidates that meet many needs: a greedy set cover, then variety."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from propjudge._model.case import Origin
from propjudge._parts.problem import Problem
from propjudge._testdata.pool import Candidate

Needs = dict[str, set[int]]
"""This pairs each reason to have a test with the candidates that would do."""

_FEW_ANSWERS = 8


def samples(pool: Sequence[Candidate]) -> Needs:
    found = [index for index, candidate in enumerate(pool) if candidate.origin is Origin.SAMPLE]
    return {f"sample {number}": {index} for number, index in enumerate(found, 1)}


def coverage(pool: Sequence[Candidate], problem: Problem[object], count: int) -> list[Needs]:
    """List what any suite should hold, whatever is known to be wrong, most important first."""
    everything = range(len(pool))
    extremes = {
        "the largest input": {max(everything, key=lambda i: (pool[i].case.size, pool[i].cost))},
        "the largest single case": {max(everything, key=lambda i: _largest_piece(pool[i]))},
    }
    if not problem.join:
        del extremes["the largest single case"]
    for name in dict.fromkeys(name for candidate in pool for name in candidate.steps):
        work = [(c.steps.get(name, -1), len(c.case.text)) for c in pool]
        extremes[f"the slowest input for {name}"] = {work.index(max(work))}
    families: Needs = {}
    for index, candidate in enumerate(pool):
        if candidate.origin is Origin.GENERATOR:
            families.setdefault(f"the family {candidate.case.label}", set()).add(index)
    ranges = [candidate.ranges for candidate in pool]
    limits = {
        f"{name} at its limit of {end}": {i for i in everything if end in ranges[i].get(name, ())}
        for name, ends in problem.limits.items()
        for end in ends
    }
    edges = [index for index in everything if pool[index].origin is Origin.EDGE_CASE]
    if problem.join:
        joined = [index for index in edges if pool[index].case.pieces]
        edges = joined or edges
    kept = _most_varied(pool, [], edges, max(1, count // 3))
    return [extremes, families, limits, {f"edge case {n}": {i} for n, i in enumerate(kept, 1)}]


def select(
    pool: Sequence[Candidate], tiers: Sequence[Needs], count: int, preferred: Sequence[int] = ()
) -> list[int]:
    """Choose at most `count` candidates. One tier's needs are met before the next tier's."""
    chosen: list[int] = []
    for tier in tiers:
        while len(chosen) < count and (here := _unmet([tier], chosen)):
            anywhere = _unmet(tiers, chosen)
            chosen.append(
                max(here, key=lambda i: (here[i], anywhere[i], i in preferred, _bulk(pool[i]), -i))
            )
    chosen += [index for index in preferred if index not in chosen][: count - len(chosen)]
    return chosen + _most_varied(pool, chosen, range(len(pool)), count - len(chosen))


def reasons(tiers: Sequence[Needs], chosen: Sequence[int]) -> Mapping[int, list[str]]:
    """Each need is credited to the first chosen test that meets it."""
    why: dict[int, list[str]] = {index: [] for index in chosen}
    for tier in tiers:
        for reason, indices in tier.items():
            if (first := next((i for i in chosen if i in indices), None)) is not None:
                why[first].append(reason)
    return why


def _unmet(tiers: Sequence[Needs], chosen: Sequence[int]) -> Counter[int]:
    """Count for each candidate how many unmet needs it would meet."""
    needs = (indices for tier in tiers for indices in tier.values())
    return Counter(index for indices in needs if indices.isdisjoint(chosen) for index in indices)


def _bulk(candidate: Candidate) -> tuple[int, int]:
    return len(candidate.pieces), candidate.case.size


def _largest_piece(candidate: Candidate) -> tuple[tuple[int, ...], int]:
    return max(tuple(piece.sizes.values()) for piece in candidate.pieces), -len(candidate.pieces)


def _most_varied(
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
    return [candidate.case.label, (candidate.case.label, scale), tuple(bands), *bands, *answer]
