"""This module writes Markdown as TeX that problemtools, BAPCtools and Polygon all take."""

import re
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode as Node

from propjudge._model.text import one_line
from propjudge._packages.markup.formulas import UnfitFormula, fit_for_latex
from propjudge._packages.markup.images import ImagesForTex, is_remote
from propjudge._packages.markup.markdown import parse
from propjudge._packages.markup.symbols import escape, escape_code, for_verbatim

_STYLES = {"strong": "textbf", "b": "textbf", "em": "emph", "i": "emph", "var": "emph"}
_STYLES |= {"u": "underline", "sub": "textsubscript", "sup": "textsuperscript"}
_STYLES |= dict.fromkeys(["code", "tt", "kbd"], "texttt")
_NESTED = {"bullet_list": "itemize", "ordered_list": "enumerate", "blockquote": "quote"}
_DEEPEST = 4
"""LaTeX nests lists no deeper."""
_LINE_LENGTH = 80
"""About this many characters of a table fit across the page."""


def markdown_to_tex(markdown: str, images: ImagesForTex, notes: list[str]) -> str:
    document = parse(markdown)
    return _Writer(document, images, notes).blocks(document)


class _Writer:
    def __init__(self, document: Node, images: ImagesForTex, notes: list[str]) -> None:
        self.images, self.notes = images, notes
        headings = [node.tag for node in document.walk() if node.type == "heading"]
        # One heading above all others is a title, and the sections are those below it.
        self.section_tag = max("h2", min(headings, default=""))

    def blocks(self, parent: Node) -> str:
        return "\n\n".join(filter(None, map(self._block, parent.children)))

    def _block(self, node: Node) -> str:
        match node.type:
            case "heading":
                level = "section" if node.tag <= self.section_tag else "subsection"
                return f"\\{level}*{{{self._spans(node)}}}"
            case "fence" if node.info.strip() == "math":
                return self._formula(node.content.strip(), is_displayed=True)
            case "fence" | "code_block":
                return _environment("verbatim", for_verbatim(node.content.removesuffix("\n")))
            case "bullet_list" | "ordered_list" | "blockquote":
                return self._nested(node)
            case "table":
                return self._table(node)
            case "hr":
                return _environment("center", "* * *")  # problemtools cannot make HTML of a rule.
            case "footnote_reference":
                return f"\\textsuperscript{{{escape(node.meta['label'])}}} {self.blocks(node)}"
        return self._spans(node).strip()

    def _nested(self, node: Node) -> str:
        is_too_deep = sum(above.type in _NESTED for above in _ancestors(node)) >= _DEEPEST
        if node.type == "blockquote":
            return self.blocks(node) if is_too_deep else _environment("quote", self.blocks(node))
        items = []
        # The text may refer to an item by its number, where LaTeX would give it a letter.
        has_own_labels = node.type == "ordered_list" and (
            "start" in node.attrs or any(above.type == node.type for above in _ancestors(node))
        )
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            if is_too_deep:
                mark = f"{number}." if node.type == "ordered_list" else "--"
            else:
                mark = f"\\item[{number}.]" if has_own_labels else r"\item"
            items.append(f"{mark} {self.blocks(item)}")
        if is_too_deep:
            return "\n\n".join(items)
        return _environment(_NESTED[node.type], "\n".join(items))

    def _table(self, table: Node) -> str:
        rows = [row.children for part in table.children for row in part.children]
        lengths = [max(map(_printed_length, column)) for column in zip(*rows, strict=True)]
        columns = [str(cell.attrs.get("style", ":l")).partition(":")[2][0] for cell in rows[0]]
        if sum(lengths) > _LINE_LENGTH:
            fair = _LINE_LENGTH / len(lengths)
            spare = max(0.3, 0.9 - sum(n + 3 for n in lengths if n <= fair) / _LINE_LENGTH)
            shared_by = sum(n for n in lengths if n > fair)
            columns = [
                f"p{{{spare * n / shared_by:.2f}\\linewidth}}" if n > fair else column
                for n, column in zip(lengths, columns, strict=True)
            ]
        lines = [r"\hline"]
        for row in rows:
            cells = [self._spans(cell) for cell in row]
            cells = [f"\\textbf{{{cell}}}" for cell in cells] if row is rows[0] else cells
            lines.append(" & ".join(cells) + r" \\ \hline")
        tabular = f"\\begin{{tabular}}{{|{'|'.join(columns)}|}}"
        return _environment("center", "\n".join([tabular, *lines, r"\end{tabular}"]))

    def _spans(self, parent: Node) -> str:
        text = ""
        for span in map(self._span, parent.children):
            # Two formulas that touch would open a displayed one.
            text += "{}" * (text.endswith("$") and span.startswith("$")) + span
        return text

    def _span(self, node: Node) -> str:
        match node.type:
            case "text" | "text_special":
                return escape(node.content)
            case "softbreak":
                return "\n"
            case "hardbreak":
                return "~\\newline\n" if _is_in_paragraph(node) else " "
            case "code_inline":
                return f"\\texttt{{{escape_code(node.content)}}}"
            case "formula" | "display":
                is_displayed = node.type == "display" and _is_in_paragraph(node)
                return self._formula(node.content, is_displayed=is_displayed)
            case "strong" | "em" | "html":
                return f"\\{_STYLES[node.tag]}{{{self._spans(node)}}}"
            case "link":
                return _link(self._spans(node), str(node.attrs["href"]))
            case "image":
                return self._image(node)
            case "footnote_ref":
                return f"\\textsuperscript{{{escape(node.meta['label'])}}}"
        return self._spans(node)

    def _formula(self, formula: str, *, is_displayed: bool) -> str:
        try:
            tex = fit_for_latex(formula)
        except UnfitFormula as error:
            shown = one_line(formula[:200])
            self.notes.append(f"the formula ${shown}$ is printed as its source, as it {error}")
            return f"\\texttt{{{escape_code(' '.join(formula.split()))}}}"
        if not is_displayed:
            return f"${tex or '{}'}$"
        is_broken = r"\\" in tex and r"\begin" not in tex
        return f"\\[{_environment('gathered', tex) if is_broken else tex}\\]"

    def _image(self, node: Node) -> str:
        address, description = str(node.attrs["src"]), self._spans(node)
        if not (name := self.images.ship(address)):
            label = f"{{[}}Image{': ' * bool(description)}{description}{{]}}"
            return _link(label, address) if is_remote(address) else label
        if not _has_own_line(node):
            height = "1em" if _is_in_paragraph(node) else "5em"
            return f"\\includegraphics[height={height}]{{{name}}}"
        fellows = sum(other.type == "image" for other in _line_of(node))
        width = min(self.images.share_of_line(name), 0.9 / fellows)
        picture = f"\\includegraphics[width={width:.2f}\\textwidth]{{{name}}}"
        if fellows > 1:
            return picture
        title = escape(str(node.attrs.get("title", "")))
        return _environment("center", picture + f"\n\n{title}" * bool(title))


def _environment(name: str, body: str) -> str:
    return f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}"


def _link(label: str, address: str) -> str:
    """A statement is often read on paper, so the address is printed."""
    printed = escape(unquote(address))
    return label if label in (printed, escape(address)) else f"{label} ({printed})"


def _ancestors(node: Node) -> list[Node]:
    return [node.parent, *_ancestors(node.parent)] if node.parent else []


def _is_in_paragraph(node: Node) -> bool:
    return any(above.type == "paragraph" for above in _ancestors(node))


def _line_of(node: Node) -> list[Node]:
    lines: list[list[Node]] = [[]]
    for span in node.siblings:
        if span.type in ("softbreak", "hardbreak"):
            lines.append([])
        else:
            lines[-1].append(span)
    return next(line for line in lines if node in line)


def _has_own_line(image: Node) -> bool:
    return _is_in_paragraph(image) and all(
        span.type == "image" or (span.type == "text" and not span.content.strip())
        for span in _line_of(image)
    )


def _printed_length(cell: Node) -> int:
    return len(re.sub(r"\\[A-Za-z]+|[$_^{}`*]", "", cell.children[0].content))
