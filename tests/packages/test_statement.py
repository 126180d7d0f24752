"""An exported statement keeps its formulas, lists, tables, code and images."""

import base64
import struct
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from propjudge import Problem
from propjudge._packages.icpc.reader import load_package
from propjudge._packages.markup.from_tex import from_polygon, from_tex
from propjudge._packages.markup.whole_page import statement_within
from propjudge._packages.statement import as_markdown, as_tex, polygon_sections, with_problem_name
from propjudge._session.loading import load
from propjudge._session.options import ProblemChoice
from support import propjudge, write

JPEG = b"\xff\xd8\xff\xe0 and so on"


def png(path, width=325, height=100):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height))
    return path.read_bytes()


def converted(text, convert=as_tex):
    notes = []
    statement = convert(Problem(name="p", statement=text, images=Path("home")), notes)
    return statement.text.strip(), {n: file.data for n, file in statement.images.items()}, notes


def tex(markdown):
    text, _, notes = converted(markdown)
    assert not notes
    return text


@pytest.mark.parametrize(
    "formula",
    [
        r"S \subseteq T",
        r"\{1, 2\}",
        r"\binom{n}{k} \equiv a \pmod m",
        r"200\,000",
        r"\left( a_i * b_i * c \right)",
        r"\texttt{abc} \text{lcm} \operatorname{mex}",
        r"\begin{cases} 1 & n < 2 \\ 0 & \text{otherwise} \end{cases}",
    ],
)
def test_a_formula_stays_as_it_is(formula):
    assert tex(f"So ${formula}$.") == f"So ${formula}$."


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("50% of a_i & #1 {x}", r"50\% of a\_i \& \#1 \{x\}"),
        (r"from $5 to $6, a_i or $\pi$", r"from \$5 to \$6, a\_i or $\pi$"),
        (r"$$$a$$$ \(b\) $ c \le 1 $ $`d`$", r"$a$ $b$ $c \le 1$ $d$"),
        (r"$a \lt \R$ $x % 2$ ${\rm ab}$", r"$a < \mathbb{R}$ $x \% 2$ ${\mathrm{ab}}$"),
        ("n ≤ 10⁵, $k≤10⁵$", r"n $\le$ 10${}^{5}$, $k\le 10^{5}$"),
        ("So\n$$\na\n+ b\n$$", "So\n\\[a + b\\]"),
        ("*one* **two** `a*b*_  --`", r"\emph{one} \textbf{two} \texttt{a*b*\_ ~-{}-}"),
        ("a<b and c>d<!-- x --> x<sub>*i*</sub>", r"a\textless{}b and c\textgreater{}d x\textsubscript{\emph{i}}"),
        ("[docs](http://a.example/b_c)", r"docs (http://a.example/b\_c)"),
        ("### Input\n#### Limits", "\\section*{Input}\n\n\\subsection*{Limits}"),
        ("```text\n# 1% ≤ $$\n\n2\n```", "\\begin{verbatim}\n# 1% <= $$\n\n2\n\\end{verbatim}"),
        ("    \\end{verbatim}", "\\begin{verbatim}\n\\end{}{verbatim}\n\\end{verbatim}"),
        ("a{{nextsample}}", "a"),
    ],
)  # fmt: skip
def test_markdown_becomes_tex(markdown, expected):
    assert tex(markdown) == expected


def test_lists_keep_their_nesting_and_their_numbers():
    assert tex("- [a]\n  1. b\n     1. c\n- d\n\n3. e").split() == [
        *[r"\begin{itemize}", r"\item", "{[}a{]}", r"\begin{enumerate}", r"\item", "b"],
        *[r"\begin{enumerate}", r"\item[1.]", "c", r"\end{enumerate}", r"\end{enumerate}"],
        *[r"\item", "d", r"\end{itemize}", r"\begin{enumerate}", r"\item[3.]", "e"],
        r"\end{enumerate}",
    ]


def test_lists_go_no_deeper_than_latex_allows_and_lose_no_item():
    text = tex("".join(f"{'  ' * depth}- item{depth}\n" for depth in range(7)))
    assert (text.count(r"\begin{itemize}"), text.count("item6")) == (4, 1)


def test_a_table_keeps_its_alignment_and_the_bars_in_its_formulas():
    lines = tex("| Points | Limit |\n|--:|---|\n| 30 | $|s| \\le 9$ |").splitlines()
    assert lines[1] == r"\begin{tabular}{|r|l|}"
    assert r"30 & $|s| \le 9$ \\ \hline" in lines
    assert r"{|l|p{" in tex(f"| a | b |\n|-|-|\n| 1 | {'long ' * 40} |")


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (r"\input{/etc/passwd}", r"uses \input"),
        (r"^^5cinput{x}", "needs braces"),
        (r"\begin{document}\end{document}", r"uses \begin{document}"),
        (r"a}{", "stray }"),
        (r"\left( a", r"lacks a \right"),
        ("a_i_j", "needs braces"),
    ],
)
def test_a_formula_that_would_break_tex_is_printed_with_a_note(formula, cause):
    text, _, (note,) = converted(f"${formula}$")
    assert text.startswith(r"\texttt{") and "$" not in text
    assert cause in note


