"""`problems` and `new`."""

import re
from argparse import Namespace
from pathlib import Path
from typing import Any

from propjudge._cli import output
from propjudge._cli.main import PASSED
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import FORMAT
from propjudge._model.text import one_line, printable
from propjudge._parts.problem import Problem, families
from propjudge._session import plugins
from propjudge._session.loading import load
from propjudge._session.options import ProblemChoice
from propjudge._storage.files import write_atomically
from propjudge.reports.terminal import block


def problems(arguments: Namespace) -> int:
    if name := arguments.name or arguments.problem:
        return _statement(load(ProblemChoice(problem=name)).problem, as_json=arguments.json)
    found = {}
    for name in plugins.registered():
        try:
            found[name] = plugins.by_name(name)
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


def new(arguments: Namespace) -> int:
    path = Path(arguments.name.removesuffix(".py") + ".py")
    if not re.fullmatch(r"[A-Za-z0-9][\w-]*", path.stem, re.ASCII):
        raise InputError(f"a problem's name is letters, digits, - and _, not {path.stem!r}")
    if path.exists():
        raise InputError(f"{path} exists already")
    template = Path(__file__).with_name("template.py").read_text(encoding="utf-8")
    write_atomically(path, template.replace("NAME", path.stem))
    if arguments.json:
        output.print_json({"format": FORMAT, "problem": path.stem, "path": str(path)})
    else:
        shown = one_line(str(path))
        print(f"Wrote {shown}, a working problem. Edit it, and then:")
        print(f"  propjudge verify -p {shown}\n  propjudge stress my.cpp -p {shown}")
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
