"""Every format, by its name for `--format`."""

from collections.abc import Callable
from dataclasses import dataclass

from evmassay.report import html, json, lcov, markdown, sarif, text
from evmassay.report.model import Report


@dataclass(frozen=True)
class Format:
    suffix: str
    render: Callable[[Report], str]
    """It names evmassay and its version near the top, by which a later run knows the file as ours."""


FORMATS = {
    "text": Format("txt", text.render),
    "json": Format("json", json.render),
    "markdown": Format("md", markdown.render),
    "sarif": Format("sarif", sarif.render),
    "html": Format("html", html.render),
    "lcov": Format("lcov", lcov.render),
}
