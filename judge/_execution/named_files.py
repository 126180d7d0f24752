"""Some programs read and write named files instead of standard streams, as USACO once asked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath

from propjudge._execution.program import Run
from propjudge._model.text import decode

_LITERAL = re.compile(r"""["'`](?:\./)?([\w.{}$%/-]{1,100})["'`]""")
_DATA_FILE = re.compile(r"[\w./-]*[\w-]\.(in|inp|txt|dat)|input|in", re.IGNORECASE)
_BUILT_NAME = re.compile(r"(?:\$?\{\w*\}|\$\w+|%s)?(\.(?:in|inp))", re.IGNORECASE)
_DEFINED_WORD = re.compile(r"^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+(\w+)[ \t]*$|\((\w+)\);", re.M)
_OUTPUT = re.compile(r"(?<![a-z])(out|output|ans|answer|res|result|ou|ok)(?![a-z])", re.IGNORECASE)
_ASIDE = re.compile(
    r"^\.|(?<![a-z])((std)?err|errors?|log|debug|dbg|te?mp)(?![a-z])", re.IGNORECASE
)
_MOST_NAMES = 40


@dataclass(frozen=True)
class NamedFiles:
    """This says where a problem's programs find their input and leave their output."""

    input: str | None = None
    output: str | None = None
    """These two are None for a standard stream."""
    is_open: bool = False
    """If so, the problem does not say, and each program may do it in its own way."""


STANDARD_STREAMS = NamedFiles()
FILES_CAVEAT = "a judge that uses standard streams will not accept it"


def named_inputs(sources: Mapping[str, bytes]) -> list[str]:
    """List the paths that a program might open for its input, also as `NAME + ".in"`."""
    text = "\n".join(map(decode, sources.values()))
    literals = list(dict.fromkeys(_LITERAL.findall(text)))
    names = [name for name in literals if _DATA_FILE.fullmatch(name)]
    if endings := {built[1] for name in literals if (built := _BUILT_NAME.fullmatch(name))}:
        own = [PurePath(name).stem for name in sources][:1]
        words = [*literals, *own, *map("".join, _DEFINED_WORD.findall(text))]
        stems = [word for word in words if re.fullmatch(r"[\w-]+", word)]
        names += [stem + ending for stem in stems for ending in sorted(endings)]
    return list(dict.fromkeys(filter(_may_be_input, names)))


def possible_inputs(sources: Mapping[str, bytes]) -> tuple[str, ...]:
    """List those of them that can be made in a scratch folder."""
    paths = [PurePath(name) for name in named_inputs(sources)]
    folders = {folder for path in paths for folder in path.parents}
    inside = (p for p in paths if not (p.is_absolute() or ".." in p.parts or p in folders))
    return tuple(map(str, inside))[:_MOST_NAMES]


def written_file(run: Run, given: tuple[str, ...], *, by_generator: bool = False) -> str | None:
    """Name the file that holds a run's output, if any does. `given` were there before it."""
    # A program that reads a file may use standard output for remarks. Any other means it.
    is_silent = not run.stdout.strip()
    if not (is_silent or given):
        return None
    written = [name for name in sorted(run.files) if name not in given]
    written = [name for name in written if not _ASIDE.search(PurePath(name).name)]
    outputs = [name for name in written if _OUTPUT.search(name)]
    others = [name for name in written if is_silent and _DATA_FILE.fullmatch(name)]
    likely = [*filter(_may_be_input, others), *outputs] if by_generator else [*outputs, *others]
    return next(iter(likely), None)


def _may_be_input(name: str) -> bool:
    return name.lower().endswith((".in", ".inp")) or not _OUTPUT.search(name)


def with_output_from(run: Run, name: str | None) -> Run:
    if name is None:
        return run
    return replace(run, stdout=run.files.get(name, b""), output_file=name, files={})
