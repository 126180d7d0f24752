"""This outlines pasted text, in which only their words tell the headings and the samples."""

import re
from collections.abc import Iterator

from propjudge._statements.limits import MAX_SECTION, check_size
from propjudge._statements.outline import heading, preformatted
from propjudge._statements.pasted.copies import single_copies
from propjudge._statements.sections import kind_of, without_file_names

_LIMITS = re.compile(r"^(?P<title>[^\n]{1,200})\n+(?=time limit)", re.IGNORECASE | re.MULTILINE)
_FOOTER = re.compile(
    r"^(?:Codeforces \(c\)|Copyright Since|Language\n|Source Code\n)", re.MULTILINE
)
# A line of prose has several words, or ends where a formula was, or holds part of a formula.
_PROSE = re.compile(
    r"[A-Za-z]{2},? [a-z]{2,}\b.* [a-z]{2}|[A-Za-z].* .*[.:]$|[a-z][,:]? $|^[A-Z][a-z]+ .* $"
    r"|[a-z] [a-z]+-$|[\U0001d400-\U0001d7ff\u210e\u200b]"
)
_WRAPPED = re.compile(r"(?<=[^\n]{50}[a-z,])\n(?=[a-z]{2})")
_ANNOUNCES_LAYOUT = re.compile(r"(?i)(?:format|form|follows)\b.{0,120}[:.]$")
_SENTENCE = re.compile(r"[a-z]{2}.*[.:]$")


def outline_pasted(text: str) -> str:
    title = ""
    if limits := _LIMITS.search(text):  # What comes before the title is the site's menu.
        title, text = heading(limits["title"]), text[limits.end() :]
    text = without_file_names(_FOOTER.split(text)[0])
    parts = [title]
    for label, is_sample, lines in _sections(text.split("\n")):
        parts.append(heading(label) if label else "")
        if is_sample:
            lines = lines[1:] if lines[:1] == ["Copy"] else lines
            end = _end_of_answer(lines) if kind_of(label) == "sample output" else len(lines)
            parts.append(preformatted("\n".join(lines[:end])))
            lines = lines[end:]
        body = "\n".join(lines)
        check_size("a section of the statement", len(body), MAX_SECTION)
        body = _WRAPPED.sub(" ", single_copies(body))
        has_layout = kind_of(label) == "input" and "standard input" in body.lower()
        parts.append("".join(_with_layout(body)) if has_layout else body)
    return "\n".join(parts)


def _sections(lines: list[str]) -> list[tuple[str, bool, list[str]]]:
    """Give each heading, whether a sample follows it, and its lines."""
    sections: list[tuple[str, bool, list[str]]] = [("", False, [])]
    in_examples = False
    for line in lines:
        label, is_sample, body = sections[-1]
        kind = kind_of(line)
        # A line of a sample may happen to read like a heading.
        if is_sample and kind_of(label).endswith("input"):
            kind = kind if kind.endswith("output") and "output" in line.lower() else ""
        elif is_sample and not (kind.endswith("input") or line[:1].isupper()):
            kind = ""
        if kind:
            in_examples = in_examples or kind == "examples" or kind.startswith("sample")
            sections.append((line, in_examples and kind.endswith(("input", "output")), []))
        elif body or line.strip():
            body.append(line)
    return sections


def _end_of_answer(lines: list[str]) -> int:
    """Find where a sample's answer gives way to its explanation."""
    if lines and len(lines[0].split()) > 5 and re.search(r"[a-z][. ]$", lines[0]):
        return 0
    for end, line in enumerate(lines[1:], 1):
        if _PROSE.search(line[:300]):
            # If the explanation starts with a formula, its tokens came first, one to a line.
            for start in range(max(1, end - 40), end + 1):
                tokens = "".join(lines[start:end])
                if tokens and line.startswith(tokens):
                    return start
            while end > 1 and lines[end - 1] in ("(", "[", "{", "|", "\N{DIVIDES}"):
                end -= 1
            return end
    return len(lines)


def _with_layout(section: str) -> Iterator[str]:
    """Mark the lines that follow "in the following format:" as preformatted."""
    block: list[str] = []
    expected = False
    for line in map(str.strip, [*section.split("\n"), "the end."]):
        if not line:
            continue
        if expected and not _SENTENCE.search(re.sub(r"\$[^$]*\$", "", line[:1000])):
            block.append(line)
            continue
        if block:
            yield preformatted("\n".join(block))
        block, expected = [], bool(_ANNOUNCES_LAYOUT.search(line[-200:])) or line.endswith(":")
        yield "" if line == "the end." else line + "\n"
