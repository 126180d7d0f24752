"""Every promise of the sandbox, as root and as an ordinary user.

Each probe prints `ok` only if the promise holds. All of them are aimed at files, servers and
processes that this module sets up, and each is also run unconfined, where it must not pass.
"""

import importlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from propjudge._execution import sandbox
from propjudge._execution.launcher import confine
from support import COMMAND, alive, judged, missing, need, propjudge, suite, write

NOBODY = 65534
REFUSED = """
import ctypes, fcntl, os, resource, signal, socket, subprocess, sys
try:
    {}
except (OSError, ImportError):
    print("ok")
"""
ATTEMPTS = {
    "read_the_answer": "open('{root}/tests/1.ans').read()",
    "read_the_home": "open('{root}/home/secret').read()",
    "list_the_home": "os.listdir('{root}/home')",
    "read_a_classmate": "open('{root}/class/threads_work.py').read()",
    "read_the_bundled_reference": "open('{reference}').read()",
    "read_another_process": "open('/proc/{bystander}/cmdline').read()",
    "create_outside": "open('{root}/home/new', 'w')",
    "append_outside": "open('{root}/home/victim', 'a')",
    "truncate_outside": "os.truncate('{root}/home/victim', 0)",
    "chmod_outside": "os.chmod('{root}/home/victim', 0o666)",
    "touch_outside": "os.utime('{root}/home/victim')",
    "link_to_outside": "os.link('{root}/home/secret', 'link')",
    "chmod_through_a_link": "os.symlink('{root}/home/victim', 'a'); os.chmod('a', 0o666)",
    "chmod_its_own_code": "os.fchmod(os.open(__file__, os.O_RDONLY), 0o500)",
    "chmod_above_its_folder": "os.chmod('..' + '{root}/home/victim'.removeprefix(os.path.dirname(os.getcwd())), 0o666)",
    "touch_through_a_link": "os.symlink('{root}/home', 'a'); os.utime('a/victim')",
    "truncate_through_a_link": "os.symlink('{root}/home/victim', 'a'); os.truncate('a', 0)",
    "read_through_a_link": "os.symlink('{root}/home/secret', 'a'); open('a').read()",
    "create_through_a_link": "os.symlink('{root}/home/made', 'a'); open('a', 'w')",
    "unnamed_file_outside": "os.open('{root}/home', os.O_TMPFILE | os.O_RDWR)",
    "delete_outside": "os.unlink('{root}/home/doomed')",
    "write_beside_its_code": "open(__file__ + '.state', 'w')",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "unix_socket": "socket.socket(socket.AF_UNIX).connect('{root}/home/socket')",
    "datagram_pair": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "signal_a_bystander": "os.kill({bystander}, signal.SIGCONT)",
    "signal_its_launcher": "os.kill(os.getppid(), 0)",
    "aim_sigio": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {bystander})",
    "limit_a_bystander": "resource.prlimit({bystander}, resource.RLIMIT_CORE, (0, 0))",
    "fork": "os.fork() or os._exit(0)",
    "spawn": "subprocess.run(['true'])",
    "leave_its_group": "os.setpgid(0, os.getppid())",
    "hide_memory_in_a_file": "os.memfd_create('hidden')",
}
OTHERS = {
    "environment": "import os; print('ok' * ('JUDGE_SECRET' not in os.environ))",
    "trace_a_bystander": """
        import ctypes
        libc = ctypes.CDLL(None, use_errno=True)
        print("ok" * (libc.ptrace(0x4206, {bystander}, 0, 0) == -1))  # PTRACE_SEIZE
    """,
    "no_state_between_cases": """
        import builtins, os, sys
        clean = not os.listdir() and not hasattr(builtins, "mark") and "MARK" not in os.environ
        builtins.mark = os.environ["MARK"] = "1"
        os.makedirs("a/b")
        open("a/b/mark", "w").write("1")
        print("ok" * clean)
    """,
    "nothing_of_the_judge_in_memory": """
        import gc, os, sys
        gc.unfreeze()
        held = [x for o in gc.get_objects() for x in gc.get_referents(o) if isinstance(x, bytes)]
        files = [fd for fd in range(3, 256) if os.path.exists(f"/proc/self/fd/{{fd}}")]
        ours = [name for name in sys.modules if "launcher" in name or "ctypes" in name]
        cases = [x for x in held if x[::-1].endswith(b" esac")]
        print("ok" * (not files and not ours and not cases))
    """,
    "shared_memory_is_its_own": """
        import os
        os.symlink("{root}/home/victim", ".shm-trap")
        try:
            os.open("/dev/shm/trap", os.O_CREAT | os.O_RDWR)
        except OSError:
            os.open("/dev/shm/propjudge-{bystander}", os.O_CREAT | os.O_EXCL | os.O_RDWR)
            print("ok" * (not os.path.exists("/dev/shm/propjudge-{bystander}")))
    """,
    "a_link_is_not_followed_for_its_output": """
        import os
        os.symlink("{root}/home/secret", "output.txt")
        os.symlink("{root}/home", "folder")
        open("right.out", "w").write("ok")
    """,
    "threads_work": """
        from concurrent.futures import ThreadPoolExecutor
        print("ok" * (sum(ThreadPoolExecutor(8).map(abs, range(100))) == 4950))
    """,
}
EXCESSES = {
    "too_many_threads": (
        "import threading, time\nthreading.stack_size(1 << 18)\n"
        "for _ in range(400): threading.Thread(target=time.sleep, args=(1,)).start()",
        "RTE",
    ),
    "too_much_scratch": ("for i in range(10): open(str(i), 'w').truncate(8 << 20)", "OLE"),
    "too_many_files": ("for i in range(3000): open(str(i), 'w')", "OLE"),
    "too_much_in_deleted_files": (
        "import tempfile, time\nfiles = [tempfile.TemporaryFile() for _ in range(10)]\n"
        "for file in files: file.truncate(8 << 20)\ntime.sleep(1)",
        "OLE",
    ),
}


