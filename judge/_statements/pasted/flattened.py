"""This reads a formula whose scripts have dropped to the line, such as `1≤ai≤2⋅105`."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from propjudge._statements.tex import as_tex, script

_FUNCTIONS = ("min", "max", "gcd", "lcm", "log", "mod", "len", "abs", "sum")
_SEQUENCE = re.compile(
    r"(?<![A-Za-z])(?P<letter>[A-Za-z]{1,5}?)(?P<row>[ij],?)?(?P<first>[012])"
    r"(?=[, ]*(?:[A-Za-z]{1,6}[ij]?,?\d[, ]*){0,6}(?:…|⋯))"
)
_GRID_ROW = re.compile(r"([A-Za-z])(\w),1(?:\1\2,\d)*[…⋯]\1\2,(\w)")
_WORD_AND_SCRIPT = re.compile(
    r"(?<![A-Za-z\\])([A-Za-z]+)"
    r"((?:\d+[ij]?)?(?:(?<=[ij\d]),(?:[ij]|\d+)(?![\w×⋅]))?(?:(?<=[ijNMQ])[-+]1(?!\d))?)"
)
_TEN_TO_A_POWER = re.compile(r"10([2-9]|1[0-8]|[1-9]0{2,6})")
_TRIANGULAR = re.compile(r"(\b([A-Za-z])⋅?\(\2[-+]1\))2\b")  # The bar of the fraction is lost.
_LONGEST_NAME = 10
_SURE_POWERS = {3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18}
_USUAL_BITS = {20, 30, 31, 32, 60, 62, 63, 64}


@dataclass(frozen=True)
class Reader:
    text: str
    """The other formulas of the statement help to read each one."""
    doubts: list[str] = field(default_factory=list)

    @cached_property
    def _arrays(self) -> set[str]:
        """These names come with a subscript somewhere, as `a` does in `a1` or `ai`."""
        return set(re.findall(r"\b([A-Za-z]+)[1i]\b", self.text))

    def tex(self, formula: str, *, in_layout: bool = False) -> str:
        formula = re.sub(r"(?<=\d)[ ,](?=\d{3}(?!\d))(?=000)", "", formula)
        formula = _TRIANGULAR.sub(r"\1/2", formula)
        if "^" not in self.text:
            formula = re.sub(r"(?<![\w.])10 ?- ?(\d\d?)(?![\w.])", r"10^{-\1}", formula)
            formula = re.sub(r"(?<![\w.{])\d{3,9}(?![\w.])", self._number, formula)
        if "_" not in self.text:
            formula = (
                _row_of_a_grid(formula)
                or _sequence(formula)
                or (in_layout and self._member(formula))
                or _WORD_AND_SCRIPT.sub(lambda match: self._symbol(match, in_layout), formula)
            )
        return as_tex(formula)

    def _number(self, match: re.Match[str]) -> str:
        digits = match[0]
        if power := _TEN_TO_A_POWER.fullmatch(digits):
            if int(power[1]) not in _SURE_POWERS:
                self.doubts.append(f"`{digits}` was read as 10^{power[1]}.")
            return "10" + script("^", power[1])
        if len(digits) == 3 and digits[0] == "2" and 10 <= (bits := int(digits[1:])) <= 64:
            before, after = match.string[: match.start()], match.string[match.end() :]
            is_plain = before.rstrip().endswith("<") or after.replace(" ", "").startswith("-1")
            if bits in _USUAL_BITS or (is_plain and bits not in (50, 55, 56)):
                if not is_plain:
                    self.doubts.append(f"`{digits}` was read as 2^{bits}.")
                return "2" + script("^", str(bits))
        return digits

    def _member(self, formula: str) -> str:
        """Read `caseT` or `A2N-1` in a layout that also has `case1` or `A1`."""
        for size in range(1, min(len(formula), _LONGEST_NAME)):
            name, subscript = formula[:size], formula[size:]
            if name.isalpha() and name not in subscript and name in self._arrays:
                return name + script("_", subscript)
        return ""

    def _symbol(self, match: re.Match[str], in_layout: bool) -> str:
        word, rest = match[1], match[2]
        if word in _FUNCTIONS:
            return match[0]
        if len(word) == 1 and rest in ("2", "3") and not in_layout and f"{word}1" not in self.text:
            return f"{word}^{rest}"
        if len(word) == 1:
            return word + script("_", rest) if rest[:1].isdigit() else match[0]
        if indexed := re.fullmatch(r"(.+?)(ij|i|j)", word):
            if re.search(r"[-+]", rest):
                self.doubts.append(
                    f"In `{match[0]}`, `{indexed[2]}{rest}` was read as a subscript."
                )
            return indexed[1] + script("_", indexed[2] + rest)
        if (in_layout or len(word) == 2) and word[0] in self._arrays:
            return word[0] + script("_", word[1:] + rest)
        return word + script("_", rest) if rest[:1].isdigit() else match[0]


def _row_of_a_grid(formula: str) -> str:
    """Read `S2,1S2,2…S2,W`, which has no gaps between its cells."""
    row = _GRID_ROW.fullmatch(formula)
    return f"{row[1]}_{{{row[2]},1}} … {row[1]}_{{{row[2]},{row[3]}}}" if row else ""


def _sequence(formula: str) -> str:
    """Read `a1,a2,…,an-1`, where all that follows each `a` is its subscript."""
    start = _SEQUENCE.search(formula)
    if not start or re.search("[≤<>≥=]", formula):
        return ""
    row = start["row"] or ""
    names = "|".join(
        dict.fromkeys(re.findall(rf"([A-Za-z]{{1,5}}?){row}{start['first']}", formula))
    )
    number = rf"\d+(?![A-Za-z⋅\d])|[ij]?\d(?=(?:{names})[ij]?\d|…)"
    count = r"[^,…⋯ )+]+(?: ?[-+] ?\d)?"
    member = rf"({names})({'[ij],' if row.endswith(',') else ''}(?:{number}|{count}))"

    def with_subscript(match: re.Match[str]) -> str:
        return match[1] + script("_", re.sub(r"(?<=[a-z])[ij]$", r"_\g<0>", match[2])) + " "

    return re.sub(member, with_subscript, formula)
