"""`propjudge.toml`, `--watch`, and a counterexample that outlives an edit."""

import contextlib
import json
import re
import signal
import subprocess
from pathlib import Path

import pytest

from support import (
    ROOT,
    alive,
    descendants,
    doubling_scripts,
    need,
    propjudge,
    result_of,
    started,
    suite,
    wait_for,
    write,
)

RIGHT, WRONG = "print(2 * int(input()))", "print(2 * min(int(input()), {}))"
CONFIG = Path("propjudge.toml")


def test_remembered_options_serve_the_next_command():
    write(Path("a.py"), RIGHT)
    assert "--remember" in propjudge("stress", "a.py", status=2).stderr
    propjudge("stress", "a.py", *doubling_scripts(), "--cases", 7, "--remember", status=0)
    done = propjudge("stress", "a.py", status=0)
    assert "7 cases" in done.stdout
    assert done.stderr == "propjudge: from propjudge.toml: --ref ref.py --gen gen.py --cases 7\n"
    assert "3 cases" in propjudge("stress", "a.py", "--cases", 3, status=0).stdout
    propjudge("stress", "a.py", "--no-config", status=2)

    CONFIG.write_text("# Mine.\n" + CONFIG.read_text())
    propjudge("test", "a.py", "--tests", suite(Path("t"), ("1", "2")), "--remember", status=0)
    propjudge("test", "a.py", status=0)
    propjudge("stress", "a.py", "--ref", "missing.py", "--remember", status=2)
    assert "# Mine." in CONFIG.read_text() and "7 cases" in propjudge("stress", "a.py").stdout


def test_a_command_that_names_another_problem_takes_nothing_from_the_file():
    write(CONFIG, 'ref = "ref.py"\ngen = "gen.py"\n')
    doubling_scripts()
    result = result_of("stress", "ref.py", "-p", "hotel", "--shrink-budget", 0)
    failure = result["submissions"][0]["failure"]
    assert failure["expected"] == "LILIA\n" and failure["replay"].endswith("--no-config")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_may_be_saved_on_windows(encoding):
    doubling_scripts()
    CONFIG.write_bytes('ref = "ref.py"\r\ngen = ["gen.py"]\r\ncases = 2\r\n'.encode(encoding))
    propjudge("stress", "ref.py", status=0)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("gen = ", "propjudge.toml: Invalid value"),
        ("no-sandbox = true", "unknown option 'no-sandbox'"),
        ("cases = 'many'", "`cases` must be an integer"),
        ("format = 2", "upgrade propjudge"),
        ("problem = 'plugin.py'", "outside the sandbox"),
        ("python = './mine'", "outside the sandbox"),
        ("gen = './python3 a.py'", "outside the sandbox"),
    ],
)
def test_a_file_that_cannot_be_obeyed_says_why(text, said):
    write(CONFIG, text)
    assert said in propjudge("stress", write(Path("a.py"), RIGHT), status=2).stderr


def test_a_plugin_that_was_remembered_here_is_trusted():
    propjudge("new", "mine", status=0)
    write(Path("a.py"), "print(0)")
    propjudge("stress", "a.py", "-p", "mine.py", "--shrink-budget", 0, "--remember", status=1)
    propjudge("stress", "a.py", status=1)


@pytest.mark.parametrize(
    ("folder", "submissions"),
    [(".", ["class"]), ("class", ["."]), ("class", ["a.py", "b.py"]), ("class", ["a.py"])],
)
def test_a_file_among_the_submissions_is_never_read(folder, submissions, tmp_path):
    for name in ("a.py", "b.py"):
        write(Path("class", name), "print('OK')")
    write(Path("class", CONFIG), "checker = 'nocase'")
    tests = suite(tmp_path / ("class/t" if len(submissions) > 1 else "t"), ("", "ok"))
    propjudge("test", *submissions, "--tests", tests, cwd=folder, status=1)


def test_a_counterexample_that_still_fails_alike_is_shown_without_a_search():
    def judge(source):
        write(Path("a.py"), source)
        return result_of("stress", "a.py", *doubling_scripts(), "--cases", 300)["submissions"][0]

    first, again = judge(WRONG.format(99)), judge(WRONG.format(99) + "  # Hm.")
    assert first["failure"]["input"] == again["failure"]["input"] == "100\n"
    assert again["failure"]["shrinking"]["runs"] == 0 and "not shrunk again" in again["notes"][0]
    other = judge(WRONG.format(9))
    assert (other["failure"]["input"], other["failure"]["origin"]) == ("10\n", "earlier failure")
    assert judge(RIGHT)["verdict"] == "AC"


