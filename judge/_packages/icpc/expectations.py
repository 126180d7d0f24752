"""This module writes `submissions.yaml`, which says what each exported solution must do."""

from collections.abc import Collection, Mapping

from propjudge._model.expectation import ANY_VERDICT, Expectation
from propjudge._model.globs import matches
from propjudge._model.result import Verdict
from propjudge._storage.solutions import FOLDERS, Solution
from propjudge._storage.submissions_yaml import CRASHES

Rule = dict[str, object]

_ANY = ["AC", "WA", "TLE", "RTE"]
_KNOWN = (
    *("accepted", "rejected", "brute_force"),
    *("wrong_answer", "time_limit_exceeded", "run_time_error"),
)


def expectations(
    placed: Mapping[str, Solution],
    groups: Mapping[str, str],
    tests: Collection[str],
    notes: list[str],
) -> dict[str, Rule]:
    """`placed` has the solutions by their new paths, and `groups` the new path of each group."""
    rules: dict[str, Rule] = {}
    for path, solution in placed.items():
        folder = path.partition("/")[0]
        if folder != "rejected" and not (folder == "accepted" and solution.accepted):
            rules[folder] = {"permitted": _ANY}  # A solution's own rule may permit less.
        if rule := _rule_of(solution, folder, groups, tests, notes):
            rules[path] = rule
    if "accepted" in rules:
        for path in (path for path, solution in placed.items() if solution.accepted):
            rules[path] = {"permitted": ["AC"]} | rules.get(path, {})
    return rules


def _rule_of(
    solution: Solution,
    folder: str,
    groups: Mapping[str, str],
    tests: Collection[str],
    notes: list[str],
) -> Rule:
    program = {"language": solution.language, "entrypoint": solution.entrypoint}
    rule: Rule = {key: value for key, value in program.items() if value}
    rule |= {"model_solution": True} if solution.is_model else {}
    by_glob: dict[str, list[Expectation]] = {}
    for each in solution.expectations:
        if each == FOLDERS.get(solution.folder) and folder in _KNOWN:
            continue
        glob = each.tests
        glob = groups.get(glob) or groups.get(glob.removeprefix("secret/"), glob)
        if any(matches(glob, test) for test in tests):
            by_glob.setdefault(glob, []).append(each)
        elif tests:
            notes.append(f"left out what {solution.name} must do on {glob}: no test has that name")
    for glob, stated in by_glob.items():
        rule |= _keys(stated) if glob == "*" else {glob: _keys(stated)}
    return rule


def _keys(stated: list[Expectation]) -> Rule:
    """Join expectations on the same tests. The last to demand a verdict or a score has its way."""
    keys: Rule = {}
    if (permitted := ANY_VERDICT.intersection(*(each.permitted for each in stated))) != ANY_VERDICT:
        keys["permitted"] = _names(permitted)
    for each in stated:
        keys |= {"required": _names(each.required)} if each.required != ANY_VERDICT else {}
        keys |= {"score": _score(*each.score)} if each.score else {}
        keys |= {"message": each.message} if each.message else {}
        keys |= {} if each.use_for_time_limit else {"use_for_time_limit": False}
    return keys


def _names(verdicts: frozenset[Verdict]) -> list[str]:
    names = {"RTE" if verdict in CRASHES else verdict.value for verdict in verdicts}
    return [name for name in _ANY if name in names]


def _score(least: float, greatest: float) -> object:
    return least if least == greatest else [least, greatest]
