"""A stored input's values keep the names that the statement or the input format gives them."""

from dataclasses import dataclass

_SUBSCRIPTS = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")


@dataclass(frozen=True, kw_only=True)
class NamedValue:
    name: str
    subscripts: tuple[int, ...] = ()
    case: int = 0
    """This is the number of its case, from 1, or 0 outside the cases."""
    start: int
    end: int
    """The value is this slice of the input."""

    @property
    def label(self) -> str:
        return subscripted(self.name, *self.subscripts)


def subscripted(name: str, *subscripts: int) -> str:
    """Write a name as a statement prints it, such as `A₃` or `x₁`."""
    base, _, last = name.rpartition("_")
    if base and last.isdecimal() and not subscripts:
        return base + last.translate(_SUBSCRIPTS)
    return name + ",".join(map(str, subscripts)).translate(_SUBSCRIPTS)
