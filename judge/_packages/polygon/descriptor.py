"""This module reads `problem.xml`, in which a Polygon package describes itself."""

from __future__ import annotations

import math
import os
import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from propjudge._model.errors import InputError
from propjudge._model.script import Convention, Script
from propjudge._model.text import decode_saved, one_line, storable
from propjudge._storage.files import read_bytes

DESCRIPTOR = "problem.xml"
MAX_DESCRIPTOR_MIB = 4
_NUMBERED = re.compile(r"[^%]*%0?\d?d[^%]*")
_PYTHON_2 = re.compile(r"python\.(pypy)?2")


@dataclass(frozen=True)
class Node:
    """A node is an element of the descriptor, whose values are checked as they are read."""

    root: Path
    """This is the package's folder."""
    element: ElementTree.Element

    def __getitem__(self, attribute: str) -> str:
        return self.element.get(attribute, "").strip()

    def all(self, query: str) -> list[Node]:
        return [Node(self.root, found) for found in self.element.iterfind(query)]

    def first(self, query: str) -> Node | None:
        return next(iter(self.all(query)), None)

    def text(self, child: str) -> str:
        return self.element.findtext(child, "").strip()

    def number(self, name: str) -> float | None:
        """Read the attribute or the child of this name, which must not be negative."""
        if not (text := self[name] or self.text(name)):
            return None
        try:
            if 0 <= float(text) < math.inf:
                return float(text)
        except ValueError:
            pass
        raise self.error(f"`{name}` must be a number, and not {text[:50]!a}")

    def path(self, relative: str) -> Path:
        """Give a file of the package, which need not exist."""
        path = self.root / relative.replace("\\", "/")
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.root)):
            raise self.error(f"the path {one_line(relative)} leads outside the package")
        return path

    @property
    def headers(self) -> Path:
        """Give the folder of the headers and modules that every program may use."""
        return Path(os.path.abspath(self.path("files")))

    def numbered(self, kind: str, number: int) -> Path:
        """Give a test set's file of this kind, which is `input`, `output` or `answer`."""
        name = f"{kind}-path-pattern"
        if not _NUMBERED.fullmatch(pattern := self.text(name)):
            raise self.error(f"`{name}` must be a pattern such as tests/%02d")
        return self.path(pattern % number)

    def program(self, *arguments: str, convention: Convention | None = None) -> Script:
        """Give the source of a checker, a solution or the like."""
        source = self.first("source[@path]")
        if source is None:
            raise self.error(f"<{self.element.tag}> names no source file")
        interpreter = ("python2",) if _PYTHON_2.match(source["type"]) else ()
        return Script(self.path(source["path"]), arguments, convention, interpreter)

    def error(self, message: str) -> InputError:
        return InputError(f"{self.root / DESCRIPTOR}: {message}")


def read_descriptor(root: Path) -> Node:
    path = Node(root, ElementTree.Element("problem")).path(DESCRIPTOR)
    text = storable(decode_saved(read_bytes(path, MAX_DESCRIPTOR_MIB)))
    if "<!DOCTYPE" in text:  # Its entities could expand without bound.
        raise InputError(f"{path} has a DOCTYPE, which Polygon never writes; remove it")
    try:
        return Node(root, ElementTree.fromstring(text.lstrip()))
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not valid XML: {error}") from None
