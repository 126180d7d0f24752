"""Everything that judging needs, set up once and inherited by the workers."""

import contextlib
import math
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from propjudge._execution.build import BuildOptions, CompileError
from propjudge._execution.executor import Executor
from propjudge._execution.languages import named
from propjudge._execution.launch import stack_warning
from propjudge._execution.sandbox import require_sandbox
from propjudge._execution.sources import Code
from propjudge._execution.toolchain import NotInstalled
from propjudge._execution.workers import default_jobs, in_order
from propjudge._judging.contestant import Contestant
from propjudge._judging.oracle import Oracle
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Limits
from propjudge._parts.problem import families
from propjudge._search.bank import Bank
from propjudge._search.maker import Maker
from propjudge._session.loading import Loaded
from propjudge._session.options import Options
from propjudge._storage.files import read_bytes
from propjudge._storage.solutions import find_solutions

_LONGEST_ACCEPTED_SECONDS = 60


@dataclass(frozen=True)
class Bench:
    loaded: Loaded
    options: Options
    seed: int
    jobs: int
    limits: Limits
    executor: Executor
    oracle: Oracle
    maker: Maker
    warnings: tuple[str, ...]
    bank: Bank = field(default_factory=lambda: Bank(None))

    def build_options(self, code: Code) -> BuildOptions:
        options = self.options
        flags = options.flags_for(code.language.name)
        return BuildOptions(flags=flags, sanitize=options.sanitize, python=options.python)

    def contestant(self, code: Code) -> Contestant:
        """Raises CompileError."""
        return Contestant(code, self.build_options(code), self.limits, self.oracle, self.executor)

    def build_parts(self, *roles: str) -> None:
        """Build the problem's programs in these roles, or all, before any worker needs them."""
        scripts = [part for part in self.loaded.scripts() if not roles or part[1] in roles]
        slow = [part for part in scripts if part[0].path.suffix != ".py"]
        if len(slow) > 1:  # Side by side, into the cache.
            build = self.oracle.scripts.program
            list(in_order(lambda part: build(*part).folder, slow, self.jobs, self.executor))
        for script, role in scripts:
            self.oracle.scripts.program(script, role)

    def require_reference(self) -> None:
        problem = self.loaded.problem
        if not (problem.reference or problem.optimized):
            raise InputError("nothing can answer inputs: give a problem with -p, or add --ref")

    def require_generators(self) -> None:
        if not families(self.loaded.problem):
            raise InputError("nothing can make inputs: give a problem with -p, or add --gen")
        self.require_reference()


@contextlib.contextmanager
def open_bench(
    loaded: Loaded,
    options: Options,
    *,
    hidden: Sequence[Path] = (),
    runs_submissions: bool = True,
    patience: float | None = None,
    gate: Path | None = None,
) -> Iterator[Bench]:
    if options.sandbox and runs_submissions:
        require_sandbox()
    hidden = [*hidden, *loaded.secrets()]
    with Executor(confined=options.sandbox, hidden=hidden, gate=gate) as executor:
        if options.language:
            named(executor.languages, options.language)
        package, problem = loaded.package, loaded.problem
        limits = Limits(
            time=options.time_limit or problem.time_limit,
            memory=options.memory_limit or problem.memory_limit,
            output=options.output_limit or (package and package.output_limit) or Limits().output,
        )
        warnings = list(package.notes if package else ())
        if package and not problem.reference:
            problem = replace(problem, reference=_accepted_solution(loaded, executor, options))
        if package and package.derive_time_limit and not options.time_limit and runs_submissions:
            limits = replace(limits, time=_derived_time_limit(loaded, executor, options, limits))
            warnings.append(
                f"the time limit, {limits.time:g} s, is derived from accepted solutions"
            )
        if runs_submissions and (warning := stack_warning(limits.memory)):
            warnings.append(warning)
        problem = replace(problem, time_limit=max(problem.time_limit, limits.time))
        oracle = Oracle(problem, executor, python=options.python, patience=patience)
        yield Bench(
            loaded=replace(loaded, problem=problem),
            options=options,
            seed=secrets.randbelow(10**6) if options.seed is None else options.seed,
            jobs=options.jobs or default_jobs(),
            limits=limits,
            executor=executor,
            oracle=oracle,
            maker=Maker(oracle, options.max_size, executor.cache.folder.parent),
            warnings=tuple(warnings),
        )


def _buildable(loaded: Loaded, executor: Executor, options: Options) -> Iterator[tuple[Path, Code]]:
    """A package's accepted submissions that build here, those that start fastest first."""
    paths = [s.path for s in find_solutions(loaded.problem.solutions) if s.accepted]
    for path in sorted(paths, key=lambda path: path.suffix not in (".c", ".cc", ".cpp")):
        with contextlib.suppress(InputError, NotInstalled, CompileError):
            code = executor.collect(path, trusted=True)
            executor.build(code, BuildOptions(python=options.python), Limits())
            yield path, code


def _accepted_solution(loaded: Loaded, executor: Executor, options: Options) -> Path | None:
    return next((path for path, _ in _buildable(loaded, executor, options)), None)


def _derived_time_limit(
    loaded: Loaded, executor: Executor, options: Options, limits: Limits
) -> float:
    """The ICPC rule: a multiple of the slowest accepted run, rounded up."""
    assert loaded.package and loaded.package.derive_time_limit
    multiplier, resolution = loaded.package.derive_time_limit
    roomy = replace(limits, time=_LONGEST_ACCEPTED_SECONDS)
    times = []
    for _, code in _buildable(loaded, executor, options):
        program = executor.build(code, BuildOptions(python=options.python), roomy)
        for test in loaded.package.tests:
            times.append(executor.run(program, read_bytes(test.input), warm=True).usage.cpu)
    executor.release()
    if not times:
        raise JudgeError(
            "the package gives no time limit, and no accepted solution runs here to derive one "
            "from; give --time-limit"
        )
    return max(1, math.ceil(max(times) * multiplier / resolution)) * resolution
