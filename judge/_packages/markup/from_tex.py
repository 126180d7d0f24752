"""This module turns a package's TeX into Markdown. A command that it does not know stays."""

import re
import textwrap
import unicodedata
from collections.abc import Mapping
from urllib.parse import quote

from propjudge._packages.markup.tex_syntax import ARGUMENT, Scanner, without_comments

_PROBLEM_NAME = re.compile(rf"^[ \t]*\\problemname\s*{ARGUMENT}", re.MULTILINE)
_DEFINITION = re.compile(rf"\\(?:(?:re)?newcommand\*?|def)\s*\{{?\\([A-Za-z]+)\}}?\s*{ARGUMENT}")
_MAX_DEFINITION = 500
_MAX_DEPTH = 40
_MAX_LENGTH = 100_000
"""A longer text is left as TeX, so that no statement holds up the loading of its package."""

_MARKS = {"textbf": "**", "bf": "**", "bfseries": "**", "emph": "*", "textit": "*", "it": "*"}
_MARKS |= {"em": "*", "itshape": "*", "texttt": "`", "tt": "`", "ttfamily": "`"}
_ACCENTS = dict(
    zip(
        "`'^~\"cvru=.H",
        "\u0300\u0301\u0302\u0303\u0308\u0327\u030c\u030a\u0306\u0304\u0307\u030b",
        strict=True,
    )
)
_WORDS = (
    dict(zip(["aa", "AA", "o", "O", "ae", "AE", "ss", "l", "L", "i"], "åÅøØæÆßłŁi", strict=True))
    | {"ldots": "…", "dots": "…", "textbackslash": "\\", "textasciitilde": "~", "textbar": "|"}
    | {"textless": "<", "textgreater": ">", "textasciicircum": "^", "textunderscore": "_"}
    | {"textasciigrave": "`", "textquotesingle": "'", "LaTeX": "LaTeX", "TeX": "TeX", "$": r"\$"}
    | {"\\": "\\\n", "newline": "\\\n", "par": "\n\n", "-": "", "/": "", "@": "", "!": ""}
    | dict.fromkeys([",", ";", " ", "\n", "quad", "qquad"], " ")
    | {character: character for character in "#%&_{}"}
)
_LAYOUT = re.compile(
    r"noindent|indent|centering|ragged(left|right)|(small|med|big)skip|(new|clear)page|[hv]fill"
    r"|tiny|(script|footnote|normal)size|small|[lL]arge|LARGE|[hH]uge|hline|(top|mid|bottom)rule"
    r"|pagebreak|leavevmode|nextsample|remainingsamples|problemyamlname"
)
_DROPPED_ARGUMENTS = {"vspace": 1, "hspace": 1, "label": 1, "setlength": 2, "cline": 1, "rule": 2}
_DROPPED_ARGUMENTS |= {"color": 1, "textcolor": 1, "multicolumn": 2, "includesample": 1}
_DROPPED_ARGUMENTS |= dict.fromkeys(["underline", "mbox", "text", "textrm", "textsf", "textsc"], 0)
_FORMULAS = {"align": "aligned", "eqnarray": "aligned", "gather": "gathered", "equation": ""}
_FORMULAS |= {"displaymath": ""}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "<<": "«", ">>": "»", "~": " "}
_LIGATURES |= {"`": "‘", "*": r"\*"}


class ConvertedTex(str):
    """This Markdown remembers the TeX that it was made from, which an export then uses."""

    source: str


def from_tex(tex: str) -> tuple[str, str]:
    """Give the title and the text."""
    name, body = _PROBLEM_NAME.search(tex), _PROBLEM_NAME.sub("", tex)
    is_too_long = len(body) > _MAX_LENGTH
    text = ConvertedTex(
        body if is_too_long else _markdown(_expanded(without_comments(body))) + "\n"
    )
    text.source = body
    return _markdown(name[1]) if name else "", text


def from_polygon(sections: Mapping[str, str]) -> str:
    """Join Polygon's sections, whose names are `legend`, `input` and so on, into one statement."""
    parts = [sections.get("legend", "")]
    for name in "input", "output", "interaction", "scoring", "notes":
        if text := sections.get(name, "").strip():
            parts.append(f"\\section*{{{name.title()}}}\n\n{text}")
    # In plain LaTeX `\t` is an accent, `\bf` lasts beyond its braces, and `\epigraph` is unknown.
    tex = re.sub(r"(?<!\\)\\t(?=\{)", r"\\texttt", "\n\n".join(parts))
    tex = re.sub(r"(?<!\\)\\(bf|it|tt)(?=\{)", r"\\text\1", tex)
    epigraph = r"\\begin{flushright}\1\n\n\2\\end{flushright}"
    return from_tex(re.sub(rf"\\epigraph\s*{ARGUMENT}\s*{ARGUMENT}", epigraph, tex))[1]


