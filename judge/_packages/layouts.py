"""Where each format puts the parts of a problem."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._packages import parts
from propjudge._packages.contents import File, Files, plain_name, under, yaml_file
from propjudge._packages.programs import collect, in_icpc_convention
from propjudge._packages.statement import to_tex
from propjudge._parts.problem import Problem, Script, as_script
from propjudge._storage.files import MIB


@dataclass(frozen=True)
class ExportTest:
    name: str
    input: str
    answer: str
    sample: bool


def icpc(
    problem: Problem[Any], tests: Sequence[ExportTest], limits: Limits, notes: list[str]
) -> Files:
    metadata = {
        "problem_format_version": "2025-09",
        "name": _title(problem),
        "uuid": _uuid(problem, "icpc"),
        "limits": {"time_limit": limits.time, "memory": limits.memory, "output": limits.output},
    }
    moves = {"memory_limit_exceeded": "run_time_error", "output_limit_exceeded": "rejected"}
    checker = parts.output_validator(problem, notes)
    files = {
        "problem.yaml": yaml_file(metadata),
        "statement/problem.en.tex": File(to_tex(_title(problem), _statement(problem, notes))),
        **under("output_validator", checker.files),
        **_icpc_programs(problem, moves, "__main__.py", notes),
        **_data(tests),
    }

    def filled(folder: str) -> bool:
        return any(name.startswith(f"submissions/{folder}/") for name in files)

    anything = {folder: {"permitted": ["AC", "WA", "TLE", "RTE"]} for folder in _FAILING}
    if expectations := {folder: rule for folder, rule in anything.items() if filled(folder)}:
        comment = "Each must earn its folder's verdict on some test, and may fail others otherwise."
        files["submissions/submissions.yaml"] = yaml_file(expectations, comment)
    if checker.has_scripts or not isinstance(problem.checker, Path | Script):
        files |= _sensitivities(problem)
    return files


_FAILING = ("wrong_answer", "time_limit_exceeded", "run_time_error")


def _sensitivities(problem: Problem[Any]) -> Files:
    """BAPCtools expects any checker to ignore case and spacing, unless this file says no."""
    if isinstance(problem.checker, Script) and problem.checker.convention == "icpc":
        return {}  # It would be handed flags that it may not know.
    rules = parts.rules_of(problem)
    flags = [] if rules and rules.ignore_case else ["case_sensitive"]
    flags += [] if rules and rules.spaces == "free" else ["space_change_sensitive"]
    comment = "For verifiers that probe the output validator, which itself ignores these."
    return {
        "data/valid_output/test_group.yaml": yaml_file({"output_validator_args": flags}, comment)
    }


def icpc_legacy(
    problem: Problem[Any], tests: Sequence[ExportTest], limits: Limits, notes: list[str]
) -> Files:
    metadata = {
        "name": _title(problem),
        "uuid": _uuid(problem, "icpc-legacy"),
        "validation": "custom",
        # The default of 5 can derive a limit so far above ours that slow solutions pass.
        "limits": {"time_multiplier": 2, "memory": limits.memory, "output": limits.output},
    }
    moves = {
        "memory_limit_exceeded": "run_time_error",
        "brute_force": "time_limit_exceeded",
        "output_limit_exceeded": None,
        "rejected": None,
    }
    statement = _statement(problem, notes)
    checker = parts.output_validator(problem, notes)
    notes.append(
        f"DOMjudge and propjudge read the time limit of {limits.time:g} s from this package; "
        "Kattis derives its own from the accepted solutions"
    )
    return {
        "problem.yaml": yaml_file(metadata),
        ".timelimit": File(f"{limits.time}\n"),
        "domjudge-problem.ini": File(f"timelimit={limits.time}\n"),
        "problem_statement/problem.en.tex": File(to_tex(_title(problem), statement)),
        "problem.txt": File(_page(problem, statement, tests, limits)),  # DOMjudge ignores TeX.
        **under(f"output_validators/{checker.name}", checker.files),
        **_icpc_programs(problem, moves, "main.py", notes),
        **_data(tests),
    }


def _icpc_programs(
    problem: Problem[Any], moves: Mapping[str, str | None], entry: str, notes: list[str]
) -> Files:
    validators = parts.input_validators(problem, notes)
    if not validators:
        raise InputError(
            "an ICPC package needs an input validator, and this problem has none; "
            "add --validator, or give the problem `parse` or `validator`"
        )
    own_notes: list[str] = []
    submissions = parts.submissions(problem, moves, own_notes, entry)
    if not any(name.startswith("accepted/") for name in submissions):
        causes = "; ".join(own_notes) or "this problem has none"
        raise InputError(f"an ICPC package needs an accepted solution: {causes}")
    notes += own_notes
    return under("input_validators", validators) | under("submissions", submissions)


_DMOJ_CHECKER = '''
"""The problem's checker, as DMOJ calls it."""

from propjudge._packages.carried import fault_in


def check(process_output: bytes, judge_output: bytes, judge_input: bytes, **_: object) -> bool:
    # DMOJ would show a message to the contestant, and ours may give the answer away.
    return fault_in(compare, bytes(judge_input), process_output, judge_output) is None
'''

_AS_A_MODULE = """
# DMOJ runs this file without making it a module, which dataclasses need it to be.
__import__("sys").modules[__name__] = type("Module", (), {"__dict__": globals()})()
"""

_DMOJ_BRIDGE = '''\
"""Lets DMOJ call the program in `output_validator/`, which is in the ICPC convention."""

import functools
import shutil
import subprocess
import tempfile
from pathlib import Path


