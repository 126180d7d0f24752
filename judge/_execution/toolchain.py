"""Finding a language's compiler and runtime on this machine."""

import functools
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from propjudge._execution.languages import Language
from propjudge._model.errors import JudgeError


class NotInstalled(JudgeError):
    """A language's compiler or runtime is missing."""


@dataclass(frozen=True)
class Toolchain:
    tools: dict[str, str]
    """The path of each tool, by its name in the language's commands."""
    homes: tuple[Path, ...]
    """The folders that the tools are installed in, such as a JDK or a virtual environment."""
    parts: tuple[Path, ...] = ()
    """The tools need these too, which lie outside the usual folders of an installation."""

    @property
    def environment(self) -> dict[str, str]:
        """Some of conda's tools are scripts that need to be told where they are."""
        prefix = next((home for home in self.homes if (home / "conda-meta").is_dir()), None)
        return {"CONDA_PREFIX": str(prefix)} if prefix else {}

    @property
    def identity(self) -> list[object]:
        """Changes whenever a tool is replaced."""
        stats = {os.path.realpath(path): os.stat(path) for path in self.tools.values()}
        return [(path, stat.st_size, stat.st_mtime_ns) for path, stat in stats.items()]


def is_installed(language: Language) -> bool:
    return all(any(map(shutil.which, candidates)) for candidates in language.tools.values())


def find_toolchain(language: Language, python: str | None) -> Toolchain:
    tools: dict[str, str] = {}
    homes: list[Path] = []
    for name, candidates in language.tools.items():
        if name == "python" and python is None and candidates == ["python3"]:
            tools[name] = sys.executable
            homes.append(Path(sys.base_prefix))
        else:
            candidates = [python] if name == "python" and python else candidates
            found = next(filter(None, map(shutil.which, candidates)), None)
            if found is None:
                raise NotInstalled(
                    f"{language.title} needs {candidates[0]}, which is not on PATH: "
                    f"{language.install}"
                )
            tools[name], *more = _behind_shim(os.path.abspath(found), tuple(language.locate))
            homes += map(Path, more)
        homes += _homes_of(Path(tools[name]))
    folders = [Path(tool).resolve().parent for tool in tools.values()][:1]
    parts = (Path(os.path.normpath(f / name)) for f in folders for name in language.beside)
    return Toolchain(tools, tuple(dict.fromkeys(homes)), tuple(filter(Path.exists, parts)))


@functools.cache
def _behind_shim(path: str, locate: tuple[str, ...]) -> list[str]:
    """The real tool, then any other folders it needs. Shims such as rustup read the user's home."""
    if not locate:
        return [path]
    try:
        asked = subprocess.run(
            [path, *locate], stdin=subprocess.DEVNULL, capture_output=True, timeout=60, cwd="/"
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NotInstalled(f"{path} does not start: {error}") from None
    lines = os.fsdecode(asked.stdout).splitlines()
    if lines and os.path.isdir(lines[0]):
        lines[0] = os.path.join(lines[0], "bin", os.path.basename(path))
    if asked.returncode or not lines or not os.path.isfile(lines[0]):
        raise NotInstalled(f"{path} does not work: {os.fsdecode(asked.stderr).strip()[:300]}")
    return lines


def _homes_of(tool: Path) -> list[Path]:
    homes = [tool.resolve().parent.parent]
    homes += [folder for folder in tool.resolve().parents if (folder / "conda-meta").is_dir()][:1]
    if (tool.parent.parent / "pyvenv.cfg").exists():
        homes.append(tool.parent.parent)
    user = os.path.expanduser("~")
    return [home for home in homes if home not in (Path(user), Path(user, ".local"))]
