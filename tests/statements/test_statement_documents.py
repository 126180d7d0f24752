"""However a statement was saved, it is read into the same sections."""

import random

import pytest

from propjudge._model.errors import InputError
from propjudge._statements.answers import answer_rules
from propjudge._statements.documents import parse_statement
from propjudge._statements.limits import MAX_PAGE, MAX_SECTION, MAX_TAGS, MAX_TEXT
from propjudge._statements.prose import read_layout

SAMPLES = (("2\n5 7\n", "12\n"),)

MARKDOWN = """\
# C. Lanterns

time limit per test: 1.5 seconds

memory limit per test: 256 megabytes

Add up the **brightness** of the lanterns.

## Input

The first line contains an integer $$$n$$$ (\\(1 \\le n<10^5\\)).

- The second line contains $n$ integers,
  none of which is `x`.

## Output

Print the sum.

### Sample Input 1

```
2
5 7
```

### Sample Output 1

    12

Both lanterns are lit.
"""

CODEFORCES_PAGE = """\
<!DOCTYPE html><html><head><script>if (a<b) write("<h3>Input</h3>")</script></head><body>
<div class="menu">Input</div>
<div class="problem-statement"><div class="header"><div class="title">C. Lanterns</div>
<div class="time-limit"><div class="property-title">time limit per test</div>2 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>512 megabytes</div>
<div class="input-file"><div class="property-title">input</div>standard input</div>
<div class="output-file"><div class="property-title">output</div>standard output</div></div>
<div><p>Add up the lanterns.</p></div>
<div class="input-specification"><div class="section-title">Input</div><p>The first line has FORMULA.</p></div>
<div class="output-specification"><div class="section-title">Output</div>
<p>Print <span class="tex-font-style-tt">dark</span> or the sum.</p></div>
<div class="sample-tests"><div class="section-title">Example</div>
<div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">2</div><div class="test-example-line">5 7</div></pre></div>
<div class="output"><div class="title">Output<div class="input-output-copier">Copy</div></div><pre>
12<br></pre></div></div></div><div id="footer">The end of the page</div></body></html>
"""

ATCODER_PAGE = """\
<html><body><nav>Tasks</nav><div><span class="h2">C - Lanterns <a class="btn">Editorial</a></span>
<p>Time Limit: 2 sec / Memory Limit: 1024 MB</p><div id="task-statement">
<span class="lang-ja"><h3>入力</h3><pre>N</pre><h3>入力例 1</h3><pre>9</pre></span>
<span class="lang-en"><h3>Problem Statement</h3><p>Add up the lanterns.</p>
<h3>Constraints</h3><ul><li><var>1<N</var><li><var>A_i</var> is odd.</ul>
<h3>Input</h3><p>The input is given in the following format:</p><pre><var>N</var>
<var>A_1</var> <var>\\ldots</var> <var>A_N</var>
</pre><h3>Output</h3><p>Print the sum.</p>
<h3>Sample Input 1 <span class="btn">Copy</span></h3><pre>2
5 7
</pre><h3>Sample Output 1</h3><pre>12
</pre><p>They stand like this:</p><pre>o-o</pre></span></div></div></body></html>
"""

CODEFORCES_PASTE = """\
Home
Problemset
C. Lanterns
time limit per test2 seconds
memory limit per test256 megabytes
inputstandard input
outputstandard output
Add up the lanterns.

Input
SENTENCE

Output
Print the sum.

Example
InputCopy
2
5 7
OutputCopy
12
Codeforces (c) Copyright
"""

ATCODER_PASTE = (
    "C - Lanterns\nTime Limit: 2 sec / Memory Limit: 1024 MB\n\nProblem Statement\nAdd up the lanterns.\n"
    "Constraints\n1\n≤\n𝐴\n𝑖\n≤\n10\n5\n1≤A \ni\n\u200b\n ≤10 \n5\n \n𝑆\nS consists of # and o.\n"  # noqa: RUF001
    "Input\nThe input is given from Standard Input in the following format:\n\n"
    "𝑁\nN\n𝐴\n1\nA \n1\n\u200b\n  \n…\n… \n𝐴\n𝑁\nA \nN\n\u200b\n \n"  # noqa: RUF001
    "Output\nPrint the sum.\n\nSample Input 1 Copy\nCopy\n2\n5 7\n"
    "Sample Output 1 Copy\nCopy\n12\n5\n5 and the other one are both lit.\n"
)