def test_letters_that_the_fonts_may_lack_get_a_note():
    assert "Привет" in converted("Привет, Åsa")[2][0]


def test_images_are_shipped_under_names_that_tex_takes():
    tree, other = png("home/a/my tree.v2.png"), png("home/b/my tree.v2.png", 100, 1000)
    Path("home/photo.png").write_bytes(JPEG)
    write(Path("home/drawing.svg"), "<svg/>")
    drawing, embedded = png("home/drawing.png", 1), png("elsewhere.png", 2)
    text, images, notes = converted(
        '![](a/my%20tree.v2.png "Caption")\n\n![](<b/my tree.v2.png>)\n\n<img src="photo.png">\n\n'
        f"![](drawing.svg) or ![](data:image/png;base64,{base64.b64encode(embedded).decode()})"
    )
    assert not notes
    assert images == {
        "my-tree-v2.png": tree,
        "my-tree-v2-2.png": other,
        "photo.jpg": JPEG,
        "drawing.png": drawing,
        "image.png": embedded,
    }
    assert all(f"]{{{name}}}" in text for name in images)
    assert "[width=0.50\\textwidth]{my-tree-v2.png}\n\nCaption" in text
    assert r"[width=0.05\textwidth]{my-tree-v2-2.png}" in text


def test_markdown_keeps_its_text_and_the_paths_of_its_images():
    tree, markdown = png("home/a/tree.png"), "![t](a/tree.png) `![](no.png)` $a \\subseteq b$"
    assert converted(markdown, as_markdown) == (markdown, {"a/tree.png": tree}, [])


@pytest.mark.parametrize("convert", [as_tex, as_markdown])
@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("https://a.example/x.png", "on the web"),
        ("missing.png", "is not in home"),
        ("%00.png", "is not in home"),
        ("../secret.png", "stays in home"),
        ("link.png", "stays in home"),
        ("{outside}", "stays in home"),
        ("notes.txt", "as PNG"),
        ("huge.png", "limit of 32 MiB"),
    ],
)
def test_an_image_that_cannot_be_shipped_gets_a_note(convert, address, cause):
    png("secret.png")
    write(Path("home/notes.txt"), "private")
    Path("home/link.png").symlink_to("../secret.png")
    with open("home/huge.png", "wb") as file:
        file.truncate(33 << 20)
    address = address.format(outside=Path("secret.png").absolute())
    text, images, (note,) = converted(f"![a tree]({address}) ![]({address})", convert)
    assert not images and cause in note
    assert "a tree" in text and "includegraphics" not in text


def test_a_title_is_text():
    assert with_problem_name("A & B", "x\n") == "\\problemname{A \\& B}\n%% plainproblemname: A & B\n\nx\n"  # fmt: skip


def test_polygon_gets_its_sections():
    markdown = "Story\n## Constraints\nc\n## Input format\ni\n\n**Output**\n\no\n## Notes\n    \\section{Input}"
    assert polygon_sections(tex(markdown)) == {
        "legend": "Story\n\n\\textbf{Constraints}\n\nc\n",
        "input": "i\n",
        "output": "o\n",
        "notes": "\\begin{verbatim}\n\\section{Input}\n\\end{verbatim}\n",
    }


TEX = r"""
\problemname{G\"ote \& Co}
\newcommand{\maxn}{10^5} % \includegraphics{old.png}
\illustration{0.3}{pictures/cat}{A \emph{cat}}
Print ``\texttt{a\_b}''~--- 5\% of $n \le \maxn$, {\bf or}\\ \unknown{this}.
\begin{Input}
  \begin{enumerate}
    \item One
      \begin{itemize} \item \verb|%{| \end{itemize}
    \item \[ a + b \]
  \end{enumerate}
\end{Input}
\begin{tabular}{|l|l|} \hline
Group & Limit \\ \hline
1 & $|s| < 3$ \\ \hline
\end{tabular}
"""


