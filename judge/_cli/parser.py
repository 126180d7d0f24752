"""This module lists the commands and their options. `--help` loads little else: keep it light."""

from __future__ import annotations

import argparse

from propjudge import __version__

_EPILOG = """\
examples:
  propjudge stress my.cpp --ref brute.py --statement problem.txt
  propjudge stress my.cpp -p hotel --open
  propjudge stress my.cpp --gen gen.py --ref brute.py
  propjudge test class/ --tests data/ --csv grades.csv

exit status: 0 passed, 1 failed, 2 bad usage or input, 3 judge error, 130 interrupted"""


class _StoreAndNoteRepeats(argparse.Action):
    """The last value counts, as scripts with defaults expect, but the user is told."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        earlier = getattr(namespace, self.dest)
        if option_string and earlier is not self.default and earlier != values:
            notice = f"{option_string} takes one value, so {values} is used and {earlier} is not"
            namespace.repeats += (notice,)
        setattr(namespace, self.dest, values)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="propjudge",
        description="Find the smallest input on which a submission is wrong.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"propjudge {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")

    def command(name: str, summary: str, *examples: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog="examples:\n" + "\n".join(f"  propjudge {name} {line}" for line in examples),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # Or a new option could break a command that works today.
        )
        sub.register("action", None, _StoreAndNoteRepeats)
        sub.set_defaults(repeats=())
        sub.add_argument("--json", action="store_true", help="print only the result, as JSON")
        return sub

    sub = command(
        "stress",
        "search for a failing input, and shrink it",
        "my.cpp --ref brute.py --statement problem.txt",
        "my.cpp --ref brute.py --gen gen.py --remember --watch",
        "my.cpp -p hotel --open",
        "my.cpp --gen 'gen.py 8' --ref brute.py --validator validate.py",
        "class/ -p opttile --csv grades.csv --resume",
    )
    sub.add_argument("submissions", nargs="+", metavar="SUBMISSION", help="a file or a folder")
    _problem(sub)
    search = sub.add_argument_group("search")
    _number(search, "--budget", float, "SECONDS", "of search for each submission (default: 10)")
    _number(search, "--cases", int, "N", "stop after this many; alone, it lifts the budget")
    _shrinking(search)
    _running(sub)
    _results(sub, many=True)

    sub = command(
        "shrink", "shrink a failing input that you have", "my.cpp hack.txt --ref brute.py"
    )
    sub.add_argument("submissions", nargs=1, metavar="SUBMISSION")
    sub.add_argument("input", metavar="INPUT")
    _problem(sub)
    _shrinking(sub.add_argument_group("search"))
    _running(sub)
    _results(sub, many=False)

    sub = command(
        "slowest",
        "search for the input that costs most time or memory",
        "my.cpp --statement problem.txt",
        "my.py --input-format input.format --memory",
        "theirs.cpp -p hotel --save-to suite/",
    )
    sub.add_argument("submissions", nargs="+", metavar="SUBMISSION", help="a file or a folder")
    _problem(sub)
    search = sub.add_argument_group("search")
    search.add_argument("--memory", action="store_true", help="seek most memory, not most time")
    _number(search, "--budget", float, "SECONDS", "of search for each submission (default: 20)")
    _number(search, "--cases", int, "N", "stop after this many; alone, it lifts the budget")
    _number(search, "--max-size", int, "N", "the largest size: a grid's side, an array's length")
    _number(search, "--seed", int, "N", "default: a random one, which is printed")
    search.add_argument("--save-to", metavar="DIR", help="add the input to this suite")
    _running(sub)
    _results(sub, many=True)

    sub = command(
        "test",
        "judge on stored tests",
        "my.cpp --tests data/ --checker float:1e-6",
        "my.cpp -p icpc-package/",
    )
    sub.add_argument("submissions", nargs="+", metavar="SUBMISSION", help="a file or a folder")
    _repeatable(sub, "--tests", "PATH", "a test, or a folder of them in any usual layout")
    _problem(sub)
    _running(sub)
    _results(sub, many=True)

    sub = command(
        "infer",
        "print the input format of a statement, or of examples",
        "--statement problem.txt > input.format",
        "--samples tests/",
        "--gen gen.cpp",
    )
    sub.add_argument("inputs", nargs="*", metavar="INPUT", help="an example input")
    _problem(sub)
    _part_limits(sub)

    sub = command("solve", "print the answer to an input", "grid.txt -p hotel", "-p tile < in.txt")
    sub.add_argument("input", nargs="?", default="-", metavar="INPUT", help="default: stdin")
    sub.add_argument("--solution", choices=("reference", "optimized"), help="default: the faster")
    _problem(sub)
    _part_limits(sub)

    sub = command("validate", "say whether inputs are valid", "data/*.in -p opttile --strict")
    sub.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, a folder, or - for stdin")
    sub.add_argument("--strict", action="store_true", help="demand the canonical form")
    _problem(sub)
    _part_limits(sub)

    sub = command(
        "generate",
        "write test data that wrong solutions cannot pass",
        "-p hotel --out data/",
        "--gen gen.py --ref sol.py --against attempts/ --count 20 --out data/",
    )
    _problem(sub)
    _suite(sub)
    sub.add_argument("--open", action="store_true", help="open the report in a browser")
    _running(sub)

    sub = command("verify", "check a problem's parts against each other", "-p mine.py")
    _repeatable(sub, "--tests", "PATH", "check the solutions on this suite")
    _problem(sub)
    _number(sub, "--seed", int, "N", "default: 0", default=0)
    _number(sub, "--budget", float, "SECONDS", "for each solution (default: 10; accepted ones, 2)")
    sub.add_argument("--out", metavar="DIR", help="gets a folder for each run (propjudge-out)")
    sub.add_argument("--open", action="store_true", help="open the report in a browser")
    _running(sub)

    sub = command(
        "export",
        "write a package for another judge",
        "-p hotel --format icpc-legacy --out hotel.zip",
        "-p mine.py --format dmoj --tests data/ --out mine/",
    )
    sub.add_argument("--format", required=True, choices=("icpc", "icpc-legacy", "dmoj", "polygon"))
    _repeatable(sub, "--tests", "PATH", "export this suite; by default, generate one")
    sub.add_argument("--author", metavar="NAME", help="default: the problem's")
    sub.add_argument("--license", metavar="NAME", help="such as cc0 or 'cc by-sa'")
    _problem(sub)
    _suite(sub)
    _running(sub)

    sub = command(
        "report",
        "render a stored result again",
        "propjudge-out/RUN/result.json --open",
        "propjudge-out/RUN/result.json --only class/ada.py --out ada.html",
    )
    sub.add_argument("result", metavar="RESULT.json")
    sub.add_argument("--only", metavar="SUBMISSION", help="a page with nobody else on it")
    sub.add_argument("--out", metavar="PATH", help="a folder or a .html file (default: beside it)")
    sub.add_argument("--open", action="store_true", help="open the report in a browser")
    _sheets(sub)

    sub = command("problems", "list the problems, or show a statement", "", "hotel")
    sub.add_argument("name", nargs="?", metavar="PROBLEM")
    sub.add_argument("-p", "--problem", help=argparse.SUPPRESS)

    sub = command("new", "write a working problem to edit", "maxsum")
    sub.add_argument("name", metavar="NAME")

    sub = command("doctor", "try each language and each protection", "")
    sub.add_argument("--python", metavar="PROGRAM", help="the interpreter to try for Python")
    return parser


def _number(
    group: argparse._ActionsContainer,
    flag: str,
    kind: type,
    metavar: str,
    text: str,
    default: int | None = None,
) -> None:
    group.add_argument(flag, type=kind, metavar=metavar, help=text, default=default)


def _repeatable(group: argparse._ActionsContainer, flag: str, metavar: str, text: str) -> None:
    group.add_argument(
        flag, action="append", default=[], metavar=metavar, help=f"{text} (repeatable)"
    )


def _problem(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("problem")
    add = group.add_argument
    add("-p", "--problem", help="a name, a problem's .py file, or an ICPC or Polygon package")
    add("--statement", metavar="FILE", help="from AtCoder or Codeforces: HTML, Markdown or text")
    add("--input-format", metavar="FILE", help="a description of the input; `infer` writes one")
    _repeatable(group, "--samples", "PATH", "an example input, or a folder of tests")
    _repeatable(group, "--gen", "PROGRAM", "a generator; its seed comes last, or at {seed}")
    add("--test-script", metavar="FILE", help="generator commands, one for each test")
    add("--ref", metavar="PROGRAM", help="a right solution, to compare answers with")
    _repeatable(group, "--validator", "PROGRAM", "in the testlib or the ICPC convention")
    add(
        "--checker",
        metavar="NAME|PROGRAM",
        help="tokens (default), lines, exact, float:EPS, nocase",
    )
    add("--interactor", metavar="PROGRAM", help="reads the input, and talks to the submission")
    _number(group, "--passes", int, "N", "the most runs on one input, in a multi-pass problem")
    _repeatable(group, "--include", "DIR", "a folder of headers or modules, for every program")


def _shrinking(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--property",
        dest="properties",
        action="append",
        default=[],
        metavar="NAME|FILE.py",
        help="what must hold: relabel, shuffle:NAME, reverse:NAME, transpose (repeatable)",
    )
    _number(group, "--max-size", int, "N", "the largest size: a grid's side, an array's length")
    _number(group, "--seed", int, "N", "default: a random one, which is printed")
    _number(group, "--shrink-budget", float, "SECONDS", "the most to spend shrinking (default: 15)")
    group.add_argument("--save-to", metavar="DIR", help="add the counterexample to this suite")


def _part_limits(parser: argparse.ArgumentParser) -> None:
    _number(parser, "--time-limit", float, "SECONDS", "give up after this long (default: 10)")
    parser.add_argument("--no-sandbox", action="store_true", help="for a problem's own programs")


def _running(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("running")
    _number(group, "--jobs", int, "N", "default: every core")
    _number(group, "--time-limit", float, "SECONDS", "of CPU time (default: the problem's, or 2)")
    _number(group, "--memory-limit", int, "MIB", "default: the problem's, or 256")
    _number(group, "--output-limit", int, "MIB", "default: 64")
    add = group.add_argument
    add("--language", metavar="NAME", help="instead of going by the extension")
    add("--flags", action="append", default=[], help="for the compiler: '-O0' or 'cpp=-O0'")
    add("--python", metavar="PROGRAM", help="the interpreter for Python files, such as pypy3")
    add("--input-file", metavar="NAME", help="submissions read this file, not standard input")
    add("--output-file", metavar="NAME", help="submissions write this file, not standard output")
    add("--sanitize", action="store_true", help="C and C++ with address and UB checks")
    add("--no-sandbox", action="store_true", help="keep only the limits; for code that you trust")


def _results(parser: argparse.ArgumentParser, *, many: bool) -> None:
    group = parser.add_argument_group("results")
    add = group.add_argument
    add("--out", metavar="DIR", default="propjudge-out", help="gets a folder for each run")
    add("--open", action="store_true", help="open the report in a browser")
    add("--watch", action="store_true", help="judge again whenever one of the files is saved")
    add("--remember", action="store_true", help="keep these options in ./propjudge.toml")
    add("--no-config", action="store_true", help="do not read ./propjudge.toml")
    _sheets(group)
    if many:
        add("--resume", action="store_true", help="go on with the latest such run in --out")
        add("--scheduler", metavar="ADDRESS", help="judge on a trusted Dask cluster")


def _sheets(group: argparse._ActionsContainer) -> None:
    group.add_argument("--csv", metavar="FILE", help="write a grade sheet")
    group.add_argument("--junit", metavar="FILE", help="write JUnit XML")


def _suite(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("suite")
    add = group.add_argument
    add("--out", required=True, metavar="DIR", help="where to write it")
    add("--force", action="store_true", help="replace what an earlier run wrote there")
    _number(group, "--count", int, "N", "the most tests (default: 30, or 15 for each subtask)")
    _number(group, "--seed", int, "N", "default: 0", default=0)
    _number(group, "--max-size", int, "N", "the largest size: a grid's side, an array's length")
    add("--against", action="append", default=[], metavar="SUBMISSION", help="break this one too")
