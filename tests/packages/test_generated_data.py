"""A package's `generators.yaml` makes the tests that the package does not hold."""

import hashlib
import textwrap
from pathlib import Path

import pytest

from propjudge._execution.executor import Executor
from propjudge._model.errors import InputError, JudgeError
from propjudge._packages.icpc.generators import lacks_data, make_data, notes_on_generators
from propjudge._packages.icpc.generators.plan import read_plan
from propjudge._packages.icpc.settings import read_settings
from propjudge._parts.programs import Builder, part_limits
from support import need, propjudge, write

ROOT = Path("sum")
SUM = "import sys; print(sum(map(int, [*input().split(), *sys.argv[1:]])))\n"


def package(rules, problem="", **files):
    write(ROOT / "problem.yaml", f"problem_format_version: 2025-09\nname: Sum\n{problem}\n")
    write(ROOT / "generators/generators.yaml", rules)
    write(ROOT / "generators/echo.py", "import sys; print(*sys.argv[1:])\n")
    write(ROOT / "submissions/accepted/sum.py", SUM)
    for name, text in files.items():
        write(ROOT / name, text)


def secret(entries, problem="", **files):
    listed = textwrap.indent(textwrap.dedent(entries), " " * 6)
    package(f"data:\n  secret:\n    data:\n{listed}\n", problem, **files)


def made():
    with Executor() as executor:
        return make_data(ROOT, Builder(executor, part_limits(1, 256), None))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def seed_of(text):
    return int(hashlib.sha512(text.encode()).hexdigest(), 16) % 2**31


def test_tests_are_generated_copied_written_and_answered():
    package(
        """
        test_group.yaml: {output_validator_args: [float_tolerance, 1e-6]}
        data:
          sample:
            data:
              a: {in: 1 2, ans: three, yaml: {hint: add}, in.download: {link: in}}
          secret:
            include: [sample]
            data:
              b: echo.py 010 '{{big}}'
              c: {copy: manual/c.v2}
          invalid_input: {data: {d: {in: "{{big}}"}}}
          valid_output: {data: {e: {in: 2 2, out: "+4"}}}
        """,
        "constants: {big: 1000}",
        **{"generators/manual/c.v2.in": "5 5\n"},
    )
    before = contents(ROOT)
    assert lacks_data(ROOT)
    data = made()
    sample = {
        "a.in": "1 2\n",
        "a.ans": "three\n",
        "a.yaml": "hint: add\n",
        "a.in.download": "1 2\n",
    }
    assert contents(data) == {
        "test_group.yaml": "output_validator_args:\n- float_tolerance\n- 1e-6\n",
        **{
            f"{group}/{name}": text
            for group in ("sample", "secret")
            for name, text in sample.items()
        },
        "secret/b.in": "010 1000\n",
        "secret/b.ans": "1010\n",
        "secret/c.in": "5 5\n",
        "secret/c.ans": "10\n",
        "invalid_input/d.in": "{{big}}\n",
        "valid_output/e.in": "2 2\n",
        "valid_output/e.ans": "4\n",
        "valid_output/e.out": "+4\n",
    }
    assert contents(ROOT) == before


def test_listed_tests_are_numbered_through_the_package_and_groups_within_their_parent():
    package("""
        data:
          fuzz: {data: [{"": g}, {"": g}]}
          secret:
            data:
              - small:
                  data:
                    - few: {generate: g, count: 2}
                    - inner: {data: {z: g, y: {generate: g, count: [1, 10]}}}
              - large:
                  include: [inner, first]
                  data:
                    - wide: {generate: g, count: 9..=10}
                    - ~: g
              - last: g
          sample: {data: [{first: g}, {"": g}]}
        """)
    plan = read_plan(ROOT)
    assert [name.removeprefix("secret/") for name in plan.tests] == [
        *["sample/01-first", "sample/02", "1-small/03-few-1", "1-small/04-few-2"],
        *["1-small/1-inner/y-1", "1-small/1-inner/y-10", "1-small/1-inner/z"],
        *["2-large/05-wide-09", "2-large/06-wide-10", "2-large/07", "08-last"],
    ]
    assert list(plan.included) == [f"secret/2-large/{n}" for n in ("y-1", "y-10", "z", "01-first")]


