"""These are the limits on the size of a statement."""

from propjudge._model.errors import InputError

MAX_PAGE = 8 << 20
"""A saved page has its scripts, its styles and perhaps its pictures."""
MAX_TAGS = 200_000
"""A rendered formula takes some tens of tags."""
MAX_TEXT = 512 << 10
"""This is for Markdown and pasted text, with their samples."""
MAX_SECTION = 50_000


def check_size(what: str, size: int, limit: int, unit: str = "characters") -> None:
    if size > limit:
        raise InputError(
            f"{what} has {size:,} {unit}, and the limit is {limit:,}; "
            "keep only one problem's own text in the file"
        )
