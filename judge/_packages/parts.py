"""A problem's validators, checker and solutions, as programs that need no propjudge."""

import ast
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from propjudge._checkers.builtin import Rules, rules_named
from propjudge._model.errors import InputError
from propjudge._packages.contents import File, Files, under, unused_name
from propjudge._packages.programs import Program, collect, from_source, in_icpc_convention
from propjudge._packages.standalone import link, solver_source
from propjudge._parts.problem import Problem, Script, Solver, as_script, validators
from propjudge._storage.solutions import find_solutions

_VALIDATOR = '''
"""Input validator: exits with 42 if standard input is valid and in canonical form."""

import sys

from propjudge._inputs.reader import InvalidInput, read


def main() -> int:
    try:
        read(parse, sys.stdin.buffer.read().decode("utf-8", "surrogateescape"), strict=True)
    except InvalidInput as error:
        print(error, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
'''

_CHECKER = '''
"""Output validator: `checker.py INPUT ANSWER FEEDBACK_DIR < OUTPUT` accepts with 42."""

import sys
from pathlib import Path

from propjudge._packages.carried import fault_in


def main() -> int:
    given, answer, feedback = map(Path, sys.argv[1:4])
    fault = fault_in(compare, given.read_bytes(), sys.stdin.buffer.read(), answer.read_bytes())
    if fault is None:
        return 42
    (feedback / "judgemessage.txt").write_bytes(f"{fault}\\n".encode("utf-8", "backslashreplace"))
    return 43


if __name__ == "__main__":
    sys.exit(main())
'''


def input_validators(problem: Problem[Any], notes: list[str]) -> Files:
    """The contents of `input_validators/`."""
    programs = [in_icpc_convention(script, "validator") for script in validators(problem)]
    if problem.parse:
        source = link("the parser", _VALIDATOR, parse=problem.parse)
        programs.insert(0, _python("validator", source, notes))
    folders: dict[str, Files] = {}
    for program in programs:
        folders[unused_name(program.name, "", folders)] = program.files
    return {path: file for name in folders for path, file in under(name, folders[name]).items()}


def output_validator(problem: Problem[Any], notes: list[str]) -> Program:
    # Even `tokens` travels as a program: problemtools' default checker stops at a NUL byte, and
    # DOMjudge ignores the flag that makes a 2025-09 package case-sensitive.
    if isinstance(problem.checker, Path | Script):
        return in_icpc_convention(as_script(problem.checker), "checker")
    return _python("checker", link_checker(problem, _CHECKER), notes)


def link_checker(problem: Problem[Any], main: str, preamble: str = "") -> str:
    """`main` with the problem's built-in checker or checker function, which it calls `compare`."""
    rules = rules_of(problem)
    if rules is None:
        return link("the checker", main, preamble=preamble, compare=problem.checker)
    definition = f"from propjudge._checkers.builtin import Rules\ncompare = {rules!r}\n"
    return link("the checker", main.replace("\n\n\ndef ", f"\n{definition}\n\ndef ", 1))


def rules_of(problem: Problem[Any]) -> Rules | None:
    """The rules of the problem's checker, if it is a built-in one."""
    if not isinstance(problem.checker, str):
        return problem.checker if isinstance(problem.checker, Rules) else None
    rules = rules_named(problem.checker)
    if rules is None:
        raise InputError(f"cannot export the checker: none is named {problem.checker!r}")
    return rules


def submissions(
    problem: Problem[Any], moves: Mapping[str, str | None], notes: list[str], entry: str = "main.py"
) -> Files:
    """The contents of `submissions/`.

    `moves` names another folder, or None, for each that the format lacks. `entry` is the name it
    gives to the first of several Python files.
    """
    found = find_solutions(problem.solutions)
    wanted: list[tuple[str, str, Solver]] = [(s.name, s.folder, s.path) for s in found]
    listed = {solution.path.resolve() for solution in found}
    for role, solver in ("reference", problem.reference), ("optimized", problem.optimized):
        if solver is None or source_of(solver) in listed:
            continue
        if role == "reference" and problem.reference_max_size is not None:
            notes.append("left out the reference: it is too slow for the largest inputs")
        else:
            wanted.append((role, "accepted", solver))

    files: Files = {}
    for name, own_folder, solver in wanted:
        folder = moves.get(own_folder, own_folder)
        if folder is None:
            notes.append(f"left out {name}: this format has no folder for its verdict")
            continue
        try:
            program = _solution(name, solver, notes)
        except InputError as error:
            notes.append(str(error))
            continue
        if folder != own_folder:
            notes.append(f"put {name} in {folder}, the nearest folder that this format has")
        taken = {path.split("/")[1] for path in files if path.startswith(f"{folder}/")}
        files |= under(folder, _placed(program, taken, entry))
    return files


def source_of(part: object) -> Path | None:
    """The file or folder that holds a program or a function."""
    if isinstance(part, Path | Script):
        return as_script(part).path.resolve()
    path = getattr(sys.modules.get(getattr(part, "__module__", "")), "__file__", None)
    return Path(path).resolve() if path else None


def _solution(name: str, solver: Solver, notes: list[str]) -> Program:
    part = f"the solution {name}" if "/" in name else f"the {name} solution"
    if not isinstance(solver, Path | Script):
        return _python(name, solver_source(solver, part), notes)
    if as_script(solver).arguments:
        raise InputError(f"cannot export {part}: a judge gives no arguments to a submission")
    return collect(as_script(solver).path, part)


def _placed(program: Program, taken: set[str], entry: str) -> Files:
    """A submission as one file if it is one, or else as a folder."""
    files, main = dict(program.files), Path(program.main or "")
    if main.name and len(files) == 1:
        name = unused_name(main.stem, main.suffix, taken)
        if name == main.name or main.suffix != ".java":  # Java ties a file's name to its class.
            return {name: files[main.name]}
    elif main.suffix == ".py" and entry not in files:
        files[entry] = files.pop(main.name)
        files |= {"__init__.py": File("")} if entry == "__main__.py" else {}
    return under(unused_name(program.name, "", taken), files)


def _python(name: str, source: str, notes: list[str]) -> Program:
    try:
        ast.parse(source, feature_version=(3, 9))
    except SyntaxError:
        notes.append(f"{name}.py needs a Python newer than 3.9, which some judges' PyPy is not")
    return from_source(name, source)
