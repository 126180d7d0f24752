"""A package's `{{constants}}` are replaced in a copy of it, which the other modules then read."""

import re
from collections.abc import Mapping
from pathlib import Path

from propjudge._model.text import decode, digest, encode
from propjudge._packages.icpc import layout
from propjudge._packages.icpc.settings import Settings
from propjudge._packages.kept import kept_folder
from propjudge._storage.files import read_bytes

Constants = Mapping[str, str]
"""The keys are `name` and `name.variant`."""

_SEQUENCE = re.compile(r"\{\{([\w.]+)\}\}")
_TEX_COMMAND = re.compile(r"\\constant\{([\w.]+)\}")
_REPLACED_IN = re.compile(
    r"(\w+_validators?|include|submissions|graders)/.*"
    r"|generators/(?!generators\.yaml$).*(?<!\.in)(?<!\.ans)(?<!\.out)"
    r"|(problem_)?statement/.*\.(md|tex)"
    r"|data/(.*/)?(test_group|testdata)\.yaml"
)


def read_constants(settings: Settings) -> Constants:
    constants: dict[str, str] = {}
    section = settings.section("constants")
    for name, value in section.values.items():
        if isinstance(value, dict):
            variants = section.section(name)
            constants |= {f"{name}.{key}": variants.text(key) for key in variants.values}
            constants[name] = variants.text("value")
        else:
            constants[name] = constants[f"{name}.value"] = section.text(name)
    return constants


def replaced(content: bytes, constants: Constants, *, is_tex: bool = False) -> bytes:
    """A sequence that names no constant stays, since C++ has double braces of its own."""
    pattern = _TEX_COMMAND if is_tex else _SEQUENCE
    return encode(pattern.sub(lambda found: constants.get(found[1], found[0]), decode(content)))


def with_constants_replaced(root: Path, constants: Constants) -> Path:
    """Give a copy of the package, or the package itself if none of its files would change."""
    if not constants:
        return root
    files = {path.relative_to(root).as_posix(): path for path in layout.files_through_links(root)}
    before = {
        name: read_bytes(path) for name, path in files.items() if _REPLACED_IN.fullmatch(name)
    }
    after = {n: replaced(old, constants, is_tex=n.endswith(".tex")) for n, old in before.items()}
    if after == before:
        return root
    # Tests are large and are read by the judge alone, so links to them will do.
    linked = {name for name in files.keys() - after.keys() if name.startswith("data/")}
    after |= {name: read_bytes(files[name]) for name in files.keys() - after.keys() - linked}
    home = root.resolve()

    def fill(draft: Path) -> None:
        for name, path in files.items():
            copy = draft / home.name / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            if name in linked:
                copy.symlink_to(path.absolute())
            else:
                copy.write_bytes(after[name])
                copy.chmod(path.stat().st_mode | 0o600)

    key = digest(home, list(files), *(after.get(name, b"") for name in files))
    return kept_folder(key, fill) / home.name
