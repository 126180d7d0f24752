"""This outlines Markdown, by way of HTML, since Markdown may hold HTML of its own."""

import html
import itertools
import re
from collections.abc import Iterator

from propjudge._statements.from_html import outline_html
from propjudge._statements.html_tree import ATTRIBUTES

_FENCE = re.compile(r"(`{3,}+|~{3,}+)\s*+([^`]*+)")
_SAMPLE_LABEL = re.compile(r"(input|output)(\d*)\b")  # As in "```input1".
_HEADING = re.compile(r"#{1,6} +(.*)|\*\*([^*]{1,40})\*\*:?")
_RULE = re.compile(r"[-=*_ ]{3,}")
_BULLET = re.compile(r"(?:(?:[-*+]|\d{1,2}\.) +)+")
_TAGS = "p|div|span|br|hr|ul|ol|li|pre|code|var|sub|sup|h[1-6]|img|a|b|i|u|s|em|strong|font|center"
_TAGS += "|table|thead|tbody|tr|td|th|blockquote|details|summary|section|tt|del"
_INLINE = re.compile(
    rf"(?P<tag></?(?:{_TAGS})\b{ATTRIBUTES}>)"
    r"|`(?P<code>[^`]{1,200}+)`"
    r"|(?P<formula>(?P<dollars>\${1,3}+)[^$]{1,1000}+(?P=dollars))"
    r"|!?\[(?P<link>[^\[\]]*+)\]\([^()]*+\)"
    r"|\\(?P<escaped>[_*#.<>+-])"
    r"|\*\*|<"
)
_STRAY_BRACKET = re.compile(rf"<(?!/?(?:{_TAGS})\b{ATTRIBUTES}>)")


def outline_markdown(text: str) -> str:
    return outline_html("".join(_blocks(iter(text.split("\n")))))


def _blocks(lines: Iterator[str]) -> Iterator[str]:
    """Give the HTML for each line, or for each run of lines that makes a preformatted block."""
    block: list[str] = []
    labels: set[str] = set()
    after_gap = True
    for raw in itertools.chain(lines, [""]):
        line = raw.strip()
        if line.startswith(">"):
            block += [_inline(line[1:].strip())] if line[1:].strip() else []
            continue
        if raw.startswith(("    ", "\t")) and (after_gap or block) and _is_code(line):
            block.append(html.escape(line))
            continue
        if block:
            yield "<pre>" + "\n".join(block) + "</pre>"
            block = []
        after_gap = not line
        if fence := _FENCE.fullmatch(line):
            label = _SAMPLE_LABEL.match(fence[2])
            # An archive may repeat a sample's label on a block of its explanation.
            if label and (not label[2] or label[0] not in labels):
                labels.add(label[0])
                yield f"<h3>Sample {label[1]}</h3>"
            yield _fenced(lines, fence[1][:3])
        elif title := _HEADING.fullmatch(line):
            yield f"<h3>{_inline((title[1] or title[2] or '').rstrip('# '))}</h3>"
        elif not line or _RULE.fullmatch(line):
            yield "<br>"
        elif bullet := _BULLET.match(line):
            yield "<br>" + _inline(line[bullet.end() :].replace(":-   - ", ":<br>")) + "\n"
        else:
            yield _inline(line) + ("<br>" if raw.endswith("  ") else "\n")


def _fenced(lines: Iterator[str], fence: str) -> str:
    body = itertools.takewhile(lambda line: not re.fullmatch(f"{fence}+", line.strip()), lines)
    # Converters leave the entities and the line breaks of the HTML in a sample.
    return "<pre>" + re.sub(r"<(?!br>)", "&lt;", "\n".join(body)).replace("<br>\n", "\n") + "</pre>"


def _is_code(line: str) -> bool:
    """Say whether an indented line is a preformatted one, and not prose or an item of a list."""
    return bool(line) and not re.search(r"^(?:[-*] \S*[a-z$]|```|<)|[a-z]{2} [a-z]+ [a-z]{2}", line)


def _inline(text: str) -> str:
    return _INLINE.sub(_span, text)


def _span(match: re.Match[str]) -> str:
    if match["code"]:
        return f"<code>{_STRAY_BRACKET.sub('&lt;', match['code'])}</code>"
    if match["formula"] or match[0] == "<":
        return _STRAY_BRACKET.sub("&lt;", match[0])
    return match["tag"] or html.escape(match["link"] or match["escaped"] or "")
