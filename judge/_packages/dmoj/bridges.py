"""DMOJ runs these Python files in its own process, and they call the problem's programs."""

CHECKER = '''
"""DMOJ runs this file in its own process, and calls `check`."""

IMPORTER = Importer(MODULES)


def check(process_output, judge_output, judge_input, rules=None, **_):
    with IMPORTER:
        from propjudge._packages.runtime.checking import fault_in
        $function

        own = type(function)(*rules) if rules else function
        # DMOJ would show a message to the contestant, and ours may give the answer away.
        return fault_in(own, bytes(judge_input), process_output, judge_output) is None
'''

# This calls `checker.py` as DMOJ does, so that it can be tested like an ICPC output validator.
CALLER = """\
import sys
from pathlib import Path

checker = {"__name__": "checker"}
exec(Path(__file__).with_name("checker.py").read_bytes(), checker)
given, answer = (Path(name).read_bytes() for name in sys.argv[1:3])
sys.exit(42 if checker["check"](sys.stdin.buffer.read(), answer, judge_input=given) else 43)
"""

_HEADING = '''\
"""This lets DMOJ call the program in `output_validator/`, which is in the ICPC convention."""

'''

_BRIDGE_IMPORTS = """\
import functools
import shutil
import subprocess
import tempfile
from pathlib import Path
"""

_CALLING = '''

@functools.lru_cache(maxsize=None)
def built():
    """Give a folder with the program, which lasts as long as one submission is graded."""
    folder = tempfile.TemporaryDirectory()
    program = Path(folder.name, "program")
    shutil.copytree(Path(__file__).with_name("output_validator"), program)
    for script in [*program.rglob("build"), *program.rglob("run")]:
        script.chmod(0o755)
    subprocess.run(["sh", "build"], cwd=program, check=True, capture_output=True, timeout=300)
    return folder


def command(folder, judge_input, judge_output, arguments):
    given, answer = Path(folder, "input"), Path(folder, "answer")
    given.write_bytes(bytes(judge_input))
    answer.write_bytes(judge_output)
    return [Path(built().name, "program", "run"), given, answer, folder + "/", *arguments]


def result_of(status, errors, folder, arguments):
    if status not in (42, 43):
        raise RuntimeError(f"the output validator failed with status {status}: {errors!r}")
    if status == 43 or not (arguments and arguments[0].startswith("score=")):
        return status == 42
    from dmoj.result import CheckerResult

    return CheckerResult(True, float(Path(folder, "score.txt").read_text()))
'''

_CHECK = """

def check(process_output, judge_output, judge_input, arguments=(), **_):
    with tempfile.TemporaryDirectory() as folder:
        words = command(folder, judge_input, judge_output, arguments)
        done = subprocess.run(words, input=process_output, capture_output=True, timeout=60)
        return result_of(done.returncode, done.stderr, folder, arguments)
"""

_GRADER_IMPORTS = """\
import contextlib
import functools
import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

from dmoj.graders import StandardGrader
"""

_GRADER = '''

def drain(stream):
    """Read to the end, and give the first mebibyte."""
    with stream:
        start = stream.read(1 << 20)
        while stream.read(1 << 20):
            pass
    return start


class Grader(StandardGrader):
    def _launch_process(self, case):
        built()  # The submission's clock must not run meanwhile.
        self.down, self.up = os.pipe(), os.pipe()
        self._current_proc = self.binary.launch(
            time=self.problem.time_limit,
            memory=self.problem.memory_limit,
            stdin=self.down[0],
            stdout=self.up[1],
            stderr=subprocess.PIPE,
            wall_time=case.config.wall_time_factor * self.problem.time_limit,
        )

    def _interact_with_process(self, case, result, input):
        submission, arguments = self._current_proc, case.config.raw_config.get("arguments", ())
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
            words = command(folder, input, case.output_data(), arguments)
            interactor = subprocess.Popen(
                words, stdin=self.up[0], stdout=self.down[1], stderr=errors
            )
            os.close(self.down[1])
            complaints = drain(submission.stderr)
            submission.wait()
            # We still hold the submission's ends. So the interactor meets no broken pipe, and if it
            # rejects before we let go, that is for what was said, and not for the crash.
            threading.Thread(target=drain, args=[open(self.down[0], "rb")], daemon=True).start()
            with contextlib.suppress(subprocess.TimeoutExpired):
                interactor.wait(timeout=0.5 if submission.returncode else 0)
            self.rejected_first = interactor.returncode == 43
            os.close(self.up[1])
            try:
                interactor.wait(timeout=60)
            finally:
                interactor.kill()
                os.close(self.up[0])
            errors.seek(0)
            self.judgement = result_of(interactor.returncode, errors.read(1000), folder, arguments)
        return complaints

    def check_result(self, case, result):
        if self.rejected_first:
            result.result_flag, result.feedback = 0, ""
        return not result.result_flag and self.judgement
'''

BRIDGE = _HEADING + _BRIDGE_IMPORTS + _CALLING + _CHECK
GRADER = _HEADING + _GRADER_IMPORTS + _CALLING + _GRADER
