"""The accepted Python solutions: they measure what an input costs, and they get mutated."""

import inspect
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._execution.build import BuildOptions, CompileError
from propjudge._execution.program import Program
from propjudge._execution.sources import Code, from_text
from propjudge._judging.case import Input
from propjudge._model.errors import InputError
from propjudge._model.result import Limits
from propjudge._model.text import encode
from propjudge._packages.standalone import solver_source
from propjudge._parts.problem import Script, as_script
from propjudge._session.bench import Bench
from propjudge._storage.files import read_text
from propjudge._storage.solutions import find_solutions
from propjudge._testdata.steps import steps_taken, with_step_limit

MOST_STEPS = 20_000_000


@dataclass(frozen=True)
class Original:
    name: str
    source: str
    counting: Program
    max_size: int | None

    def steps(self, bench: Bench, input: Input) -> int | None:
        """None for an input that is beyond this solution."""
        if self.max_size and (bench.oracle.extent(input) or 0) > self.max_size:
            return None
        return steps_taken(bench.executor.run(self.counting, encode(input.text), warm=True))


def counting_code(bench: Bench, source: str, limit: int) -> Code:
    return from_text(bench.executor.languages["python"], "main.py", with_step_limit(source, limit))


def unhurried(bench: Bench) -> Limits:
    """For programs that are limited in steps, where the clock must never be what ends them."""
    return replace(bench.limits, time=6 * bench.oracle.patience)


def find_originals(bench: Bench, warnings: list[str]) -> list[Original]:
    problem = bench.loaded.problem
    accepted = [s for s in find_solutions(problem.solutions) if s.accepted]
    files = {s.path.resolve(): s.name for s in accepted if s.path.suffix == ".py"}
    sources = {name: read_text(path) for path, name in files.items()}
    max_sizes = {}
    for name, solver in (("reference", problem.reference), ("optimized", problem.optimized)):
        if isinstance(solver, Path | Script):
            path = as_script(solver).path.resolve()
            if path.suffix == ".py":
                name = files.get(path, path.name)
                sources[name] = read_text(path)
        elif solver is not None:
            file = inspect.isfunction(solver) and inspect.getsourcefile(solver)
            if file and Path(file).resolve() in files:
                name = files[Path(file).resolve()]
            else:
                try:
                    sources[name] = solver_source(solver, f"the {name}")
                except InputError as error:
                    warnings.append(f"no mutants of the {name}: {error}")
        if solver is problem.reference:
            max_sizes[name] = problem.reference_max_size
    originals = []
    for name, source in sources.items():
        try:
            code = counting_code(bench, source, MOST_STEPS)
            program = bench.executor.build(code, BuildOptions(), unhurried(bench))
            originals.append(Original(name, source, program, max_sizes.get(name)))
        except (SyntaxError, CompileError):
            warnings.append(f"no mutants of {name}: it does not compile")
    return originals
