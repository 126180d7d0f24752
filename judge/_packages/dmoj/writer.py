"""This module lays a problem out as DMOJ stores it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._packages.common_files import data_files, data_paths, markdown_page
from propjudge._packages.definitions import ExportTest
from propjudge._packages.package_files import Files, PackageFile, under, yaml_file
from propjudge._packages.program_files import in_icpc_convention
from propjudge._packages.programs import Programs
from propjudge._packages.statement import as_markdown
from propjudge._storage.files import MIB

_CHECKER = '''
"""DMOJ runs this file in its own process, and calls `check`."""

IMPORTER = Importer(MODULES)


def check(process_output, judge_output, judge_input, **_):
    with IMPORTER:
        from propjudge._packages.runtime.checking import fault_in
        $function

        # DMOJ would show a message to the contestant, and ours may give the answer away.
        return fault_in(function, bytes(judge_input), process_output, judge_output) is None
'''

# This calls `checker.py` as DMOJ does, so that it can be tested like an ICPC output validator.
_CALLER = """\
import sys
from pathlib import Path

checker = {"__name__": "checker"}
exec(Path(__file__).with_name("checker.py").read_bytes(), checker)
given, answer = (Path(name).read_bytes() for name in sys.argv[1:3])
sys.exit(42 if checker["check"](sys.stdin.buffer.read(), answer, judge_input=given) else 43)
"""

_BRIDGE = '''\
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


def dmoj(programs: Programs, tests: Sequence[ExportTest], limits: Limits) -> Files:
    problem, notes = programs.parts.problem, programs.notes
    checker, checker_files = _checker(programs)
    try:
        validators = programs.input_validators()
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
            for path, test in data_paths(tests).items()
        ],
    }
    reminder = (
        f"DMOJ keeps limits and statement on its site: enter {limits.time:g} s, "
        f"{limits.memory * 1024} KB and problem.md there"
    )
    notes.append(reminder)
    return {
        "init.yml": yaml_file(settings, reminder + "."),
        **as_markdown(problem, notes).images,
        "problem.md": PackageFile(markdown_page(problem, tests, limits)),
        **checker_files,
        **under("input_validators", validators),
        **under("submissions", programs.submissions({})),
        **data_files(tests),
    }


def _checker(programs: Programs) -> tuple[object, Files]:
    """Make the `checker` entry of `init.yml`, and its files."""
    script = programs.checker_script
    if script is None:
        program = programs.bundle_checker(_CHECKER)
        files = program.files | {"caller.py": PackageFile(_CALLER)}
        programs.checker_to_test = replace(program, files=files, main="caller.py")
        return "checker.py", program.files

    program = programs.collect(script, "checker")
    programs.checker_to_test = adapted = in_icpc_convention(program, "checker", scripts=True)
    is_cpp = Path(program.main or "").suffix in (".cc", ".cpp")
    if script.convention == "testlib" and is_cpp and not script.arguments:
        # DMOJ's own bridge builds it once for all submissions; testlib takes seconds to compile.
        files = under("output_validator", program.files)
        arguments = {"files": sorted(files), "lang": "CPP17", "type": "testlib", "feedback": False}
        return {"name": "bridged", "args": arguments}, files
    files = under("output_validator", adapted.files)
    return "checker.py", {"checker.py": PackageFile(_BRIDGE), **files}
