"""What a confined program may read, and whether this machine can confine one."""

import functools
import glob
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from propjudge._execution.seccomp import ARCHITECTURES
from propjudge._execution.toolchain import Toolchain
from propjudge._model.errors import JudgeError

PROTECTIONS = ("landlock", "seccomp", "rlimits", "watchdog")
WITHOUT_SANDBOX = ("rlimits", "watchdog")

_SYSTEM_HOMES = (Path("/"), Path("/usr"), Path("/usr/local"))
# The parts of an installation that programs run from. Never the whole: /usr/src may be a project.
_PARTS = ("bin", "conf", "include", "lib*", "pyvenv.cfg", "release", "*-linux-*")
# The bundled reference solutions lie in site-packages, inside Python's runtime.
_INSTALLED_PROPJUDGE = ("lib/py*/*-packages/propjudge",)
_SYSTEM_PATTERNS = (
    "dev/random",
    "dev/urandom",
    "dev/zero",
    "etc/java*",
    "etc/ld.so.cache",
    "etc/localtime",
    "etc/mono",
    "etc/python3*",
    "etc/pypy3*",
    "etc/timezone",
    "nix/store",
    "proc/cpuinfo",
    "proc/meminfo",
    "sys/devices/system/cpu",
    "usr/share/java*",
    "usr/share/locale",
    "usr/share/nodejs",
    "usr/share/zoneinfo",
)


def why_unavailable() -> str | None:
    """None if programs can be confined here."""
    if sys.platform != "linux":
        return "it needs Linux"
    if os.uname().machine not in ARCHITECTURES or sys.maxsize < 1 << 32:
        return f"it needs a 64-bit Python on {' or '.join(ARCHITECTURES)}"
    from propjudge._execution.launcher import confine

    if not confine.landlock_version():
        return "this kernel has no Landlock (Linux 5.13 or later, with Landlock enabled)"
    return None if confine.has_seccomp() else "this kernel has no seccomp filters"


def require_sandbox() -> None:
    if why := why_unavailable():
        raise JudgeError(
            f"the sandbox is not available: {why}. "
            "If you trust the code, add --no-sandbox, which keeps only the limits"
        )


def runtime_grants(toolchain: Toolchain, hidden: Iterable[Path]) -> list[tuple[str, str]]:
    """Read access to the system's libraries and the toolchain, around the `hidden` paths."""
    homes = {*_SYSTEM_HOMES, *toolchain.homes}
    roots = {path for home in homes for path in _matching(home, _PARTS)}
    roots |= _matching(Path("/"), _SYSTEM_PATTERNS)
    roots |= {Path(tool).resolve() for tool in toolchain.tools.values()}
    roots |= {part.resolve() for part in toolchain.parts if part.parent not in _SYSTEM_HOMES}
    installed = {path for home in homes for path in _matching(home, _INSTALLED_PROPJUDGE)}
    secrets = installed | {path.resolve() for path in (*hidden, Path(__file__).parent.parent)}
    above_secrets = {parent for secret in secrets for parent in secret.parents}

    def around(path: Path) -> Iterator[tuple[str, str]]:
        # Landlock can only allow, so a folder that holds a secret is granted child by child.
        if path in above_secrets:
            yield str(path), "list"
            for child in path.iterdir():
                if not child.is_symlink():
                    yield from around(child)
        elif path not in secrets:
            yield str(path), "read"

    return [grant for root in roots for grant in around(root)]


@functools.cache
def _matching(home: Path, patterns: tuple[str, ...]) -> frozenset[Path]:
    found = (path for pattern in patterns for path in glob.glob(pattern, root_dir=home))
    return frozenset((home / path).resolve() for path in found)
