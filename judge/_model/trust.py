"""These values say how sure it is that an input keeps the problem's rules."""

from dataclasses import dataclass
from enum import StrEnum


class Validity(StrEnum):
    CHECKED = "checked"
    """The user's generator, validator or format vouches for it, or the user gave it."""
    INFERRED = "inferred"
    """Its format was read from a statement, all of whose constraints were understood."""
    UNCERTAIN = "uncertain"
    """A constraint was not understood, or its format rests on examples alone."""


@dataclass(frozen=True)
class Trust:
    validity: Validity = Validity.CHECKED
    doubts: tuple[str, ...] = ()
    """These say why it is uncertain."""
    quotations: tuple[str, ...] = ()
    """These doubts are sentences of the statement that were not understood."""

    def doubted(self, *doubts: str) -> "Trust":
        """Add evidence against a format that propjudge inferred. The user's own word stands."""
        if self.validity is Validity.CHECKED or not doubts:
            return self
        doubts = tuple(dict.fromkeys((*self.doubts, *doubts)))
        return Trust(Validity.UNCERTAIN, doubts, self.quotations)


FROM_EXAMPLES = Trust(Validity.UNCERTAIN, ("The format rests on examples alone.",))
