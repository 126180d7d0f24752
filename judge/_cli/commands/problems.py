"""`problems` lists the installed problems, or shows one statement."""

from argparse import Namespace
from typing import Any

from propjudge._cli import output
from propjudge._cli.status import PASSED
from propjudge._model.errors import JudgeError
from propjudge._model.result import FORMAT
from propjudge._model.text import one_line, printable
from propjudge._parts.problem import Problem, families
from propjudge._session import plugins
from propjudge._session.loading import load
from propjudge._session.options import ProblemChoice
from propjudge.reports.terminal import block


def run(arguments: Namespace) -> int:
    if name := arguments.name or arguments.problem:
        with load(ProblemChoice(problem=name)) as loaded:
            return _statement(loaded.problem, as_json=arguments.json)
    found = {}
    for name in plugins.registered():
        try:
            found[name], _ = plugins.by_name(name)
        except JudgeError as error:  # One broken plugin must not hide the others.
            output.complain(str(error))
    if arguments.json:
        listed = [_facts(problem) | {"name": name} for name, problem in found.items()]
        output.print_json({"format": FORMAT, "problems": listed})
    else:
        width = max(map(len, found), default=0)
        for name, problem in found.items():
            print(one_line(f"{name:{width}}  {problem.title or name} ({_limits(problem)})"))
    return PASSED


def _statement(problem: Problem[Any], *, as_json: bool) -> int:
    if as_json:
        samples = [{"input": text, "answer": answer} for text, answer in problem.samples]
        facts = _facts(problem) | {"statement": problem.statement, "samples": samples}
        output.print_json({"format": FORMAT, **facts})
        return PASSED
    paint = output.paint()
    print(paint("heading", one_line(problem.title or problem.name)), f"({_limits(problem)})\n")
    print(printable(problem.statement.strip()) or "It has no statement.")
    for number, (text, answer) in enumerate(problem.samples, 1):
        print(*block(f"Sample {number}", text, paint), *block("Answer", answer, paint), sep="\n")
    return PASSED


def _facts(problem: Problem[Any]) -> dict[str, object]:
    return {
        "name": problem.name,
        "title": problem.title,
        "time_limit": problem.time_limit,
        "memory_limit": problem.memory_limit,
        "families": list(families(problem)),
    }


def _limits(problem: Problem[Any]) -> str:
    return f"{problem.time_limit:g} s, {problem.memory_limit} MiB"
