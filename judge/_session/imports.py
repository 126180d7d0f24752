"""This module gives a plugin file the modules beside it, and keeps them from the next plugin."""

import contextlib
import importlib
import sys
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

_INSTALL_FOLDERS = ("site-packages", "dist-packages")


@contextlib.contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Put the folder's modules before all but Python's and the installed ones, for a while.

    Two plugins may each have a `brute.py`, and so may the program that calls us.
    """
    importlib.invalidate_caches()
    finder = _FolderFinder(folder)
    displaced = _take_modules({name for name in list(sys.modules) if finder.displaces(name)})
    known, path, wrote_bytecode = set(sys.modules), list(sys.path), sys.dont_write_bytecode
    sys.path.append(str(folder))
    sys.meta_path.insert(0, finder)
    sys.dont_write_bytecode = True  # It would be litter, and stale after an edit within a second.
    try:
        yield
    finally:
        own = [str(folder), *(entry for entry in sys.path if entry not in path)]
        _take_modules({name for name in set(sys.modules) - known if _comes_from(name, own)})
        sys.modules.update(displaced)
        sys.meta_path.remove(finder)
        sys.path[:], sys.dont_write_bytecode = path, wrote_bytecode


class _FolderFinder:
    def __init__(self, folder: Path) -> None:
        self._folder = str(folder)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if "." in name or name in sys.stdlib_module_names or name in ("__main__", "propjudge"):
            return None
        spec = PathFinder.find_spec(name, [self._folder])
        return spec if spec and spec.origin and not _is_installed(name) else None

    def displaces(self, name: str) -> bool:
        """Say whether the folder has its own module of a name that is already imported."""
        spec = self.find_spec(name)
        loaded = getattr(sys.modules[name], "__file__", None) if spec else None
        return bool(spec and loaded and Path(loaded).resolve() != Path(str(spec.origin)).resolve())


def _is_installed(name: str) -> bool:
    installed = [entry for entry in sys.path if Path(entry).name in _INSTALL_FOLDERS]
    return PathFinder.find_spec(name, installed) is not None


def _comes_from(name: str, folders: list[str]) -> bool:
    if "." in name or name in sys.stdlib_module_names or not PathFinder.find_spec(name, folders):
        return False
    files = (
        getattr(sys.modules[each], "__file__", None) or "" for each in _with_submodules({name})
    )
    # Compiled code cannot be loaded twice.
    return not (_is_installed(name) or any(f.endswith(tuple(EXTENSION_SUFFIXES)) for f in files))


def _with_submodules(names: set[str]) -> list[str]:
    return [name for name in list(sys.modules) if name.partition(".")[0] in names]


def _take_modules(names: set[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in _with_submodules(names)}
