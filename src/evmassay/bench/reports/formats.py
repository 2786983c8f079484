"""Every format, by its name for `--format`."""

from collections.abc import Callable
from dataclasses import dataclass

from evmassay.bench.reports import csv, html, json, latex, markdown, text
from evmassay.bench.statistics import Scores


@dataclass(frozen=True)
class Format:
    suffix: str
    render: Callable[[Scores], str]
    """It holds `wording.SIGNATURE` near the top, by which a later run knows the file as ours."""


FORMATS = {
    "text": Format("txt", text.render),
    "json": Format("json", json.render),
    "csv": Format("csv", csv.render),
    "markdown": Format("md", markdown.render),
    "latex": Format("tex", latex.render),
    "html": Format("html", html.render),
}


def render(analysis: Scores, format: str) -> str:
    return FORMATS[format].render(analysis)