def _expanded(tex: str) -> str:
    """Write out the commands that name a value, such as a bound on the input."""
    found = _DEFINITION.findall(tex)
    values = {name: value for name, value in found if len(value) <= _MAX_DEFINITION}
    return re.sub(
        r"\\\\|\\([A-Za-z]+)(?:\{\})?",
        lambda command: values.get(command[1], command[0]),
        _DEFINITION.sub("", tex),
    )


def _markdown(tex: str, depth: int = 0, *, is_code: bool = False) -> str:
    return tex if depth > _MAX_DEPTH else _Converter(tex, depth, is_code).text()


class _Converter:
    def __init__(self, tex: str, depth: int, is_code: bool) -> None:
        self._scanner, self._depth, self._is_code = Scanner(tex), depth, is_code

    def text(self) -> str:
        blocks, paragraph = [], ""
        while self._scanner.has_more:
            piece = self._piece()
            if piece.startswith("\n\n"):
                blocks += [_tidy(paragraph), piece.strip("\n")]
                paragraph = ""
            else:
                paragraph += piece
        if not blocks and self._depth:
            return paragraph
        text = "\n\n".join(filter(None, [*blocks, _tidy(paragraph)]))
        return f"\n\n{text}" if self._depth else text

    def _piece(self) -> str:
        """Convert what comes next. A block, such as a list, starts with an empty line."""
        take = self._scanner.take
        if found := take(r"(?s)\$\$(.+?)\$\$|\\\[(.{1,4000}?)\\\]"):
            return f"\n\n$$\n{_formula(found[1] or found[2])}\n$$"
        if found := take(r"(?s)\$((?:[^$\\]|\\.)+)\$|\\\((.{1,1000}?)\\\)"):
            return f"${_formula(found[1] or found[2])}$"
        if found := take(r"\\(?:verb\*?|lstinline)([^a-z*{\[])(.*?)\1"):
            return _marked("`", found[2])
        if found := take(r"\\begin\s*\{([A-Za-z]+\*?)\}"):
            return self._environment(found[1].rstrip("*"), self._scanner.body_of(found[1]))
        if found := take(r"(?s)\\([A-Za-z]+)\*?[ \t]*|\\(.)"):
            return self._command(found[1] or found[2], found[0])
        if take(r"(?=\{)"):
            return self._inner(self._scanner.argument())
        if take(r"\n\s*\n"):
            return "\n\n"
        found = take(r"(?s)---?|``|''|<<|>>|[\w ]+|.")
        plain = found[0] if found else ""
        return plain.replace("~", " ") if self._is_code else _LIGATURES.get(plain, plain)

    def _inner(self, tex: str) -> str:
        return _markdown(tex, self._depth + 1, is_code=self._is_code)

    def _line(self, tex: str) -> str:
        return " ".join(self._inner(tex).replace("\\\n", " ").split())

    def _command(self, name: str, written: str) -> str:
        scanner = self._scanner
        if name in _MARKS:
            tex = scanner.argument() if name.startswith(("text", "emph")) else scanner.rest()
            is_code = self._is_code or _MARKS[name] == "`"
            text = _markdown(tex, self._depth + 1, is_code=is_code)
            return text if self._is_code else _marked(_MARKS[name], text)
        if name in _ACCENTS:
            letter = self._inner(scanner.argument())
            return unicodedata.normalize("NFC", letter + _ACCENTS[name]) if letter else name
        if name in _WORDS:
            scanner.take(r"(?:\[[^\]\n]*\])?[ \t]*(?:\n(?![ \t]*\n))?" * (name == "\\"))
            return name if self._is_code and name == "$" else _WORDS[name]
        if name in _DROPPED_ARGUMENTS or _LAYOUT.fullmatch(name):
            for _ in range(_DROPPED_ARGUMENTS.get(name, 0)):
                scanner.argument()
            return ""
        return self._with_arguments(name) or written + self._unknown_arguments()

    def _with_arguments(self, name: str) -> str | None:
        argument = self._scanner.argument
        match name:
            case "section" | "subsection" | "subsubsection" | "paragraph":
                return f"\n\n{'##' if name == 'section' else '###'} {self._line(argument())}"
            case "includegraphics":
                self._scanner.option()
                return f"![]({quote(argument().strip())})"
            case "illustration":
                _, file, caption = argument(), argument(), argument()
                return f"\n\n![]({quote(file.strip())})\n\n{self._line(caption)}"
            case "caption":
                return f"\n\n{self._line(argument())}"
            case "footnote":
                return f" ({self._line(argument())})"
            case "url":
                return f"<{argument()}>"
            case "href":
                address = quote(argument().replace("\\", ""), safe=":/?#&=%+,;@")
                return f"[{self._line(argument())}]({address})"
        return None

    def _unknown_arguments(self) -> str:
        found = self._scanner.take(rf"(?:\[[^\]\n]*\]|{ARGUMENT})+")
        return found[0] if found else ""

    def _environment(self, name: str, body: str) -> str:
        scanner = Scanner(body)
        match name:
            case "verbatim" | "Verbatim" | "lstlisting":
                code = re.sub(r"\A(\[.*\])?[ \t]*\n", "", body).rstrip()
                fence = "```" + "`" * max(map(len, re.findall("`{3,}", code)), default=0)
                return f"\n\n{fence}\n{code}\n{fence}"
            case "itemize" | "enumerate" | "description":
                return "\n\n" + self._list(scanner, is_numbered=name == "enumerate")
            case "tabular" | "longtable":
                scanner.option()
                scanner.argument()
                return "\n\n" + self._table(scanner)
            case "quote" | "quotation":
                return "\n\n" + textwrap.indent(self._blocks(body), "> ", lambda _: True)
            case "Input" | "Output" | "Interaction" | "Explanation":
                return f"\n\n## {name}\n\n{self._blocks(body)}"
            case "figure" | "table" | "center" | "flushleft" | "flushright" | "minipage":
                scanner.take(
                    rf"(?:\[[^\]\n]*\])?(?:{ARGUMENT})?" if name == "minipage" else r"\[.*?\]"
                )
                return "\n\n" + self._blocks(scanner.rest())
        if name not in _FORMULAS:
            return f"\n\n\\begin{{{name}}}{body}\\end{{{name}}}"
        inner = _FORMULAS[name]
        formula = f"\\begin{{{inner}}}{body}\\end{{{inner}}}" if inner else body
        return f"\n\n$$\n{_formula(formula)}\n$$"

    def _blocks(self, tex: str) -> str:
        return self._inner(f"\n\n{tex}").strip("\n")

    def _list(self, scanner: Scanner, *, is_numbered: bool) -> str:
        items = []
        for number, tex in enumerate(scanner.split(r"\\item(?![A-Za-z])")[1:], 1):
            item = Scanner(tex)
            label, mark = self._line(item.option()), f"{number}. " if is_numbered else "- "
            if re.fullmatch(r"\d+[.)]", label):
                label, mark = "", f"{label} "
            text = f"{label} {self._blocks(item.rest())}".strip()
            items.append(mark + textwrap.indent(text, " " * len(mark)).lstrip())
        return "\n".join(items)

    def _table(self, scanner: Scanner) -> str:
        rows = [
            [self._line(cell).replace("|", r"\|") for cell in Scanner(row).split("&")]
            for row in scanner.split(r"\\\\(?:\[[\d.]+\w\w\])?|\\tabularnewline")
        ]
        rows = [row for row in rows if any(row)]
        width = max(map(len, rows), default=0)
        rows.insert(1, ["---"] * width)
        return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)


def _formula(tex: str) -> str:
    return " ".join(re.sub(r"(?<!\\)(\\\s*)$", "", tex).split())


def _marked(mark: str, text: str) -> str:
    """Markdown wants its marks next to the words, and not around whole blocks."""
    if not text.strip() or text.startswith("\n\n"):
        return text
    before, after = " " * text[0].isspace(), " " * text[-1].isspace()
    if mark == "`" and "`" in text:
        return f"{before}`` {text.strip()} ``{after}"
    return f"{before}{mark}{text.strip()}{mark}{after}"


def _tidy(paragraph: str) -> str:
    """Take away the indentation and the marks that would make code or a list of a paragraph."""
    lines = (line.strip() for line in paragraph.strip(" \t").removesuffix("\\\n").split("\n"))
    text = "\n".join(line for line in lines if line not in ("", "\\"))
    text = re.sub(r"^(?=[-+>#]+(?: |$))", r"\\", text, flags=re.MULTILINE)
    return re.sub(r"^(\d+)(?=[.)] )", r"\1\\", text, flags=re.MULTILINE)
