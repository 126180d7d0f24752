"""This module writes characters as TeX, so that pdfLaTeX and LuaLaTeX both print them."""

import re
import unicodedata


def _greek() -> dict[str, str]:
    small = (
        "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho "
        "varsigma sigma tau upsilon varphi chi psi omega"
    )
    names = {chr(0x3B1 + at): name for at, name in enumerate(small.split()) if name != "-"}
    capitals = "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
    return names | dict(zip("ΓΔΘΛΞΠΣΦΨΩ", capitals.split(), strict=True))


_COMMANDS = (
    "≤le ≦le ⩽le ≥ge ≧ge ⩾ge ≠ne ≈approx ≡equiv ×times ÷div ±pm ·cdot ⋅cdot …ldots ⋯cdots ⋮vdots "
    "→to ←leftarrow ↑uparrow ↓downarrow ↔leftrightarrow ⇒Rightarrow ⇔Leftrightarrow ∞infty ∈in "
    "∉notin ⊂subset ⊆subseteq ⊃supset ⊇supseteq \N{UNION}cup ∩cap ∅emptyset ∀forall ∃exists ¬neg "
    "∧land \N{LOGICAL OR}lor ⊕oplus ⊗otimes ∑sum ∏prod √surd ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil "
    "⟨langle ⟩rangle \N{DIVIDES}mid \N{SCRIPT SMALL L}ell"
)
_FORMULAS = (
    {entry[0]: "\\" + entry[1:] for entry in _COMMANDS.split()}
    | {letter: "\\" + name for letter, name in _greek().items()}
    | {"\N{MINUS SIGN}": "-", "°": r"{}^\circ", "\N{PRIME}": "'"}
)
"""This gives the formula for each character that is no part of a text font."""

_SCRIPTS = re.compile("([⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+)|([₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙ]+)")
_ESCAPES = str.maketrans(
    {character: f"${formula}$" for character, formula in _FORMULAS.items()}
    | {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {"[": "{[}", "]": "{]}", "…": r"\ldots{}", "\N{NO-BREAK SPACE}": "~"}
    | {"\N{THIN SPACE}": r"\,", "\N{NARROW NO-BREAK SPACE}": r"\,", "\N{ZERO WIDTH SPACE}": ""}
    | {chr(code): "" for code in [*range(32), 127, 0xFEFF] if chr(code) not in "\n\t"}
)
_SPELLED = str.maketrans(
    {"≤": "<=", "≥": ">=", "≠": "!=", "→": "->", "←": "<-", "…": "...", "⋯": "...", "⋮": ":"}
    | {"\N{MINUS SIGN}": "-"}
)


def escape(text: str) -> str:
    """Write plain text."""
    escaped = _SCRIPTS.sub(lambda run: f"${{}}{_script(run)}$", text.translate(_ESCAPES))
    return escaped.replace("$$", "${}$")


def escape_code(code: str) -> str:
    """Write text in which every space, dash and quotation mark counts."""
    escaped = re.sub(r"([-,])(?=\1)", r"\1{}", escape(code))
    return re.sub(r"(?<= ) ", "~", escaped)


def for_verbatim(code: str) -> str:
    """Spell out the symbols that a typewriter font lacks, since no command works in a listing."""
    code = code.expandtabs(4).translate(_SPELLED)
    return re.sub(r"\\end(?= *\{verbatim)", r"\\end{}", code)


def beyond_the_fonts(tex: str) -> str:
    """Give the characters that LaTeX's usual fonts may well lack."""
    return "".join(dict.fromkeys(re.findall("[^\0-\u017f–—‘’“”„•€]", tex)))


def in_ascii(formula: str) -> str:
    """Write a formula's symbols as commands, and its other letters as text."""
    formula = _SCRIPTS.sub(_script, formula)
    return re.sub(r"[^\0-\x7f]", _command, formula)


def _script(run: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", run[0]).replace("\N{MINUS SIGN}", "-")
    return f"{'^' if run[1] else '_'}{{{plain}}}"


def _command(character: re.Match[str]) -> str:
    if character[0] in _FORMULAS:
        return _FORMULAS[character[0]] + " "
    return " " if character[0].isspace() else f"\\text{{{character[0]}}}"
