"""The inputs that a command starts from, checked before any time goes into judging."""

from pathlib import Path

from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError
from propjudge._session.bench import Bench
from propjudge._session.folder import earlier_runs
from propjudge._session.submissions import counterexamples
from propjudge._storage.files import read_text
from propjudge._storage.tests import StoredTest, find_tests

_EARLIER_FAILURES = 50


def tests_to_run(bench: Bench, folder: Path | None) -> tuple[StoredTest, ...]:
    package, problem = bench.loaded.package, bench.loaded.problem
    own = {test.input.resolve(): test for test in (package.tests if package else ())}
    if bench.loaded.choice.checker:
        own = {path: StoredTest(t.name, t.input, t.answer) for path, t in own.items()}
    if folder is None and not own:
        raise InputError("say where the tests are, with --tests DIR")
    found = find_tests(folder) if folder else own.values()
    tests = tuple(own.get(test.input.resolve(), test) for test in found)
    for test in tests:
        if test.answer is None and not (problem.reference or problem.optimized):
            raise InputError(f"{test.input} has no .ans or .out file beside it")
    return tests


def input_to_shrink(bench: Bench, path: Path) -> str:
    bench.require_reference()
    text = read_text(path)
    try:
        return bench.oracle.inspect_saved(text).text
    except InvalidInput as error:
        raise InputError(f"{path} is not a valid input: {error}") from None


def earlier_failures(bench: Bench, out: Path | None, *, but: Path | None) -> tuple[str, ...]:
    """Counterexamples from earlier runs of this problem in `out`, latest run first.

    Something must vouch for each: the problem's parser, or the same generator having made it.
    """
    problem, fingerprint = bench.loaded.problem, bench.loaded.fingerprint(inputs_only=True)
    found: list[str] = []
    for path, result in earlier_runs(out) if out else ():
        same_source = result.command == "stress" and result.problem_fingerprint == fingerprint
        vouched = same_source or (problem.parse and result.command != "test")
        if path != but and result.problem == problem.name and vouched:
            found += counterexamples(result.submissions)
    return tuple(dict.fromkeys(found))[:_EARLIER_FAILURES]
