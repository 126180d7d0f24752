"""This builds a tree from HTML, which may be as untidy as a browser allows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from propjudge._statements.limits import MAX_TAGS, check_size

_MAX_DEPTH = 120  # Elements that lie deeper become siblings, so that recursion stays safe.
_VOID = {"br", "hr", "img", "input", "link", "meta", "col", "wbr", "source"}

ATTRIBUTES = r"""(?:\s*+[\w:.-]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>"']++))?)*+\s*+/?"""
_MARKUP = re.compile(
    rf"(?P<comment><!--.*?(?:-->|\Z)|<[!?][^<>]*+>)"
    rf"|(?P<tag><(?P<raw>script|style)\b.*?(?:</(?P=raw)>|\Z)|</?[a-z][\w:-]*+{ATTRIBUTES}>)|<",
    re.DOTALL | re.IGNORECASE,
)


@dataclass(frozen=True)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element | str] = field(default_factory=list)

    @property
    def classes(self) -> set[str]:
        return set(self.attributes.get("class", "").split())

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def walk(self) -> Iterator[Element]:
        """Give this element and all that it holds, in the order of the text."""
        waiting = [self]
        while waiting:
            element = waiting.pop()
            yield element
            waiting += [child for child in element.children[::-1] if isinstance(child, Element)]


def parse_html(text: str) -> Element:
    check_size("the statement", text.count("<"), MAX_TAGS, "tags")
    builder = _Builder()
    # Statements leave the sign in `a<b` unescaped, where html.parser would see a tag.
    builder.feed(_MARKUP.sub(lambda m: m["tag"] or ("" if m["comment"] else "&lt;"), text))
    builder.close()
    return builder.open[0]


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("p", "li") and self.open[-1].tag == tag:
            self.open.pop()
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in _VOID and len(self.open) < _MAX_DEPTH:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self.open) - 1, 0, -1):
            if self.open[depth].tag == tag:
                del self.open[depth:]
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