@contextlib.contextmanager
def watching(*arguments):
    """Give a function that waits for the next round's result."""
    with started(*arguments, "--watch", "--json") as judge:

        def next_result():
            lines = [judge.stdout.readline()]
            while lines[-1] not in ("}\n", ""):
                lines.append(judge.stdout.readline())
            return json.loads("".join(lines))

        signal.signal(signal.SIGALRM, lambda *_: pytest.fail("no round came"))
        signal.alarm(120)
        try:
            yield next_result
        finally:
            signal.alarm(0)
            family = descendants(judge.pid)
            judge.send_signal(signal.SIGINT)
        assert judge.wait() == 130 and wait_for(lambda: not any(map(alive, family)))


def test_watch_judges_each_save_with_the_last_counterexample_first():
    write(Path("a.py"), "from mine import LIMIT\n" + WRONG.format("LIMIT"))
    write(Path("mine.py"), "LIMIT = 99")
    with watching("stress", "a.py", *doubling_scripts(), "--seed", 1, "--cases", 40) as next_result:

        def verdict_after(name, text):
            write(Path("draft"), text).replace(name)  # As editors save.
            return next_result()["submissions"][0]

        assert next_result()["submissions"][0]["failure"]["input"] == "100\n"
        found = verdict_after("mine.py", "LIMIT = 50")
        assert (found["cases"], found["failure"]["origin"]) == (1, "earlier failure")
        assert verdict_after("a.py", "print(")["verdict"] == "CE"
        assert verdict_after("a.py", RIGHT)["verdict"] == "AC"
        assert verdict_after("ref.py", "print(0)")["failure"]["expected"] == "0\n"
        assert verdict_after("gen.py", "print(0)")["verdict"] == "AC"
        assert verdict_after(CONFIG, "input-file = 'in'")["verdict"] == "RTE"


def test_watch_reloads_a_plugins_helpers_and_outlasts_their_errors():
    plugin = """
        from helper import FACTOR
        from propjudge import Problem
        problem = Problem(name="p", reference=lambda t: str(FACTOR * int(t)), generators=lambda *_: "4")
    """
    write(Path("p.py"), plugin)
    write(Path("helper.py"), "FACTOR = 2")
    with watching("stress", write(Path("a.py"), RIGHT), "-p", "p.py", "--cases", 2) as next_result:
        assert next_result()["submissions"][0]["verdict"] == "AC"
        write(Path("draft"), "FACTOR = ").replace("helper.py")
        assert "cannot be loaded" in next_result()["error"]
        write(Path("draft"), "FACTOR = 3").replace("helper.py")
        assert next_result()["submissions"][0]["failure"]["expected"] == "12"


def test_a_save_ends_the_round_that_is_under_way_and_a_new_test_starts_one():
    write(Path("a.py"), "import time; time.sleep(1000)")
    suite(Path("t"), ("1", "2"))
    with watching("test", "a.py", "--tests", "t", "--time-limit", 500) as next_result:
        wait_for(lambda: list(Path().glob("propjudge-out/*/result.json")))
        write(Path("draft"), RIGHT).replace("a.py")
        assert next_result()["submissions"][0]["verdict"] == "AC"
        suite(Path("more"), ("2", "5")).replace("t/more")
        assert next_result()["submissions"][0]["verdict"] == "WA"


def test_the_manuals_editor_task_finds_a_compile_error_and_follows_the_rounds():
    need("g++")
    task = json.loads(
        re.search(r"```json\n(.*?)```", (ROOT / "docs/stress.md").read_text(), re.S)[1]
    )
    matcher = task["tasks"][0]["problemMatcher"]
    write(Path("src/a.cpp"), "int main() {\n    oops;\n}")
    scripts = doubling_scripts()
    with started("stress", "src/a.cpp", *scripts, "--watch", stderr=subprocess.STDOUT) as judge:
        lines = [judge.stdout.readline()]
        while lines[-1] and not re.search(matcher["background"]["endsPattern"], lines[-1]):
            lines.append(judge.stdout.readline())
        judge.terminate()
    assert lines[-1] and re.search(matcher["background"]["beginsPattern"], lines[0])
    pattern = matcher["pattern"]
    (found,) = filter(None, (re.match(pattern["regexp"], line) for line in lines))
    assert [found[pattern[part]] for part in ("file", "line", "column")] == ["src/a.cpp", "2", "5"]
