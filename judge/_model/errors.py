"""The two ways a run can go wrong without the submission being at fault."""


class InputError(Exception):
    """The request cannot be carried out: bad usage, or a file that cannot be read."""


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


class TooSlow(JudgeError):
    """A part of the problem ran out of time."""
