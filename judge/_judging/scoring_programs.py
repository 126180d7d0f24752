"""A legacy ICPC package may have a grader: a program that combines the marks of a group."""

import re
from collections.abc import Sequence

from propjudge._judging.scoring import Mark
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict
from propjudge._model.script import Script
from propjudge._model.text import decode, encode
from propjudge._parts.programs import Builder, PartProgram

_RESULT = re.compile(
    r"\s*(AC|WA|TLE|RTE|MLE|OLE)\s+([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?)\s*"
)


def run_grader(builder: Builder, script: Script, marks: Sequence[Mark]) -> Mark:
    program = PartProgram(script, "grader", builder)
    lines = "".join(
        f"{mark.verdict if mark.is_rejected else Verdict.AC} {float(mark.score)}\n"
        for mark in marks
    )
    run = program.run(encode(lines))
    program.require_success(run, lines)
    printed = decode(run.stdout[:1000])
    if not (result := _RESULT.fullmatch(printed)):
        raise JudgeError(
            f"{program.title} must print a verdict and a score, such as `AC 20`, "
            f"not {printed.strip()[:60]!a}",
            lines,
        )
    return Mark(Verdict(result[1]), float(result[2]))
