"""This module turns a package's TeX into Markdown to read."""

import re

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
