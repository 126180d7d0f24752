"""This module names what a program wanted and did not get here, and the cure."""

import re

from propjudge._execution.program import Program, Run
from propjudge._execution.sources import Code
from propjudge._model.text import decode

_MISSING_MODULE = re.compile(r"No module named '?(\w+)|Cannot find (?:module|package) '(.*?)'")
_DENIED = re.compile(
    r"Permission ?(denied|Error)|not permitted|EACCES|EPERM|Access .* denied", re.I
)
_DENIED_FILE = re.compile(r"Permission denied: '(.+)'|(/\S+) \(Permission denied\)")
_PROCESSES = re.compile(
    r"multiprocessing|subprocess|ProcessPool|ProcessBuilder|child_process|os/exec"
)
_PROCESS_CALL = re.compile(r'\bfork\s*\(\s*\)|\b(popen|system)\s*\(\s*"(?!pause)')
_NETWORK = re.compile(r"socket|urllib|http", re.IGNORECASE)


def explain_refusal(run: Run, program: Program, code: Code, *, confined: bool) -> str | None:
    stderr = decode(run.stderr)
    if code.withheld and re.search(r"ImportError|No module named|Cannot find ", stderr):
        return "; ".join(code.withheld)
    if missing := _MISSING_MODULE.search(stderr):
        return _cure_for_module(missing[1] or missing[2], program)
    if confined and (wish := _refused_by_sandbox(run, program, code.text, stderr)):
        return f"the sandbox does not let it {wish}; for code that you trust, add --no-sandbox"
    return None


def _refused_by_sandbox(run: Run, program: Program, text: str, stderr: str) -> str | None:
    if run.refused:
        return f"change {run.refused[0]}, outside its scratch folder"
    if denied := _DENIED_FILE.search(stderr):
        return f"open {denied[1] or denied[2]}"
    is_denied = bool(_DENIED.search(stderr))
    wants_processes = _PROCESS_CALL.search(text) or (is_denied and _PROCESSES.search(text + stderr))
    if is_denied and _NETWORK.search(text):
        return "use the network"
    if wants_processes and not program.may_fork:
        return "start other processes, only threads"
    if is_denied or "Function not implemented" in stderr:
        return "make that system call"
    return None


def _cure_for_module(name: str, program: Program) -> str:
    if python := program.toolchain.tools.get("python"):
        return (
            f"{python} has no module {name}: install it there, choose another Python with "
            "--python, or name its folder with --include"
        )
    return (
        f"{name} is neither installed nor a source file that the program names by a relative path"
    )