@functools.lru_cache(maxsize=None)
def built():
    """A folder with the program, which lasts as long as one submission is graded."""
    folder = tempfile.TemporaryDirectory()
    program = Path(folder.name, "program")
    shutil.copytree(Path(__file__).with_name("output_validator"), program)
    if (program / "build").exists():
        subprocess.run(["sh", "build"], cwd=program, check=True, capture_output=True, timeout=300)
    (program / "run").chmod(0o755)
    return folder


def check(process_output, judge_output, judge_input, **_):
    with tempfile.TemporaryDirectory() as folder:
        given, answer, output = (Path(folder, name) for name in ("input", "answer", "output"))
        given.write_bytes(bytes(judge_input))
        answer.write_bytes(judge_output)
        output.write_bytes(process_output)
        command = [Path(built().name, "program", "run"), given, answer, folder + "/"]
        with output.open("rb") as stdin:
            done = subprocess.run(command, stdin=stdin, capture_output=True, timeout=60)
    if done.returncode not in (42, 43):
        raise RuntimeError(f"the checker failed with status {done.returncode}: {done.stderr!r}")
    return done.returncode == 42
'''


def dmoj(
    problem: Problem[Any], tests: Sequence[ExportTest], limits: Limits, notes: list[str]
) -> Files:
    checker, checker_files = _dmoj_checker(problem)
    try:
        validators = parts.input_validators(problem, notes)
        notes += [] if validators else ["the problem has no input validator"]
    except InputError as error:  # DMOJ judges just as well without one.
        validators = {}
        notes.append(str(error))
    settings = {
        "checker": checker,
        "binary_data": True,  # Or DMOJ would mend line ends, and so change what `exact` accepts.
        "output_limit_length": limits.output * MIB,
        "test_cases": [
            {"in": f"{path}.in", "out": f"{path}.ans", "points": 0 if test.sample else 1}
            for path, test in _paths(tests).items()
        ],
    }
    reminder = (
        f"DMOJ keeps limits and statement on its site: enter {limits.time:g} s, "
        f"{limits.memory * 1024} KB and problem.md there"
    )
    notes.append(reminder)
    return {
        "init.yml": yaml_file(settings, reminder + "."),
        "problem.md": File(_page(problem, _statement(problem, notes), tests, limits)),
        **checker_files,
        **under("input_validators", validators),
        **under("submissions", parts.submissions(problem, {}, notes)),
        **_data(tests),
    }


def _dmoj_checker(problem: Problem[Any]) -> tuple[object, Files]:
    """The `checker` entry of `init.yml`, and its files."""
    if not isinstance(problem.checker, Path | Script):
        source = parts.link_checker(problem, _DMOJ_CHECKER)
        if "dataclass" in source:
            source = parts.link_checker(problem, _DMOJ_CHECKER, _AS_A_MODULE)
        return "checker.py", {"checker.py": File(source)}

    script = as_script(problem.checker)
    program = collect(script.path, f"the checker {script.path.name}")
    is_cpp = Path(program.main or "").suffix in (".cc", ".cpp")
    if script.convention == "testlib" and is_cpp and not script.arguments:
        # DMOJ's own bridge builds it once for all submissions; testlib takes seconds to compile.
        files = under("output_validator", program.files)
        arguments = {"files": sorted(files), "lang": "CPP17", "type": "testlib", "feedback": False}
        return {"name": "bridged", "args": arguments}, files
    program = in_icpc_convention(script, "checker", scripts=True)
    return "checker.py", {"checker.py": File(_DMOJ_BRIDGE)} | under(
        "output_validator", program.files
    )


def _data(tests: Sequence[ExportTest]) -> Files:
    files: Files = {}
    for path, test in _paths(tests).items():
        files |= {f"{path}.in": File(test.input), f"{path}.ans": File(test.answer)}
    return files


def _paths(tests: Sequence[ExportTest]) -> dict[str, ExportTest]:
    """Each test by its path without an extension. Judges run them in the order of their names."""
    paths: dict[str, ExportTest] = {}
    for group in "sample", "secret":
        members = [test for test in tests if test.sample == (group == "sample")]
        names = [plain_name(test.name.removeprefix(f"{group}/")) for test in members]
        # Sorting whole file names and sorting stems can disagree: `a-b.in` comes before `a.in`.
        orders = names, [f"{name}.in".lower() for name in names]
        if any(order != sorted(set(order)) for order in orders) or "test_group" in names:
            width = len(str(len(names)))
            names = [f"{number:0{width}}-{name}" for number, name in enumerate(names, 1)]
        paths |= {f"data/{group}/{name}": test for name, test in zip(names, members, strict=True)}
    return paths


def _title(problem: Problem[Any]) -> str:
    return " ".join((problem.title or problem.name).split())


def _uuid(problem: Problem[Any], format: str) -> str:
    # BAPCtools refuses a package whose neighbour, say in the other format, has the same one.
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"propjudge:{format}:{problem.name}:{problem.title}"))


def _statement(problem: Problem[Any], notes: list[str]) -> str:
    if problem.statement.strip():
        return problem.statement
    notes.append("the problem has no statement; the package holds a placeholder for you to fill")
    return "The statement has yet to be written.\n"


def _page(
    problem: Problem[Any], statement: str, tests: Sequence[ExportTest], limits: Limits
) -> str:
    """The whole problem as Markdown, for a judge that adds nothing to a statement."""
    sections = [
        f"# {_title(problem)}",
        f"Time limit: {limits.time:g} s. Memory limit: {limits.memory} MiB.",
        statement.strip(),
    ]
    for number, test in enumerate((test for test in tests if test.sample), 1):
        for name, text in ("input", test.input), ("output", test.answer):
            sections += [f"## Sample {name} {number}", "```\n" + text.rstrip("\n") + "\n```"]
    return "\n\n".join(sections) + "\n"
