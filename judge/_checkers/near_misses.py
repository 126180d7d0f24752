"""An output that differs only in letter case or in late decimals may need another checker."""

from propjudge._checkers.builtin import Rules, first_difference

_TOLERANCES = ("1e-9", "1e-6", "1e-4")


def near_miss(output: str, answer: str, rules: Rules) -> str | None:
    """Name a built-in checker that would accept an output which these rules reject."""
    caseless = rules._replace(ignore_case=True)
    if first_difference(output, answer, caseless) is None:
        own = rules.spaces if rules.spaces != "free" else ""
        own = f"float:{rules.absolute:g}" if rules.absolute else own
        name = f"{own},nocase" if own else "nocase"
        return f"only the letter case differs; if the problem allows that, add --checker {name}"
    if rules.absolute is not None or rules.relative is not None:
        return None
    # Two integers that are close are still two different answers.
    pairs = zip(output.split(), answer.split(), strict=False)
    if any(found != wanted and "." not in found + wanted for found, wanted in pairs):
        return None
    for tolerance in _TOLERANCES:
        tolerant = rules._replace(absolute=float(tolerance), relative=float(tolerance))
        if first_difference(output, answer, tolerant) is None:
            return (
                f"the numbers are within {tolerance} of the answer's; if the problem allows that, "
                f"add --checker float:{tolerance}"
            )
    return None
