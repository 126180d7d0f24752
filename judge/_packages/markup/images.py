"""This module collects the image files that a statement shows."""

import base64
import contextlib
import os
import re
import struct
from pathlib import Path
from urllib.parse import unquote

from propjudge._model.errors import InputError
from propjudge._model.text import one_line
from propjudge._packages.package_files import Files, PackageFile, plain_name, unused_name
from propjudge._storage.files import read_bytes

MAX_IMAGE_MIB = 32
_PIXELS_IN_LINE = 650
_TALLEST = 0.5
"""No image is higher than this share of a line's length."""
_TEX_FORMATS = {".pdf": b"%PDF", ".png": b"\x89PNG\r\n\x1a\n", ".jpg": b"\xff\xd8\xff"}
_TEX_SUFFIXES = (*_TEX_FORMATS, ".jpeg")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".bmp", ".avif", ".pdf")
_REMOTE = re.compile(r"([a-z]+:)?//", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:image/[\w+]+;base64,")


def is_remote(address: str) -> bool:
    return bool(_REMOTE.match(address))


def file_within(folder: Path | None, name: str) -> Path:
    """Find a file that a statement names. The error's message continues a sentence about it."""
    if folder is None:
        raise InputError("has no folder to be found in; give the problem `images`")
    if "\0" in name or not os.path.isfile(folder / name):
        raise InputError(f"is not in {folder}")
    if os.path.isabs(name) or not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise InputError(f"is not reached by a relative path that stays in {folder}; move it there")
    return folder / name


class Images:
    """The images of a Markdown statement keep their paths, so that its text need not change."""

    def __init__(self, folder: Path | None, notes: list[str]) -> None:
        self.folder = folder
        self.files: Files = {}
        self._notes = notes

    def ship(self, address: str) -> str | None:
        """Give the image's name in the package, or else note why it is left out."""
        try:
            if is_remote(address):
                raise InputError("is on the web; save it beside the statement")
            return self._add(unquote(address))
        except InputError as error:
            note = f"the statement's image {one_line(address[:200])} is left out, as it {error}"
            if note not in self._notes:
                self._notes.append(note)
            return None

    def _add(self, name: str) -> str:
        if _EMBEDDED.match(name):
            return name
        name = self._version(name, _SUFFIXES)
        data, name = self._read(name), os.path.normpath(name)
        if name.startswith("../"):
            raise InputError("has a path that starts with `..`; name it from its own folder")
        if not name.lower().endswith(_SUFFIXES):
            raise InputError("is not named like an image; save it as PNG or JPEG")
        self.files[name] = PackageFile(data)
        return name

    def _version(self, name: str, suffixes: tuple[str, ...]) -> str:
        """TeX lets a name go without its ending, and a drawing may have a copy that TeX takes."""
        if not name.lower().endswith(suffixes):
            stem = os.path.splitext(name)[0] if name.lower().endswith(_SUFFIXES) else name
            for suffix in suffixes:
                with contextlib.suppress(InputError):
                    file_within(self.folder, stem + suffix)
                    return stem + suffix
        return name

    def _read(self, name: str) -> bytes:
        path = file_within(self.folder, name)
        try:
            return read_bytes(path, MAX_IMAGE_MIB)
        except InputError as error:
            raise InputError(f"is unusable: {error}") from None


class ImagesForTex(Images):
    """These lie in one folder, under plain names that end as their contents demand."""

    def _add(self, name: str) -> str:
        if embedded := _EMBEDDED.match(name):
            data, stem = _decoded(name[embedded.end() :]), "image"
        else:
            data, stem = self._read(self._version(name, _TEX_SUFFIXES)), plain_name(Path(name).stem)
        suffix = next((end for end, start in _TEX_FORMATS.items() if data.startswith(start)), None)
        if suffix is None:
            raise InputError("is not in a format for TeX; save a copy beside it as PNG or PDF")
        same = (name for name, file in self.files.items() if file.data == data)
        shipped = next(same, None) or unused_name(stem, suffix, self.files)
        self.files[shipped] = PackageFile(data)
        return shipped

    def share_of_line(self, shipped: str) -> float:
        """Choose a width. A height beside it would distort the image in problemtools' HTML."""
        if not shipped.endswith(".png"):
            return 0.5
        width, height = struct.unpack(">II", self.files[shipped].data[16:24].ljust(8, b"\0"))
        return max(0.02, min(0.9, width / _PIXELS_IN_LINE, _TALLEST * width / max(1, height)))


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        raise InputError("is damaged; save it as a file") from None
