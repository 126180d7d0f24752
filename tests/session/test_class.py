"""Many submissions at once: groups, resuming, sheets and clusters."""

import csv
import json
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import propjudge as api
from support import (
    doubling_scripts,
    missing,
    propjudge,
    result_of,
    saved_results,
    started,
    suite,
    wait_for,
    write,
)

CLASS = {
    "ada/right.py": ("print(2 * int(input()))", "AC"),
    "bob/=sum.py": ("n = int(input()); print(n + min(n, 600))", "WA"),
    "cyd/caps.py": ("n = int(input())\nprint(2 * n if n <= 600 else n + 600)", "WA"),
    "dee/crash.py": ("n = int(input()); print(2 * n + 0 // (n % 7))", "RTE"),
    "eve/hangs.py": ("while True: pass", "TLE"),
    "fay/floods.py": ("while True: print('x' * 999)", "OLE"),
    "gus/typo.py": ("print(", "CE"),
    "hal/rare.py": ("n = int(input()); print(2 * n + (n == 601))", "WA"),
}
OPTIONS = ("--seed", 1, "--cases", 30, "--time-limit", 0.3, "--output-limit", 1)
EXPECTED = {f"class/{name}": verdict for name, (_, verdict) in CLASS.items()}


@pytest.fixture
def stress():
    for name, (source, _) in CLASS.items():
        write(Path("class", name), source)
    return "stress", "class", *doubling_scripts(), *OPTIONS


def verdicts(result):
    return {submission["path"]: submission["verdict"] for submission in result["submissions"]}


def test_a_class_is_judged_grouped_and_written_to_sheets(stress):
    write(Path("class/ivy/solution.hs"), "main = return ()")
    result = result_of(*stress, "--csv", "grades.csv", "--junit", "junit.xml", status=1)
    assert verdicts(result) == EXPECTED
    assert set(result["groups"][0]["members"]) == {"class/bob/=sum.py", "class/cyd/caps.py"}
    assert [len(group["members"]) for group in result["groups"]] == [2, 1, 1, 1, 1]
    assert result["submissions"][-1]["failure"]["origin"] == "another submission's counterexample"
    assert "class/ivy/solution.hs" in result["warnings"][0]
    with open("grades.csv", encoding="utf-8-sig", newline="") as sheet:
        assert [row[:2] for row in csv.reader(sheet)][1:] == [list(x) for x in EXPECTED.items()]
    assert len(list(ElementTree.parse("junit.xml").iter("testcase"))) == len(CLASS)

    stored = Path(result["report"]).with_name("result.json")
    page = Path(
        propjudge("report", stored, "--only", "caps.py", status=0).stdout.strip()
    ).read_text()
    assert "caps.py" in page and "propjudge test" in page
    assert not any(Path(name).name in page for name in CLASS if "caps" not in name)


def test_each_case_is_generated_and_answered_once_for_the_whole_class(tmp_path):
    def reference(text):
        with open(tmp_path / "answered", "a") as log:
            log.write(text)
        return text

    for number in range(4):
        write(Path(f"class/{number}.py"), "print(input())")
    problem = api.Problem(
        name="echo", generators=lambda s, _: f"{s.integer(0, 99)}\n", reference=reference
    )
    assert api.stress("class", problem, cases=100, jobs=2).passed
    assert len((tmp_path / "answered").read_text().split()) == 100


@pytest.mark.slow
def test_shrinking_a_shared_mistake_generates_its_cases_once(tmp_path):
    def generate(source, _):
        with open(tmp_path / "generated", "a") as log:
            log.write(".")
        return f"{source.integer(1, 99)}\n"

    problem = api.Problem(
        name="echo",
        generators=generate,
        reference=lambda text: text,
        edge_cases=["500\n"],
        parse=lambda reader: reader.integer("n", 1, 500),
        measure=lambda n: {"n": n},
        reduce=lambda n: [],
    )
    calls = []
    for students in (2, 4):
        for number in range(students):
            write(Path(f"class/{number}.py"), "print(int(input()) % 500)")
        write(tmp_path / "generated", "")
        result = api.stress("class", problem, seed=1, cases=1, jobs=2, shrink_budget=120)
        assert [one.verdict for one in result.submissions] == ["WA"] * students
        calls.append((tmp_path / "generated").stat().st_size)
    assert 100 < calls[1] < 1.1 * calls[0]


