"""The two ways a run can go wrong without the submission being at fault."""


class InputError(Exception):
    """The request cannot be carried out: bad usage, or a file that cannot be read."""


class NoFormatFits(InputError):
    """No input format could be inferred. The `draft` is the best that was found."""

    def __init__(self, misfit: str, draft: str, place: str = "") -> None:
        super().__init__(misfit, draft, place)
        self.misfit = misfit
        self.draft = draft
        self._place = place

    def __str__(self) -> str:
        found = f"is in {self._place}" if self._place else "comes from `propjudge infer`"
        return (
            f"no input format fits: {self.misfit}. The best draft {found}: correct it, and give "
            "it with --input-format"
        )


class JudgeError(Exception):
    """A generator, validator, reference, checker, compiler or the sandbox is at fault.

    `input` is the case that showed the fault, when there is one.
    """

    def __init__(self, message: str, input: str | None = None) -> None:
        super().__init__(message, input)
        self.message = message
        self.input = input

    def __str__(self) -> str:
        return self.message


class Unfounded(JudgeError):
    """The reference or the checker contradicts itself, so no wrong answer can rest on them."""


class TooSlow(JudgeError):
    """A part of the problem ran out of time."""
