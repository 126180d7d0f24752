"""These formats use every part of the language, and each has a check written in plain Python.

The checks share no code with propjudge. `CHECKED[name]` is a format's text and its check, and
`check(text)` says whether an input is valid. With `by_lines=False` only the tokens count, as they
do for propjudge's validator.
"""

import itertools
import math
import re
from fractions import Fraction
from textwrap import dedent

CHECKED = {}


class Invalid(Exception):
    pass


def need(condition):
    if not condition:
        raise Invalid


def number(token, low, high):
    need(re.fullmatch(r"0|-?[1-9][0-9]*", token) and low <= int(token) <= high)
    return int(token)


class Input:
    def __init__(self, text, by_lines):
        self.by_lines = by_lines
        self.lines = [line.split() for line in text.splitlines()][::-1]

    def words(self, count):
        """Read a line of so many tokens."""
        if self.by_lines:
            need(self.lines and len(self.lines[-1]) == count)
            return self.lines.pop()
        return [self._token() for _ in range(count)]

    def word(self, pattern):
        (word,) = self.words(1)
        need(re.fullmatch(pattern, word))
        return word

    def numbers(self, count, low, high):
        return [number(token, low, high) for token in self.words(count)]

    def line(self, *ranges):
        """Read a line with one integer for each range."""
        return [number(t, *ends) for t, ends in zip(self.words(len(ranges)), ranges, strict=True)]

    def number(self, low, high):
        return self.numbers(1, low, high)[0]

    def peek(self):
        """Give what is left of the next line that has a token."""
        return next((line for line in reversed(self.lines) if line), [""])

    def ended(self):
        return not (self.lines if self.by_lines else any(self.lines))

    def _token(self):
        while self.lines and not self.lines[-1]:
            self.lines.pop()
        need(self.lines)
        return self.lines[-1].pop(0)


def checks(text):
    def register(read):
        def check(given, by_lines=True):
            source = Input(given, by_lines)
            try:
                read(source)
            except Invalid:
                return False
            return source.ended()

        CHECKED[read.__name__] = dedent(text).lstrip("\n"), check
        return read

    return register


def all_different(values):
    return len(set(values)) == len(values)


def components(vertices, edges):
    neighbours = {vertex: [] for vertex in vertices}
    for u, v in edges:
        neighbours[u].append(v)
        neighbours[v].append(u)
    count = 0
    while neighbours:
        count += 1
        stack = neighbours.popitem()[1]
        while stack:
            stack += neighbours.pop(stack.pop(), [])
    return count


@checks("""
    format 1
    n k  with 2 <= n <= 300, 1 <= k <= n  # A comment changes nothing.
    a[n]  in -10^9..10^9
""")
def array(read):
    n, k = read.line((2, 300), (1, 300))
    need(k <= n)
    read.numbers(n, -(10**9), 10**9)


@checks("""
    t  in 1..50
    repeat t as cases
        n  in 2..200
        repeat n-1
            u v  as tree on n
    sum of n <= 200
""")
def trees(read):
    total = 0
    for _ in range(read.number(1, 50)):
        n = read.number(2, 200)
        need(components(range(1, n + 1), [read.numbers(2, 1, n) for _ in range(n - 1)]) == 1)
        total += n
    need(total <= 200)


@checks("""
    n m  with n in 2..60, n-1 <= m <= min(n*(n-1)/2, 200)
    repeat m
        u v w  with u v as simple connected graph on n, w in 1..10^9
""")
def weighted_graph(read):
    n, m = read.line((2, 60), (1, 200))
    edges = [read.line((1, n), (1, n), (1, 10**9))[:2] for _ in range(m)]
    need(all(u != v for u, v in edges) and all_different(list(map(frozenset, edges))))
    need(components(range(1, n + 1), edges) == 1)


@checks("""
    n m  with n in 2..40, m in 0..100
    repeat m
        u v  as directed acyclic graph on n from 0
""")
def directed_acyclic_graph(read):
    n, m = read.line((2, 40), (0, 100))
    edges = [read.numbers(2, 0, n - 1) for _ in range(m)]
    while edges:
        heads = {v for _, v in edges}
        left = [(u, v) for u, v in edges if u in heads]
        need(len(left) < len(edges))
        edges = left