def test_stored_tests_give_a_score_and_groups(stress):
    tests = suite(Path("tests/deep"), ("1", "2"), ("700", "1400"), ("2", "4"), ("3", "6")).parent
    Path("tests/deep/1.ans").rename("tests/deep/1.out")
    result = result_of("test", "class", "--tests", tests, *OPTIONS[4:])
    outcomes = {s["path"]: [test["verdict"] for test in s["tests"]] for s in result["submissions"]}
    assert outcomes["class/cyd/caps.py"] == ["AC", "WA", "AC", "AC"]
    assert outcomes["class/eve/hangs.py"] == ["TLE", "TLE", "TLE", None]
    assert len(result["groups"][0]["members"]) == 2


def finished_files():
    return list(Path("propjudge-out").glob("*/finished/*.json"))


@pytest.mark.slow
def test_a_killed_run_resumes_to_the_same_verdicts_and_redoes_only_what_changed(stress):
    unseeded = [word for word in stress if word != "--seed"]
    unseeded.remove(1)
    with started(*stress, "--jobs", 1) as judge:
        wait_for(lambda: len(finished_files()) >= 3)
        judge.kill()
    kept = [json.loads(file.read_text())["submissions"][0] for file in finished_files()]
    assert len(kept) < len(CLASS) and not saved_results()[0]["complete"]

    resumed = result_of(*unseeded, "--resume")
    seconds = {s["path"]: s["seconds"] for s in resumed["submissions"]}
    assert verdicts(resumed) == EXPECTED and len(saved_results()) == 1
    assert all(seconds[submission["path"]] == submission["seconds"] for submission in kept)

    write(Path("class/dee/crash.py"), CLASS["ada/right.py"][0])
    again = result_of(*stress, "--resume")
    pairs = zip(resumed["submissions"], again["submissions"], strict=True)
    changed = [new["path"] for old, new in pairs if old["usage"] != new["usage"]]
    assert changed == ["class/dee/crash.py"] and verdicts(again)[changed[0]] == "AC"


def test_a_failed_write_loses_nothing_that_was_finished():
    for number in range(3):
        write(Path(f"class/{number}.py"), "print(input())\n" + "#" * 60_000)
    arguments = ("test", "class", "--tests", suite(Path("tests"), ("1", "1")), "--jobs", 1)

    def room_for_one():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))

    cut_short = result_of(*arguments, preexec_fn=room_for_one, status=3)
    assert "cannot write" in cut_short["error"] and saved_results() and finished_files()
    resumed = result_of(*arguments, "--resume", status=0)
    assert resumed["submissions"][0]["usage"] == cut_short["submissions"][0]["usage"]


