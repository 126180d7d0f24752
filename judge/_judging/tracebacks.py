"""This module reads what each runtime prints of a crash, for the lines of one source file.

Only the report of the crash itself is read. A handled exception, or the place where a block of
memory was allocated, would name a line that is not to blame.
"""

import re
import signal
from collections.abc import Callable

Reader = Callable[[str, int, str], list[str]]
"""From stderr, the exit status and a pattern for the file, this gives lines, innermost first."""


def lines_running(language: str, stderr: str, status: int, file: str) -> list[int]:
    read = _READERS.get(language)
    return list(map(int, read(stderr, status, file))) if read else []


def counts_lines_plainly(language: str, source: str) -> bool:
    """Say whether the runtime's line numbers are those that an editor shows."""
    oddity = _RENUMBERING.get(language)
    return not (oddity and re.search(oddity, source, re.MULTILINE))


def _all(pattern: str, text: str) -> list[str]:
    return re.findall(pattern, text, re.MULTILINE)


def _after_last(opening: str, text: str) -> str:
    _, *reports = re.split(opening, text, flags=re.MULTILINE)
    return reports[-1] if reports else ""


def _python(stderr: str, status: int, file: str) -> list[str]:
    opening = r"^Traceback \(most recent call last\):$"
    stderr = re.sub(rf"^Exception ignored .*\n{opening}(?:\n .*)*", "", stderr, flags=re.MULTILINE)
    frames = _all(rf'^  File "{file}", line (\d+), in ', _after_last(opening, stderr))
    return frames[::-1] if status in (0, 1) else []


def _jvm(stderr: str, status: int, file: str) -> list[str]:
    report = _after_last(r'^Exception in thread "', stderr)
    frame = rf"^\tat (?!(?:java|javax|jdk|sun|kotlin)\.)\S+\({file}:(\d+)\)"
    causes = re.split(r"^Caused by: ", report, flags=re.MULTILINE)
    return [line for cause in causes[::-1] for line in _all(frame, cause) if status in (0, 1)]


def _dotnet(stderr: str, status: int, file: str) -> list[str]:
    report = _after_last(r"^Unhandled [Ee]xception[.:]", stderr)
    return _all(rf"^ +at .* in {file}:(?:line )?(\d+) *$", report)


def _go(stderr: str, status: int, file: str) -> list[str]:
    report = _after_last(r"^(?:panic|fatal error): ", stderr)
    stacks = _all(r"^goroutine \d+ .*\[running.*\]:((?:\n(?!created by ).+)*)", report)
    return _all(rf"^\t{file}:(\d+)\b", "".join(stacks[:1]))


def _rust(stderr: str, status: int, file: str) -> list[str]:
    # A thread's panic is followed by that of whoever joins it.
    panics = _all(r"^thread .* panicked at (?:'.*', )?(.*)", stderr) if status == 101 else []
    return _all(rf"^{file}:(\d+):\d+", "".join(panics[:1]))


def _javascript(stderr: str, status: int, file: str) -> list[str]:
    report = _after_last(r"^(?=.*:\d+\n.*\n[ \t]*\^+$)", stderr) if status == 1 else ""
    return _all(rf"\A{file}:(\d+)$", report) + _all(rf"^ +at (?:.* \()?{file}:(\d+):\d+", report)


def _native(stderr: str, status: int, file: str) -> list[str]:
    if status == -signal.SIGABRT:
        return _all(rf"^[^:\n]*: {file}:(\d+): .*Assertion .* failed\.\s*\Z", stderr)
    report = _after_last(r"^(?=.*: runtime error: |==\d+==ERROR: \w+Sanitizer)", stderr)
    stacks = _all(r"^ +#0 .*(?:\n +#[1-9].*)*", report)
    # The compiler puts the function that starts global constructors on the file's last line.
    frame = rf"^ +#\d+ 0x\w+ in (?!_GLOBAL__sub|__static_init).* {file}:(\d+)(?::\d+)?$"
    lines = _all(rf"\A{file}:(\d+):\d+: runtime error", report) + _all(frame, "".join(stacks[:1]))
    # Where only a sanitizer objects, its report comes with the plain build's status.
    return lines if status in (0, 1) else []


_READERS: dict[str, Reader] = {
    "python": _python,
    "java": _jvm,
    "kotlin": _jvm,
    "csharp": _dotnet,
    "mono": _dotnet,
    "go": _go,
    "rust": _rust,
    "javascript": _javascript,
    "c": _native,
    "cpp": _native,
}

_DIRECTIVE = r"^[ \t]*#[ \t]*(?:line\b|\d)"
_LONE_RETURN = r"\r(?!\n)"
_RENUMBERING = {
    "c": _DIRECTIVE,
    "cpp": _DIRECTIVE,
    "csharp": _DIRECTIVE + "|[\x85\u2028\u2029]",
    "mono": _DIRECTIVE + "|[\x85\u2028\u2029]",
    "go": rf"^//line |/\*line |{_LONE_RETURN}",
    "rust": _LONE_RETURN,
    "javascript": "[\u2028\u2029]",
}