def pasted(sentence):
    return parse_statement(CODEFORCES_PASTE.replace("SENTENCE", sentence))


def test_markdown_gives_sections_samples_and_limits():
    statement = parse_statement(MARKDOWN)
    assert statement.title == "Lanterns"
    assert statement.input.split("\n") == [
        r"The first line contains an integer $n$ ($1 \le n<10^5$).",
        "The second line contains $n$ integers, none of which is `x`.",
    ]
    assert statement.samples == SAMPLES
    assert statement.notes == "Both lanterns are lit."
    assert (statement.time_limit, statement.memory_limit) == (1.5, 256)


def test_what_to_print_is_read_even_under_the_heading_of_the_constraints():
    assert parse_statement(MARKDOWN.replace("## Output", "## Constraints")) == parse_statement(
        MARKDOWN
    )


def test_a_block_that_repeats_the_label_of_a_sample_is_not_an_answer():
    blocks = [
        ("input1", 1),
        ("output1", 2),
        ("output1", "a picture"),
        ("input2", 3),
        ("output2", 4),
    ]
    text = "## Input\nThe line has $n$.\n" + "".join(f"```{a}\n{b}\n```\n" for a, b in blocks)
    assert parse_statement(text).samples == (("1\n", "2\n"), ("3\n", "4\n"))


@pytest.mark.parametrize(
    "formula",
    [
        r"$$$a_i \le 10^5$$$",
        '<span class="tex-span"><i>a</i><sub><i>i</i></sub> ≤ 10<sup>5</sup></span>',
        r'<span class="MathJax" data-mathml="<math>">ai≤105</span><script type="math/tex">a_i \le 10^5</script>',
        r'<span class="katex"><math><semantics><mi>a</mi><annotation>a_i \le 10^5</annotation></semantics></math><span class="katex-html">ai≤105</span></span>',
        "<mjx-container><mjx-math>a</mjx-math><math><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo><msup><mn>10</mn><mn>5</mn></msup></math></mjx-container>",
    ],
)
def test_a_codeforces_page_is_read_however_it_holds_a_formula(formula):
    statement = parse_statement(CODEFORCES_PAGE.replace("FORMULA", formula))
    assert statement.input == r"The first line has $a_i \le 10^5$."
    assert statement.output == "Print `dark` or the sum."
    assert statement.story.endswith("Add up the lanterns.")
    assert statement.samples == SAMPLES
    assert (statement.title, statement.time_limit, statement.memory_limit) == ("Lanterns", 2, 512)


def test_an_atcoder_page_is_read_in_english_only():
    statement = parse_statement(ATCODER_PAGE)
    assert statement.constraints == "$1<N$\n$A_i$ is odd."
    assert statement.input.split("\n")[1:] == ["> $N$", r"> $A_1$ $\ldots$ $A_N$"]
    assert statement.samples == SAMPLES
    assert (statement.title, statement.memory_limit) == ("Lanterns", 1024)


@pytest.mark.parametrize(
    "copied",
    [
        "n (1≤n≤2⋅105)",
        "n (1 ≤ n ≤ 2·105)",
        "n (1 <= n <= 2·10⁵)",
        "n\n (1≤n≤2⋅105\n)",
        "𝑛\n (1≤𝑛≤2⋅105\n)",  # noqa: RUF001
        "nn (1≤n≤2⋅1051≤n≤2⋅105)",
        r"nn (1≤n≤2⋅1051 \le n \le 2 \cdot 10^5)",
        "n\n𝑛\n (1≤n≤2⋅105\n1\n≤\n𝑛\n≤\n2\n⋅\n10\n5\n)",  # noqa: RUF001
    ],
)
def test_a_pasted_formula_becomes_tex_again(copied):
    statement = pasted(f"The first line contains a number {copied}.")
    expected = r"The first line contains a number $n$ ($1 \le n \le 2 \cdot 10^5$)."
    assert statement.input.replace("{5}", "5") == expected
    assert (statement.samples, statement.doubts) == (SAMPLES, ())
    assert (statement.title, statement.time_limit, statement.memory_limit) == ("Lanterns", 2, 256)


