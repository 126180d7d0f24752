"""Statements: plain Markdown as TeX for a package, and a package's TeX as text to read."""

import re
from collections.abc import Iterator

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {"[": "{[}", "]": "{]}", "≤": r"$\le$", "≥": r"$\ge$", "≠": r"$\ne$", "×": r"$\times$"}
    | {"\N{MINUS SIGN}": "$-$", "…": r"\ldots{}", "→": r"$\to$", "·": r"$\cdot$"}
)
_INLINE = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<ticks>`+)(?P<code>.+?)(?P=ticks)"
    r"|(?P<dollars>\$\$?)(?P<math>[^\s$]([^$]*[^\s$\\])?)(?P=dollars)(?!\d)"
    r"|\*\*(?P<bold>\S(.*?\S)??)\*\*"
    r"|(?<![\w*])(?P<mark>[*_])(?P<emphasis>[^\s*_](.*?\S)??)(?P=mark)(?!\w)"
    r"|\[(?P<label>[^\]]+)\]\((?P<address>\S+)\)",
    re.DOTALL,
)
# A formula passes through only if it is made of these, so that no statement can break TeX.
_MATH = re.compile(
    r"([\w\s^+\-*/=<>()\[\]{}|.,;:!']|\\[,;! {}|]|\\(alpha|beta|bmod|cdots?|dots|frac|geq?|gcd|in"
    r"|infty|l?ceil|rceil|ldots|leq?|[lr]floor|log|max|min|neq?|oplus|pi|pm|pmod|prod|sqrt|sum"
    r"|text|mathrm|times|to|varepsilon)(?![A-Za-z]))+",
    re.ASCII,
)
_FENCE = re.compile(r"^ {0,3}(```+|~~~+)[^\n`]*\n(.*?)^ {0,3}\1[ \t]*$", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^(#{1,6}) +(.*?)[ #]*$", re.MULTILINE)
_ITEM = re.compile(r"^[ \t]*(?:[-*+]|\d+[.)]) +", re.MULTILINE)
_PROBLEM_NAME = re.compile(r"^\\problemname\{(.*)\}[ \t]*$", re.MULTILINE)


def to_tex(title: str, markdown: str) -> str:
    blocks = [rf"\problemname{{{_escape(' '.join(title.split()))}}}"]
    pieces = _FENCE.split(markdown)
    for prose, code in zip(pieces[::3], [*pieces[2::3], None], strict=True):
        blocks += _blocks(prose)
        blocks += [_verbatim(code)] if code else []
    return "\n\n".join(blocks) + "\n"


def _blocks(prose: str) -> Iterator[str]:
    for block in re.split(r"\n\s*\n", _HEADING.sub(r"\n\g<0>\n", prose)):
        block = block.strip("\n")
        if heading := _HEADING.fullmatch(block):
            level = "section" if len(heading[1]) <= 2 else "subsection"
            yield rf"\{level}*{{{_inline(heading[2])}}}"
        elif block and all(line.startswith(("    ", "|")) for line in block.splitlines()):
            yield _verbatim(block + "\n")
        elif block.strip():
            text, *items = _ITEM.split(block)
            if text.strip():
                yield _inline(text.strip())
            if items:
                kind = "enumerate" if block[len(text) :].lstrip()[0].isdigit() else "itemize"
                lines = [rf"\item {_inline(item.strip())}" for item in items]
                yield "\n".join([rf"\begin{{{kind}}}", *lines, rf"\end{{{kind}}}"])


def _verbatim(text: str) -> str:
    return "\\begin{verbatim}\n" + text.replace("\\end{verb", "\\end {verb") + "\\end{verbatim}"


def _inline(text: str) -> str:
    pieces, done = [], 0
    for span in _INLINE.finditer(text):
        pieces += [_escape(text[done : span.start()]), _span(span)]
        done = span.end()
    return "".join([*pieces, _escape(text[done:])])


def _span(span: re.Match[str]) -> str:
    if span["code"]:
        return rf"\texttt{{{_escape(span['code']).replace('--', '-{}-')}}}"
    if span["bold"]:
        return rf"\textbf{{{_inline(span['bold'])}}}"
    if span["emphasis"]:
        return rf"\emph{{{_inline(span['emphasis'])}}}"
    if span["label"]:
        return f"{_inline(span['label'])} ({_escape(span['address'])})"
    if (math := span["math"]) and _MATH.fullmatch(math) and math.count("{") == math.count("}"):
        return span[0]
    return _escape(span["escaped"] or span[0])


def _escape(text: str) -> str:
    return text.translate(_ESCAPES).replace("$$", "${}$")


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
    return name[1].replace("\\problemyamlname", "") if name else "", text.strip() + "\n"
