"""This module says what an export keeps of the package that it was made from, and what it drops."""

from collections.abc import Sequence

from propjudge._model.errors import InputError
from propjudge._model.text import counted, one_line
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._packages.icpc.carried import ICPC_FORMATS, left_behind


def require_fit(source: ExportProblem, tests: Sequence[ExportTest], format: str) -> None:
    """Refuse to drop anything without which a judge would give other verdicts."""
    package = source.package
    lacks = {
        "the package adds the files of include/ to each submission": (
            bool(package and package.includes_files),
            ICPC_FORMATS,
        ),
        "submissions use named files, and not the standard streams": (
            bool(package and package.names_files),
            ("polygon",),
        ),
        "some tests give the submission arguments or files": (
            any(test.group.arguments or test.group.files for test in tests),
            ("icpc",),
        ),
        "some tests have checker arguments of their own": (
            not (package and package.format == format)
            and any(test.group.checker or test.group.interactor for test in tests),
            (*ICPC_FORMATS, "dmoj"),
        ),
        "the problem has several passes": (source.parts.problem.passes > 1, ("icpc", "polygon")),
    }
    for feature, (is_used, formats) in lacks.items():
        if is_used and format not in formats:
            raise InputError(
                f"{feature}, which the {format} format cannot express; use --format {formats[0]}"
            )


def losses(source: ExportProblem, format: str) -> list[str]:
    """Name what the package has and its export will not."""
    if not (package := source.package):
        return []
    lost = [f"its {counted(len(package.self_tests), 'test')} of the validators and the checker"]
    lost *= bool(package.self_tests)
    if package.format == "polygon":
        lost.append("any generators, tutorials and translations")
    lost += left_behind(source, format)
    return [*package.notes, *[one_line(f"left out of the package: {', '.join(lost)}")] * bool(lost)]
