"""Text as people save it, and text as it is safe to show."""

import codecs
import hashlib
import re
import unicodedata

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_PLAIN = re.compile(r"[^\n\t -~]")
_INVISIBLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def decode(data: bytes) -> str:
    """A program's bytes as text. Nothing is lost: `encode` gives the same bytes back."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def decode_saved(data: bytes) -> str:
    """A saved file's bytes as text, whichever Unicode encoding and byte-order mark it has."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    return decode(data.removeprefix(codecs.BOM_UTF8))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def storable(text: str) -> str:
    """`text` as valid Unicode, with each byte that was not UTF-8 written as `\\xff`."""
    return text if text.isascii() else encode(text).decode("utf-8", "backslashreplace")


def printable(text: str) -> str:
    """`text` with nothing left that a terminal would obey or hide, but for tabs and newlines."""

    def escape(match: re.Match[str]) -> str:
        hidden = unicodedata.category(match[0]) in _INVISIBLE
        return ascii(match[0])[1:-1] if hidden else match[0]

    return _NOT_PLAIN.sub(escape, storable(text))


def one_line(text: str) -> str:
    """Like `printable`, for a name, which must not start a line of its own."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def digest(*parts: object) -> str:
    """A short name for some values, the same in every process."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else encode(str(part))
        hasher.update(b"%d:" % len(data) + data)
    return hasher.hexdigest()[:20]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