@pytest.fixture
def cluster(tmp_path):
    dask = Path(sys.executable).with_name("dask")
    if not dask.exists():
        missing("Dask is not installed")
    home, processes = tmp_path / "cluster", []
    home.mkdir()

    def start(*arguments):
        common = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        command = [dask, *arguments, *common, "--scheduler-file", "scheduler.json"]
        quiet = {"stderr": subprocess.DEVNULL, "env": os.environ | {"TMPDIR": str(home)}}
        processes.append(subprocess.Popen(command, cwd=home, **quiet))

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny")
        from distributed import Client

        with Client(scheduler_file=str(home / "scheduler.json"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_local_verdicts(stress, cluster):
    address, workers = cluster
    with started(*stress, "--scheduler", address, "--json") as judge:
        wait_for(finished_files)
        # The worker that is lost has work in hand.
        wait_for(lambda: descendants_of(workers[0]))
        workers[0].send_signal(signal.SIGKILL)
        stdout, stderr = judge.communicate(timeout=200)
    result = json.loads(stdout)
    assert verdicts(result) == EXPECTED, stderr
    assert "landlock" in result["protections"] and len(result["groups"][0]["members"]) == 2

    tests = suite(Path("tests").absolute(), ("700", "1400"))
    arguments = ("test", Path("class/ada").absolute(), "class/cyd", "--tests", tests)
    assert list(verdicts(result_of(*arguments, "--scheduler", address)).values()) == ["AC", "WA"]


def test_a_cluster_judges_a_package_whose_groups_have_their_own_checker_flags(cluster):
    checker = "import sys; exit(42 if 'loose' in sys.argv or input() == '2' else 43)"
    write(Path("p/output_validator/check.py"), checker)
    write(Path("p/problem.yaml"), "problem_format_version: 2025-09\nlimits: {time_limit: 2}")
    write(Path("p/data/secret/b/test_group.yaml"), "output_validator_args: [loose]")
    suite(Path("p/data/secret/a"), ("1", "2"), ("1", "2"))
    suite(Path("p/data/secret/b"), ("1", "3"))
    for name in "abc":  # One of the two workers judges a second submission.
        write(Path(f"class/{name}.py"), "print(2)")
    propjudge("test", "class", "-p", Path("p").absolute(), "--scheduler", cluster[0], status=0)


@pytest.mark.slow
def test_a_cluster_scores_with_a_packages_grader_and_its_linked_tests(cluster):
    write(Path("p/problem.yaml"), "type: scoring")
    write(Path("p/graders/count.py"), "print('AC', 10 * open(0).read().count('AC'))")
    write(Path("p/data/secret/testdata.yaml"), "grading: custom\non_reject: continue")
    tests = suite(Path("p/data/secret"), ("1", "2"), ("5", "6"))
    for suffix in (".in", ".ans"):
        (tests / f"3{suffix}").symlink_to(f"1{suffix}")
    write(Path("my.py"), "print(2)")
    options = "-p", Path("p").absolute(), "--time-limit", 5, "--scheduler", cluster[0]
    (found,) = result_of("test", "my.py", *options, status=1)["submissions"]
    assert (found["verdict"], found["score"], found["cases"]) == ("PA", 20, 2)


@pytest.mark.slow
def test_on_a_cluster_modules_travel_within_the_same_boundary(cluster):
    scripts = doubling_scripts()
    for library in ("lib/shared.py", "class/ada/own.py"):
        write(Path(library), "def twice(n): return 2 * n")
    use = "\nprint(twice(int(input())))"
    write(Path("ref.py"), "from shared import twice" + use)
    write(Path("class/ada/a.py"), "import shared\nfrom own import twice" + use)
    write(Path("class/bob/a.py"), "import sys; sys.path.append('../ada')\nfrom own import *" + use)
    options = ("--include", Path("lib").absolute(), "--cases", 3, "--shrink-budget", 0)
    result = result_of("stress", "class", *scripts, *options, "--scheduler", cluster[0])
    assert verdicts(result) == {"class/ada/a.py": "AC", "class/bob/a.py": "RTE"}


def descendants_of(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [child for task in tasks for child in task.read_text().split()]


@pytest.mark.parametrize(("source", "verdict"), [("print(0)", "WA"), ("print(5)", None)])
def test_a_broken_reference_does_to_a_class_what_it_does_to_one_submission(source, verdict):
    for name in "ab":
        write(Path(f"class/{name}.py"), source)
    problem = api.Problem(
        name="ratio",
        generators=lambda *_: "2\n",
        edge_cases=["2\n", "0\n"],
        reference=lambda text: str(10 // int(text)),
    )
    for given, count in (("class/a.py", 1), ("class", 2)):
        found = api.stress(given, problem, cases=9, jobs=1, shrink_budget=0).submissions
        assert [(one.verdict, bool(one.error)) for one in found] == [(verdict, not verdict)] * count
