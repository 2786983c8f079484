"""A table of a report, in any format. No text in it is escaped yet."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from evmassay.bench.reports.wording import Figure

Cell = str | Figure


@dataclass(frozen=True)
class Section:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    remark: str = ""
    fixed: int = 1
    """How many columns on the left are repeated when the table has to be split."""

    def in_parts(self, most: int) -> Iterator["Section"]:
        """Tables of about equal width, each with at most `most` columns after the fixed ones."""
        free = len(self.header) - self.fixed
        step = math.ceil(free / math.ceil(free / most)) if free else 1
        for start in range(self.fixed, self.fixed + max(1, free), step):
            header = [*self.header[: self.fixed], *self.header[start : start + step]]
            rows = [[*row[: self.fixed], *row[start : start + step]] for row in self.rows]
            yield replace(self, header=header, rows=rows)
