"""This cuts an outline into the sections of a statement."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from propjudge._model.errors import InputError
from propjudge._statements.outline import HEADING, PREFORMATTED
from propjudge._statements.statement import Statement

_NUMBER = r"(?: ?#? ?\d+)?"
_KINDS = {
    "story": r"(?:problem |task )?(?:statement|description)|problem|story|legend",
    "constraints": r"constraint?s?|limits",
    "input": rf"inputs?(?: format| specification| data)?{_NUMBER}",
    "output": rf"(?:outputs?|print)(?: format| specification| data)?{_NUMBER}",
    "interaction": r"interaction(?: protocol)?|input(?: and | ?/ ?)output",
    "examples": rf"(?:examples?|samples?)(?: tests?(?:\(s\))?)?{_NUMBER}",
    "sample input": rf"(?:sample|example) input{_NUMBER}|input (?:example|sample){_NUMBER}",
    "sample output": rf"(?:sample|example) output{_NUMBER}|output (?:example|sample){_NUMBER}",
    "notes": r"notes?|notice|hints?|explanation|scoring|partial scores?",
    "japanese": r"問題文|制約|入力|出力|[入出]力例 ?\d*",
}
_ANY_KIND = re.compile("|".join(f"({pattern})" for pattern in _KINDS.values()))
_TITLE = re.compile(r"[A-Z]\w?\d? ?[-.] (.+?)(?: Editorial)?")  # As in "B1. Two Rows".
_TIME = re.compile(r"(?i)time limit(?: per test)?[ :*\n]*+(\d{1,5}(?:\.\d{1,3})?) ?(s|ms|milli)")
_MEMORY = re.compile(r"(?i)memory limit(?: per test)?[ :*\n]*+(\d{1,7}) ?([mgk])")
_FILE_NAME = re.compile(
    r"^\f?(?:input|output)[ :\n]{0,9}(?:standard (?:input|output)|stdin|stdout|\w{1,20}\.txt) ?$",
    re.MULTILINE,
)
_MEBIBYTES = {"k": 1 / 1024, "m": 1, "g": 1024}
_FORMULA = re.compile(
    r"`[^`]*+`|\$\$([^$]++)\$\$|\$([^$]++)\$|\\[(\[]((?:[^\\]|\\[^()\[\]])++)\\[)\]]"
)


@dataclass(frozen=True)
class _Section:
    title: str
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(filter(None, self.lines))

    def split_sample(self) -> tuple[str | None, list[str]]:
        """Give the first preformatted block, and the paragraphs after it."""
        block: list[str] = []
        for at, line in enumerate([*self.lines, ""]):
            if line.startswith(PREFORMATTED):
                block.append(line.removeprefix(PREFORMATTED) + "\n")
            elif block:
                return "".join(block), self.lines[at:]
        return None, self.lines


def kind_of(title: str) -> str:
    """Say which section a heading opens. An unknown one gives the empty string."""
    title = title[:80].lower().strip(" :*").removesuffix("copy").strip(" :*")
    match = _ANY_KIND.fullmatch(title)
    return list(_KINDS)[match.lastindex - 1] if match and match.lastindex else ""


def without_file_names(text: str) -> str:
    """Drop "input: standard input" from the head of a page, where it would pass for a section."""
    return _FILE_NAME.sub("", text)


def assemble(outline: str) -> Statement:
    texts: dict[str, str] = dict.fromkeys(_KINDS, "")
    blocks: dict[str, list[str]] = {"sample input": [], "sample output": []}
    title, in_examples = "", False
    for section in _sections(without_file_names(outline)):
        kind = kind_of(section.title)
        in_examples = kind != "story" and (in_examples or kind == "examples" or kind in blocks)
        sample, rest = section.split_sample()
        is_output_due = texts["input"] and not texts["output"]
        if kind == "constraints" and is_output_due and section.text.startswith("Print "):
            kind = "output"  # Its heading is a slip.
        if kind in ("input", "output") and in_examples and sample is not None:
            kind = f"sample {kind}"
        if kind in blocks:
            blocks[kind] += [] if sample is None else [sample]
            texts["notes"] += "\n" + _Section("", rest).text
        elif kind in ("input", "output"):
            if kind == "input" and texts[kind] and blocks["sample input"]:
                raise InputError("the statement holds several problems; keep only one in the file")
            texts[kind] = section.text  # Some archives give a section twice.
        else:
            if not (title or kind or texts["input"]):
                named = _TITLE.fullmatch(section.title[:200])
                title = named[1] if named else section.title
            if kind in ("", "notes", "examples"):
                kind = "notes" if texts["input"] or texts["interaction"] else "story"
            texts[kind] += "\n" + section.text
    time, memory = _TIME.search(outline), _MEMORY.search(outline)
    return Statement(
        title=title,
        story=texts["story"].strip(),
        constraints=texts["constraints"].strip(),
        input=texts["input"],
        output=texts["output"],
        interaction=texts["interaction"].strip(),
        notes=texts["notes"].strip(),
        samples=tuple(zip(blocks["sample input"], blocks["sample output"], strict=False)),
        time_limit=float(time[1]) / (1 if time[2].lower() == "s" else 1000) if time else None,
        memory_limit=round(int(memory[1]) * _MEBIBYTES[memory[2].lower()]) if memory else None,
    )


def _sections(outline: str) -> Iterator[_Section]:
    section = _Section("")
    for line in outline.split("\n"):
        if line.startswith(PREFORMATTED):
            section.lines.append(line)
        elif line.startswith(HEADING) or kind_of(line):
            yield section
            section = _Section(line.strip())
        else:
            section.lines.append(_paragraph(line))
    yield section


def _paragraph(line: str) -> str:
    """Put single spaces between words, and single dollars around formulas."""
    return _FORMULA.sub(_in_dollars, " ".join(line.replace("$$$", "$").split()))


def _in_dollars(match: re.Match[str]) -> str:
    formula = (match[1] or match[2] or match[3] or "").strip()
    # Authors often open a bracket outside a formula and close it inside, or the other way round.
    unclosed = sum(map(formula.count, "([")) - sum(map(formula.count, ")]"))
    if unclosed > 0 and formula[0] == "(" and formula[1:].strip():
        return f"(${formula[1:].strip()}$"
    if unclosed < 0 and formula[-1] == ")" and formula[:-1].strip() and "right" not in formula:
        return f"${formula[:-1].strip()}$)"
    return f"${formula}$" if formula else match[0]