def test_a_seed_comes_from_the_salt_the_count_and_the_command_as_written():
    secret("""
        a: g {seed} {name}
        b: {generate: "g  x={seed:7} {count}", count: 2, random_salt: s}
        """)
    assert [rule.arguments(0) for rule in read_plan(ROOT).tests.values()] == [
        (str(seed_of("g {seed} {name}")), "testcase"),
        (f"x={seed_of('sg  x={seed:7} 1')}", "1"),
        (f"x={seed_of('s:1g  x={seed:7} 2')}", "2"),
    ]


def test_a_generator_may_write_its_files_and_is_tried_again_with_the_next_seed():
    seed = seed_of("picky.py {seed}")
    picky = f"""
        import sys
        assert int(sys.argv[1]) == {seed + 2}
        open("testcase.in", "w").write("in\\n")
        open("testcase.ans", "w").write("ans\\n")
        open("log.txt", "w").write("log\\n")
        """
    secret('a: {generate: "picky.py {seed}", retries: 3}', **{"generators/picky.py": picky})
    assert contents(made()) == {"secret/a.in": "in\n", "secret/a.ans": "ans\n"}


@pytest.mark.slow
def test_a_named_generator_is_built_from_its_list_of_files():
    need("gcc")
    files = {
        "generators/z.py": "import main; print(main.N, 1)\n",
        "generators/lib/main.py": "N = 4\n",
        "generators/m.c": '#include <stdio.h>\nint n(void);\nint main() { printf("%d 2\\n", n()); }\n',
        "generators/n.c": "int n(void) { return 7; }\n",
    }
    rules = "generators: {py: [z.py, lib/main.py], c: [m.c, n.c]}\ndata: {secret: {data: {a: py, b: c}}}"
    package(rules, **files)
    data = contents(made())
    assert (data["secret/a.ans"], data["secret/b.ans"]) == ("5\n", "9\n")


def test_the_solution_is_inherited_and_gets_the_arguments_of_its_test():
    secret(
        """
        a: {solution: /generators/zero.py, data: {x: {in: 1 1}}}
        b: {test_group.yaml: {args: ["{{k}}"]}, data: {y: {in: 1 1}, z: {in: 1 1, yaml: {args: [7]}}}}
        """,
        "constants: {k: 100}",
        **{"generators/zero.py": "print(0)\n"},
    )
    data = contents(made())
    assert [data[f"secret/{name}.ans"] for name in ("a/x", "b/y", "b/z")] == ["0\n", "102\n", "9\n"]


@pytest.mark.parametrize("kind", ["interactive", "multi-pass"])
def test_a_dialogue_gets_empty_answers(kind):
    secret("a: {in: 1 2}\nb: {in: 3 4, ans: given}", f"type: {kind}")
    data = contents(made())
    assert (data["secret/a.ans"], data["secret/b.ans"]) == ("", "given\n")


def test_the_files_of_the_package_stay_and_get_answers_of_their_own():
    own = {"secret/a.in": "7 7\n", "secret/b.in": "1 1\n", "secret/b.ans": "mine\n"}
    own["secret/test_group.yaml"] = "args: []\n"
    package(
        """
        data:
          secret:
            test_group.yaml: {args: [5]}
            data: {a: {in: 1 2, ans: 3}, b: missing.py, c: {in: 2 2}}
        """,
        **{f"data/{name}": text for name, text in own.items()},
    )
    new = {"secret/a.ans": "14\n", "secret/c.in": "2 2\n", "secret/c.ans": "4\n"}
    assert contents(made()) == own | new


def test_data_is_made_again_only_when_something_that_it_rests_on_changes():
    reader = "import pathlib; print(pathlib.Path(__file__).with_name('n.txt').read_text())\n"
    secret("a: read.py", **{"generators/read.py": reader, "generators/n.txt": "1 2"})
    first = made()
    write(first / "mark", "")
    write(ROOT / "statement/problem.en.md", "Add.\n")
    assert (made() / "mark").exists()
    write(ROOT / "generators/n.txt", "1 3")
    assert (made() / "secret/a.ans").read_text() == "4\n"
    write(ROOT / "submissions/accepted/sum.py", "print(9)\n")
    assert (made() / "secret/a.ans").read_text() == "9\n"


