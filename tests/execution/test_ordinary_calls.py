"""What a standard library does inside the scratch folder works, and a refusal is named."""

import os
import subprocess
from pathlib import Path

import pytest

from propjudge._execution import seccomp
from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._model.result import Limits
from support import judged, need, result_of, suite, write

WORKING = {
    "tmpfile.c": """
        #include <stdio.h>
        int main(void) {
            char word[9];
            FILE *file = tmpfile();
            fputs("ok", file);
            rewind(file);
            puts(fgets(word, 9, file));
        }
    """,
    "filesystem.cpp": """
        #include <cstdio>
        #include <filesystem>
        namespace fs = std::filesystem;
        int main() {
            auto first = fs::temp_directory_path() / "a";
            fclose(fopen(first.c_str(), "w"));
            fs::resize_file(first, 5);
            fs::copy_file(first, "b");
            puts(fs::file_size("b") == 5 ? "ok" : "");
        }
    """,
    "thread_pool.py": """
        from multiprocessing.pool import ThreadPool
        with ThreadPool(2) as pool: print(*pool.map(str.lower, ["OK"]))
    """,
    "locks.py": """
        import fcntl, multiprocessing
        fcntl.flock(open("a", "w"), fcntl.LOCK_EX)
        with multiprocessing.Lock(): print("ok")
    """,
    "copying.py": """
        import os, shutil, tempfile
        with tempfile.TemporaryDirectory() as folder:
            open(f"{folder}/a", "w").write("ok")
            os.utime(f"{folder}/a", (5, 7))
            os.chmod(f"{folder}/a", 0o700)
            shutil.copy2(f"{folder}/a", "b")
        os.symlink("b", "c")
        os.link("b", "d")
        assert os.stat("d").st_mtime == 7 and os.access("d", os.X_OK)
        print(open("c").read())
    """,
    "database.py": """
        import sqlite3
        base = sqlite3.connect("a.db")
        base.executescript("create table t (word); insert into t values ('ok')")
        print(*base.execute("select * from t").fetchone())
    """,
    "Temporary.java": """
        import java.nio.file.*;
        class Temporary {
            public static void main(String[] a) throws Exception {
                Path file = Files.writeString(Files.createTempFile("a", "b"), "ok");
                System.out.println(Files.readString(Files.copy(file, Path.of("c"))));
            }
        }
    """,
    "temporary.js": """
        const fs = require("fs"), folder = fs.mkdtempSync(require("os").tmpdir() + "/");
        fs.writeFileSync(folder + "/a", "ok");
        fs.copyFileSync(folder + "/a", "b");
        console.log(fs.readFileSync("b", "utf8"));
    """,
    "locked_folder.py": "import os; os.makedirs('a/b'); os.chmod('a', 0); print('ok')",
}
REFUSED = {
    "pool.py": ("import multiprocessing; multiprocessing.Pool(2)", "start other processes"),
    "network.py": ("import socket; socket.socket()", "use the network"),
    "silent.c": (
        '#include <stdio.h>\nint main(void) {{ fputs("", fopen("{folder}/log", "w")); puts("no"); }}',
        "change {folder}/log",
    ),
}


def test_ordinary_calls_work_on_every_test():
    for tool in ("g++", "javac", "node"):
        need(tool)
    for name, source in WORKING.items():
        write(Path("class", name), source)
    result = result_of("test", "class", "--tests", suite(Path("t"), ("1", "ok"), ("2", "ok")))
    failures = {one["path"]: one["failure"] or one["verdict"] for one in result["submissions"]}
    assert failures == {f"class/{name}": "AC" for name in WORKING}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_is_named_with_its_cure(name, tmp_path):
    need("gcc")
    source, wish = (text.format(folder=tmp_path) for text in REFUSED[name])
    message = judged(name, source)["failure"]["message"]
    assert f"the sandbox does not let it {wish}" in message and "--no-sandbox" in message


def test_without_a_supervisor_files_work_and_their_modes_stay(monkeypatch):
    monkeypatch.setitem(seccomp.SECCOMP_CALLS, os.uname().machine, -1)
    source = (
        "import os; open('a', 'w'); os.unlink('a'); open('b', 'w'); print('ok'); os.chmod('b', 0)"
    )
    with Executor() as executor:
        code = executor.collect(write(Path("a.py"), source))
        run = executor.run(executor.build(code, BuildOptions(), Limits()), b"")
    assert run.stdout == b"ok\n" and b"PermissionError" in run.stderr


def test_memory_that_pypy_reserves_for_deep_recursion_does_not_count():
    source = "import sys; sys.setrecursionlimit(10**6); print('ok')"
    assert judged("a.py", source, "--python", need("pypy3"))["verdict"] == "AC"


@pytest.fixture
def small_disk(tmp_path):
    (folder := tmp_path / "small").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this user cannot mount a small file system")
    yield folder
    subprocess.run(["umount", folder], check=True)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "import tempfile; tempfile.TemporaryFile().write(bytes(2 << 20)); print('ok')"),
        ("a.c", '#include <stdio.h>\nchar large[2 << 20] = "ok";\nint main(void) { puts(large); }'),
    ],
    ids=["the program", "the compiler"],
)
def test_a_full_temporary_folder_is_a_judge_error(small_disk, name, source):
    need("gcc")
    arguments = ("test", write(Path(name), source), "--tests", suite(Path("t"), ("", "ok")))
    result = result_of(*arguments, status=3, env=os.environ | {"TMPDIR": str(small_disk)})
    assert result["submissions"][0]["verdict"] is None and "temporary folder" in result["error"]
    result_of(*arguments, status=0)
