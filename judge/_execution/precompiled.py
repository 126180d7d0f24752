"""This module says which headers can be precompiled without changing what a program means.

Only the lines that open a program qualify. Anything before them, such as a `#define` or a
`#pragma`, could change how the headers are read, and the program is then compiled plainly.
"""

import glob
import os
import re

from propjudge._execution.sources import Code

HEADER = "opening.h"

_SPACE_OR_COMMENTS = r"(?:\s|//(?:[^\n\\]|\\(?!\s))*\n|/\*.*?\*/)*+"
_OPENING = re.compile(
    _SPACE_OR_COMMENTS + r'#[ \t]*include[ \t]*["<](bits/stdc\+\+\.h|testlib\.h)[">]', re.DOTALL
)
_READ_FIRST = ("-include", "-imacros", "--include", "-Wp,", "-Xpreprocessor", "@")


def opening_headers(code: Code, flags: list[str]) -> dict[str, bytes]:
    """Give the files to precompile, of which HEADER includes the rest, or else nothing."""
    if len(code.units) != 1 or any(flag.startswith(_READ_FIRST) for flag in flags):
        return {}
    if code.in_place or any(map(os.path.isabs, code.libraries)) or _shadows_a_header(code):
        return {}
    files, lines, text, start = {}, [], code.text, 0
    while found := _OPENING.match(text, start):
        name, start = found[1], found.end()
        own = [content for path, content in code.files.items() if f"/{path}".endswith(f"/{name}")]
        # The program's own line still includes the header, so that must do nothing a second time.
        if name == "testlib.h" and len(own) == 1 and b"#ifndef _TESTLIB_H_" in own[0][:4096]:
            files[name] = own[0]
            lines.append(f'#include "{name}"\n')
        elif name != "testlib.h" and not own:
            lines.append(f"#include <{name}>\n")
        else:
            break
    return files | {HEADER: "".join(lines).encode()} if lines else {}


def _shadows_a_header(code: Code) -> bool:
    """Say whether an include folder replaces one of the headers that the standard ones include."""
    names = (os.path.relpath(file, folder) for folder in code.libraries for file in code.files)
    folders = ["/usr/include", *glob.glob("/usr/include/c++/*")] if code.libraries else []
    inside = (name for name in names if not name.startswith(".."))
    return any(os.path.isfile(f"{folder}/{name}") for name in inside for folder in folders)
