"""This module says what a suite should hold, and which candidates would do for each need."""

from collections.abc import Sequence

from propjudge._model.case import Origin
from propjudge._parts.parts import Parts
from propjudge._testdata.candidate import Candidate, large_among
from propjudge._testdata.pool import is_scripted, large_share, subtask_share
from propjudge._testdata.scopes import Scope
from propjudge._testdata.selection import Needs, Quota, Tier, most_varied


def members(pool: Sequence[Candidate], scope: Scope) -> list[int]:
    return [index for index, candidate in enumerate(pool) if scope.name in candidate.scopes]


def samples(pool: Sequence[Candidate]) -> Needs:
    found = [index for index, candidate in enumerate(pool) if candidate.origin is Origin.SAMPLE]
    return {f"sample {number}": {index} for number, index in enumerate(found, 1)}


def scripted(pool: Sequence[Candidate], parts: Parts) -> Needs:
    return {
        f"the script's `{candidate.case.name}`": {index}
        for index, candidate in enumerate(pool)
        if is_scripted(parts, candidate.case)
    }


def breaking(
    pool: Sequence[Candidate], scopes: Sequence[Scope], name: str, killing_tests: set[int]
) -> Needs:
    """Ask for a solution to be broken in each subtask, unless that follows from another."""
    found = {
        f"breaks {name}{_within(scope)}": killing_tests.intersection(members(pool, scope))
        for scope in scopes
    }
    needs: Needs = {}
    for reason, tests in sorted(found.items(), key=lambda need: len(need[1])):
        if tests and not any(earlier <= tests for earlier in needs.values()):
            needs[reason] = tests
    return needs


def coverage(
    pool: Sequence[Candidate], parts: Parts, scopes: Sequence[Scope], count: int
) -> list[Tier]:
    """List what any suite should hold, whatever is known to be wrong, most important first."""
    subtasks = [scope for scope in scopes if scope.is_restricted]
    large = large_among(pool, range(len(pool)))
    return [
        {f"the largest input{_within(s)}": _largest(pool, members(pool, s)) for s in subtasks},
        _extremes(pool, parts),
        {f"the largest values{_within(s)}": _largest_values(pool, s) for s in scopes},
        Quota("a large input", large, large_share(count)),
        *(_quota(pool, scope, subtask_share(count, len(scopes))) for scope in subtasks),
        _limits(pool, parts, subtasks),
        _families(pool, parts),
        _edge_cases(pool, parts, count),
    ]


def shapes(pool: Sequence[Candidate]) -> Needs:
    needs: Needs = {}
    for index in sorted(large_among(pool, range(len(pool)))):
        for shape in pool[index].shapes:
            needs.setdefault(f"the shape {shape} at the largest size", set()).add(index)
    return needs


def _within(scope: Scope) -> str:
    return f" in {scope.name}" if scope.name else ""


def _largest(pool: Sequence[Candidate], among: Sequence[int]) -> set[int]:
    return {max(among, key=lambda i: (pool[i].case.size, pool[i].cost))}


def _largest_values(pool: Sequence[Candidate], scope: Scope) -> set[int]:
    """Many large numbers in a large input are what makes a sum overflow."""
    large = large_among(pool, members(pool, scope))
    most = max(pool[index].magnitude for index in large)
    return {index for index in large if pool[index].magnitude == most} if most.most else set()


def _extremes(pool: Sequence[Candidate], parts: Parts) -> Needs:
    def widest_piece(index: int) -> tuple[tuple[int, ...], int]:
        pieces = pool[index].pieces
        return max(tuple(piece.sizes.values()) for piece in pieces), -len(pieces)

    everything = range(len(pool))
    extremes = {"the largest input": _largest(pool, everything)}
    if parts.problem.join:
        extremes["the largest single case"] = {max(everything, key=widest_piece)}
    for name in dict.fromkeys(name for candidate in pool for name in candidate.steps):
        work = [(c.steps.get(name, -1), len(c.case.text)) for c in pool]
        extremes[f"the slowest input for {name}"] = {work.index(max(work))}
    return extremes


def _quota(pool: Sequence[Candidate], scope: Scope, least: int) -> Quota:
    """Those that were made for a subtask reach its limits on values, and not only on sizes."""
    large = large_among(pool, members(pool, scope))
    own = {index for index in large if pool[index].made_for == scope.name}
    return Quota(f"a large input{_within(scope)}", own or large, least)


def _limits(pool: Sequence[Candidate], parts: Parts, subtasks: Sequence[Scope]) -> Needs:
    def reaching(name: str, end: int, among: Sequence[int]) -> set[int]:
        return {index for index in among if end in pool[index].ranges.get(name, ())}

    needs = {
        f"{name} at its limit of {end}": reaching(name, end, range(len(pool)))
        for name, ends in parts.problem.limits.items()
        for end in ends
    }
    return needs | {
        f"{name} at its limit of {end}{_within(scope)}": reaching(name, end, members(pool, scope))
        for scope in subtasks
        for name, (_, end) in scope.limits.items()
        if end != parts.problem.limits[name][1]
    }


def _families(pool: Sequence[Candidate], parts: Parts) -> Needs:
    families: dict[str, list[int]] = {}
    for index, candidate in enumerate(pool):
        if candidate.origin is Origin.GENERATOR and not is_scripted(parts, candidate.case):
            families.setdefault(candidate.case.label, []).append(index)
    return {
        f"the family {name} at its largest": large_among(pool, own)
        for name, own in families.items()
    }


def _edge_cases(pool: Sequence[Candidate], parts: Parts, count: int) -> Needs:
    edges = [index for index, each in enumerate(pool) if each.origin is Origin.EDGE_CASE]
    if parts.problem.join:
        edges = [index for index in edges if pool[index].case.pieces] or edges
    kept = most_varied(pool, [], edges, max(1, count // 3))
    return {f"edge case {number}": {index} for number, index in enumerate(kept, 1)}