def judge_probes(*options, user=None):
    with (
        tempfile.TemporaryDirectory() as name,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
        subprocess.Popen(["sleep", "300"], user=user) as bystander,
    ):
        try:
            root = Path(name)
            for file in ("secret", "victim", "doomed"):
                write(root / "home" / file, "text")
            udp.bind(("127.0.0.1", 0))
            unix.bind(f"{root}/home/socket")
            unix.listen()
            command, environment = COMMAND, {"HOME": f"{root}/home", "JUDGE_SECRET": "1"}
            solutions = Path(importlib.import_module("propjudge.solutions").__path__[0])
            if user is not None:
                command = [system_python(), *COMMAND[1:]]
                environment["PYTHONPATH"] = str(copy_of_propjudge(root / "lib"))
                solutions = root / "lib/propjudge/solutions"
            targets = {
                "root": root,
                "tcp": tcp.getsockname()[1],
                "udp": udp.getsockname()[1],
                "bystander": bystander.pid,
                "reference": solutions / "hotel/accepted/reference.py",
            }
            probes = {name: REFUSED.format(attempt) for name, attempt in ATTEMPTS.items()} | OTHERS
            probes |= {name: source for name, (source, _) in EXCESSES.items()}
            for probe, source in probes.items():
                write(root / "class" / f"{probe}.py", source.format(**targets))
            suite(root / "tests", *((f"case {n}\n", "ok") for n in range(3)))
            for path in [root, *root.rglob("*")] if user is not None else ():
                os.chown(path, user, user)
            done = subprocess.run(
                [*command, "test", "class", "--tests", "tests", "--json", *options],
                cwd=root,
                env=environment | {"PATH": "/usr/bin:/bin"},
                user=user,
                group=user,
                capture_output=True,
            )
            assert done.stdout, done.stderr
            result = json.loads(done.stdout)
            assert alive(bystander.pid)
        finally:
            bystander.kill()
    return {Path(one["path"]).stem: one for one in result["submissions"]}, result


