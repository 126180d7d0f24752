"""What the benchmarks share: running the installed command, and timing it from outside."""

import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOLUTIONS = Path(__file__).resolve().parent.parent / "solutions"
SCRIPTS = Path(__file__).resolve().parent / "scripts"
PROPJUDGE = str(Path(sys.executable).with_name("propjudge"))


@dataclass(frozen=True)
class Measured:
    result: dict[str, Any]
    seconds: float
    memory: float
    """Peak MiB of all the judge's processes together, if that was asked for."""
    report_bytes: int

    @property
    def submission(self) -> dict[str, Any]:
        first: dict[str, Any] = self.result["submissions"][0]
        return first


def propjudge(*arguments: object, watch_memory: bool = False) -> Measured:
    """Each run has a new output folder, so that it learns nothing from an earlier one."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as stdout:
        started, peak = time.perf_counter(), 0.0
        command = [PROPJUDGE, *map(str, arguments), "--json"]
        with subprocess.Popen(command, stdout=stdout, cwd=folder) as process:
            while watch_memory and process.poll() is None:
                peak = max(peak, _judge_mib(process.pid))
                time.sleep(0.1)
        seconds = time.perf_counter() - started
        if process.returncode not in (0, 1):
            raise SystemExit(f"{command} ended with status {process.returncode}")
        stdout.seek(0)
        report = sum(page.stat().st_size for page in Path(folder).rglob("report.html"))
        return Measured(json.load(stdout), seconds, peak, report)


def _judge_mib(pid: int) -> float:
    """The resident memory of the judge, its workers and their launchers, but not what they run.

    Pages that forks share are counted for each, so this errs on the high side.
    """
    try:
        process = Path(f"/proc/{pid}")
        own = int((process / "statm").read_text().split()[1]) / 256
        if b"launcher.server" in (process / "cmdline").read_bytes():
            return own
        children = (process / f"task/{pid}/children").read_text().split()
    except (OSError, IndexError):
        return 0.0
    return own + sum(_judge_mib(int(child)) for child in children)


def versions(name: str, folder: Path) -> tuple[Path, Path]:
    """Give the right version of a program in `scripts/large`, and write the wrong one."""
    right, wrong = SCRIPTS / f"large/{name}.cpp", folder / f"wrong_{name}.cpp"
    wrong.write_text("#define WRONG\n" + right.read_text())
    return right, wrong


def verdict(name: str, met: bool) -> bool:
    print(f"{'met   ' if met else 'MISSED'} {name}")
    return met
