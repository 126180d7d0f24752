"""This module takes the statement proper from a Markdown file that holds a whole problem."""

import re

from propjudge._statements.sections import kind_of

_PIECE = re.compile(
    r"(?P<code>^ {0,3}(?P<fence>```+|~~~+)[^`\n]*\n(?s:.*?)^ {0,3}(?P=fence)[`~]*[ \t]*$"
    r"|(?:^(?: {4}|\t).*\n)+)"
    r"|^#{1,6} +(?P<heading>.*)|^(?P<underlined>\S.*)\n[-=]{3,}[ \t]*$|.*\n?",
    re.MULTILINE,
)
_LIMIT = re.compile(r"[\W_]*(time|memory) limit( per test)?[ :*]*[\d$]", re.IGNORECASE)
_SAMPLES = ("examples", "sample input", "sample output")


def statement_within(page: str, title: str) -> str:
    """Leave out the title, the limits and the samples, which a package holds elsewhere."""
    kept, is_at_head, in_samples, awaits_sample = [], True, False, False
    for piece in _PIECE.finditer(page):
        heading = (piece["heading"] or piece["underlined"] or "").strip(" #")
        kind = "" if piece["code"] else kind_of(heading or piece[0].strip())
        is_title = bool(title) and not kind and title in heading
        if is_at_head and (is_title or _LIMIT.match(piece[0])):
            continue
        is_at_head = is_at_head and not kind
        if kind in _SAMPLES or (in_samples and kind in ("input", "output")):
            in_samples = awaits_sample = True
        elif piece["code"] and awaits_sample:
            awaits_sample = False
        else:
            if heading or kind:
                in_samples = awaits_sample = False
            elif in_samples and piece[0].strip() and "## Notes\n\n" not in kept:
                kept.append("## Notes\n\n")
            kept.append(piece[0])
    return "".join(kept).strip("\n") + "\n"
