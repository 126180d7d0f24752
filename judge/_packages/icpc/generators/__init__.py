"""This package makes the data that a package's `generators/generators.yaml` describes.

The file's format is that of BAPCtools, and the tests get the names and seeds that it gives them.
"""

from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._packages.icpc import layout
from propjudge._packages.icpc.generators.making import make_data as make_data
from propjudge._packages.icpc.generators.plan import RULES, read_plan


def lacks_data(root: Path) -> bool:
    """Say whether `make_data` has anything to add to the package's own data. Nothing is run."""
    if not (root / RULES).is_file():
        return False
    data = root / "data"
    secret = {path for path in layout.files(data / "secret") if path.suffix == ".in"}
    try:
        plan = read_plan(root)
    except InputError:
        return not secret
    planned = {data / f"{name}.in" for name in plan.names if name.startswith("secret/")}
    # Older versions numbered tests in other ways, and finished packages keep those names.
    if secret - planned and len(secret) >= len(planned):
        return False
    return not all((data / name).is_file() for name in plan.files)


def notes_on_generators(root: Path) -> list[str]:
    """Tell of a file that cannot be read, since the package's own data may then be only a part."""
    try:
        if (root / RULES).is_file():
            read_plan(root)
    except InputError as error:
        return [f"no tests are generated, so some may be missing: {error}"]
    return []
