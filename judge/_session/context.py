"""The context holds what a command has set up for judging. Forked workers inherit it."""

import contextlib
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._execution.languages import named
from propjudge._execution.launch import stack_warning
from propjudge._execution.sandbox import require_sandbox
from propjudge._execution.sources import Code
from propjudge._execution.workers import default_jobs, in_order
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.result import Limits
from propjudge._parts.parts import Parts
from propjudge._parts.programs import PartProgram
from propjudge._parts.resolve import resolve
from propjudge._session.loading import LoadedProblem
from propjudge._session.options import Options
from propjudge._session.package_defaults import accepted_solution, derived_time_limit
from propjudge._session.problem_files import ProblemFiles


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

    @property
    def files(self) -> ProblemFiles:
        return ProblemFiles(self.loaded, self.parts)

    def collect(self, path: str | Path) -> Code:
        """Read a submission's source."""
        return self.executor.collect(Path(path), self.options.language)

    def build_options(self, code: Code) -> BuildOptions:
        options = self.options
        flags = options.flags_for(code.language.name)
        return BuildOptions(flags=flags, sanitize=options.sanitize, python=options.python)

    def runner(self, code: Code) -> SubmissionRunner:
        """Build a submission, or raise CompileError."""
        return SubmissionRunner(
            code, self.build_options(code), self.limits, self.parts, self.executor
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
    hidden: Sequence[Path] = (),
    runs_submissions: bool = True,
    part_timeout: float | None = None,
    lock: Path | None = None,
) -> Iterator[JudgeContext]:
    if options.sandbox and runs_submissions:
        require_sandbox()
    package, problem = loaded.package, loaded.problem
    hidden = [*hidden, *filter(None, [loaded.home])]
    with Executor(confined=options.sandbox, hidden=hidden, lock=lock) as executor:
        if options.language:
            named(executor.languages, options.language)
        limits = Limits(
            time=options.time_limit or problem.time_limit,
            memory=options.memory_limit or problem.memory_limit,
            output=options.output_limit or (package and package.output_limit) or Limits().output,
        )
        warnings = [*loaded.warnings, *(package.notes if package else ())]
        if package and not problem.reference:
            problem = replace(
                problem, reference=accepted_solution(package, executor, options.python)
            )
        if (
            package
            and (rule := package.derive_time_limit)
            and runs_submissions
            and not options.time_limit
        ):
            seconds = derived_time_limit(package, rule, executor, options.python, limits)
            limits = replace(limits, time=seconds)
            warnings.append(f"the time limit, {seconds:g} s, is derived from accepted solutions")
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
                uses_format_generators=not loaded.choice.gen,
            ),
            executor=executor,
            options=options,
            limits=limits,
            seed=secrets.randbelow(10**6) if options.seed is None else options.seed,
            jobs=options.jobs or default_jobs(),
            warnings=tuple(warnings),
        )
        executor.hide(context.files.secret())
        yield context
