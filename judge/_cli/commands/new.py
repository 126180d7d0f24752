"""`new` writes a working problem to edit."""

import re
from argparse import Namespace
from pathlib import Path

from propjudge._cli import output
from propjudge._cli.status import PASSED
from propjudge._model.errors import InputError
from propjudge._model.result import FORMAT
from propjudge._model.text import one_line
from propjudge._storage.files import write_atomically


def run(arguments: Namespace) -> int:
    path = Path(arguments.name.removesuffix(".py") + ".py")
    if not re.fullmatch(r"[A-Za-z0-9][\w-]*", path.stem, re.ASCII):
        raise InputError(f"a problem's name is letters, digits, - and _, not {path.stem!r}")
    if path.exists():
        raise InputError(f"{path} exists already")
    template = (Path(__file__).parent.parent / "template.py").read_text(encoding="utf-8")
    write_atomically(path, template.replace("NAME", path.stem))
    if arguments.json:
        output.print_json({"format": FORMAT, "problem": path.stem, "path": str(path)})
    else:
        shown = one_line(str(path))
        print(f"Wrote {shown}, a working problem. Edit it, and then:")
        print(f"  propjudge verify -p {shown}\n  propjudge stress my.cpp -p {shown}")
    return PASSED
