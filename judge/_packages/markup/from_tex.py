"""This module turns a package's TeX into Markdown to read."""

import re
from collections.abc import Mapping

_PROBLEM_NAME = re.compile(r"^\\problemname\{(.*)\}[ \t]*$", re.MULTILINE)


class ConvertedTex(str):
    """This Markdown remembers the TeX that it was made from, which an export then uses."""

    source: str


def from_tex(tex: str) -> tuple[str, str]:
    """The title and the text. Everyday commands become Markdown; the rest stays as it is."""
    name = _PROBLEM_NAME.search(tex)
    text = _PROBLEM_NAME.sub("", tex)
    for pattern, replacement in (
        (r"^%.*\n", ""),
        (r"\\(?:sub)?section\*?\{([^{}]*)\}|\\begin\{(Input|Output)\}", r"## \1\2"),
        (r"\\(?:begin|end)\{(?:itemize|enumerate)\}\n?|\\end\{(?:Input|Output)\}", ""),
        (r"\\(?:begin|end)\{verbatim\}", "```"),
        (r"^[ \t]*\\item\s+", "- "),
        (r"\\texttt\{([^{}]*)\}", r"`\1`"),
        (r"\\textbf\{([^{}]*)\}", r"**\1**"),
        (r"\\(?:emph|textit)\{([^{}]*)\}", r"*\1*"),
    ):
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    converted = ConvertedTex(text.strip() + "\n")
    converted.source = _PROBLEM_NAME.sub("", tex)
    return name[1].replace("\\problemyamlname", "") if name else "", converted


def from_polygon(sections: Mapping[str, str]) -> str:
    """Join Polygon's sections, whose names are `legend`, `input` and so on, into one statement."""
    parts = [sections.get("legend", "")]
    for name in "input", "output", "interaction", "scoring", "notes":
        if text := sections.get(name, "").strip():
            parts.append(f"\\section*{{{name.title()}}}\n\n{text}")
    # In plain LaTeX, `\t` is an accent.
    return from_tex(re.sub(r"(?<!\\)\\t(?=\{)", r"\\texttt", "\n\n".join(parts)))[1]
