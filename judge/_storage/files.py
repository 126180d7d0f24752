"""Reading users' files with clear errors, and writing ours so that none is ever half there."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._model.text import decode_saved, encode, unix_lines

MIB = 1 << 20
MAX_FILE_MIB = 256


def read_bytes(path: Path, limit_mib: int = MAX_FILE_MIB) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe or a device has no size, so it is read up to the limit.
            data = b"" if size > limit_mib * MIB else file.read((size or limit_mib * MIB) + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {reason(error)}") from None
    if max(size, len(data)) > limit_mib * MIB:
        raise InputError(f"cannot read {path}: it is larger than the limit of {limit_mib} MiB")
    return data


def read_text(path: Path, limit_mib: int = MAX_FILE_MIB) -> str:
    """A file's text, whichever encoding and line ends it was saved with."""
    return unix_lines(decode_saved(read_bytes(path, limit_mib)))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step. If that fails, what was there stays."""
    draft = path.with_name(f".{os.getpid()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(encode(content) if isinstance(content, str) else content)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {reason(error)}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def require_free(target: Path, *, force: bool) -> None:
    """Refuse a target that holds something, unless the user said `--force`."""
    if not force and target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise InputError(f"{target} exists already; choose another --out, or add --force")


@contextlib.contextmanager
def staged(target: Path, *, owned: list[str]) -> Iterator[Path]:
    """A folder to fill, whose entries reach `target` only if the block finishes.

    They replace entries of the same name. Entries named in `owned`, such as an earlier suite's
    tests, are removed. Anything else in `target` stays.
    """
    try:
        home = target if target.is_dir() else target.absolute().parent
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".propjudge-", dir=home) as temporary:
            new, old = Path(temporary, "new"), Path(temporary, "old")
            new.mkdir()
            yield new
            if not target.exists():
                new.rename(target)
            else:
                _swap(target, new, old, owned)
    except OSError as error:
        raise InputError(f"cannot write {target}: {reason(error)}") from None


def _swap(target: Path, new: Path, old: Path, owned: list[str]) -> None:
    old.mkdir()
    incoming = os.listdir(new)
    leaving = set(os.listdir(target)) & {*incoming, *owned}
    moves = [(target / name, old / name) for name in leaving]
    moves += [(new / name, target / name) for name in incoming]
    done = []
    try:
        for source, destination in moves:
            done.append((source, destination))
            source.rename(destination)
    except BaseException:
        for source, destination in reversed(done):
            if not os.path.lexists(source):
                shutil.move(destination, source)
        raise


def reason(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]
