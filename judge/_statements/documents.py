"""This reads a statement that was saved as HTML, as Markdown or as text pasted from a browser."""

import re

from propjudge._model.errors import InputError
from propjudge._statements.from_html import outline_html
from propjudge._statements.from_markdown import outline_markdown
from propjudge._statements.limits import MAX_PAGE, MAX_SECTION, MAX_TEXT, check_size
from propjudge._statements.pasted.marking import with_markup
from propjudge._statements.pasted.outlining import outline_pasted
from propjudge._statements.sections import assemble, kind_of
from propjudge._statements.statement import Statement

_SAVE_IT = "save the page as HTML, or paste its text into a file"
_MARKDOWN_HEADING = re.compile(
    r"^(?:#{1,6} |\*\*)([^\n]{1,80})$|^([^\n]{1,80})\n[-=]{3,}$", re.MULTILINE
)
_HTML = re.compile(r"</(?:p|div|h[1-6]|pre|section|body)>", re.IGNORECASE)
_COMMON_WORD = re.compile(r"\b(?:the|of|is|and|an?|line|print|integers?)\b", re.IGNORECASE)


def parse_statement(text: str) -> Statement:
    """Read a statement whose lines end as on Unix."""
    if text.startswith("%PDF"):
        raise InputError(f"a statement cannot be read from a PDF; {_SAVE_IT}")
    if "\0" in text:
        raise InputError(f"the statement is not a text file; {_SAVE_IT}")
    check_size("the statement", len(text), MAX_PAGE)
    statement = _read(text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}").replace("\f", "\n"))
    if not (
        statement.input
        or statement.interaction
        or (statement.story and statement.samples)
        or "interactive" in statement.story
    ):
        raise InputError(
            "the statement has no section headed `Input`; "
            "give the whole of an English statement from AtCoder or Codeforces"
        )
    if not _COMMON_WORD.search(
        statement.story + statement.input + statement.output + statement.interaction
    ):
        raise InputError(
            "the statement is not in English; switch the page to English and save it again"
        )
    return statement


def _read(text: str) -> Statement:
    headings = (match[1] or match[2] for match in _MARKDOWN_HEADING.finditer(text))
    has_fences = "\n```" in text and not text.lstrip().startswith("<")
    is_markdown = has_fences or any(map(kind_of, headings))
    is_page = text.lstrip()[:15].lower().startswith(("<!doctype", "<html"))
    if is_page or (not is_markdown and _HTML.search(text)):
        return _marked(_assembled(outline_html(text)))
    check_size("the statement", len(text), MAX_TEXT)
    if is_markdown:
        return _marked(_assembled(outline_markdown(text)))
    return with_markup(_assembled(outline_pasted(text)))


def _assembled(outline: str) -> Statement:
    statement = assemble(outline)
    for name in ("story", "constraints", "input", "output", "notes"):
        check_size(f"the statement's {name} section", len(getattr(statement, name)), MAX_SECTION)
    return statement


def _marked(statement: Statement) -> Statement:
    """Some converters keep the headings of a page, but flatten its formulas."""
    return (
        statement
        if "$" in statement.story + statement.input + statement.constraints
        else with_markup(statement)
    )
