"""This module sets up the templates: what they may call, and how users' text stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from propjudge._model.text import counted
from propjudge.reports import scores, wording
from propjudge.reports.costs import cost_text, growth_sentences
from propjudge.reports.diagrams.panels import is_from_format
from propjudge.reports.explaining import explained, with_code
from propjudge.reports.views.annotating import annotated
from propjudge.reports.views.conversation import conversation
from propjudge.reports.views.differences import differences
from propjudge.reports.views.downloads import data_address, download
from propjudge.reports.views.listings import compare, listing
from propjudge.reports.views.plot import growth_plot, plot
from propjudge.reports.views.replaying import download_stem, replay_on_download
from propjudge.reports.views.solution_grid import first_failures, solution_grids
from propjudge.reports.views.source import excerpt_around, with_line_marked


def render_template(template: str, **values: object) -> Markup:
    return Markup(environment().get_template(template).render(values))


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("propjudge.reports"),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters.update(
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
    jinja.globals.update(
        annotated=annotated,
        class_groups=scores.class_groups,
        compare=compare,
        conversation=conversation,
        data_address=data_address,
        differences=differences,
        download=download,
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
    return jinja


def _as_text(value: object) -> object:
    """Applied to all that a template writes, so that none can forget to show hidden characters."""
    plain = isinstance(value, str) and not isinstance(value, Markup)
    return wording.visible(str(value)) if plain else value
