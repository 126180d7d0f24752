"""An inference is a format that propjudge wrote itself, with how far it can be trusted."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Inference:
    text: str
    """The format is ready to edit. What was not understood stands in it as comments."""
    unread: tuple[str, ...] = ()
    """These quote the constraints that were not understood, or say what had to be guessed."""
    misfit: str = ""
    """If the format is only a draft, this says which example broke where."""
    quotations: tuple[str, ...] = ()
    """These are the quotations among `unread`."""
