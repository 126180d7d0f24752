"""This module turns a problem's validators, checker and solutions into stand-alone programs."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import Template
from typing import NamedTuple

from propjudge._checkers.builtin import Rules
from propjudge._model.errors import InputError
from propjudge._model.script import Convention, Script
from propjudge._packages.adapting import as_input_validator, as_output_validator, may_give_credit
from propjudge._packages.bundling.bundle import Bundle
from propjudge._packages.bundling.bundler import UNLIMITED, Allowance, Bundler
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._packages.package_files import Files, PackageFile, under, unused_name
from propjudge._packages.program_files import (
    ProgramFiles,
    collect,
    collect_part,
)
from propjudge._packages.templates import CHECKER, FORMAT_VALIDATOR, VALIDATOR, with_statuses
from propjudge._parts.formats import FormatRules
from propjudge._parts.parts import Parts
from propjudge._parts.solvers import Solver
from propjudge._storage.solutions import FOLDERS, Solution, find_solutions

_CODE_LIMIT_KIB = 128


class _Wanted(NamedTuple):
    name: str
    solution: Solution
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
    placed: dict[str, Solution] = field(default_factory=dict)
    """These are the exported solutions, by their paths in `submissions/`."""

    @property
    def parts(self) -> Parts:
        return self.source.parts

    @property
    def checker_script(self) -> Script | None:
        interaction = self.parts.interaction
        if interaction and not interaction.is_interactor:
            return interaction.definition
        definition = self.parts.checker.definition
        return definition if isinstance(definition, Script) else None

    @property
    def interactor_script(self) -> Script | None:
        interaction = self.parts.interaction
        return interaction.definition if interaction and interaction.is_interactor else None

    def collect(self, script: Script, role: str) -> ProgramFiles:
        """Collect a validator, a checker or an interactor, with the headers that it includes."""
        return collect_part(script, role, self.source.executor.libraries)

    @property
    def _bundler(self) -> Bundler:
        return Bundler(self.source.executor, self.source.plugin)

    def input_validators(
        self, tests: Sequence[ExportTest], *, by_validator: bool
    ) -> dict[str, ProgramFiles]:
        """Make the folders of `input_validators/`, by name.

        `by_validator` says whether the format can give each validator other arguments on a test.
        """
        programs = self.validators("icpc")
        scripts = [validator.definition for validator in self.parts.inputs.validators]
        wanted = [{t.name: _arguments_on(t, script) for t in tests} for script in scripts]
        varying = [own for own in wanted if len({*own.values()}) > 1]
        # Otherwise each that is not told its arguments by our script gets those of the test.
        if varying and not by_validator and any(own != varying[0] for own in wanted):
            self.notes.append("left out the arguments that groups give the input validators")
        else:
            made = len(programs) - len(scripts)
            programs[made:] = map(_with_test_arguments, programs[made:], wanted)
        folders: dict[str, ProgramFiles] = {}
        for program in programs:
            folders[unused_name(program.name, "", folders)] = as_input_validator(program)
        self.validators_to_test += folders.values()
        return folders

    def validators(self, convention: Convention) -> list[ProgramFiles]:
        """Give every validator. The convention is for those made of a parser or a format."""
        inputs, made = self.parts.inputs, []
        if inputs.format:
            made.append(self._format_validator(inputs.format, convention))
        if inputs.parser:
            template = with_statuses(VALIDATOR, convention)
            bundled = self._bundler.bundle("the parser", template, inputs.parser.function)
            made.append(self._from_bundle("validator", "the parser", bundled))
        given = [self.collect(each.definition, "validator") for each in inputs.validators]
        return [*(replace(program, convention=convention) for program in made), *given]

    def _format_validator(self, rules: FormatRules, convention: Convention) -> ProgramFiles:
        part, where = "the input format", rules.where and rules.where.function
        literal = repr(rules.interpreter.text).replace("$", "$$" if where else "$")
        template = with_statuses(FORMAT_VALIDATOR, convention).replace(
            "$function", "$function" if where else "function = None"
        )
        bundled = self._bundler.bundle(part, template.replace("INPUT_FORMAT", literal), where)
        self.notes += [f"the validator may be wrong: {doubt}" for doubt in rules.trust.doubts]
        return self._from_bundle("format", part, bundled)

    def judges(self) -> dict[str, ProgramFiles]:
        """Give the `interactor`, the `checker`, or both if the one leaves a result to the other."""
        # Even `tokens` travels as a program: problemtools' default checker stops at a NUL byte,
        # and DOMjudge ignores the flag that makes a 2025-09 package case-sensitive.
        return {
            role: self.collect(script, role) if script else self.bundle_checker(CHECKER)
            for role, script in self._judge_scripts().items()
        }

    def _judge_scripts(self) -> dict[str, Script | None]:
        interaction, interactor = self.parts.interaction, self.interactor_script
        if not (interaction and interactor):
            return {"checker": self.checker_script}
        is_checked = interaction.checker and interactor.convention == "testlib"
        return {
            "interactor": interactor,
            **({"checker": self.checker_script} if is_checked else {}),
        }

    @property
    def may_give_credit(self) -> bool:
        return any(
            script and script.objective != "none" and may_give_credit(self.collect(script, role))
            for role, script in self._judge_scripts().items()
        )

    def output_validator(
        self, tests: Sequence[ExportTest], *, converts_credit: bool, scripts: bool = False
    ) -> ProgramFiles:
        """Make one program in the ICPC convention of the interactor and the checker."""
        judges = self.judges()
        for role, program in judges.items():
            own = {test.name: getattr(test.group, role) for test in tests}
            wanted = {
                n: s.arguments if isinstance(s, Script) else program.arguments
                for n, s in own.items()
            }
            judges[role] = _with_test_arguments(program, wanted)
        program = as_output_validator(
            judges,
            passes=self.parts.problem.passes,
            converts_credit=converts_credit,
            scripts=scripts,
        )
        if self.parts.interaction:
            self.interactor_to_test = program
        else:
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

    @functools.cached_property
    def solutions(self) -> list[Solution]:
        package = self.source.package
        return find_solutions(self.parts.problem.solutions, package.format if package else None)

    def submissions(self, moves: Mapping[str, str | None], entry: str = "main.py") -> Files:
        """Make the contents of `submissions/`.

        `moves` names another folder, or None, for a solution or for each folder that the format
        lacks. `entry` is the name that it gives to the first of several Python files.
        """
        wanted, answering = self._wanted_solutions()
        files: Files = {}
        for name, solution, definition, file in wanted:
            folder = moves.get(name, moves.get(solution.folder, solution.folder))
            if folder is None:
                self.notes.append(f"left out {name}: this format has no folder for its verdict")
                continue
            try:
                program = self._solution(name, definition)
            except InputError as error:
                self.notes.append(str(error))
                continue
            if folder != solution.folder:
                self.notes.append(f"put {name} in {folder}, where this format wants it")
            taken = {path.split("/")[1] for path in files if path.startswith(f"{folder}/")}
            was_collected = program.main is not None and len(program.files) > 1
            program = _with_entry(program, entry)
            package = self.source.package
            stands_alone = not (package and (package.includes_files or package.names_files))
            is_trusted = file in answering or not (answering or self.solutions_to_test)
            if solution.accepted and stands_alone and (was_collected or is_trusted):
                self.solutions_to_test.append(program)
            own = _placed(program, taken)
            self.placed[f"{folder}/{next(iter(own)).partition('/')[0]}"] = solution
            files |= under(folder, own)
        return files

    def _wanted_solutions(self) -> tuple[list[_Wanted], set[Path | None]]:
        """List the solutions to export, and the files of those that give the answers."""
        wanted = [_Wanted(s.name, s, Script(s.path), s.path.resolve()) for s in self.solutions]
        listed, answering = {solution.file for solution in wanted}, set()
        for role, solver in self._solvers().items():
            too_slow = role == "reference" and self.parts.problem.reference_max_size is not None
            file = solver.file.resolve() if solver.file else None
            if not too_slow:
                answering.add(file)
            if file in listed:
                continue
            if too_slow:
                self.notes.append("left out the reference: it is too slow for the largest inputs")
            else:
                accepted = Solution(Path(role), "accepted", (FOLDERS["accepted"],))
                wanted.append(_Wanted(role, accepted, solver.definition, file))
        return wanted, answering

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


def _arguments_on(test: ExportTest, validator: Script) -> tuple[str, ...]:
    own = (each for each in test.group.validators or () if each.path == validator.path)
    return next(own, validator).arguments


def _with_test_arguments(
    program: ProgramFiles, by_test: Mapping[str, tuple[str, ...]]
) -> ProgramFiles:
    """Leave it to the judge to pass the arguments, if they are not the same on every test."""
    if len({*by_test.values()}) > 1:
        return replace(program, arguments=(), test_arguments=by_test)
    return replace(program, arguments=next(iter(by_test.values()), program.arguments))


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
