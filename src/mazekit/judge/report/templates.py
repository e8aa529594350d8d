"""Filling in the pages' templates, so that a user's text stays text."""

from functools import cache
from pathlib import Path

import jinja2

from mazekit import __version__
from mazekit.judge.grading.mark import points_text
from mazekit.judge.grading.results import percent
from mazekit.wording import counted, printable


def render(template: str, **values: object) -> bytes:
    """Give one file, with no script and nothing to fetch."""
    return _environment().get_template(f"{template}.html.jinja").render(values).encode()


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        finalize=_escape_controls,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=counted, percent=percent, points=points_text)
    environment.globals.update(version=__version__)
    return environment


def _escape_controls(value: object) -> object:
    """Spell out control characters, which could hide or reverse the text around them."""
    if not isinstance(value, str) or hasattr(value, "__html__"):
        return value
    return printable(value.replace("\r\n", "\n"), keep="\n\t")
