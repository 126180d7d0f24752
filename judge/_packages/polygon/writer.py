"""This module lays a problem out as a full Polygon package, like those that it makes for Linux."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._model.text import counted, one_line
from propjudge._packages.common_files import title_of
from propjudge._packages.definitions import ExportTest
from propjudge._packages.flat_groups import flat_groups
from propjudge._packages.package_files import Files, PackageFile, plain_name, unused_name
from propjudge._packages.polygon.descriptor import DESCRIPTOR
from propjudge._packages.polygon.judges import (
    checker_of,
    checks_the_interactor,
    gives_percentages,
    interactor_of,
    validators_of,
)
from propjudge._packages.polygon.placement import Placement, place
from propjudge._packages.polygon.single_files import (
    TESTLIB,
    from_folder,
    plain_source_name,
    serves_icpc_too,
)
from propjudge._packages.polygon.statement import statement_files
from propjudge._packages.polygon.tags import exact_tag, extra_tags, nearest_tag
from propjudge._packages.program_files import ProgramFiles
from propjudge._packages.programs import Programs
from propjudge._storage.files import MIB

_TYPES = {
    ".c": "c.gcc",
    ".cpp": "cpp.gcc13-64-winlibs-g++20",
    ".cs": "csharp.mono",
    ".go": "go",
    ".java": "java21",
    ".js": "js",
    ".kt": "kotlin19",
    ".py": "python.3",
    ".rs": "rust.2021",
}


def polygon(programs: Programs, tests: Sequence[ExportTest], limits: Limits) -> Files:
    problem, scoring = programs.parts.problem, programs.source.scoring
    package = programs.source.package
    interactor, checker = interactor_of(programs), checker_of(programs)
    groups = flat_groups(scoring) if scoring else []
    placement = place(tests, groups, shares=not programs.may_give_credit)

    root = Element("problem", {"revision": "1", "short-name": plain_name(problem.name).lower()})
    _add(_add(root, "names"), "name", language="english", value=one_line(title_of(problem)))
    statement = {"path": "statements/english/problem.tex", "type": "application/x-tex"}
    _add(_add(root, "statements"), "statement", charset="UTF-8", language="english", **statement)
    streams = (package and package.input_file) or "", (package and package.output_file) or ""
    judging = _add(root, "judging", input_file=streams[0], output_file=streams[1])
    judging.set("run-count", str(problem.passes))
    if gives_percentages(programs):
        judging.set("treat-points-from-checker-as-percent", "true")

    samples = [placed.test for placed in placement.tests if placed.is_sample]
    files = _tests(judging, placement, limits)
    files |= statement_files(problem, samples, limits, streams, programs.notes)
    listed, assets = _add(root, "files"), _add(root, "assets")
    roles = [(_add(assets, "checker", type="testlib"), checker)]
    if interactor:
        roles.append((_interactor_element(assets, problem.passes), interactor))
    validators = _add(assets, "validators")
    roles += [(_add(validators, "validator"), program) for program in validators_of(programs)]
    files |= _programs(listed, roles)
    files |= _solutions(_add(assets, "solutions"), programs, placement)

    programs.notes += _losses(programs, placement, interactor or checker)
    indent(root, "    ")
    return files | {DESCRIPTOR: PackageFile(tostring(root, "utf-8", xml_declaration=True) + b"\n")}


def _interactor_element(assets: Element, passes: int) -> Element:
    element = _add(assets, "interactor")
    if passes > 1:
        runs = _add(element, "runs")
        for number in range(1, passes + 1):
            _add(runs, "run").text = str(number)
    return element


def _programs(listed: Element, roles: list[tuple[Element, ProgramFiles]]) -> Files:
    """Put each program in `files/`, and name it both there and in the element of its role."""
    resources, executables = _add(listed, "resources"), _add(listed, "executables")
    files: Files = {}
    headers = {program.files[TESTLIB] for _, program in roles if TESTLIB in program.files}
    if len(headers) > 1:
        raise InputError(f"a Polygon package holds one {TESTLIB}; give every program the same")
    for element, program in roles:
        assert program.main
        path = _free_path("files", program.main, files)
        files[path] = program.files[program.main]
        _source(element, path)
        _source(_add(executables, "executable"), path)
    for header in headers:
        files[f"files/{TESTLIB}"] = header
        _add(resources, "file", path=f"files/{TESTLIB}", type="h.g++")
    return files


def _tests(judging: Element, placement: Placement, limits: Limits) -> Files:
    testset = _add(judging, "testset", name="tests")
    settings = {
        "time-limit": max(1, round(limits.time * 1000)),
        "memory-limit": limits.memory * MIB,
        "test-count": len(placement.tests),
        "input-path-pattern": "tests/%02d",
        "answer-path-pattern": "tests/%02d.a",
    }
    for name, value in settings.items():
        _add(testset, name).text = str(value)
    files, listed = {}, _add(testset, "tests")
    for number, placed in enumerate(placement.tests, 1):
        test = placed.test
        files[f"tests/{number:02}"] = PackageFile(test.input)
        files[f"tests/{number:02}.a"] = PackageFile(test.answer)
        element = _add(listed, "test", method="manual", description=one_line(test.name))
        if placed.is_sample:
            element.set("sample", "true")
        if placed.group:
            element.set("group", placed.group)
        if placement.groups:
            element.set("points", f"{placed.points:.12g}")
    if placement.groups:
        _groups(_add(testset, "groups"), placement)
    return files


def _groups(listed: Element, placement: Placement) -> None:
    for group in placement.groups:
        policy = "each-test" if group.points is None else "complete-group"
        element = _add(
            listed, "group", name=group.name, points_policy=policy, feedback_policy="complete"
        )
        if group.points is not None:
            element.set("points", f"{group.points:.12g}")
        if group.dependencies:
            dependencies = _add(element, "dependencies")
            for name in group.dependencies:
                _add(dependencies, "dependency", group=name)


def _solutions(listed: Element, programs: Programs, placement: Placement) -> Files:
    parts = programs.parts
    groups = {group.name: group.old_name for group in placement.groups}
    laid_out: dict[tuple[str, str], Files] = {}
    for path, file in programs.submissions({}).items():
        folder, name, *inside = path.split("/", 2)
        laid_out.setdefault((folder, name), {})[inside[0] if inside else name] = file

    files: Files = {}
    accepted: dict[str, Element] = {}
    # Java comes first, since it cannot take another name if its own is taken.
    for folder, name in sorted(laid_out, key=lambda place: not place[1].endswith(".java")):
        program = from_folder(Path(name).stem, laid_out[folder, name])
        if program is None or program.main is None:
            programs.notes.append(f"left out {folder}/{name}: Polygon takes only single files")
            continue
        path = _free_path("solutions", program.main, files)
        files[path] = program.files[program.main]
        solution = programs.placed[f"{folder}/{name}"]
        if not (tag := exact_tag(solution)):
            tag = nearest_tag(solution)
            programs.notes.append(f"tagged {folder}/{name} as {tag}, the nearest that Polygon has")
        _source(element := _add(listed, "solution", tag=tag), path)
        if by_group := extra_tags(solution, groups):
            extra = _add(element, "extra-tags")
            for group, own_tag in by_group.items():
                _add(extra, "extra-tag", group=group, tag=own_tag)
        if tag == "accepted":
            accepted[program.name] = element
    if not accepted:
        raise InputError("a Polygon package needs an accepted solution in a single file")
    fastest = parts.solvers.fastest().file if parts.solvers.reference else None
    names = [*([plain_name(fastest.stem)] if fastest else []), "optimized", "reference", *accepted]
    next(accepted[name] for name in names if name in accepted).set("tag", "main")
    return files


def _losses(programs: Programs, placement: Placement, judge: ProgramFiles) -> list[str]:
    problem = programs.parts.problem
    copies = sum(placed.is_copy for placed in placement.tests)
    own_arguments = {placed.test.group.validators for placed in placement.tests}
    is_polygon = programs.source.package and programs.source.package.format == "polygon"
    losses = {
        "left out the arguments that groups give the input validators": (
            len(own_arguments) > 1 and not is_polygon
        ),
        "a Polygon package has no place for the licence": problem.license,
        f"repeated {counted(copies, 'test')}, since Polygon puts each in one group": copies,
        f"{judge.part} will not work after a conversion by p2d": not serves_icpc_too(judge),
        "a conversion by p2d keeps the interactor and drops the checker": (
            checks_the_interactor(programs)
        ),
        "a conversion by p2d loses the second run": problem.passes > 1,
    }
    return [note for note, applies in losses.items() if applies]


def _free_path(folder: str, name: str, files: Files) -> str:
    """Polygon knows a program by its name without the extension."""
    taken = [Path(path).stem for path in files if path.startswith(f"{folder}/")]
    stem = unused_name(Path(name).stem, "", taken)
    if name.endswith(".java") and stem != Path(name).stem:
        return f"{folder}/{len(files)}/{name}"
    return f"{folder}/{plain_source_name(stem, name)}"


def _source(parent: Element, path: str) -> None:
    suffix = Path(path).suffix
    _add(parent, "source", path=path, type=_TYPES.get(suffix, suffix.lstrip(".")))


def _add(parent: Element, name: str, /, **attributes: str) -> Element:
    return SubElement(parent, name, {k.replace("_", "-"): v for k, v in attributes.items()})
