"""A result as one offline HTML page, of a size that a browser opens at once."""

import base64
import hashlib
import re
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from propjudge._model.checks import PropertyRun
from propjudge._model.result import VERDICT_NAMES, Failure, Limits, Result, Submission
from propjudge._model.text import counted
from propjudge._model.verification import Verification
from propjudge.reports import overview, scores, wording
from propjudge.reports.annotating import annotated
from propjudge.reports.conversation import conversation
from propjudge.reports.costs import growth_sentences
from propjudge.reports.diagrams.panels import figures, is_from_format
from propjudge.reports.differences import differences
from propjudge.reports.drawing import drawings
from propjudge.reports.explaining import explained, with_code
from propjudge.reports.listings import compare, listing
from propjudge.reports.plot import cost_text, growth_plot, plot
from propjudge.reports.replaying import download_stem, replay_on_download
from propjudge.reports.solution_grid import first_failures, solution_grids
from propjudge.reports.source import excerpt_around, highlight, start_of, with_line_marked

# Bytes. With the overview's table, 300 submissions stay under 10 MB; more add a share each.
_ALL_SECTIONS, _ALL_MISTAKES = 7_000_000, 1_400_000
_LEAST_SHARE, _MOST_SHARE = _ALL_SECTIONS // 300, 1_500_000
_LEAST_ROOM = 100
_STORED_BYTE = re.compile(r"\\x[89a-f][0-9a-f]")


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
    style = _static("page.css") + _static("pictures.css") + _static("inputs.css")
    style += _static("views.css") + _static("explaining.css") + _static("diagrams.css")
    script = _static("page.js")
    return (
        _environment()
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
        _environment().get_template(f"{name}.html")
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
        html = _render(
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
    html = _render("mistake.html", mistake=mistake, picture=picture, room=min(600, share // 40))
    if len(html.encode()) - 300 * len(mistake.members) > share:
        return _render("mistake.html", mistake=mistake, picture=None, room=_LEAST_ROOM)
    return html


def _picture(submission: Submission, share: int, *, steps: bool) -> Markup | None:
    """None if there is no picture, or no room for it."""
    if not (submission.failure and submission.failure.picture):
        return None
    panels = submission.failure.picture
    if not any(map(is_from_format, panels)):
        html = _render("picture.html", panels=drawings(panels), stepping=steps)
    elif steps or not all(panel.omitted for panel in panels):
        html = _render("diagrams.html", figures=figures(panels))
    else:
        return None
    return html if len(html.encode()) <= share else None


def _download(failure: Failure | PropertyRun, room: int) -> str | None:
    """The input as a data URL, if it is small and its bytes are known exactly."""
    if len(failure.input) > room or (failure.input_file and _STORED_BYTE.search(failure.input)):
        return None
    return _data_address(failure.input)


def _data_address(text: str) -> str | None:
    try:
        data = text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return None
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def _render(template: str, **values: object) -> Markup:
    return Markup(_environment().get_template(template).render(values))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("propjudge.reports"),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        answers_unchecked=wording.answers_unchecked,
        brief=wording.brief,
        byte_size=wording.byte_size,
        cost=cost_text,
        counted=counted,
        duration=wording.duration,
        mean=scores.mean_points,
        measures=wording.measures,
        mebibytes=wording.mebibytes,
        number="{:,}".format,
        points=wording.points,
        shortened=wording.shortened,
        span=wording.span,
        status=wording.status,
        headline=wording.headline,
        summary=wording.summary,
        tests_passed=wording.tests_passed,
        validity=wording.validity,
    )
    environment.globals.update(
        VERDICT_NAMES=VERDICT_NAMES,
        annotated=annotated,
        class_groups=scores.class_groups,
        compare=compare,
        conversation=conversation,
        data_address=_data_address,
        differences=differences,
        download=_download,
        download_stem=download_stem,
        excerpt_around=excerpt_around,
        explained=explained,
        first_failures=first_failures,
        growth_plot=growth_plot,
        growth_sentences=growth_sentences,
        is_from_format=is_from_format,
        listing=listing,
        plot=plot,
        replay_on_download=replay_on_download,
        score_outline=scores.outline,
        solution_grids=solution_grids,
        with_code=with_code,
        with_line_marked=with_line_marked,
    )
    return environment


def _as_text(value: object) -> object:
    """Applied to all that a template writes, so that none can forget to show hidden characters."""
    plain = isinstance(value, str) and not isinstance(value, Markup)
    return wording.visible(str(value)) if plain else value


def _static(name: str) -> Markup:
    return Markup((files("propjudge.reports") / "static" / name).read_text("utf-8"))


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
