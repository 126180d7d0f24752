"""These are the main programs that call a bundled parser, input format or checker."""

from propjudge._model.script import Convention

VALIDATOR = '''
"""This input validator exits with $VALID if standard input is valid and in canonical form."""

if __name__ == "__main__":
    text = sys.stdin.buffer.read().decode("utf-8", "surrogateescape")
    with Importer(MODULES):
        from propjudge._inputs.reader import InvalidInput, read
        $function

        try:
            read(function, text, strict=True)
        except InvalidInput as error:
            print(error, file=sys.stderr)
            sys.exit($INVALID)
    sys.exit($VALID)
'''

FORMAT_VALIDATOR = '''
"""This input validator exits with $VALID if standard input fits the format, in canonical form."""

if __name__ == "__main__":
    text = sys.stdin.buffer.read().decode("utf-8", "surrogateescape")
    with Importer(MODULES):
        from propjudge._formats.standalone import validate
        from propjudge._inputs.reader import InvalidInput
        $function

        try:
            validate(INPUT_FORMAT, text, function)
        except InvalidInput as error:
            print(error, file=sys.stderr)
            sys.exit($INVALID)
    sys.exit($VALID)
'''

CHECKER = '''
"""This output validator runs as `checker.py INPUT ANSWER FEEDBACK_DIR < OUTPUT`."""

if __name__ == "__main__":
    from pathlib import Path

    given, answer, feedback = map(Path, sys.argv[1:4])
    output = sys.stdin.buffer.read()
    with Importer(MODULES):
        from propjudge._packages.runtime.checking import fault_in
        $function

        fault = fault_in(function, given.read_bytes(), output, answer.read_bytes())
    if fault is None:
        sys.exit(42)
    (feedback / "judgemessage.txt").write_bytes(f"{fault}\\n".encode("utf-8", "backslashreplace"))
    sys.exit(43)
'''


def with_statuses(template: str, convention: Convention) -> str:
    valid, invalid = ("42", "43") if convention == "icpc" else ("0", "3")
    return template.replace("$INVALID", invalid).replace("$VALID", valid)