@checks("""
    n m  with n in 1..40, 0 <= m < n
    (u v)[m]  as acyclic graph on n
""")
def forest_on_one_line(read):
    n, m = read.line((1, 40), (0, 39))
    ends = read.numbers(2 * m, 1, n)
    need(components(range(1, n + 1), zip(ends[::2], ends[1::2], strict=True)) == n - m)


@checks("""
    n  in 2..100
    p[n-1]  as parents, p <= i
    q[n-1]  as parents from 0
""")
def parents(read):
    n = read.number(2, 100)
    need(all(parent < vertex for vertex, parent in enumerate(read.numbers(n - 1, 1, n), 2)))
    need(components(range(n), enumerate(read.numbers(n - 1, 0, n - 1), 1)) == 1)


@checks("""
    n  in 1..100
    p[n]  as permutation
    q[n]  as permutation from 0
""")
def permutations(read):
    n = read.number(1, 100)
    need(all_different(read.numbers(n, 1, n)) and all_different(read.numbers(n, 0, n - 1)))


@checks("""
    n  in 1..50
    a[n]  in 1..60, increasing
    b[n]  in -5..5, nondecreasing
    c[n]  in 0..10^18, decreasing
    d[n]  in 1..3, nonincreasing
""")
def orders(read):
    n = read.number(1, 50)
    a, b = read.numbers(n, 1, 60), read.numbers(n, -5, 5)
    c, d = read.numbers(n, 0, 10**18), read.numbers(n, 1, 3)
    need(a == sorted(set(a)) and b == sorted(b))
    need(c[::-1] == sorted(set(c)) and d[::-1] == sorted(d))


@checks("""
    n  in 1..30
    a[n]  in 1..30, distinct
    repeat n
        x y  in -3..3, distinct
""")
def distinct_values_and_rows(read):
    n = read.number(1, 30)
    need(all_different(read.numbers(n, 1, 30)))
    need(all_different([tuple(read.numbers(2, -3, 3)) for _ in range(n)]))


@checks("""
    h w  in 1..30, 2 <= h*w <= 200
    repeat h
        row  of [.#SG], length w
    sum of count(row, "S") = 1, sum of count(row, "G") = 1
""")
def grid(read):
    h, w = read.numbers(2, 1, 30)
    cells = "".join(read.word(f"[.#SG]{{{w}}}") for _ in range(h))
    need(len(cells) <= 200 and cells.count("S") == cells.count("G") == 1)


@checks("""
    h w  in 1..15
    blank line
    repeat h
        a[w]  in {0, 1, 5}
    0 "END"
""")
def matrix_between_fixed_lines(read):
    h, w = read.numbers(2, 1, 15)
    read.words(0)
    for _ in range(h):
        need(set(read.words(w)) <= {"0", "1", "5"})
    need(read.words(2) == ["0", "END"])


@checks("""
    n q  in 1..100
    repeat q
        one of
            1 l r x
            2 l r
            "undo"
    1 <= l <= r <= n
    with x in 0..10^9
    count of (type = "2") >= 1
""")
def queries(read):
    n, q = read.numbers(2, 1, 100)
    kinds = []
    for _ in range(q):
        kinds.append(kind := read.peek()[0])
        if kind == "undo":
            read.words(1)
        else:
            _, left, right, *_ = read.line((1, 2), (1, n), (1, n), *[(0, 10**9)] * (kind == "1"))
            need(left <= right)
    need("2" in kinds)


@checks("""
    q  in 1..40
    repeat q
        one of as kind
            1 k  in 1..5
                a[k]  in 1..9
            2
    kind[1] = 1
""")
def queries_of_several_lines(read):
    for row in range(read.number(1, 40)):
        if row and read.peek()[0] == "2":
            read.words(1)
        else:
            read.numbers(read.line((1, 1), (1, 5))[1], 1, 9)


@checks("""
    n  in 1..30
    repeat n
        k b[2*k]  with k in 0..10, b in 1..n
    sum of k <= 40
""")
def rows_with_their_own_length(read):
    n, total = read.number(1, 30), 0
    for _ in range(n):
        k = number(read.peek()[0], 0, 10)
        read.line((k, k), *[(1, n)] * (2 * k))
        total += k
    need(total <= 40)


