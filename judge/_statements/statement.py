"""A statement is a problem's text, cut into its sections, however it was saved."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Statement:
    """Each section is plain text, with a line for each paragraph or list item.

    A formula stands between two `$`, as TeX, and literal text stands between two backticks. Each
    line of a preformatted block, such as AtCoder's layout, starts with `> `. Text that was pasted
    from a browser is brought to the same form.
    """

    title: str = ""
    story: str = ""
    constraints: str = ""
    input: str = ""
    output: str = ""
    interaction: str = ""
    notes: str = ""
    """These are what follows the output section, such as the explanations of the samples."""
    samples: tuple[tuple[str, str], ...] = ()
    """Each is an input and its answer."""
    time_limit: float | None = None
    """It is in seconds."""
    memory_limit: int | None = None
    """It is in MiB."""
    doubts: tuple[str, ...] = ()
    """Each says what had to be guessed in pasted text, such as whether `105` was a power."""


@dataclass(frozen=True, kw_only=True)
class AnswerRules:
    """These are what a statement says about how an answer is judged."""

    tolerance: float | None = None
    ignore_case: bool = False
    several_answers: str = ""
    """This quotes the sentence that allows more than one answer, if there is one."""
    interactive: bool = False
