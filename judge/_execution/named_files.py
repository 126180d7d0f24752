"""Some programs read and write named files instead of standard streams, as USACO once asked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from propjudge._execution.program import Run
from propjudge._model.text import decode

_LITERAL = re.compile(r"""["'`](?:\./)?([\w.{}$%-]{1,100})["'`]""")
_DATA_FILE = re.compile(r"[\w.-]+\.(in|inp|txt|dat)|input|in", re.IGNORECASE)
_BUILT_NAME = re.compile(r"(?:\$?\{\w*\}|\$\w+|%s)?(\.(?:in|inp))", re.IGNORECASE)
_DEFINED_WORD = re.compile(r"^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+(\w+)[ \t]*$|\((\w+)\);", re.M)
_OUTPUT = re.compile(r"(^|[^a-z])(out|ans|res)|(output|out|answer|result)\b|\.(ou|ok)$", re.I)
_NOT_OUTPUT = re.compile(r"^\.|/|err|log|debug|te?mp", re.IGNORECASE)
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


def possible_inputs(sources: Mapping[str, bytes]) -> tuple[str, ...]:
    """List the files that a program might open for its input, also as `NAME + ".in"`."""
    text = "\n".join(map(decode, sources.values()))
    literals = list(dict.fromkeys(_LITERAL.findall(text)))
    names = [name for name in literals if _DATA_FILE.fullmatch(name)]
    if endings := {built[1] for name in literals if (built := _BUILT_NAME.fullmatch(name))}:
        words = [*literals, *map("".join, _DEFINED_WORD.findall(text))]
        stems = [word for word in words if re.fullmatch(r"[\w-]+", word)]
        names += [stem + ending for stem in stems for ending in sorted(endings)]
    inputs = (name for name in names if ".in" in name.lower() or not _OUTPUT.search(name))
    return tuple(dict.fromkeys(inputs))[:_MOST_NAMES]


def written_file(run: Run, given: tuple[str, ...] = ()) -> str | None:
    """Name the file that most likely holds a run's output. `given` were there before it."""
    written = [name for name in sorted(run.files) if name not in given]
    others = [name for name in written if not _NOT_OUTPUT.search(name)]
    likely = [name for name in written if name.lower().endswith(".out")]
    likely += [name for name in others if _OUTPUT.search(name)]
    # Beside an answer on standard output, only a file that is plainly meant as the output counts.
    if not run.stdout.strip():
        likely += [name for name in others if _DATA_FILE.fullmatch(name)]
    return next(iter(likely), None)


def with_output_from(run: Run, name: str | None) -> Run:
    if name is None:
        return run
    return replace(run, stdout=run.files.get(name, b""), output_file=name, files={})
