"""propjudge as users get it: from a wheel or a git URL, used far from the checkout."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT, SOLUTIONS, need, write

pytestmark = pytest.mark.slow

PLUGIN = {
    "pyproject.toml": """
        [project]
        name = "doubling"
        version = "1"
        entry-points."propjudge.problems" = { doubling = "doubling:problem" }
    """,
    "doubling.py": """
        from propjudge import Problem

        problem = Problem(
            name="doubling",
            generators=lambda source, size: f"{source.integer(1, 1000)}\\n",
            reference=lambda text: f"{2 * int(text)}\\n",
        )
    """,
}


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
    return done


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """The `bin` folder of a new environment."""
    folder = tmp_path_factory.mktemp(request.param)
    source, bin = folder / "source", folder / "venv/bin"
    litter = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "propjudge-out")
    shutil.copytree(ROOT, source, ignore=litter)
    run(sys.executable, "-m", "venv", bin.parent, check=True)
    if request.param == "wheel":
        run(bin / "pip", "wheel", "--no-deps", "-w", folder, source, check=True)
        (target,) = folder.glob("propjudge-*.whl")
    else:
        git = (need("git"), "-C", source, "-c", "user.name=a", "-c", "user.email=a@example.org")
        for words in ("init", "add .", "commit -m all"):
            run(*git, *words.split(), check=True)
        target = f"git+{source.as_uri()}"
    for name, text in PLUGIN.items():
        write(folder / "plugin" / name, text)
    run(bin / "pip", "install", target, folder / "plugin", check=True)
    shutil.rmtree(source)
    return bin


@pytest.mark.parametrize("command", [["propjudge"], ["python", "-m", "propjudge"]], ids=" ".join)
def test_it_works_beside_the_users_own_generators_and_solutions(installed, command):
    for package in ("generators", "solutions", "reports", "judge"):
        write(Path(package, "__init__.py"), "raise SystemExit('the wrong package')")
    shutil.copy(SOLUTIONS / "hotel/wrong_answer/first_h_only.py", "solutions/mine.py")
    arguments = ("stress", "solutions/mine.py", "-p", "hotel", "--seed", 1, "--json")
    result = json.loads(run(installed / command[0], *command[1:], *arguments).stdout)
    assert result["submissions"][0]["failure"]["sizes"]["cells"] == 9
    assert "<svg" in Path(result["report"]).read_text()


def test_the_wheel_has_one_top_level_name_and_the_cpp_solutions(installed):
    (packages,) = installed.parent.glob("lib/*/site-packages")
    (record,) = packages.glob("propjudge-*/top_level.txt")
    assert record.read_text().split() == ["propjudge"]
    assert (packages / "propjudge/solutions/hotel/accepted/optimized.cpp").is_file()


def test_another_packages_problem_is_found_by_name_and_hidden_from_submissions(installed):
    write(Path("capped.py"), "print(min(2 * int(input()), 100))")
    write(Path("cheat.py"), "from doubling import *")
    arguments = ("stress", "capped.py", "cheat.py", "-p", "doubling", "--json")
    capped, cheat = json.loads(run(installed / "propjudge", *arguments).stdout)["submissions"]
    assert capped["failure"]["input"] == "51\n"
    assert (
        "doubling.py" in cheat["failure"]["message"] and "Permission" in cheat["failure"]["message"]
    )
