"""This module writes the `data/` of a 2025-09 package, whose groups are one list."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from propjudge._model.errors import InputError
from propjudge._model.scoring import ScoredTest
from propjudge._model.transcript import said_by
from propjudge._packages.common_files import ordered_names, test_files
from propjudge._packages.definitions import ExportTest
from propjudge._packages.flat_groups import FlatGroup
from propjudge._packages.icpc.arguments import Arguments
from propjudge._packages.package_files import Files, PackageFile, under, yaml_file
from propjudge._packages.program_files import folder_files
from propjudge._packages.subtasks import SAMPLES, Subtasks, only_to_pass


@dataclass
class CurrentData:
    tests: Mapping[str, ExportTest]
    arguments: Arguments
    gives_credit: bool
    """The output validator may give part of a test's points."""
    files: Files = field(default_factory=dict)
    folders: dict[str, str] = field(default_factory=dict)
    """This gives the path within `data/` of each group, by its name."""

    def write(self, subtasks: Subtasks | None) -> Files:
        samples = [
            ScoredTest(name, 0, credit="ignored") for name, t in self.tests.items() if t.sample
        ]
        self._write_folder("sample", samples, {})
        if subtasks:
            self._write_groups(list(self._expressible(subtasks)))
        else:
            secret = [ScoredTest(name) for name, test in self.tests.items() if not test.sample]
            self._write_folder("secret", secret, {})
        return self.files

    def _is_pass_fail(self, group: FlatGroup) -> bool:
        takes_credit = any(test.takes_credit for test in group.tests)
        is_whole = group.aggregation == "min" and not (self.gives_credit and takes_credit)
        return group.is_bounded and (is_whole or not group.points)

    def _expressible(self, subtasks: Subtasks) -> Iterator[FlatGroup]:
        """Only a pass-fail group can be required, and a sum gives each test the same points."""
        required = {name for group in subtasks.groups for name in group.requires}
        stand_ins = {} if subtasks.samples.tests else {SAMPLES: ""}
        for group in subtasks.groups:
            names = (stand_ins.get(name, name) for name in group.requires)
            group = replace(group, requires=tuple(filter(None, names)))
            runs = [tuple(run) for _, run in groupby(group.tests, lambda test: test.points)]
            for number, run in enumerate(runs, 1):
                yield replace(group, name=group.name + f"-{number}" * (len(runs) > 1), tests=run)
            if group.name in required and not self._is_pass_fail(group):
                stand_ins[group.name] = name = f"{group.name}-passed"
                yield FlatGroup(name, tuple(only_to_pass([group])), "min", group.requires)

    def _write_groups(self, groups: list[FlatGroup]) -> None:
        names = ordered_names([group.name for group in groups], within="secret")
        self.folders = {g.name: f"secret/{name}" for g, name in zip(groups, names, strict=True)}
        maxima = list(map(_max_score, groups))
        total = "unbounded" if None in maxima else sum(filter(None, maxima))
        self.files["data/secret/test_group.yaml"] = yaml_file({"max_score": total})
        for group, most in zip(groups, maxima, strict=True):
            is_pass_fail = self._is_pass_fail(group)
            settings: dict[str, object] = {
                "max_score": "unbounded" if most is None else most,
                "score_aggregation": "pass-fail" if is_pass_fail else group.aggregation,
            }
            if group.requires:
                settings["require_pass"] = [self.folders.get(n, n) for n in group.requires]
            tests = only_to_pass([group]) if is_pass_fail else group.tests
            self._write_folder(self.folders[group.name], tests, settings, group.name)

    def _write_folder(
        self, folder: str, tests: Sequence[ScoredTest], settings: dict[str, object], name: str = ""
    ) -> None:
        own = list(map(self._of_test, tests))
        if own and all(each == own[0] for each in own):
            settings, own = settings | own[0], [{}] * len(own)
        if settings:
            self.files[f"data/{folder}/test_group.yaml"] = yaml_file(settings)
        names = ordered_names([test.name for test in tests], within=name or folder)
        for stem, scored, keys in zip(names, tests, own, strict=True):
            path, test = f"data/{folder}/{stem}", self.tests[scored.name]
            self.files |= test_files(path, test, shown=folder == "sample")
            if keys:
                self.files[f"{path}.yaml"] = yaml_file(keys)
            if test.group.files:
                self.files |= under(f"{path}.files", folder_files(test.group.files))
            if test.transcript and folder == "sample":
                self.files |= _downloads(path, test)

    def _of_test(self, scored: ScoredTest) -> dict[str, object]:
        test, is_unbounded = self.tests[scored.name], scored.is_unbounded
        settings: dict[str, object] = {
            "args": list(test.group.arguments),
            "input_validator_args": self.arguments.of_input_validators(test),
            "output_validator_args": self.arguments.of_output_validator(
                test, scored if self.gives_credit else None, "score" if is_unbounded else "share"
            ),
        }
        return {key: value for key, value in settings.items() if value}


def _max_score(group: FlatGroup) -> int | None:
    if not group.is_bounded:
        return None
    if abs(group.points - round(group.points)) > 1e-6:
        raise InputError(
            f"{group.name} is worth {group.points:g} points, and the 2025-09 format wants a whole "
            "number; change it, or use --format icpc-legacy"
        )
    return round(group.points)


def _downloads(path: str, test: ExportTest) -> Files:
    """Without these, a judge would offer the interactor's hidden input for download."""
    return {
        f"{path}.in.download": PackageFile(said_by("judge", test.transcript)),
        f"{path}.ans.download": PackageFile(said_by("submission", test.transcript)),
    }
