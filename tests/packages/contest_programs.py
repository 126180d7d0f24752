"""These programs follow testlib's conventions, without testlib."""

# It accepts the answer, and otherwise ends as the output tells it to: with a status and some words.
OBEDIENT_CHECKER = """
    import sys
    output, answer = (open(name, errors="replace").read() for name in sys.argv[2:4])
    status, _, said = ("0 ok " if output == answer else output).partition(" ")
    print(said, file=sys.stderr)  # It may say `points`, or `partially correct`.
    sys.exit(int(status) if said and status in "0 1 2 3 7 50 100".split() else 1)
"""

# It asks for the double of its input, and leaves the verdict to a checker.
RELAYING_INTERACTOR = """
    import sys
    print(open(sys.argv[1]).read().strip(), flush=True)
    reply = sys.stdin.buffer.readline().strip()
    if not reply.isdigit():
        sys.exit("wrong answer not a number")
    open(sys.argv[2], "wb").write(reply + b"\\n")
"""

DOUBLING_INTERACTOR_IN_CPP = """
    #include <concepts>
    #include <fstream>
    #include <iostream>
    bool is_double(std::integral auto reply, long n) { return reply == 2 * n; }
    int main(int, char **names) {
        long n, reply;
        std::ifstream(names[1]) >> n;
        std::cout << n << std::endl;
        return std::cin >> reply && is_double(reply, n) ? 0 : 1;
    }
"""

POSITIVE_VALIDATOR = """
    import re, sys
    sys.exit(0 if re.fullmatch(rb"[1-9][0-9]?\\n", sys.stdin.buffer.read()) else 3)
"""