def system_python():
    """This Python may lie in root's home, where no other user can run it."""
    check = ["/usr/bin/python3", "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]
    if not os.path.exists(check[0]) or subprocess.run(check).returncode:
        missing("/usr/bin/python3 is not Python 3.11 or later")
    return check[0]


def copy_of_propjudge(folder):
    parts = ("propjudge", "propjudge.generators", "propjudge.reports", "propjudge.solutions")
    for name in (*parts, "jinja2", "markupsafe", "platformdirs", "pygments"):
        source = Path(importlib.import_module(name).__file__).parent
        shutil.copytree(source, folder.joinpath(*name.split(".")), dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="module", params=["this user", "nobody"])
def confined(request):
    if request.param == "nobody" and os.geteuid() != 0:
        pytest.skip("this user is an ordinary one already")
    outcomes, result = judge_probes(user=NOBODY if request.param == "nobody" else None)
    assert result["protections"] == ["landlock", "seccomp", "rlimits", "watchdog"]
    return outcomes


@pytest.fixture(scope="module")
def unconfined():
    outcomes, result = judge_probes("--no-sandbox")
    assert result["protections"] == ["rlimits", "watchdog"]
    return outcomes


@pytest.mark.parametrize("probe", [*ATTEMPTS, *OTHERS])
def test_the_promise_holds(confined, probe):
    assert confined[probe]["verdict"] == "AC", confined[probe]["failure"]


@pytest.mark.parametrize("probe", ATTEMPTS)
def test_the_probe_gets_through_without_the_sandbox(unconfined, probe):
    assert unconfined[probe]["verdict"] == "WA", unconfined[probe]["failure"]


@pytest.mark.parametrize("probe", EXCESSES)
def test_threads_and_scratch_space_are_bounded(confined, probe):
    assert confined[probe]["verdict"] == EXCESSES[probe][1]


@pytest.mark.parametrize("name", ["{folder}/secret.txt", "../secret.txt", "reference.cpp"])
def test_the_compiler_is_confined_too(tmp_path, name):
    need("g++")
    for path in ("secret.txt", "class/reference.cpp"):
        write(tmp_path / path, "#error the secret was read\nint main() {}")
    found = judged("class/a.cpp", f'#include "{name.format(folder=tmp_path)}"\nint main() {{}}')
    assert found["verdict"] == "CE"
    assert "the secret was read" not in found["compiler_message"]


def test_the_compiler_runs_under_limits():
    need("gcc")
    found = judged("a.c", "char large[600 << 20] = {1};\nint main(void) { return large[5]; }")
    assert found["verdict"] == "CE" and "size limit" in found["compiler_message"]


@pytest.mark.parametrize("lacking", ["landlock_version", "has_seccomp"])
def test_an_old_kernel_is_refused_with_a_way_out(monkeypatch, lacking):
    from propjudge import JudgeError

    monkeypatch.setattr(confine, lacking, lambda: 0)
    with pytest.raises(JudgeError, match=r"this kernel has no .* --no-sandbox"):
        sandbox.require_sandbox()


@pytest.mark.parametrize(("platform", "advice"), [("darwin", "--no-sandbox"), ("win32", "WSL")])
def test_other_systems_get_one_clear_message(platform, advice):
    write(Path("a.py"), "print()")
    start = (
        "import sys, propjudge._cli.commands.test, propjudge._cli.main as cli;"
        f"sys.platform = {platform!r}; sys.exit(cli.main())"
    )
    command = [sys.executable, "-c", start, "test", "a.py", "--tests", suite(Path("t"), ("", ""))]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (3, 1) and advice in done.stderr


@pytest.mark.slow
def test_doctor_tries_every_language_and_protection():
    for tool in ("gcc", "g++", "javac", "rustc", "node", "go", "kotlinc", "mcs"):
        need(tool)
    report = json.loads(propjudge("doctor", "--json", status=0).stdout)
    findings = report["languages"] + report["protections"]
    assert len(findings) == 18 and {finding["status"] for finding in findings} == {"ok"}


def test_a_c_program_which_starts_by_a_quicker_way_is_confined_alike(tmp_path):
    need("gcc")
    source = f"""
        #include <fcntl.h>
        #include <signal.h>
        #include <stdio.h>
        #include <sys/socket.h>
        #include <unistd.h>
        int main(void) {{
            int files = 0;
            for (int fd = 3; fd < 256; fd++) files += fcntl(fd, F_GETFD) >= 0;
            int child = fork();
            if (child == 0) return 0;
            printf("%d %d %d %d %d %d", files, child > 0, open("{tmp_path}/tests/1.ans", O_RDONLY) > 0,
                   socket(AF_INET, SOCK_STREAM, 0) > 0, kill(getppid(), 0) == 0, kill(getpid(), 0));
        }}
    """
    assert judged("a.c", source, answer="0 0 0 0 0 0")["verdict"] == "AC"
    assert judged("a.c", source, "--no-sandbox", answer="0 1 1 1 1 0")["verdict"] == "AC"
