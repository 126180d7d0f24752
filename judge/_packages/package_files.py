"""This module holds a package's files in memory, and writes them to a folder or a zip."""

import io
import os
import re
import shutil
import zipfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from propjudge._model.errors import InputError
from propjudge._model.text import counted, encode, one_line
from propjudge._storage.files import read_text, reason, require_free, staged, write_atomically

LISTING = "exported-files.txt"
"""Names what an export wrote, so that the next can tell its stale files from the user's own."""
_DOS_FOLDER = 0x10


@dataclass(frozen=True)
class PackageFile:
    content: str | bytes
    executable: bool = False

    @property
    def data(self) -> bytes:
        return encode(self.content) if isinstance(self.content, str) else self.content


Files = dict[str, PackageFile]
"""By relative path, with forward slashes."""


def under(folder: str, files: Mapping[str, PackageFile]) -> Files:
    return {f"{folder}/{name}": file for name, file in files.items()}


def yaml_file(value: object, comment: str = "") -> PackageFile:
    import yaml

    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: object) -> bool:
            return True

    header = "".join(f"# {line}\n" for line in comment.splitlines())
    return PackageFile(
        header + yaml.dump(value, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=1000)
    )


def plain_name(name: str) -> str:
    """`name` in the characters that every judge allows in a file's name, without dots."""
    return re.sub(r"[^A-Za-z0-9_-]+", "-", name)[:100].strip("_-") or "unnamed"


def unused_name(stem: str, suffix: str, taken: Collection[str]) -> str:
    lowered = {name.lower() for name in taken}  # Some file systems ignore case.
    names = (stem + (f"-{n}" if n > 1 else "") + suffix for n in range(1, len(taken) + 2))
    return next(name for name in names if name.lower() not in lowered)


def is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip"


def require_writable(out: Path, *, force: bool) -> None:
    try:
        if out.exists() and out.is_dir() == is_zip(out):
            kind = "a folder" if out.is_dir() else "a file"
            raise InputError(f"cannot write {out}: {kind} has that name; choose another --out")
        require_free(out, force=force)
        home = out.absolute().parent if is_zip(out) else out.absolute()
        home = next(folder for folder in [home, *home.parents] if folder.exists())
    except OSError as error:
        raise InputError(f"cannot write {out}: {reason(error)}") from None
    if not home.is_dir() or not os.access(home, os.W_OK):
        raise InputError(f"cannot write {out}: {home} is not a folder that you can write to")


def write(files: Files, out: Path) -> list[str]:
    """Write the package in one step. Returns notes for the user."""
    files = {**files, LISTING: PackageFile("".join(f"{name}\n" for name in sorted(files)))}
    if is_zip(out):
        write_atomically(out, _zipped(files))
        return []

    earlier = read_text(out / LISTING).splitlines() if (out / LISTING).is_file() else []
    ours = {*files, *earlier}
    entries = sorted({name.partition("/")[0] for name in ours} - {"", ".", ".."})
    with staged(out, owned=entries) as folder:
        write_into(folder, files)
        kept = [name for entry in entries for name in _leaves(out, entry) if name not in ours]
        for name in kept:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(out / name, folder / name, follow_symlinks=False)
    if not kept:
        return []
    some = ", ".join(map(one_line, kept[:3])) + (", ..." if len(kept) > 3 else "")
    return [f"the package still holds {counted(len(kept), 'file')} of your own: {some}"]


def write_into(folder: Path, files: Files) -> None:
    for name, file in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.data)
        if file.executable:
            path.chmod(0o755)


def _leaves(root: Path, name: str) -> list[str]:
    """The files and links at or below `name`."""
    path = root / name
    if path.is_symlink() or not path.is_dir():
        return [name] if os.path.lexists(path) and "/" in name else []
    return [leaf for child in sorted(os.listdir(path)) for leaf in _leaves(root, f"{name}/{child}")]


def _zipped(files: Files) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        # DOMjudge looks for the entries of some folders.
        folders = {f"{folder}/" for name in files for folder in PurePosixPath(name).parents[:-1]}
        for name in sorted({*files, *folders}):
            entry = zipfile.ZipInfo(name)  # Dated 1980, so that equal packages are equal bytes.
            if name in folders:
                entry.external_attr = 0o040755 << 16 | _DOS_FOLDER
                writer.writestr(entry, b"")
                continue
            entry.external_attr = (0o100755 if files[name].executable else 0o100644) << 16
            writer.writestr(entry, files[name].data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
