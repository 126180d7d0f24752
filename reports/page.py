"""A result as one offline HTML page, of a size that a browser opens at once."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from markupsafe import Markup

from propjudge._model.result import Limits, Result, Submission
from propjudge._model.verification import Verification
from propjudge.reports.diagrams.drawing import drawings
from propjudge.reports.diagrams.panels import figures, is_from_format
from propjudge.reports.templating import environment, render_template
from propjudge.reports.views import overview
from propjudge.reports.views.source import highlight, start_of

# Bytes. With the overview's table, 300 submissions stay under 10 MB; more add a share each.
_ALL_SECTIONS, _ALL_MISTAKES = 7_000_000, 1_400_000
_LEAST_SHARE, _MOST_SHARE = _ALL_SECTIONS // 300, 1_500_000
_LEAST_ROOM = 100
_STYLE_SHEETS = ("page", "pictures", "inputs", "views", "explaining", "diagrams")


def render(result: Result) -> str:
    return _page(result, None)


def render_verification(verification: Verification) -> str:
    frame = Result(
        command="verify",
        problem=verification.problem,
        submissions=(),
        limits=verification.limits or Limits(),
        protections=verification.protections,
        warnings=verification.warnings,
        complete=verification.complete,
    )
    return _page(frame, verification)


def _page(result: Result, verification: Verification | None) -> str:
    everyone = overview.entries(result)
    mistakes = overview.mistakes(result, everyone)
    share = max(_LEAST_SHARE, min(_MOST_SHARE, _ALL_SECTIONS // max(1, len(everyone))))
    style = Markup().join(_static(f"{name}.css") for name in _STYLE_SHEETS)
    script = _static("page.js")
    return (
        environment()
        .get_template("page.html")
        .render(
            result=result,
            verification=verification,
            entries=everyone,
            tallies=overview.verdict_counts(everyone),
            mistakes=[_mistake(mistake, _ALL_MISTAKES // len(mistakes)) for mistake in mistakes],
            sections=[_section(result, entry, share) for entry in everyone],
            style=style,
            script=script,
            policy=(
                f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
                "img-src data:; base-uri 'none'; form-action 'none'"
            ),
        )
    )


@cache
def get_ready(path: str) -> None:
    """Load ahead of time what `render` will need for a submission of this name."""
    of_a_failure = ("failure", "trust", "input", "nearby", "source", "code")
    for name in ("page", "parts", "submission", "tried", *of_a_failure):
        environment().get_template(f"{name}.html")
    highlight(Submission(path=path, language=PurePath(path).suffix[1:], source="x\n"), _LEAST_ROOM)


def _section(result: Result, entry: overview.Entry, share: int) -> Markup:
    """One submission's part of the page, in about `share` bytes.

    Escapes and markup can make a text thirty times longer, so the only sure way to stay within
    the share is to measure, and to try again with less `room`: the characters of each text.
    """
    submission = entry.submission
    room = share // 3
    picture = _picture(submission, share * 3 // 4, steps=True)
    source = highlight(submission, room)
    while True:
        html = render_template(
            "submission.html",
            result=result,
            entry=entry,
            picture=picture,
            source=start_of(source, room),
            room=room,
        )
        size = len(html.encode())
        if size <= share or (room == _LEAST_ROOM and not picture):
            return html
        if room == _LEAST_ROOM:
            picture = None
        room = max(_LEAST_ROOM, int(room * 0.7 * share / size))


def _mistake(mistake: overview.Mistake, share: int) -> Markup:
    picture = _picture(mistake.members[0].submission, share, steps=False)
    html = render_template(
        "mistake.html", mistake=mistake, picture=picture, room=min(600, share // 40)
    )
    if len(html.encode()) - 300 * len(mistake.members) > share:
        return render_template("mistake.html", mistake=mistake, picture=None, room=_LEAST_ROOM)
    return html


def _picture(submission: Submission, share: int, *, steps: bool) -> Markup | None:
    """None if there is no picture, or no room for it."""
    if not (submission.failure and submission.failure.picture):
        return None
    panels = submission.failure.picture
    if not any(map(is_from_format, panels)):
        html = render_template("picture.html", panels=drawings(panels), stepping=steps)
    elif steps or not all(panel.omitted for panel in panels):
        html = render_template("diagrams.html", figures=figures(panels))
    else:
        return None
    return html if len(html.encode()) <= share else None


def _static(name: str) -> Markup:
    return Markup((files("propjudge.reports") / "static" / name).read_text("utf-8"))


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
