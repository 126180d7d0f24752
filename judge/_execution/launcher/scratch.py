"""The one folder in which a program may write."""

from __future__ import annotations

import os

MAX_ENTRIES = 2000


def overflows(folder: str, limit: int, pid: int = 0) -> bool:
    """Whether the folder, with the files that `pid` has deleted but holds open, is too full."""
    entries, size, pending = 0, _deleted_bytes(pid) if pid else 0, [folder]
    while pending and entries <= MAX_ENTRIES:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # The program is still changing things.
        except OSError:
            return True  # Nested too deeply to be measured.
    return entries > MAX_ENTRIES or size > limit


def wipe(folder: str) -> None:
    """Empty the folder. Subfolders are moved up rather than entered, so depth is no obstacle."""
    # Given a descriptor, a deletion does not wait for the supervisor, which may be gone.
    home = os.open(folder, os.O_RDONLY)
    try:
        while entries := list(os.scandir(folder)):
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry.name, dir_fd=home)
                    continue
                for name in os.listdir(entry.path):
                    os.rename(f"{entry.path}/{name}", f"{folder}/{os.urandom(8).hex()}")
                os.rmdir(entry.name, dir_fd=home)
    finally:
        os.close(home)


def remove(folder: str) -> None:
    wipe(folder)
    os.rmdir(folder, dir_fd=os.open(folder, os.O_RDONLY))


def _deleted_bytes(pid: int) -> int:
    try:
        descriptors = [int(name) for name in os.listdir(f"/proc/{pid}/fd")]
        files = [os.stat(f"/proc/{pid}/fd/{fd}") for fd in descriptors if fd > 2]
        streams = {os.stat(f"/proc/{pid}/fd/{fd}").st_ino for fd in descriptors if fd <= 2}
    except OSError:
        return 0
    sizes = {file.st_ino: file.st_size for file in files if file.st_nlink == 0}
    return sum(size for inode, size in sizes.items() if inode not in streams)
