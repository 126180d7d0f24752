"""This module unpacks a zipped package, which may come from a stranger."""

import os
import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from propjudge._model.errors import InputError
from propjudge._model.text import decode, digest, one_line
from propjudge._packages.kept import kept_folder
from propjudge._storage.files import MIB, reason

MAX_UNPACKED_MIB = 8192
MAX_ENTRIES = 100_000

_MAX_LINK_BYTES = 4096
# Python raises RuntimeError for a password, and NotImplementedError for rare compressions.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError)


def unpacked(path: Path) -> Path:
    """Give the folder that holds the package, whether or not the zip wraps it in one."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = _entries(path, archive)
            key = digest(
                path.stem, [(e.filename, e.CRC, e.external_attr) for e in entries.values()]
            )
            root = kept_folder(
                key, lambda draft: _unpack(path, archive, entries, draft / path.stem)
            )
    except _DAMAGE as error:
        cause = one_line(str(error))[:200]
        raise InputError(f"cannot unpack {path}: {cause}. Give the package's folder") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason(error)}") from None
    root /= path.stem
    inside = [each for each in root.iterdir() if not each.name.startswith(".")]
    is_wrapped = len(inside) == 1 and inside[0].is_dir() and inside[0].name != "data"
    return inside[0] if is_wrapped else root


def _entries(path: Path, archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Give the entries by their paths. Reading one never yields more than its stated size."""
    listed = archive.infolist()
    if len(listed) > MAX_ENTRIES or sum(e.file_size for e in listed) > MAX_UNPACKED_MIB * MIB:
        raise InputError(
            f"{path} holds more than the limit of {MAX_ENTRIES:,} files or {MAX_UNPACKED_MIB} MiB;"
            " unpack it yourself, and give its folder"
        )
    # Some Windows tools write backslashes between folders.
    entries = {PurePosixPath(entry.filename.replace("\\", "/")): entry for entry in listed}
    for name, entry in entries.items():
        if name.is_absolute() or ".." in name.parts:
            raise _leaves(path, entry)
    return {name: e for name, e in entries.items() if name.parts[:1] not in ((), ("__MACOSX",))}


def _unpack(
    path: Path, archive: zipfile.ZipFile, entries: dict[PurePosixPath, zipfile.ZipInfo], root: Path
) -> None:
    links = {name: e for name, e in entries.items() if stat.S_ISLNK(e.external_attr >> 16)}
    root.mkdir()
    try:
        for name, entry in entries.items():
            is_folder = entry.filename.endswith(("/", "\\"))
            (root / (name if is_folder else name.parent)).mkdir(parents=True, exist_ok=True)
            if not is_folder and name not in links:
                with archive.open(entry) as source, (root / name).open("wb") as file:
                    shutil.copyfileobj(source, file)
                (root / name).chmod(0o600 | (entry.external_attr >> 16 & stat.S_IXUSR))
        # Links come after all files and folders, so that nothing is written through one.
        for name, entry in links.items():
            with archive.open(entry) as source:
                (root / name).symlink_to(decode(source.read(_MAX_LINK_BYTES)))
    except (FileExistsError, NotADirectoryError, IsADirectoryError, ValueError):
        raise zipfile.BadZipFile(f"the entry {entry.filename!a} is malformed") from None
    for name, entry in links.items():
        if not Path(os.path.realpath(root / name)).is_relative_to(root.resolve()):
            raise _leaves(path, entry)


def _leaves(path: Path, entry: zipfile.ZipInfo) -> InputError:
    return InputError(
        f"{path} is refused: its entry {entry.filename!a} leads outside the package. "
        "Zip it again with the file itself in it"
    )
