"""An outline is the form that HTML, Markdown and pasted text are all brought to.

It is text with a line for each heading, each paragraph and each line of a preformatted block.
"""

HEADING = "\f"
"""A heading starts with this. It is white space, so no paragraph can start with it."""
PREFORMATTED = "> "


def heading(title: str) -> str:
    return f"\n{HEADING}{' '.join(title.split())}\n"


def preformatted(text: str) -> str:
    """Give a block, with an empty line on each side that parts it from the next one."""
    lines = text.rstrip().lstrip("\n").split("\n")
    return "\n\n" + "".join(f"{PREFORMATTED}{line.rstrip()}\n" for line in lines) + "\n"