@pytest.mark.parametrize(
    ("copied", "tex"),
    [
        ("1≤ai≤1018", r"1\lea_i\le10^{18}"),
        ("1≤x≤1000", r"1\lex\le1000"),
        ("1≤x≤1024", r"1\lex\le1024"),
        ("1≤x≤250", r"1\lex\le250"),
        ("0≤x<230", r"0\lex<2^{30}"),
        ("p2,p3,…,pn", r"p_2,p_3,\ldots,p_n"),
        ("b0,b1,…,bn-1", r"b_0,b_1,\ldots,b_{n-1}"),
        ("m≤n(n-1)2", r"m\len(n-1)/2"),
    ],
)
def test_scripts_that_dropped_to_the_line_are_raised_again(copied, tex):
    statement = pasted(f"The line has {copied} in it.")
    assert statement.input.replace(" ", "") == f"Thelinehas${tex}$init."
    assert not statement.doubts


def test_a_power_that_may_be_a_plain_number_is_a_doubt():
    assert pasted("The line has x (1≤x≤220).").doubts == ("`220` was read as 2^20.",)


def test_digits_are_not_a_power_in_text_that_writes_its_powers():
    assert r"x \le 105$" in pasted("The line has x and y (1≤x≤105; 1≤y≤10^9).").input


def test_a_paste_from_atcoder_keeps_its_layout_and_ends_its_answer_before_the_explanation():
    statement = parse_statement(ATCODER_PASTE)
    assert statement.constraints == "$1 \\le A_{i} \\le 10^{5}$\n$S$ consists of `#` and `o`."
    assert statement.input.split("\n")[1:] == ["> $N$", r"> $A_{1}$ $\ldots$ $A_{N}$"]
    assert statement.samples == SAMPLES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no section headed `Input`"),
        ("int main() { return 0; }\n", "no section headed `Input`"),
        ("## 入力\n整数\n", "English"),
        ("## Input\nEine Zahl.\n", "not in English"),
        ("%PDF-1.7\n", "PDF"),
        ("PK\0\0", "not a text file"),
        (MARKDOWN * 2, "several problems"),
        ("x" * (MAX_PAGE + 1), "the limit is"),
        ("<html>" + "<br>" * MAX_TAGS, "tags"),
        (MARKDOWN + "x" * MAX_TEXT, "the limit is"),
        ("## Input\n" + "the " * MAX_SECTION, "input section"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_one_english_statement_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_statement(text)


def test_a_damaged_statement_is_read_or_refused():
    sentence = "The first line has n (1≤n≤105). Then n integers a1,a2,…,an follow, or n lines."
    originals = [MARKDOWN, ATCODER_PAGE, ATCODER_PASTE]
    originals += [CODEFORCES_PAGE.replace("FORMULA", "$n$, then $2^n$ lines with $x_i$")]
    originals += [CODEFORCES_PASTE.replace("SENTENCE", sentence)]
    pieces = [
        "$",
        "`",
        "\n",
        "<",
        ">",
        "(",
        ")",
        "{",
        "_",
        "^",
        "\\",
        "…",
        "²",
        "0",
        "```",
        "<pre>",
    ]
    rng = random.Random(1)
    layouts = 0
    for _ in range(250):
        text = rng.choice(originals)
        for _ in range(rng.randint(1, 6)):
            at, source = rng.randrange(len(text)), rng.randrange(len(text))
            insert = rng.choice([rng.choice(pieces), text[source : source + 30], ""])
            text = text[:at] + insert + text[at + rng.choice([0, 1, 10]) :]
        try:
            statement = parse_statement(text)
        except InputError:
            continue
        answer_rules(statement)
        layouts += next(read_layout(statement), None) is not None
    assert layouts > 20  # Many of them reach the search for a layout.
