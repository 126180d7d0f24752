"""How many bundled wrong solutions 30 tests catch, and how long the tests take to generate.

The fair figure leaves the wrong solutions out of the selection. The plain one is 30 inputs from
random families at random sizes, one case to a file.
"""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from common import SOLUTIONS, propjudge, verdict
from propjudge._inputs.source import Source
from propjudge._model.case import Case, Recipe
from propjudge._search.generation import CaseGenerator
from propjudge._session.context import open_context
from propjudge._session.loading import load
from propjudge._session.options import Options, ProblemChoice
from propjudge._storage.solutions import find_solutions
from propjudge._testdata.generate import generate

COUNT = 30
SEEDS = (0, 1)


def survivors(problem: str, tests: Path) -> list[str]:
    wrong = [s.path for s in find_solutions(SOLUTIONS / problem) if not s.accepted]
    judged = propjudge("test", *wrong, "-p", problem, "--tests", tests).result["submissions"]
    return [Path(one["path"]).name for one in judged if one["verdict"] == "AC"]


def written(cases: Iterable[Case], folder: Path) -> Path:
    folder.mkdir()
    for number, case in enumerate(cases):
        (folder / f"{number}.in").write_text(case.text)
        (folder / f"{number}.ans").write_text(case.expected)
    return folder


def measure(problem: str, seed: int, folder: Path) -> tuple[float, dict[str, list[str]]]:
    full = propjudge("generate", "-p", problem, "--seed", seed, "--out", folder / "full")
    with (
        load(ProblemChoice(problem=problem)) as loaded,
        open_context(loaded, Options(seed=seed)) as context,
    ):
        blind = generate(context, COUNT, (), lambda _: None, known_wrong=False).cases.values()
        parts, source = context.parts, Source(seed)
        families, largest = list(parts.generators), parts.problem.max_size
        recipes = [
            Recipe(source.choice(families), f"{seed}/{n}", source.integer(1, largest))
            for n in range(COUNT)
        ]
        generator = CaseGenerator(parts, None)
        plain = [parts.solvers.answer(generator.generate(recipe)) for recipe in recipes]
    suites = {
        "selected": folder / "full",
        "left out": written(blind, folder / "blind"),
        "plain": written(plain, folder / "plain"),
    }
    return full.seconds, {name: survivors(problem, tests) for name, tests in suites.items()}


def main() -> bool:
    met = []
    for problem in ("hotel", "opttile"):
        total = len(SEEDS) * sum(not s.accepted for s in find_solutions(SOLUTIONS / problem))
        runs = []
        for seed in SEEDS:
            with tempfile.TemporaryDirectory() as folder:
                runs.append(measure(problem, seed, Path(folder)))
            print(f"{problem}, seed {seed}: {runs[-1][0]:.0f} s; missed: {runs[-1][1]}", flush=True)
        caught = {name: total - sum(len(run[1][name]) for run in runs) for name in runs[0][1]}
        print(f"{problem}: of {total}, caught {caught}")
        met.append(verdict("every wrong solution is caught", caught["selected"] == total))
        met.append(verdict("90% when left out", caught["left out"] >= 0.9 * total))
        met.append(verdict("at most a minute", max(run[0] for run in runs) <= 60))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
