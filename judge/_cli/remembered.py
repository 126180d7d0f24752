"""`propjudge.toml` holds the options of the working directory, and `--remember` writes it.

A stranger's file must not choose how their own code is judged, nor run code outside the sandbox.
So what `--remember` writes is marked in the cache, and any other file has to meet stricter rules.
"""

import contextlib
import os
import re
import shlex
import tomllib
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from propjudge._cli import output
from propjudge._execution.cache import usual_place
from propjudge._model.errors import InputError
from propjudge._model.text import digest
from propjudge._session.property_files import file_of
from propjudge._session.scripts import names_own_interpreter
from propjudge._storage.files import read_text, write_atomically

FILE = Path("propjudge.toml")
FORMAT = 1

_MAX_MIB = 1
_TYPES: dict[str, Any] = {
    **dict.fromkeys(["problem", "statement", "input-format", "ref", "checker", "test-script"], str),
    **dict.fromkeys(["interactor", "language", "python", "input-file", "output-file"], str),
    **dict.fromkeys(["gen", "validator", "samples", "tests", "include", "flags"], list),
    "property": list,
    **dict.fromkeys(["budget", "shrink-budget", "time-limit"], float),
    **dict.fromkeys(["cases", "max-size", "jobs", "memory-limit", "output-limit", "passes"], int),
    "sanitize": bool,
}
_KINDS = {str: "a string", list: "a list of strings", float: "a number", int: "an integer"}


@dataclass(frozen=True)
class Recalled:
    notice: str = ""
    """This tells the user what was taken from the file, or why nothing was."""
    is_used: bool = False


def recall(arguments: Namespace) -> Recalled:
    """Fill in the options that the command line leaves out."""
    if arguments.no_config or not FILE.is_file():
        return Recalled()
    text = read_text(FILE, _MAX_MIB)
    given = _given(arguments)
    if _lies_among(arguments.submissions, given) and not _mark(text).exists():
        return Recalled(
            f"{FILE} lies among the submissions, so it is not read. If it is yours, mark it so "
            "with --remember in a command that judges one file of this folder"
        )
    stored = _parse(text)
    ours, theirs = (options.get("problem") for options in (given, stored))
    statements = {options["statement"] for options in (given, stored) if "statement" in options}
    if ours not in (None, theirs) or len(statements) > 1:
        return Recalled(f"{FILE} is not used, since the command names another problem")
    taken = {
        k: v for k, v in stored.items() if k not in given and hasattr(arguments, _attribute(k))
    }
    if risky := [k for k, v in taken.items() if _is_unconfined(k, v) and not _mark(k, v).exists()]:
        raise InputError(
            f"`{risky[0]}` in {FILE} would run code outside the sandbox. If you trust it, give "
            f"--{risky[0]} once with --remember; if not, add --no-config"
        )
    vars(arguments).update({_attribute(key): value for key, value in taken.items()})
    words = " ".join(word for key, value in taken.items() for word in _as_words(key, value))
    return Recalled(f"from {FILE}: {words}" if words else "", is_used=True)


def remember(arguments: Namespace, recalled: Recalled) -> None:
    """Store the options. A file that was in use keeps its comments and its other options."""
    import tomlkit

    document = tomlkit.parse(read_text(FILE) if recalled.is_used else f"format = {FORMAT}\n")
    options = _given(arguments)
    document.update({key: value for key, value in options.items() if document.get(key) != value})
    if FILE.is_file() and not recalled.is_used:
        output.complain(f"the former {FILE} is now {FILE.replace(f'{FILE}.old')}")
    write_atomically(FILE, text := tomlkit.dumps(document))
    with contextlib.suppress(InputError):  # Without a cache, the stricter rules apply.
        for mark in (
            _mark(text),
            *(_mark(k, v) for k, v in options.items() if _is_unconfined(k, v)),
        ):
            write_atomically(mark, "")


def _parse(text: str) -> dict[str, Any]:
    try:
        stored = {key.replace("_", "-"): value for key, value in tomllib.loads(text).items()}
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{FILE}: {error}") from None
    if stored.pop("format", FORMAT) != FORMAT:
        raise InputError(f"{FILE} is not in format {FORMAT}: upgrade propjudge, or add --no-config")
    for key, value in stored.items():
        if (kind := _TYPES.get(key)) is None:
            raise InputError(f"{FILE}: unknown option {key!r}; it can hold {', '.join(_TYPES)}")
        if (kind, type(value)) in ((list, str), (float, int)):
            stored[key] = value = [value] if kind is list else float(value)
        if type(value) is not kind or (kind is list and not all(type(v) is str for v in value)):
            raise InputError(f"{FILE}: `{key}` must be {_KINDS.get(kind, 'true or false')}")
    return stored


def _given(arguments: Namespace) -> dict[str, Any]:
    values = {key: getattr(arguments, _attribute(key), None) for key in _TYPES}
    return {k: v for k, v in values.items() if v is not None and v is not False and v != []}


def _lies_among(submissions: list[str], given: dict[str, Any]) -> bool:
    """Say whether the working directory belongs to submissions, and not to the problem."""
    here, paths = Path.cwd().resolve(), [Path(path).resolve() for path in submissions]
    is_in_class_folder = any(here.is_relative_to(path) for path in paths)
    sources = [*given.get("tests", ()), *(given[key] for key in ("problem", "ref") if key in given)]
    is_problem_elsewhere = not all(Path(each).resolve().is_relative_to(here) for each in sources)
    holds_one = any(path.parent == here for path in paths)
    return is_in_class_folder or (holds_one and (len(paths) > 1 or is_problem_elsewhere))


def _is_unconfined(key: str, value: Any) -> bool:
    if key == "problem":
        return Path(value).suffix == ".py"
    if key == "property":
        return any(map(file_of, value))
    if key == "python":
        return not re.fullmatch(r"(python|pypy)[\d.]*", value)
    commands = value if isinstance(value, list) else [value]
    is_program = key in ("gen", "ref", "validator", "checker", "interactor")
    return is_program and any(map(names_own_interpreter, commands))


def _mark(*what: object) -> Path:
    return usual_place() / "remembered" / digest(os.getcwd(), *what)


def _attribute(key: str) -> str:
    return "properties" if key == "property" else key.replace("-", "_")


def _as_words(key: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [f"--{key}"] * value
    return [
        f"--{key} {shlex.quote(str(each))}"
        for each in (value if isinstance(value, list) else [value])
    ]
