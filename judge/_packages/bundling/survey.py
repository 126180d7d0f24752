"""A survey loads a bundle's modules with only the standard library, as a judge would."""

import inspect
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._execution.sources import from_text
from propjudge._execution.verdicts import fault_of
from propjudge._model.result import Limits
from propjudge._packages.bundling.bundle import Bundle
from propjudge._packages.bundling.modules import NotExportable
from propjudge._packages.runtime import observer

ISOLATED = BuildOptions(flags=("-S", "-I"), trusted=True)
"""Python then finds only its standard library. A build takes the word after `-I` for a folder."""

_MAIN = """
import json

names = {{"__name__": "observer"}}
exec({observer!r}, names)
with Importer(MODULES, names["observe"]):
    for name in {modules!r}:
        __import__(name)
print("\\n" + json.dumps(names["OBSERVATIONS"]))
"""


@dataclass(frozen=True)
class Observation:
    """This says how one top-level statement went."""

    module: str
    block: int
    index: int
    seconds: float
    memory: float
    """It raised the peak by this many MiB."""
    error: str | None
    failed_midway: bool
    """The error came from a function of the problem, which may have left its work half done."""


def survey(draft: Bundle, modules: Sequence[str], executor: Executor) -> list[Observation]:
    main = _MAIN.format(observer=inspect.getsource(observer), modules=modules)
    code = from_text(executor.languages["python"], "survey.py", replace(draft, main=main).text)
    program = executor.build(code, ISOLATED, Limits(time=60, memory=4096))
    try:
        run = executor.run(program, b"")
    finally:
        executor.close(program)
    fault = fault_of(run, program.language)
    report = run.stdout.rstrip().rpartition(b"\n")[2]
    if fault or not report.startswith(b"["):
        cause = fault.message if fault else "it ended early"
        raise NotExportable(
            f"its module does not load by itself: {cause}; move the part to a file of its own"
        )
    return [Observation(**fields) for fields in json.loads(report)]
