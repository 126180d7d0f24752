"""This module turns a problem's validators, checker and solutions into stand-alone programs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import Template
from typing import NamedTuple

from propjudge._checkers.builtin import Rules
from propjudge._model.errors import InputError
from propjudge._model.script import Convention, Script
from propjudge._packages.bundling.bundle import Bundle
from propjudge._packages.bundling.bundler import UNLIMITED, Allowance, Bundler
from propjudge._packages.definitions import ExportProblem
from propjudge._packages.package_files import Files, PackageFile, under, unused_name
from propjudge._packages.program_files import (
    ProgramFiles,
    collect,
    collect_part,
    in_icpc_convention,
)
from propjudge._parts.formats import FormatRules
from propjudge._parts.parts import Parts
from propjudge._parts.solvers import Solver
from propjudge._storage.solutions import find_solutions

_CODE_LIMIT_KIB = 128

_VALIDATOR = '''
"""This input validator exits with VALID if standard input is valid and in canonical form."""

if __name__ == "__main__":
    text = sys.stdin.buffer.read().decode("utf-8", "surrogateescape")
    with Importer(MODULES):
        from propjudge._inputs.reader import InvalidInput, read
        $function

        try:
            read(function, text, strict=True)
        except InvalidInput as error:
            print(error, file=sys.stderr)
            sys.exit(INVALID)
    sys.exit(VALID)
'''

_FORMAT_VALIDATOR = '''
"""This input validator exits with VALID if standard input fits the format, in canonical form."""

if __name__ == "__main__":
    text = sys.stdin.buffer.read().decode("utf-8", "surrogateescape")
    with Importer(MODULES):
        from propjudge._formats.standalone import validate
        from propjudge._inputs.reader import InvalidInput
        $function

        try:
            validate(INPUT_FORMAT, text, function)
        except InvalidInput as error:
            print(error, file=sys.stderr)
            sys.exit(INVALID)
    sys.exit(VALID)
'''

_CHECKER = '''
"""This output validator runs as `checker.py INPUT ANSWER FEEDBACK_DIR < OUTPUT`."""

if __name__ == "__main__":
    from pathlib import Path

    given, answer, feedback = map(Path, sys.argv[1:4])
    output = sys.stdin.buffer.read()
    with Importer(MODULES):
        from propjudge._packages.runtime.checking import fault_in
        $function

        fault = fault_in(function, given.read_bytes(), output, answer.read_bytes())
    if fault is None:
        sys.exit(42)
    (feedback / "judgemessage.txt").write_bytes(f"{fault}\\n".encode("utf-8", "backslashreplace"))
    sys.exit(43)
'''


class _Wanted(NamedTuple):
    name: str
    folder: str
    definition: Callable[[str], str] | Script
    file: Path | None


@dataclass
class Programs:
    """This makes the programs of one package, and remembers those that are to be tested."""

    source: ExportProblem
    allowance: Allowance = UNLIMITED
    """It applies only to solutions, whose time and memory a judge measures."""
    notes: list[str] = field(default_factory=list)
    validators_to_test: list[ProgramFiles] = field(default_factory=list)
    checker_to_test: ProgramFiles | None = None
    interactor_to_test: ProgramFiles | None = None
    solutions_to_test: list[ProgramFiles] = field(default_factory=list)

    @property
    def parts(self) -> Parts:
        return self.source.parts

    @property
    def checker_script(self) -> Script | None:
        definition = self.parts.checker.definition
        return definition if isinstance(definition, Script) else None

    @property
    def interactor_script(self) -> Script | None:
        given = self.parts.problem.interactor
        return Script(given) if isinstance(given, Path) else given

    def collect(self, script: Script, role: str) -> ProgramFiles:
        """Collect a validator, a checker or an interactor, with the headers that it includes."""
        return collect_part(script, role, self.source.executor.libraries)

    @property
    def _bundler(self) -> Bundler:
        return Bundler(self.source.executor, self.source.plugin)

    def input_validators(self) -> Files:
        """Make the contents of `input_validators/`."""
        programs = [in_icpc_convention(each, "validator") for each in self.validators("icpc")]
        self.validators_to_test += programs
        folders: dict[str, Files] = {}
        for program in programs:
            folders[unused_name(program.name, "", folders)] = program.files
        return {path: file for name in folders for path, file in under(name, folders[name]).items()}

    def validators(self, convention: Convention) -> list[ProgramFiles]:
        """Give every validator. The convention is for those made of a parser or a format."""
        inputs, made = self.parts.inputs, []
        if inputs.format:
            made.append(self._format_validator(inputs.format, convention))
        if inputs.parser:
            template = _with_statuses(_VALIDATOR, convention)
            bundled = self._bundler.bundle("the parser", template, inputs.parser.function)
            made.append(self._from_bundle("validator", "the parser", bundled))
        given = [self.collect(each.definition, "validator") for each in inputs.validators]
        return [*(replace(program, convention=convention) for program in made), *given]

    def _format_validator(self, rules: FormatRules, convention: Convention) -> ProgramFiles:
        part, where = "the input format", rules.where and rules.where.function
        literal = repr(rules.interpreter.text).replace("$", "$$" if where else "$")
        template = _with_statuses(_FORMAT_VALIDATOR, convention).replace(
            "$function", "$function" if where else "function = None"
        )
        bundled = self._bundler.bundle(part, template.replace("INPUT_FORMAT", literal), where)
        self.notes += [f"the validator may be wrong: {doubt}" for doubt in rules.trust.doubts]
        return self._from_bundle("format", part, bundled)

    def output_validator(self) -> ProgramFiles:
        # Even `tokens` travels as a program: problemtools' default checker stops at a NUL byte,
        # and DOMjudge ignores the flag that makes a 2025-09 package case-sensitive.
        script = self.checker_script
        program = (
            in_icpc_convention(self.collect(script, "checker"), "checker")
            if script
            else self.bundle_checker(_CHECKER)
        )
        self.checker_to_test = program
        return program

    def bundle_checker(self, template: str) -> ProgramFiles:
        """Make `checker.py` from a built-in checker or a checker function."""
        function: object = self.parts.checker.definition
        if isinstance(function, Rules):
            line = f"from propjudge._checkers.builtin import Rules; function = {function!r}"
            template, function = Template(template).substitute(function=line), None
        bundled = self._bundler.bundle("the checker", template, function)
        return self._from_bundle("checker", "the checker", bundled)

    def submissions(self, moves: Mapping[str, str | None], entry: str = "main.py") -> Files:
        """Make the contents of `submissions/`.

        `moves` names another folder, or None, for each that the format lacks. `entry` is the name
        that it gives to the first of several Python files.
        """
        problem = self.parts.problem
        found = find_solutions(problem.solutions)
        wanted = [_Wanted(s.name, s.folder, Script(s.path), s.path.resolve()) for s in found]
        listed, answering = {solution.file for solution in wanted}, set()
        for role, solver in self._solvers().items():
            too_slow = role == "reference" and problem.reference_max_size is not None
            file = solver.file.resolve() if solver.file else None
            if not too_slow:
                answering.add(file)
            if file in listed:
                continue
            if too_slow:
                self.notes.append("left out the reference: it is too slow for the largest inputs")
            else:
                wanted.append(_Wanted(role, "accepted", solver.definition, file))

        files: Files = {}
        for name, own_folder, definition, file in wanted:
            folder = moves.get(own_folder, own_folder)
            if folder is None:
                self.notes.append(f"left out {name}: this format has no folder for its verdict")
                continue
            try:
                program = self._solution(name, definition)
            except InputError as error:
                self.notes.append(str(error))
                continue
            if folder != own_folder:
                self.notes.append(
                    f"put {name} in {folder}, the nearest folder that this format has"
                )
            taken = {path.split("/")[1] for path in files if path.startswith(f"{folder}/")}
            was_collected = program.main is not None and len(program.files) > 1
            program = _with_entry(program, entry)
            if folder == "accepted" and (was_collected or file in answering):
                self.solutions_to_test.append(program)
            files |= under(folder, _placed(program, taken))
        return files

    def _solvers(self) -> dict[str, Solver]:
        solvers = self.parts.solvers
        both = {"reference": solvers.reference, "optimized": solvers.optimized}
        return {role: solver for role, solver in both.items() if solver}

    def _solution(self, name: str, solver: Callable[[str], str] | Script) -> ProgramFiles:
        part = f"the solution {name}" if "/" in name else f"the {name} solution"
        if isinstance(solver, Script):
            if solver.arguments:
                raise InputError(
                    f"cannot export {part}: a judge gives no arguments to a submission"
                )
            return collect(solver.path, part, self.source.executor.libraries)
        program = self._from_bundle(name, part, self._bundler.solver(solver, part, self.allowance))
        if len(program.files[f"{name}.py"].data) > _CODE_LIMIT_KIB * 1024:
            self.notes.append(
                f"{name}.py is larger than the {_CODE_LIMIT_KIB} KiB that some judges allow; "
                "move the function to a file of its own"
            )
        return program

    def _from_bundle(self, name: str, part: str, bundled: Bundle) -> ProgramFiles:
        file = f"{name}.py"
        self.notes += bundled.notes
        if bundled.needs_newer_syntax:
            self.notes.append(
                f"{file} needs a Python newer than 3.9, which some judges' PyPy is not"
            )
        return ProgramFiles(name, part, {file: PackageFile(bundled.text)}, file, bundled)


def _with_statuses(template: str, convention: Convention) -> str:
    valid, invalid = ("42", "43") if convention == "icpc" else ("0", "3")
    return template.replace("INVALID", invalid).replace("VALID", valid)


def _with_entry(program: ProgramFiles, entry: str) -> ProgramFiles:
    """Give the first of several Python files the name that the format starts."""
    files, main = dict(program.files), program.main or ""
    if len(files) == 1 or not main.endswith(".py") or entry in files:
        return program
    files[entry] = files.pop(main)
    files |= {"__init__.py": PackageFile("")} if entry == "__main__.py" else {}
    return replace(program, files=files, main=entry)


def _placed(program: ProgramFiles, taken: set[str]) -> Files:
    """Lay a submission out as one file if it is one, or else as a folder."""
    main = Path(program.main or "")
    if main.name and len(program.files) == 1:
        name = unused_name(main.stem, main.suffix, taken)
        if name == main.name or main.suffix != ".java":  # Java ties a file's name to its class.
            return {name: program.files[main.name]}
    return under(unused_name(program.name, "", taken), program.files)
