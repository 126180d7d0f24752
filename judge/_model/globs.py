"""`submissions.yaml` names solutions and tests by globs, which know `*` and `{a,b}`."""

import functools
import re
from fnmatch import fnmatchcase

MAX_ALTERNATIVES = 1000

_INNERMOST_BRACES = re.compile(r"\{([^{}]*)\}")


def matches(glob: str, path: str) -> bool:
    """Say whether the glob matches the path, or a folder that holds it."""
    names = path.split("/")
    return any(
        len(pieces) <= len(names) and all(map(fnmatchcase, names, pieces))
        for pieces in alternatives(glob)
    )


@functools.cache
def alternatives(glob: str) -> list[list[str]]:
    """Expand the braces, and split each result at its slashes. Raise ValueError for a bad glob."""
    if "**" in glob or "[" in glob:
        raise ValueError("a glob may use `*` and `{a,b}`, but not `**` or `[xyz]`")
    waiting, expanded = [glob.replace("?", "[?]")], []
    while waiting:
        text = waiting.pop()
        if braces := _INNERMOST_BRACES.search(text):
            before, after = text[: braces.start()], text[braces.end() :]
            waiting += [before + choice.strip() + after for choice in braces[1].split(",")]
        elif "{" in text or "}" in text:
            raise ValueError("its braces do not pair up")
        else:
            expanded.append(text.rstrip("/").split("/"))
        if len(waiting) + len(expanded) > MAX_ALTERNATIVES:
            raise ValueError(f"its braces give more than {MAX_ALTERNATIVES:,} alternatives")
    return expanded
