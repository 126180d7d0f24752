"""This reads a statement that was saved as HTML, as Markdown or as text pasted from a browser."""

import re

from propjudge._statements.from_html import outline_html
from propjudge._statements.from_markdown import outline_markdown
from propjudge._statements.sections import assemble
from propjudge._statements.statement import Statement

_MARKDOWN = re.compile(r"^(?:#{1,6} +[A-Za-z]{2}|```)", re.MULTILINE)


def parse_statement(text: str) -> Statement:
    """Read a statement whose lines end as on Unix."""
    is_html = text.lstrip().startswith("<") and not _MARKDOWN.search(text)
    return assemble(outline_html(text) if is_html else outline_markdown(text))
