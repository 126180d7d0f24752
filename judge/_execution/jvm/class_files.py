"""This module reads and edits the one part of a class file that names other classes' members.

That is its constant pool, which chapter 4.4 of the JVM specification describes.
"""

import struct
from collections.abc import Collection

_TEXT, _LONG, _DOUBLE, _CLASS = 1, 5, 6, 7
_MEMBERS = (9, 10, 11)
_SIZES = {
    **dict.fromkeys((7, 8, 16, 19, 20), 2),
    15: 3,
    **dict.fromkeys((3, 4, 9, 10, 11, 12, 17, 18), 4),
    **dict.fromkeys((_LONG, _DOUBLE), 8),
}
_COUNT_AT, _POOL_AT = 8, 10


class ClassFile:
    """A file that cannot be read or edited raises ValueError."""

    def __init__(self, code: bytes) -> None:
        self._code = code
        self._starts: dict[int, int] = {}
        """Each constant's content starts here, just after its tag."""
        self._count = self._number(_COUNT_AT)
        index, at = 1, _POOL_AT
        while index < self._count:
            tag = code[at] if at < len(code) else None
            if tag != _TEXT and tag not in _SIZES:
                raise ValueError(f"a constant of the unknown kind {tag}")
            self._starts[index] = at + 1
            at += 1 + (_SIZES.get(tag or 0) or 2 + self._number(at + 1))
            index += 2 if tag in (_LONG, _DOUBLE) else 1
        self._end = at

    @property
    def texts(self) -> set[str]:
        """These are all its names and string literals."""
        return {self._text(index) for index, at in self._starts.items() if self._tag(at) == _TEXT}

    @property
    def members(self) -> dict[int, str]:
        """Name each field and method that it uses, as `java/lang/System.exit`, by its place."""
        places = (at for at in self._starts.values() if self._tag(at) in _MEMBERS)
        return {at: f"{self._name(at)}.{self._name(at + 2)}" for at in places}

    def redirected(self, members: Collection[str], owner: str) -> bytes:
        """Give the file with these static members looked for in another class."""
        if self._count + 2 > 0xFFFF:
            raise ValueError("its constant pool is full")
        code, name = bytearray(self._code), owner.encode()
        for at, member in self.members.items():
            if member in members:
                struct.pack_into(">H", code, at, self._count + 1)
        added = struct.pack(f">BH{len(name)}sBH", _TEXT, len(name), name, _CLASS, self._count)
        code[self._end : self._end] = added
        struct.pack_into(">H", code, _COUNT_AT, self._count + 2)
        return bytes(code)

    def _name(self, at: int) -> str:
        """Follow a reference to a class, or to a name with a type, as far as the name."""
        return self._text(self._number(self._starts[self._number(at)]))

    def _text(self, index: int) -> str:
        at = self._starts[index]
        return self._code[at + 2 : at + 2 + self._number(at)].decode(errors="replace")

    def _tag(self, start: int) -> int:
        return self._code[start - 1]

    def _number(self, at: int) -> int:
        return int.from_bytes(self._code[at : at + 2])
