"""This module parses Markdown as statements use it: with tables, formulas and a little HTML."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin

# The dollarmath plugin knows one spelling of a formula, and statements come with all of these.
_FORMULA = re.compile(
    r"\${6}(?P<wide_codeforces>[^$]+)\${6}"
    r"|\${3}(?P<codeforces>[^$]+)\${3}"
    r"|\$\$(?P<wide>(?:[^$\\]|\\.|\$(?!\$))+)\$\$"
    r"|\$`(?P<github>[^`]+)`\$"
    r"|\$(?P<plain>(?!\s)(?:[^$\\`]|\\.)+(?<!\s))\$(?!\d)"
    # With a space inside a dollar sign, it takes a sign of TeX to tell a formula from two prices.
    r"|\$(?P<spaced>(?=[^$]*[\\^_=<]|\s+\w\s+\$)(?:[^$\\`]|\\.)+)\$(?![\w\\])"
    r"|\\\((?P<round>(?:[^\\]|\\[^()])+)\\\)"
    r"|(?<![^\n])\\\[(?P<wide_square>(?:[^\\]|\\[^\[\]])+)\\\](?![^\n])",
    re.DOTALL,
)
_DISPLAY = re.compile(r"^[ \t]*(\$\$|\\\[)[ \t]*\n(?:.*\S.*\n)+?[ \t]*(\$\$|\\\])[ \t]*$", re.M)
# Only these count as HTML, since `a<b and c>d` has the form of a tag too.
_HTML = re.compile(
    r"<(?P<tag>sub|sup|b|strong|i|em|u|code|tt|kbd|var)>(?P<inner>.{0,1000}?)</(?P=tag)>"
    r"|<img\s[^<>]*?\bsrc=(?P<quote>[\"']?)(?P<source>[^<>]+?)(?P=quote)(?:\s[^<>]*|/)?>"
    r"|(?P<break><br ?/?>)"
    r"|<!--.*?-->|</?(?:p|div|center)(?:\s+\w+=[^<>]*)?>",
    re.DOTALL | re.IGNORECASE,
)


def parse(markdown: str) -> SyntaxTreeNode:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 40})
    parser.enable("table").use(footnote_plugin, inline=False, move_to_end=False)
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.inline.ruler.before("autolink", "html", _html)
    return SyntaxTreeNode(parser.parse(_with_whole_formulas(parser, markdown)))


def image_addresses(markdown: str) -> Iterator[str]:
    return (str(node.attrs["src"]) for node in parse(markdown).walk() if node.type == "image")


def _with_whole_formulas(parser: MarkdownIt, markdown: str) -> str:
    """Keep a formula's `|` from ending a table's cell, and its `+` from starting a list."""
    lines = markdown.split("\n")
    in_code: set[int] = set()
    for token in parser.parse(markdown):
        numbers = range(*token.map) if token.map else range(0)
        if token.type in ("fence", "code_block"):
            in_code.update(numbers)
        elif token.type == "tr_open":
            for number in numbers:
                lines[number] = _FORMULA.sub(_with_escaped_bars, lines[number])
    text = "\n".join(lines)

    def on_one_line(display: re.Match[str]) -> str:
        if text.count("\n", 0, display.start()) in in_code:
            return display[0]
        return re.sub(r"(?<!\\)%.*\n\s*|\n\s*", " ", display[0])

    return _DISPLAY.sub(on_one_line, text)


def _with_escaped_bars(formula: re.Match[str]) -> str:
    return re.sub(r"(?<!\\)\|", r"\\|", formula[0])


def _formula(state: StateInline, silent: bool) -> bool:
    if not (match := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        spelling = match.lastgroup or ""
        token = state.push("display" if spelling.startswith("wide") else "formula", "", 0)
        token.content = match[spelling].strip()
    state.pos = match.end()
    return True


def _html(state: StateInline, silent: bool) -> bool:
    if not (match := _HTML.match(state.src, state.pos, state.posMax)):
        return False
    if silent:
        pass
    elif match["tag"]:
        token = state.push("html", match["tag"].lower(), 0)
        token.content = match["inner"]
        token.children = state.md.parseInline(match["inner"], state.env)[0].children
    elif match["source"]:
        state.push("image", "img", 0).attrs = {"src": html.unescape(match["source"])}
    elif match["break"]:
        state.push("hardbreak", "br", 0)
    state.pos = match.end()
    return True
