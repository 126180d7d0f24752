"""This module finds what an export can carry over from the ICPC package that it was made from."""

from pathlib import Path

from propjudge._packages.definitions import ExportProblem
from propjudge._packages.icpc import layout
from propjudge._packages.icpc.settings import Settings, read_settings
from propjudge._packages.icpc.submissions import SubmissionRules
from propjudge._packages.package_files import LISTING, Files, PackageFile, under
from propjudge._packages.program_files import folder_files
from propjudge._storage.files import read_text

ICPC_FORMATS = ("icpc", "icpc-legacy")
_COPIED = ("include", "attachments")
_TEXTS = (".tex", ".md", ".pdf")
_REWRITTEN = {
    *("problem.yaml", "domjudge-problem.ini", "data", "submissions", "graders", LISTING),
    *("statement", "problem_statement", "problem.txt", "output_validator", "output_validators"),
    *("input_validators", "input_format_validators"),
}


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


def left_behind(source: ExportProblem, format: str) -> list[str]:
    """Name the files and the rules that an export in this format drops."""
    root, rules = _icpc_root(source), submission_rules(source)
    if not (root and rules):
        return []
    kept = {*_REWRITTEN, *(_COPIED if format in ICPC_FORMATS else ())}
    lost = [p.name + "/" * p.is_dir() for p in layout.entries(root) if p.name not in kept]
    if format not in ICPC_FORMATS:
        lost += [f"data/sample/{path.name}" for path in _bare_interactions(root)]
    statements = [path for path in root.glob("*statement/problem*") if path.suffix in _TEXTS]
    lost += ["all its statements but one"] * (len(statements) > 1)
    lost += ["its list of languages"] * (bool(rules.languages) and format != "icpc")
    lost += ["its limit on code"] * (bool(rules.code_limit) and format not in ICPC_FORMATS)
    return lost


def _bare_interactions(root: Path | None) -> list[Path]:
    """List the samples that are only shown, and never run."""
    found = sorted(root.glob("data/sample/*.interaction")) if root else []
    return [path for path in found if not path.with_suffix(".in").exists()]


def _icpc_root(source: ExportProblem) -> Path | None:
    rules = submission_rules(source)
    return rules.include.parent if rules else None
