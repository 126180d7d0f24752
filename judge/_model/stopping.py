"""Where a program's output stops is the place to show, if it crashed or ran out of something."""

Mark = tuple[int, int]


def stopping_places(output: str, answer: str) -> tuple[Mark, Mark]:
    """Give two empty slices: the end of the output, and the same line and column of the answer."""
    end = len(output.removesuffix("\n"))
    column = end - output.rfind("\n", 0, end) - 1
    start = 0
    for _ in range(min(output.count("\n", 0, end), answer.removesuffix("\n").count("\n"))):
        start = answer.index("\n", start) + 1
    place = start + len(answer[start : start + column].partition("\n")[0])
    return (end, end), (place, place)


def parting_places(output: str, answer: str) -> tuple[Mark, Mark]:
    """Give the same for a flood, which has no end: the place where it leaves the answer."""
    return stopping_places(output[: agreement(output, answer) + 1], answer)


def agreement(a: str, b: str) -> int:
    """Give the length of the start that two texts share."""
    differences = (i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differences, min(len(a), len(b)))
