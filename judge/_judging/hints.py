"""A hint says what may lie behind a failure, where the verdict and its message do not."""

import re

from propjudge._execution.named_files import NamedFiles, named_inputs, written_file
from propjudge._execution.program import Program, Run
from propjudge._execution.refusals import explain_refusal
from propjudge._execution.sources import Code
from propjudge._judging.outcome import Outcome
from propjudge._model.result import Verdict
from propjudge._model.text import decode

_FOR_FILES = "if the problem uses files, name them with --input-file and --output-file"


def hints_for(
    outcome: Outcome,
    program: Program,
    code: Code,
    files: NamedFiles,
    *,
    is_batch: bool,
    confined: bool,
) -> list[str]:
    run = outcome.run
    hints = [_own_line(run, code) if outcome.verdict == Verdict.RTE else None]
    case = outcome.case
    if (
        is_batch
        and outcome.verdict == Verdict.WA
        and not (case.answer is None or case.answer_is_stored or case.answer.strip())
    ):
        hints.append("the reference printed nothing")
    hints.append(_about_files(run, program, code, files) if is_batch else None)
    hints.append(explain_refusal(run, program, code, confined=confined))
    return list(filter(None, hints))


def _own_line(run: Run, code: Code) -> str | None:
    """Find the innermost line of the user's in a sanitizer's stack, which starts in a library."""
    own = "|".join(map(re.escape, code.paths.files.values()))
    frame = re.search(rf"^ +#\d+ 0x\w+ in .* ((?:{own}):\d+)", decode(run.stderr), re.MULTILINE)
    return f"at {frame[1]}" if frame and own else None


def _about_files(run: Run, program: Program, code: Code, files: NamedFiles) -> str | None:
    if files.output and not run.stdout:
        return f"it wrote nothing to {files.output}"
    if files.input or files.output or run.output_file:
        return None
    if written := written_file(run, program.input_files):
        return f"it wrote {written} instead of standard output; {_FOR_FILES}"
    if run.read_stdin or not (names := named_inputs(code.files)):
        return None
    if files.is_open:
        is_plain = set(names) <= set(program.input_files) and "__file__" not in code.text
        return (
            None if is_plain else "it gets its input on standard input or in its working directory"
        )
    return f"it did not read standard input, and may want {names[0]}; {_FOR_FILES}"