def test_tex_becomes_markdown_to_read():
    cat = png("home/pictures/cat.png")
    title, statement = from_tex(TEX)
    text, images, notes = converted(statement, as_markdown)
    assert (title, images, notes) == ("Göte & Co", {"pictures/cat.png": cat}, [])
    assert text.split("\n\n") == [
        "![](pictures/cat.png)",
        "A *cat*",
        "Print “`a_b`” — 5% of $n \\le 10^5$, **or**\\\n\\unknown{this}.",
        "## Input",
        "1. One",
        "   - `%{`\n2. $$\n   a + b\n   $$",
        "| Group | Limit |\n| --- | --- |\n| 1 | $\\|s\\| < 3$ |",
    ]


def test_tex_is_exported_as_it_was_written():
    cat = png("home/pictures/cat.png")
    write(Path("home/part.tex"), r"\tikz{more} \input{../secret} \nextsample")
    write(Path("secret.tex"), "private")
    text, images, (note,) = converted(from_tex(TEX + r"\input{part}")[1])
    expected = TEX.partition("Co}\n")[2].replace("pictures/cat", "cat.png")
    expected = expected.replace(r"\begin{Input}", r"\section*{Input}").replace(r"\end{Input}", "")
    assert (text, images) == (expected + r"\tikz{more}", {"cat.png": cat})
    assert "../secret is left out" in note
    assert r"\includegraphics[width=0.3\textwidth]{cat.png}" in polygon_sections(text)["legend"]


def test_the_commands_of_polygon_become_those_of_latex():
    statement = from_polygon({"output": r"<<\t{YES}>>", "legend": r"\bf{a} b"})
    assert statement == "**a** b\n\n## Output\n\n«`YES`»\n"
    assert polygon_sections(tex(statement)) == {
        "legend": "\\textbf{a} b\n",
        "output": "<<\\texttt{YES}>>\n",
    }


PIECES = [
    *"{}[]$%&#_^~`*|<>!()-\\ \n",
    "\n\n",
    "a",
    "1. ",
    "$$",
    r"\item",
    r"\textbf",
    r"\bf ",
    "\\\\",
]
PIECES += [rf"\{end}{{{name}}}" for end in ("begin", "end") for name in ("itemize", "tabular")]


@settings(max_examples=100)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_becomes_tex_whose_braces_close(text):
    for markdown in text, from_tex(text)[1][:]:
        written = converted(markdown)[0]
        if "verbatim" not in written:
            written = written.replace("\\\\", "").replace(r"\{", "").replace(r"\}", "")
            assert written.count("{") == written.count("}")


def test_a_page_loses_only_its_title_its_limits_and_its_samples():
    story = "Add.\n\n- a\n  - b\n\n## Input\n\n```\n# n\n```\n\n"
    samples = "## Example\n\nInput\n```\n1\n```\n**Output**\n```\n2\n```\n![](why.png)\n"
    page = f"# A. Sum\n**Time limit:** 2 s\n\n{story}{samples}"
    assert statement_within(page, "Sum").split() == f"{story}## Notes ![](why.png)".split()


@pytest.mark.slow
def test_an_export_has_the_formulas_lists_and_images_of_a_plugin():
    tree = png("plugin/tree.png")
    plugin = r"""
        from propjudge import Problem

        def parse(reader):
            return reader.integer("n", 1, 9)

        def generate(source, size):
            return f"{source.integer(1, 9)}\n"

        def reference(text):
            return text

        STATEMENT = "A $S \\subseteq T$.\n\n- a\n  - b\n\n![The sample](tree.png)"
        problem = Problem(name="p", statement=STATEMENT, samples=[("1\n", "1\n")], parse=parse, generators=generate, reference=reference)
        """
    write(Path("plugin/p.py"), plugin)
    options = "--format", "icpc-legacy", "--count", "2", "--out", "o"
    propjudge("export", "-p", "plugin/p.py", *options, status=0)
    text = Path("o/problem_statement/problem.en.tex").read_text()
    assert r"$S \subseteq T$" in text and "{tree.png}" in text
    assert text.count(r"\begin{itemize}") == 2
    assert Path("o/problem_statement/tree.png").read_bytes() == tree

    again = as_tex(load_package(Path("o")).problem, [])
    assert with_problem_name("p", again.text) == text
    assert again.images["tree.png"].data == tree


def test_a_statement_file_in_markdown_keeps_its_lists_and_images():
    tree = png("texts/tree.png")
    story = "Add the numbers.\n\n- a\n  - b\n\n![](tree.png)\n\n## Input\n\nOne line with an integer $n$ ($1 \\le n \\le 9$).\n"
    samples = "## Sample Input 1\n```\n1\n```\n## Sample Output 1\n```\n1\n```\n"
    write(Path("texts/sum.md"), f"# Sum\n\n{story}\n{samples}")
    with load(ProblemChoice(statement="texts/sum.md")) as loaded:
        statement = as_markdown(loaded.problem, [])
    assert (statement.text, statement.images["tree.png"].data) == (story, tree)
