"""A symptom says how a submission fails, in words that are equal for the same mistake.

It leaves out what differs from one student to the next: paths, line numbers and addresses.
"""

import re

from propjudge._model.result import VERDICT_NAMES, Submission, Verdict

_PLACE = re.compile(r"\S*\.\w+(?::\d+)+:?(?: in .*)?|\S*\.\w+\(\d+,\d+\):")
_NUMBER = re.compile(r"(?<!status )(?<!signal )(?<!\w)-?\d[\w.]*")
_QUOTED = re.compile(r"""(?<!\w)(['"`])(?!\w+::).*?(?:\1|')""")
"""This spares the name of a C++ exception."""
_SILENT_EXIT = re.compile(r"exited with status \d+(?![\d:])")
_ASSERTED = re.compile(r"^ +assert\b(.*)", re.MULTILINE)
_COMPILE_ERRORS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"(?:undefined reference to|multiple definition of) [`'].*?'",
        r"(?:^|(?<=: ))(?:fatal )?error(?:\[\w+\]| \w+)?: .*(?:\n.*\n.*\n +symbol: .*)?",
        r"^\w*Error: .*",
        r"(?<=\d: ).+",
    )
]
_QUOTED_SOURCE = re.compile(r"\s|\d+ +\|")
_SOURCE_BEFORE_SYMBOL = re.compile(r"\n.*\n.*\n +symbol:")
_VAGUE_ERROR = re.compile(r"^ ++(.+)\n(?: +\^+\n)?SyntaxError: invalid syntax$", re.MULTILINE)
_LINE = re.compile(r" \(detected at line \d+\)| on line \d+")
_MOST_READ, _LONGEST_CRASH = 20_000, 1000


def verdict_of_failure(submission: Submission) -> Verdict | None:
    """Give the verdict on the failing input, which on a scored problem may not be the final one."""
    message = submission.failure.message if submission.failure else ""
    named = (v for v, name in VERDICT_NAMES.items() if message.startswith(f"{name.lower()}: "))
    return next(named, submission.verdict)


def of_crash(message: str, stderr: str, path: str) -> str:
    """Describe a crash so that it can be compared with another on the same input."""
    if _SILENT_EXIT.search(message):
        message += ": " + stderr.strip().rpartition("\n")[2][:300]
    elif message.endswith(": AssertionError"):  # Unlike C, Python does not say which one failed.
        message += " " + "".join(_ASSERTED.findall(stderr)[-1:]).replace(" ", "")
    placeless = _PLACE.sub("", message.replace(path, "own.file")[:_LONGEST_CRASH])
    return " ".join(_NUMBER.sub("N", placeless).split())


def of_failure(submission: Submission) -> str:
    """Describe a submission's failure so that it can be compared with one on another input."""
    if (failure := submission.failure) is None:
        return ""
    if failure.broken_property:
        return failure.broken_property.name
    if verdict_of_failure(submission) != Verdict.RTE:
        return ""
    # What a crash quotes often comes from the input.
    return _QUOTED.sub("", of_crash(failure.message, failure.stderr, submission.path))


def of_compile_error(submission: Submission) -> str:
    """Give the compiler's first error without its place, and with its line if it names no cause."""
    _, error = first_compile_error(submission.compiler_message)
    if vague := _VAGUE_ERROR.search(submission.compiler_message[:_MOST_READ]):
        error += f": {vague[1]}"
    return " ".join(_LINE.sub("", error.replace(submission.path, "")).split())


def first_compile_error(message: str) -> tuple[str, str]:
    """Give the place and the text of the first error, or else no place and the whole message."""
    message = message[:_MOST_READ]
    for pattern in _COMPILE_ERRORS:
        for found in pattern.finditer(message):
            place = message[message.rfind("\n", 0, found.start()) + 1 : found.start()]
            if not _QUOTED_SOURCE.match(place):
                return place, _SOURCE_BEFORE_SYMBOL.sub(":", found[0])
    return "", message
