"""This module writes the `data/` of a legacy package, where groups nest and graders score them."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from propjudge._model.errors import InputError
from propjudge._model.result import Verdict
from propjudge._model.scoring import AGGREGATE, ScoredGroup, ScoredTest
from propjudge._packages.common_files import ordered_names, test_files
from propjudge._packages.definitions import ExportTest
from propjudge._packages.flat_groups import FlatGroup
from propjudge._packages.icpc.arguments import Arguments
from propjudge._packages.package_files import Files, yaml_file
from propjudge._packages.subtasks import Subtasks, only_to_pass

Member = ScoredGroup | ScoredTest

_DEFAULTS: dict[str, object] = {
    "on_reject": "break",
    "grading": "default",
    "grader_flags": "",
    "accept_score": 1,
    "reject_score": 0,
    "range": "-inf inf",
    "input_validator_flags": "",
    "output_validator_flags": "",
}


def pass_fail_tree(tests: Sequence[ExportTest]) -> ScoredGroup:
    def group(name: str, members: Sequence[Member]) -> ScoredGroup:
        return ScoredGroup(
            name=name, members=tuple(members), stops_at_failure=True, verdict_rule="worst_error"
        )

    samples, secret = ([ScoredTest(t.name) for t in tests if t.sample == s] for s in (True, False))
    root = group("", [group("sample", samples), group("secret", secret)])
    return replace(root, has_scores=False)


def subtask_tree(subtasks: Subtasks) -> ScoredGroup:
    """Lay subtasks out as olympiads do: the submission is accepted if any one of them is."""
    groups = [_guarded(group, subtasks.required_by(group)) for group in subtasks.groups]
    score_range = 0, sum(group.score_range[1] for group in groups)
    secret = ScoredGroup(
        name="secret", members=tuple(groups), accepts_if_any_accepted=True, score_range=score_range
    )
    samples = replace(_group(subtasks.samples), counts=False)
    return ScoredGroup(name="", members=(samples, secret), score_range=score_range)


def _guarded(group: FlatGroup, required: list[FlatGroup]) -> ScoredGroup:
    """The format has no dependencies, so a group begins with the tests that it requires."""
    own = _group(group)
    if not (tests := only_to_pass(required)):
        return own
    members = _group(FlatGroup("1-required", tuple(tests), "min")), replace(own, name="2-scored")
    return ScoredGroup(
        name=group.name, members=members, stops_at_failure=True, score_range=own.score_range
    )


def _group(group: FlatGroup) -> ScoredGroup:
    unbounded = math.inf if group.max_score is None else group.max_score
    return ScoredGroup(
        name=group.name,
        members=group.tests,
        aggregation=group.aggregation,
        stops_at_failure=group.aggregation == "min",
        accepts_if_any_accepted=group.aggregation == "sum",
        score_range=(0, (group.points if group.is_bounded else unbounded) if group.tests else 0),
    )


def verdict_in(
    member: Member, tests: Mapping[str, ExportTest], verdict_on: Callable[[ExportTest], Verdict]
) -> Verdict:
    """Give a submission's verdict in a `subtask_tree`, from as few tests as will show it."""
    if isinstance(member, ScoredTest):
        return verdict_on(tests[member.name])
    first_error = None
    for inner in member.members:
        if isinstance(inner, ScoredGroup) and not inner.counts:
            continue
        verdict = verdict_in(inner, tests, verdict_on)
        if verdict == Verdict.AC and member.accepts_if_any_accepted:
            return verdict
        if verdict != Verdict.AC:
            first_error = first_error or verdict
            if member.stops_at_failure:
                break
    return first_error or Verdict.AC


@dataclass
class LegacyData:
    root: ScoredGroup
    tests: Mapping[str, ExportTest]
    arguments: Arguments
    files: Files = field(default_factory=dict)

    def write(self) -> Files:
        self._write(self.root, "data", _DEFAULTS)
        return self.files

    def _write(self, group: ScoredGroup, folder: str, inherited: dict[str, object]) -> None:
        members = list(self._uniform_members(group))
        if not members:
            return
        test = next((member for member in members if isinstance(member, ScoredTest)), None)
        settings = self._grading(group) | (self._of_test(test) if test else {})
        if own := {key: value for key, value in settings.items() if value != inherited[key]}:
            self.files[f"{folder}/testdata.yaml"] = yaml_file(own)
        names = ordered_names([member.name for member in members], within=group.name)
        for name, member in zip(names, members, strict=True):
            if isinstance(member, ScoredGroup):
                self._write(member, f"{folder}/{name}", inherited | settings)
            else:
                is_shown = folder.startswith("data/sample")
                self.files |= test_files(
                    f"{folder}/{name}", self.tests[member.name], shown=is_shown
                )

    def _uniform_members(self, group: ScoredGroup) -> Iterator[Member]:
        """The tests of one folder share their points and flags, so others need subfolders."""

        def key(member: Member) -> object:
            return self._of_test(member) if isinstance(member, ScoredTest) else None

        runs = [(settings, tuple(run)) for settings, run in groupby(group.members, key)]
        kinds = [settings for settings, _ in runs if settings is not None]
        for number, (settings, run) in enumerate(runs, 1):
            if settings is None or all(kind == settings for kind in kinds):
                yield from run
                continue
            part = replace(group, name=f"part{number}", members=run, counts=True)
            if all(isinstance(test, ScoredTest) and test.credit != "required" for test in run):
                most = AGGREGATE[group.aggregation]([test.points for test in part.tests()])
                part = replace(part, score_range=(0, most))
            yield part

    def _grading(self, group: ScoredGroup) -> dict[str, object]:
        ignores = any(isinstance(each, ScoredGroup) and not each.counts for each in group.members)
        flags = [
            *[group.verdict_rule] * (group.verdict_rule != "worst_error"),
            *[group.aggregation] * (group.aggregation != "sum"),
            *["accept_if_any_accepted"] * group.accepts_if_any_accepted,
            *["ignore_sample"] * ignores,
        ]
        settings: dict[str, object] = {
            "on_reject": "break" if group.stops_at_failure else "continue",
            "grading": "custom" if group.grader else "default",
            "grader_flags": _flags(group.grader.arguments if group.grader else flags),
        }
        bounds = " ".join(f"{round(bound, 6):.12g}" for bound in group.score_range)
        return settings | ({"range": bounds} if self.root.has_scores else {})

    def _of_test(self, scored: ScoredTest) -> dict[str, object]:
        test = self.tests[scored.name]
        for_inputs = self.arguments.of_input_validators(test).values()
        for_outputs = self.arguments.of_output_validator(
            test, scored if self.root.has_scores else None, "score"
        )
        settings: dict[str, object] = {
            "input_validator_flags": _flags(next(iter(for_inputs), [])),
            "output_validator_flags": _flags(for_outputs),
        }
        scores = {"accept_score": scored.points, "reject_score": scored.points_if_rejected}
        plain = {key: int(n) if n == int(n) else n for key, n in scores.items()}
        return settings | (plain if self.root.has_scores else {})


def _flags(words: Sequence[str]) -> str:
    text = " ".join(words)
    if text.split() != list(words):
        raise InputError(
            f"the legacy format cannot pass on the arguments {list(words)!a}, since it splits "
            "them at spaces; use --format icpc"
        )
    return text
