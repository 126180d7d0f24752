"""Programs are built and run from copies, but messages must name files that an editor can open."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

_SCRATCH = r"\./|/\S{0,300}/propjudge-\w{8}/(?:\./)?"


@dataclass(frozen=True)
class UserPaths:
    root: str = "."
    """The copies are laid out like this folder of the user's."""
    files: dict[str, str] = field(default_factory=dict)
    """This gives the user's path for the name of each copy."""

    def restore(self, message: str, build: Path | None = None) -> str:
        """Put the user's paths for those of the copies in a scratch folder, or in the `build`."""
        if not self.files:
            return message
        folders = {name.partition("/")[0] + "/" for name in self.files if "/" in name}
        names = "|".join(map(re.escape, [*sorted(self.files, key=len, reverse=True), *folders]))
        copy = f"{_SCRATCH}|{re.escape(str(build))}/" if build else _SCRATCH
        # Without a folder before it, a name is a path only if a line number follows.
        pattern = rf"(?<![\w./-])(?:(?:{copy})({names})|({names})(?=[:(]\d))"

        def users(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            return self.files.get(name) or os.path.join(self.root, name).removeprefix("./")

        return re.sub(pattern, users, message)


def as_shown(path: Path) -> str:
    return min(os.path.relpath(path), str(path), key=len)
