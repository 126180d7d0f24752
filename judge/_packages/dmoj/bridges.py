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

_CALLING = '''\
"""This lets DMOJ call the program in `output_validator/`, which is in the ICPC convention."""

import functools
import shutil
import subprocess
import tempfile
from pathlib import Path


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

BRIDGE = (
    _CALLING
    + """

def check(process_output, judge_output, judge_input, arguments=(), **_):
    with tempfile.TemporaryDirectory() as folder:
        words = command(folder, judge_input, judge_output, arguments)
        done = subprocess.run(words, input=process_output, capture_output=True, timeout=60)
        return result_of(done.returncode, done.stderr, folder, arguments)
"""
)

GRADER = (
    _CALLING.replace("import Path\n", "import Path\n\nfrom dmoj.graders import StandardGrader\n")
    + """

class Grader(StandardGrader):
    def grade(self, case):
        built()  # The submission's clock must not run meanwhile.
        return super().grade(case)

    def _interact_with_process(self, case, result, input):
        submission, arguments = self._current_proc, case.config.raw_config.get("arguments", ())
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
            interactor = subprocess.Popen(
                command(folder, input, case.output_data(), arguments),
                stdin=submission.stdout,
                stdout=submission.stdin,
                stderr=errors,
                restore_signals=False,  # Or SIGPIPE would kill it if the submission left early.
            )
            submission.stdin.close()
            submission.stdout.close()
            try:
                complaints = submission.stderr.read(1 << 20)
                while submission.stderr.read(1 << 20):
                    pass
                submission.wait()
                interactor.wait(timeout=60)
            finally:
                interactor.kill()
            errors.seek(0)
            self.judgement = result_of(interactor.returncode, errors.read(1000), folder, arguments)
        return complaints

    def check_result(self, case, result):
        return not result.result_flag and self.judgement
"""
)