@pytest.mark.parametrize(
    ("held", "is_lacking"),
    [
        ("", True),
        ("1-a.in 1-a.ans", True),
        ("1-a.in 1-a.ans 2-b.in", True),
        ("1-a.in 1-a.ans 2-b.in 2-b.ans", False),
        ("01-a.in 01-a.ans 02-b.in 02-b.ans", False),  # An older numbering.
        ("extra.in extra.ans", True),
    ],
)
def test_whether_data_is_lacking(held, is_lacking):
    secret("- a: g\n- b: g", **{f"data/secret/{name}": "1\n" for name in held.split()})
    assert lacks_data(ROOT) == is_lacking


def test_rules_that_cannot_be_read_are_only_a_note_beside_finished_data():
    secret("a: {generate: g, count: many}")
    assert lacks_data(ROOT)
    write(ROOT / "data/secret/a.in", "1\n")
    assert not lacks_data(ROOT)
    assert "some may be missing" in notes_on_generators(ROOT)[0]


@pytest.mark.parametrize(
    ("entries", "kind", "message"),
    [
        ("a: crash.py 1", JudgeError, r"secret/a: the generator `crash.py 1` failed: .*status 3"),
        ("a: silent.py", JudgeError, "secret/a: .* printed nothing"),
        ("a: {in: x}", JudgeError, "secret/a: the solution sum.py failed"),
        ("a: nowhere.py", InputError, "secret/a: .*nowhere.py is missing"),
        ("a: {in: 1, solution: ~}", InputError, "secret/a: it has no answer"),
        ("a:", InputError, "secret/a: it has no input"),
        ("a: {copy: b}", InputError, "secret/a: it has no input; b.in is missing"),
        ("a: {copy: ../../outside}", InputError, "secret/a: .* leads outside the package"),
        ("a: ../../outside.py", InputError, "secret/a: .* leads outside the package"),
        ("../a: {in: 1}", InputError, "allows no such name"),
        ("a: echo.py 'x", InputError, "secret/a: its command cannot be read"),
        ("a: {in: [1]}", InputError, "secret/a: `in` must be text"),
        ("a: {in: 1, count: 99999999999}", InputError, "secret/a: `count` must give 1 to"),
        ("a: {in: 1, count: 1}\na-1: {in: 2}", InputError, "secret/a-1: two tests"),
        ("a: {include: [b]}\nb: {in: 1}", InputError, "secret/a: `include` has 'b'"),
        ("- a:\n  in: 1", InputError, "secret: each item of `data` must have one name"),
        ("a: &a {data: {a: *a}}", InputError, "may nest at most"),
    ],
)
def test_an_error_names_its_entry(entries, kind, message):
    write(Path("outside.in"), "1\n")
    write(Path("outside.py"), "print(1)\n")
    secret(entries, **{"generators/crash.py": "exit(3)\n", "generators/silent.py": "pass\n"})
    with pytest.raises(kind, match=message):
        made()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_rules_as_windows_saves_them_give_the_same_data(encoding):
    secret("a:\n  in: |\n    1 2\n    3\n  yaml: {description: é}\nb: |\n  echo.py\n  {seed}")
    rules, clean = ROOT / "generators/generators.yaml", made()
    rules.write_bytes(rules.read_text().replace("\n", "\r\n").encode(encoding))
    assert contents(made()) == contents(clean)
    assert read_settings(clean / "secret/a.yaml").text("description") == "é"


@pytest.mark.slow
def test_a_submission_is_judged_on_generated_tests():
    secret("- small: echo.py 1 2\n- large: echo.py 500 600", "limits: {time_limit: 5}")
    wrong = write(Path("wrong.py"), "print(sum(map(int, input().split())) % 1000)\n")
    propjudge("test", ROOT / "submissions/accepted/sum.py", "-p", ROOT, status=0)
    assert "secret/2-large" in propjudge("test", wrong, "-p", ROOT, status=1).stdout
    assert not (ROOT / "data").exists()
