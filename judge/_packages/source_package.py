"""This module says what an export keeps of the package that it was made from, and what it drops."""

from collections.abc import Sequence
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._model.text import counted, one_line
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._packages.icpc import layout
from propjudge._packages.icpc.settings import Settings, read_settings
from propjudge._packages.icpc.submissions import SubmissionRules
from propjudge._packages.package_files import LISTING, Files, PackageFile, under
from propjudge._packages.program_files import folder_files
from propjudge._storage.files import read_text

_ICPC_FORMATS = ("icpc", "icpc-legacy")
_COPIED = ("include", "attachments")
_TEXTS = (".tex", ".md", ".pdf")
_REWRITTEN = {
    *("problem.yaml", "domjudge-problem.ini", "data", "submissions", "graders", LISTING),
    *("statement", "problem_statement", "problem.txt", "output_validator", "output_validators"),
    *("input_validators", "input_format_validators"),
}


def require_fit(source: ExportProblem, tests: Sequence[ExportTest], format: str) -> None:
    """Refuse to drop anything without which a judge would give other verdicts."""
    package = source.package
    lacks = {
        "the package adds the files of include/ to each submission": (
            has_included_files(source),
            _ICPC_FORMATS,
        ),
        "submissions use named files, and not the standard streams": (
            names_files(source),
            ("polygon",),
        ),
        "some tests give the submission arguments or files": (
            any(test.group.arguments or test.group.files for test in tests),
            ("icpc",),
        ),
        "some tests have checker arguments of their own": (
            not (package and package.format == format)
            and any(test.group.checker or test.group.interactor for test in tests),
            (*_ICPC_FORMATS, "dmoj"),
        ),
        "the problem has several passes": (source.parts.problem.passes > 1, ("icpc", "polygon")),
    }
    for feature, (is_used, formats) in lacks.items():
        if is_used and format not in formats:
            raise InputError(
                f"{feature}, which the {format} format cannot express; use --format {formats[0]}"
            )


def names_files(source: ExportProblem) -> bool:
    package = source.package
    return bool(package and (package.input_file or package.output_file))


def has_included_files(source: ExportProblem) -> bool:
    rules = submission_rules(source)
    return bool(rules and layout.files(rules.include))


def submission_rules(source: ExportProblem) -> SubmissionRules | None:
    rules = source.package and source.package.prepare_submission
    return rules if isinstance(rules, SubmissionRules) else None


def settings_of(source: ExportProblem) -> Settings:
    """Give the `problem.yaml` that the problem came with, which is empty if there was none."""
    root = _icpc_root(source)
    return read_settings(root / "problem.yaml") if root else Settings(Path("problem.yaml"), {})


def copied_folders(source: ExportProblem) -> Files:
    """Give what both ICPC formats hold alike."""
    root = _icpc_root(source)
    files: Files = {}
    for name in _COPIED:
        if root and (root / name).is_dir():
            files |= under(name, folder_files(root / name))
    for path in _bare_interactions(root):
        files[f"data/sample/{path.name}"] = PackageFile(read_text(path))
    return files


def losses(source: ExportProblem, format: str) -> list[str]:
    """Name what the package has and its export will not."""
    if not (package := source.package):
        return []
    lost = [f"its {counted(len(package.self_tests), 'test')} of the validators and the checker"]
    lost *= bool(package.self_tests)
    if package.format == "polygon":
        lost.append("any generators, tutorials and translations")
    if (root := _icpc_root(source)) and (rules := submission_rules(source)):
        kept = {*_REWRITTEN, *(_COPIED if format in _ICPC_FORMATS else ())}
        lost += [p.name + "/" * p.is_dir() for p in layout.entries(root) if p.name not in kept]
        if format not in _ICPC_FORMATS:
            lost += [f"data/sample/{path.name}" for path in _bare_interactions(root)]
        statements = [path for path in root.glob("*statement/problem*") if path.suffix in _TEXTS]
        lost += ["all its statements but one"] * (len(statements) > 1)
        lost += ["its list of languages"] * (bool(rules.languages) and format != "icpc")
        lost += ["its limit on code"] * (bool(rules.code_limit) and format not in _ICPC_FORMATS)
    return [*package.notes, *[one_line(f"left out of the package: {', '.join(lost)}")] * bool(lost)]


def _bare_interactions(root: Path | None) -> list[Path]:
    """List the samples that are only shown, and never run."""
    found = sorted(root.glob("data/sample/*.interaction")) if root else []
    return [path for path in found if not path.with_suffix(".in").exists()]


def _icpc_root(source: ExportProblem) -> Path | None:
    rules = submission_rules(source)
    return rules.include.parent if rules else None
