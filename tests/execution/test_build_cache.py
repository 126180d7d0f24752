"""Neither a damaged build nor a precompiled header may change a verdict."""

import time
from pathlib import Path

import pytest

from propjudge._execution import cache
from support import judged, need, write

PROGRAMS = {
    "a.c": '#include <stdio.h>\nint main(void) { puts("ok"); }',
    "a.py": "print('ok')",
}
DAMAGE = {
    "missing": Path.unlink,
    "emptied": lambda file: file.write_bytes(b""),
    "overwritten": lambda file: file.write_bytes(file.read_bytes().replace(b"ok", b"no")),
}
SAYS_DEBUG = """
#include <bits/stdc++.h>
int main() { std::cout << (std::strstr(typeid(std::vector<int>).name(), "debug") ? "on" : "off"); }
"""


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("PROPJUDGE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache/builds"


def precompiled(builds):
    return sorted(builds.glob("*/*.gch"))


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_damaged_build_is_made_again(builds, name, damage):
    need("gcc")
    assert judged(name, PROGRAMS[name])["verdict"] == "AC"
    for file in builds.glob("*/[!.]*"):
        file.chmod(0o700)
        DAMAGE[damage](file)
        if file.exists():
            file.chmod(0o500)
    assert judged(name, PROGRAMS[name])["verdict"] == "AC"


def test_a_build_that_vanishes_during_a_run_is_a_judge_error(builds):
    found = judged("a.py", "import os; os.unlink(__file__)", "--no-sandbox")
    assert found["verdict"] is None and "damaged during the run" in found["error"]


def test_the_shared_builds_that_were_used_last_are_kept(builds, monkeypatch):
    monkeypatch.setattr(cache, "MAX_SHARED_MIB", 3)
    kept = cache.BuildCache()
    for name in "abac":
        kept.obtain(cache.SHARED + name, lambda: {"large": bytes(1 << 20)})
        time.sleep(0.02)  # A file's date comes from a coarse clock.
    assert sorted(path.name for path in builds.iterdir()) == ["shared-a", "shared-c"]


@pytest.mark.slow
def test_the_standard_header_is_precompiled_once_for_each_set_of_flags(builds):
    need("g++")
    assert judged("a.cpp", SAYS_DEBUG, answer="off")["verdict"] == "AC"
    (header,) = precompiled(builds)
    made = header.stat().st_mtime_ns
    assert judged("b.cpp", "// By me.\n/* Today. */" + SAYS_DEBUG, answer="off")["verdict"] == "AC"
    assert [file.stat().st_mtime_ns for file in precompiled(builds)] == [made]

    assert judged("a.cpp", "#define _GLIBCXX_DEBUG" + SAYS_DEBUG, answer="on")["verdict"] == "AC"
    hidden = "// \\\n#include <bits/stdc++.h>\nint main() { std::vector<int> none; }"
    assert judged("a.cpp", hidden)["verdict"] == "CE"
    wrong = judged("src/a.cpp", SAYS_DEBUG + "oops;")["compiler_message"]
    assert wrong.startswith("src/a.cpp:3:1: error")
    write(Path("mac/bits/stdc++.h"), '#include <cstdio>\n#define OWN "ok"')
    own = "#include <bits/stdc++.h>\nint main() { int vector = puts(OWN); }"
    assert judged("a.cpp", own, "--include", "mac")["verdict"] == "AC"
    assert precompiled(builds) == [header]

    header.chmod(0o700)
    header.write_bytes(b"damaged")
    assert judged("c.cpp", SAYS_DEBUG + "//", answer="off")["verdict"] == "AC"
    assert header.stat().st_size > 1 << 20
    assert judged("a.cpp", SAYS_DEBUG, "--flags=-D_GLIBCXX_DEBUG", answer="on")["verdict"] == "AC"
    assert len(precompiled(builds)) == 2


def test_each_version_of_testlib_is_precompiled_apart(builds):
    need("g++")
    source = '#include "testlib.h"\nint main() { puts(word); }'
    for count, word in enumerate(("ok", "new"), 1):
        header = f'#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\n#include <cstdio>\nauto word = "{word}";\n#endif'
        write(Path("testlib.h"), header)
        assert judged("a.cpp", source, answer=word)["verdict"] == "AC"
        assert judged("b.cpp", source + "\n", answer=word)["verdict"] == "AC"
        assert len(precompiled(builds)) == count
