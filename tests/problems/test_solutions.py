"""The bundled programs, run as the real processes that a contest judge would start."""

import functools
import runpy
import subprocess
import sys

import pytest

from propjudge._inputs.reader import read
from propjudge._inputs.source import Source
from propjudge._problems.hotel import definition as hotel
from propjudge._problems.opttile import definition as opttile
from propjudge._problems.tile import definition as tile
from propjudge._storage.solutions import find_solutions
from support import ROOT, need

MINIMA = runpy.run_path(str(ROOT / "benchmarks" / "minima.py"))["MINIMA"]
PROBLEMS = [hotel.problem, opttile.problem, tile.problem]
SOLUTIONS = {
    f"{problem.name}/{solution.name}": (problem, solution)
    for problem in PROBLEMS
    for solution in find_solutions(problem.solutions)
}
ACCEPTED = [key for key, (_, solution) in SOLUTIONS.items() if solution.accepted]


@pytest.fixture
def start(tmp_path):
    def start(path):
        command = [sys.executable, "-I", path]
        if path.suffix == ".cpp":
            command = [tmp_path / "program"]
            subprocess.run([need("g++"), "-o", *command, path], check=True)
        return functools.partial(subprocess.run, command, capture_output=True, text=True)

    return start


@pytest.mark.parametrize("key", ACCEPTED)
def test_accepted_solutions_answer_the_samples_and_agree_with_the_reference(key, start):
    problem, solution = SOLUTIONS[key]
    run = start(solution.path)
    for text, answer in problem.samples:
        assert run(input=text, check=True).stdout == answer

    families = problem.generators.values()
    inputs = [*problem.edge_cases, *(family(Source(1), problem.max_size) for family in families)]
    if problem.join:
        inputs += [family(Source(seed), 5 + seed % 9) for family in families for seed in range(20)]
        inputs = [problem.join(inputs)]
    for text in inputs:
        assert run(input=text, check=True).stdout == problem.reference(text)


def test_every_wrong_solution_has_a_recorded_minimum():
    assert set(MINIMA) == set(SOLUTIONS) - set(ACCEPTED)


@pytest.mark.parametrize("key", [key for key, minimum in MINIMA.items() if minimum.size])
def test_wrong_solutions_fail_as_their_folder_says_at_their_minimum(key, start):
    problem, solution = SOLUTIONS[key]
    minimum = MINIMA[key]
    case, _ = read(problem.parse, minimum.witness, strict=True)
    assert next(iter(problem.measure(case).values())) == minimum.size

    done = start(solution.path)(input=minimum.witness)
    assert (done.returncode != 0) == (solution.folder == "run_time_error")
    assert done.stdout.split() != problem.reference(minimum.witness).split()