@checks("""
    repeat until "0 0" as cases
        n m  in 1..20
        a[n]  in 0..m
""")
def cases_to_a_sentinel(read):
    while True:
        n, m = read.numbers(2, 1, 20)
        read.numbers(n, 0, m)
        if read.peek()[0] == "0":
            break
    read.numbers(2, 0, 0)


@checks("""
    a[..]  in 1..9
    repeat until end
        x y  in 0..10^30, x != y
""")
def open_ends(read):
    read.numbers(len(read.peek()), 1, 9)
    while not read.ended():
        need(all_different(read.numbers(2, 0, 10**30)))


@checks("""
    t  in 1..20
    repeat t as cases
        k  in 0..8
        if k > 0
            a[k]  in 1..100, odd
        p e  with p in 2..1000, p prime, e in -10..10, e even
""")
def optional_lines_and_kinds_of_number(read):
    for _ in range(read.number(1, 20)):
        if k := read.number(0, 8):
            need(all(a % 2 for a in read.numbers(k, 1, 100)))
        p, e = read.line((2, 1000), (-10, 10))
        need(all(p % d for d in range(2, p)) and e % 2 == 0)


@checks(r"""
    n  in 1..20
    repeat n
        name  matching "[A-Z][a-z]{0,9}|x+y?", length 1..10, distinct
        answer  in {Yes, No, "?"}
    s  of [a-c\-\]], length 1..40, s != "a", char(s, 1) != "b"
    t  of [01], len(t) = len(s)
""")
def words(read):
    names = []
    for _ in range(read.number(1, 20)):
        names.append(read.word("[A-Z][a-z]{0,9}|x{1,10}|x{1,9}y"))
        read.word(r"Yes|No|\?")
    s = read.word(r"[-\]abc]{1,40}")
    need(all_different(names) and s != "a" and s[0] != "b" and len(read.word("[01]+")) == len(s))


@checks("""
    n  in 1..40
    s  of [()], length 2*n, balanced
""")
def brackets(read):
    n = read.number(1, 40)
    word = read.word(f"[()]{{{2 * n}}}")
    while "()" in word:
        word = word.replace("()", "")
    need(not word)


@checks("""
    x  in -1.5..2.25, 3 decimals
    p  in 0..1, exactly 2 decimals
""")
def decimals(read):
    x = read.word(r"-?(0|[1-9][0-9]*)(\.[0-9]{1,3})?")
    p = read.word(r"-?(0|[1-9][0-9]*)\.[0-9]{2}")
    need(-1.5 <= Fraction(x) <= 2.25 and 0 <= Fraction(p) <= 1)


@checks("""
    a b c  in -50..50
    a % 3 = 1 or not b > 0
    abs(a-b) <= max(c, 10), if c < 0 then a >= b and b != 0
    x y  with x in 1..100, y in 1..sqrt(x)+2^2, gcd(x, y) = 1
""")
def arithmetic_and_logic(read):
    a, b, c = read.numbers(3, -50, 50)
    need((a % 3 == 1 or b <= 0) and abs(a - b) <= max(c, 10) and (c >= 0 or (a >= b and b != 0)))
    x, y = read.numbers(2, 1, 100)
    need(y <= math.isqrt(x) + 4 and math.gcd(x, y) == 1)


@checks("""
    n  in 1..40
    a[n]  in 1..20, a != a[i+1]
    b[n]  in 1..20
    a <= b
    repeat n
        c[i]  in 0..1
""")
def neighbours_and_a_triangle(read):
    n = read.number(1, 40)
    a, b = read.numbers(n, 1, 20), read.numbers(n, 1, 20)
    need(all(x != y for x, y in itertools.pairwise(a)) and all(map(int.__le__, a, b)))
    for width in range(1, n + 1):
        read.numbers(width, 0, 1)


@checks("""
    n  in 1..30
    a[n]  in 1..1000, product of a <= 10^6
    b[n]  in -9..9, max of b >= 0, min of b <= 5, count of (b = 0) <= 2
""")
def totals(read):
    n = read.number(1, 30)
    a, b = read.numbers(n, 1, 1000), read.numbers(n, -9, 9)
    need(math.prod(a) <= 10**6 and max(b) >= 0 and min(b) <= 5 and b.count(0) <= 2)
