"""The context holds what a command has set up for judging. Forked workers inherit it."""

import contextlib
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from propjudge._execution.build import BuildOptions
from propjudge._execution.companions.boundary import Boundary
from propjudge._execution.executor import Executor
from propjudge._execution.languages import named
from propjudge._execution.launch import stack_warning
from propjudge._execution.named_files import NamedFiles
from propjudge._execution.sandbox import require_sandbox
from propjudge._execution.sources import Code
from propjudge._execution.workers import default_jobs, in_order
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.result import Limits
from propjudge._parts.parts import Parts
from propjudge._parts.programs import PartProgram
from propjudge._parts.resolve import resolve
from propjudge._session.loading import LoadedProblem
from propjudge._session.missing_tests import with_tests_made
from propjudge._session.options import Options
from propjudge._session.own_solutions import collect_solution, declared_solution
from propjudge._session.package_defaults import PackageDefaults
from propjudge._session.problem_files import ProblemFiles
from propjudge._session.submissions import FoundSubmissions, find_submissions


@dataclass(frozen=True, kw_only=True)
class JudgeContext:
    """Only commands and jobs see this. The layers below them are given the parts that they need."""

    loaded: LoadedProblem
    parts: Parts
    executor: Executor
    options: Options
    limits: Limits
    seed: int
    jobs: int
    warnings: tuple[str, ...]
    submissions: FoundSubmissions = field(default_factory=FoundSubmissions)
    boundary: Boundary = field(default_factory=Boundary)
    shipped: Mapping[str, Code] = field(default_factory=dict)
    """A cluster's worker gets each submission as the client has collected it."""

    @property
    def named_files(self) -> NamedFiles:
        options, choice = self.options, self.loaded.choice
        is_known = choice.problem or choice.statement or options.input_file or options.output_file
        return NamedFiles(options.input_file, options.output_file, is_open=not is_known)

    @property
    def files(self) -> ProblemFiles:
        return ProblemFiles(self.loaded, self.parts)

    def collect(self, path: str | Path) -> Code:
        """Read a submission's source, with the companions that it may have."""
        if code := self.shipped.get(str(path)):
            return self.executor.for_this_machine(code)
        own = declared_solution(self.loaded.package, Path(path))
        if own and not self.options.language:
            return collect_solution(own, self.executor, self.boundary, self.options.python)
        return self.executor.collect(Path(path), self.options.language, boundary=self.boundary)

    def build_options(self, code: Code) -> BuildOptions:
        options = self.options
        flags = options.flags_for(code.language.name)
        return BuildOptions(flags=flags, sanitize=options.sanitize, python=options.python)

    def runner(self, code: Code) -> SubmissionRunner:
        """Build a submission, or raise CompileError."""
        if (package := self.loaded.package) and package.prepare_submission:
            code = package.prepare_submission(code)
        options = self.build_options(code)
        return SubmissionRunner(
            code, options, self.limits, self.parts, self.executor, self.named_files
        )

    def build(self, programs: Sequence[PartProgram]) -> None:
        """Build these programs of the problem side by side, before any worker needs them."""
        slow = [program for program in programs if program.script.path.suffix != ".py"]
        if len(slow) > 1:
            list(
                in_order(
                    lambda i: slow[i].build().folder, range(len(slow)), self.jobs, self.executor
                )
            )
        for program in programs:
            program.build()


@contextlib.contextmanager
def open_context(
    loaded: LoadedProblem,
    options: Options,
    *,
    submissions: Sequence[str] = (),
    hidden: Sequence[Path] = (),
    out: Path | None = None,
    runs_submissions: bool = True,
    part_timeout: float | None = None,
    lock: Path | None = None,
) -> Iterator[JudgeContext]:
    if options.sandbox and runs_submissions:
        require_sandbox()
    package, problem = loaded.package, loaded.problem
    hidden = [*hidden, *map(Path, submissions), *filter(None, [loaded.home, out])]
    libraries = [*options.include_folders, *(package.include_folders if package else ())]
    if package:
        part_timeout = part_timeout or package.part_timeout
        options = replace(
            options,
            input_file=options.input_file or package.input_file,
            output_file=options.output_file or package.output_file,
        )
    with Executor(
        confined=options.sandbox, hidden=hidden, lock=lock, libraries=libraries
    ) as executor:
        if options.language:
            named(executor.languages, options.language)
        if package and runs_submissions:
            package.require("judging")
            package.require("checker")
            loaded = with_tests_made(loaded, executor, options.python)
            package, problem = loaded.package, loaded.problem
        limits = Limits(
            time=options.time_limit or problem.time_limit,
            memory=options.memory_limit or problem.memory_limit,
            output=options.output_limit or (package and package.output_limit) or Limits().output,
        )
        warnings = [*loaded.warnings, *(package.notes if package else ())]
        if package:
            defaults = PackageDefaults(package, problem, executor, options, limits)
            problem = replace(problem, reference=problem.reference or defaults.reference())
            has_limit = package.states_time_limit or options.time_limit
            if package.time_rule and runs_submissions and not has_limit:
                seconds, remarks = defaults.time_limit(package.time_rule)
                limits = replace(limits, time=seconds)
                warnings += remarks
        if runs_submissions and (warning := stack_warning(limits.memory)):
            warnings.append(warning)
        problem = replace(problem, time_limit=max(problem.time_limit, limits.time))
        context = JudgeContext(
            loaded=loaded,
            parts=resolve(
                problem,
                executor,
                python=options.python,
                timeout=part_timeout,
                prepare_solver=package.prepare_submission if package else None,
                uses_format_generators=not loaded.choice.names_generators,
                lacks_a_checker=bool(loaded.obstacle),
            ),
            executor=executor,
            options=options,
            limits=limits,
            seed=secrets.randbelow(10**6) if options.seed is None else options.seed,
            jobs=options.jobs or default_jobs(),
            warnings=tuple(warnings),
        )
        executor.hide(context.files.secret())
        yield _with_submissions(context, submissions, out)


def _with_submissions(
    context: JudgeContext, given: Sequence[str], out: Path | None
) -> JudgeContext:
    """Find the submissions, and draw the boundary between them and the problem."""
    loaded = context.loaded
    # A package's reference is one of its submissions, and is judged like the others.
    judged = (
        context.parts.programs_in("reference") if loaded.package and not loaded.choice.ref else []
    )
    ours = [program.script.path for program in context.parts.programs if program not in judged]
    ours += filter(None, [out, *loaded.property_files])
    ours += [loaded.home] if loaded.home and not loaded.package else []
    found = find_submissions(given, context.executor, context.options.language, ours)
    secret, libraries = context.files.kept_from_submissions()
    boundary = Boundary(
        _resolved(secret), _resolved(libraries), _resolved(found.paths), _resolved(found.in_class)
    )
    return replace(context, submissions=found, boundary=boundary)


def _resolved(paths: Iterable[str | Path]) -> frozenset[Path]:
    return frozenset(Path(path).resolve() for path in paths)
