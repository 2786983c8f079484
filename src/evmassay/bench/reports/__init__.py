"""An analysis in every format."""

from evmassay.bench.reports.folder import write_all
from evmassay.bench.reports.formats import FORMATS, render

__all__ = ["FORMATS", "render", "write_all"]
