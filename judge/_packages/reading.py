"""This module reads a package, in whichever format it is, from a folder or a zip."""

import os
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._packages.icpc import reader as icpc
from propjudge._packages.package import Package

_ZIP_SUFFIXES = (".zip", ".kpp")


def read_package(path: Path) -> Package:
    if not os.path.exists(path):
        raise InputError(f"cannot read {path}: no such file or directory")
    root = path
    if path.suffix.lower() in _ZIP_SUFFIXES and not path.is_dir():
        from propjudge._packages.archives import unpacked

        root = unpacked(path)
    if icpc.is_package(root):
        return icpc.load_package(root)
    from propjudge._packages.polygon import reader as polygon

    if polygon.is_package(root):
        return polygon.load_package(root)
    raise InputError(
        f"{path} is neither a .py file nor a folder or a zip with a problem.yaml or a problem.xml"
    )
