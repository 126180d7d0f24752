"""A transcript becomes lines as ICPC writes them: `<` from the judge, `>` from the submission."""

from collections.abc import Sequence

from propjudge._model.text import counted
from propjudge._model.transcript import Turn

TITLE = "Transcript (< judge, > submission)"

_SIGNS = {"judge": "<", "submission": ">"}


def transcript_text(turns: Sequence[Turn], most_lines: int | None = None) -> str:
    """Where it must be cut, keep more of the end, since that is where it went wrong."""
    lines, run = [], 1
    for turn in turns:
        if turn.skipped:
            lines.append(f"… {counted(turn.skipped, 'turn')} left out")
        if turn.run != run:
            run = turn.run
            lines.append(f"--- pass {run}")
        said = turn.text.removesuffix("\n").split("\n") if turn.text else []
        lines += [f"{_SIGNS[turn.speaker]} {line}" for line in said]
        if said and not turn.text.endswith("\n"):
            lines[-1] += "  (no line break)"
        if said and turn.rejected:
            lines[-1] += "  (rejected after this)"
    if most_lines and len(lines) > most_lines:
        first = most_lines // 3
        lines[first : first + len(lines) - most_lines + 1] = ["…"]
    return "".join(f"{line}\n" for line in lines)
