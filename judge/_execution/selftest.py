"""Real programs that show whether each language runs and each protection holds."""

import os
import socket
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._execution.sources import from_text
from propjudge._execution.toolchain import NotInstalled, find_toolchain
from propjudge._execution.verdicts import fault_of
from propjudge._model.errors import JudgeError
from propjudge._model.result import Limits, Verdict

_TRY = """
import os, socket
try:
    {action}
except PermissionError:
    print("refused")
"""
_LIMITS = Limits(time=0.5, memory=64, output=1)


@dataclass(frozen=True)
class Finding:
    name: str
    status: Literal["ok", "missing", "failed"]
    detail: str


def try_languages(executor: Executor, python: str | None) -> Iterator[Finding]:
    stand_ins = {language.otherwise for language in executor.languages.values()}
    for name in (name for name in executor.languages if name not in stand_ins):
        language = executor.as_installed(executor.languages[name])
        try:
            tools = ", ".join(find_toolchain(language, python).tools.values()) or language.title
            executor.require_working(language, BuildOptions(python=python), Limits())
            yield Finding(name, "ok", tools if language.hello else f"{tools} (found, but not run)")
        except JudgeError as error:
            yield Finding(
                name, "missing" if isinstance(error, NotInstalled) else "failed", str(error)
            )


def try_protections(executor: Executor) -> Iterator[Finding]:
    """Each try is aimed at a file, a server or a process of our own."""

    def outcome(source: str) -> tuple[bytes, Verdict]:
        language = executor.languages["python"]
        program = executor.build(from_text(language, "try.py", source), BuildOptions(), _LIMITS)
        run = executor.run(program, b"", time_limit=0.5 if "while" in source else 10)
        fault = fault_of(run, language)
        return run.stdout, fault.verdict if fault else Verdict.AC

    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as server:
        secret = Path(folder, "secret")
        secret.write_text("secret")
        actions = {
            "reading": ("a file outside", f"open({str(secret)!r}).read()"),
            "writing": ("a file outside", f"open({folder + '/new'!r}, 'w')"),
            "network": ("a loopback server", f"socket.socket().connect({server.getsockname()})"),
            "signals": ("to the judge", f"os.kill({os.getpid()}, 0)"),
            "processes": ("a fork", "os.fork() or os._exit(0)"),
        }
        for name, (what, action) in actions.items():
            if outcome(_TRY.format(action=action)) == (b"refused\n", Verdict.AC):
                yield Finding(name, "ok", f"{what}: refused")
            else:
                yield Finding(
                    name, "failed" if executor.confined else "missing", f"{what}: allowed"
                )
    excesses = {
        "time": ("while True: pass", Verdict.TLE),
        "memory": ("kept = [b'x' * n for n in range(20_000)]", Verdict.MLE),
        "output": ("print('x' * 3_000_000)", Verdict.OLE),
    }
    for name, (source, expected) in excesses.items():
        verdict = outcome(source)[1]
        yield Finding(name, "ok" if verdict == expected else "failed", f"too much gave {verdict}")
