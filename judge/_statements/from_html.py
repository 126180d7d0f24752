"""This outlines HTML: a statement as a site serves it, or a whole page as a browser saved it."""

import re

from propjudge._statements.html_tree import Element, parse_html
from propjudge._statements.outline import heading, preformatted
from propjudge._statements.tex import as_tex, script

_BLOCKS = {"p", "div", "li", "ul", "ol", "tr", "br", "hr", "section", "blockquote", "center"}
_BLOCKS |= {"dt", "dd", "details", "summary"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_HEADING_CLASSES = {"section-title", "title", "h2"}
_SECTION_CLASSES = {"input-specification": "Input", "output-specification": "Output"}
_HIDDEN = {"head", "script", "style", "nav", "footer", "form", "button", "svg", "del", "s"}
_HIDDEN_CLASSES = {"lang-ja", "btn", "div-btn-copy", "input-output-copier", "epigraph"}
_HIDDEN_CLASSES |= {"tex-font-style-striked"}
# MathJax 2 leaves the TeX in a script beside these.
_HIDDEN_CLASSES |= {"MathJax_Preview", "MathJax", "MathJax_CHTML", "MathJax_SVG"}
_SCRIPTS = {"sub": "_", "sup": "^"}
_MATHML_SCRIPTS = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "munderover": "_^"}
_SPACE = re.compile(r"\s+")


def outline_html(text: str) -> str:
    root = parse_html(text)
    for element in root.walk():
        if "problem-statement" in element.classes:
            return "".join(_flow(e) for e in root.walk() if "problem-statement" in e.classes)
        if any(_is_atcoder_statement(child) for child in element.children):
            return _flow(element)  # The title and the limits stand beside the statement.
    return _flow(root)


def _is_atcoder_statement(node: Element | str) -> bool:
    return isinstance(node, Element) and node.attributes.get("id") == "task-statement"


def _flow(node: Element | str) -> str:
    if isinstance(node, str):
        return _SPACE.sub(" ", node)
    if _is_formula(node):
        return _formula(node)
    if _is_hidden(node):
        return ""
    if node.tag == "pre":
        return preformatted(_verbatim(node))
    if node.tag == "img":  # Old statements show a hard formula as a picture.
        return " [picture] " if node.classes == {"tex-formula"} else ""
    text = "".join(map(_flow, node.children))
    if node.tag in _HEADINGS or node.classes & _HEADING_CLASSES:
        return heading(text)
    for name in node.classes & _SECTION_CLASSES.keys():
        return heading(_SECTION_CLASSES[name]) + text + "\n"
    if node.tag in ("code", "tt", "kbd") or "tex-font-style-tt" in node.classes:
        return f"`{text.replace('`', '')}`" if text.strip() else text
    if node.tag in _SCRIPTS:
        return script(_SCRIPTS[node.tag], text)
    if "property-title" in node.classes or node.tag in ("td", "th"):
        return text + " "
    return f"\n{text}\n" if node.tag in _BLOCKS else text


def _verbatim(node: Element | str) -> str:
    if isinstance(node, str):
        return node
    if _is_formula(node):
        return _formula(node)
    if _is_hidden(node):
        return ""
    text = "".join(map(_verbatim, node.children))
    return text.removesuffix("\n") + "\n" if node.tag in ("br", "div", "li") else text


def _is_hidden(element: Element) -> bool:
    return element.tag in _HIDDEN or bool(element.classes & _HIDDEN_CLASSES)


def _is_formula(element: Element) -> bool:
    return (
        element.tag in ("var", "math", "mjx-container")
        or bool(element.classes & {"tex-span", "katex"})
        or element.attributes.get("type", "").startswith("math/tex")
    )


def _formula(element: Element) -> str:
    tex = as_tex(_tex(element).replace("$", ""))
    return f"${tex}$" if tex else ""


def _tex(node: Element | str) -> str:
    if isinstance(node, str):
        return node
    if node.tag in ("mjx-math", "svg") or node.classes & {"katex-html", "MathJax_Preview"}:
        return ""
    if node.tag == "span" and node.classes & _HIDDEN_CLASSES:
        return ""
    elements = [child for child in node.children if isinstance(child, Element)]
    if node.tag == "semantics" and elements:  # The last is the source, if that was kept.
        return _tex(elements[-1])
    if node.tag in _MATHML_SCRIPTS and elements:
        base, *scripts = map(_tex, elements)
        return base + "".join(map(script, _MATHML_SCRIPTS[node.tag], scripts))
    if node.tag in ("mfrac", "msqrt"):
        parts = "".join(f"{{{_tex(element)}}}" for element in elements)
        return rf"\frac{parts}" if node.tag == "mfrac" else rf"\sqrt{{{parts}}}"
    text = "".join(map(_tex, node.children))
    return script(_SCRIPTS[node.tag], text) if node.tag in _SCRIPTS else text
