"""Turns each opening, twist and template off in turn, and names the contracts that are then missed.

    python benchmarks/ablation.py FILE_OR_FOLDER... [--calls N] [--source NAME]...

Each path is one case, whose largest contract is searched on one core until its first finding. A source is
turned off only for the cases in which it has had a turn by then: for the others it makes no difference.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path

from evmassay.search import templates
from evmassay.search.events import Discovery, Task
from evmassay.search.groups import guessed_group
from evmassay.search.mutation import twists
from evmassay.search.searcher import Shard
from evmassay.search.templates.openings import OPENINGS
from evmassay.solidity.load import load_project

Source = Callable[..., Iterator[object]]

TABLES: list[list[Source]] = [
    OPENINGS,
    twists.IN_EACH_STORY,
    twists.WITH_PROCEDURES,
    twists.AT_EACH_CALL,
    templates.TEMPLATES,
    templates.FROM_PROCEDURES,
    templates.IN_EACH_STORY,
]


def name_of(source: Source) -> str:
    return f"{source.__module__.rpartition('.')[2]}.{source.__name__.strip('_')}"


@contextmanager
def watched(off: str, used: set[str]) -> Iterator[None]:
    def wrapped(source: Source) -> Source:
        @wraps(source)
        def proposals(*given: object) -> Iterator[object]:
            for each in () if name_of(source) == off else source(*given):
                used.add(name_of(source))
                yield each

        return proposals

    before = [list(table) for table in TABLES]
    for table in TABLES:
        table[:] = map(wrapped, table)
    try:
        yield
    finally:
        for table, sources in zip(TABLES, before, strict=True):
            table[:] = sources


def searched(path: Path, calls: int, off: str = "") -> tuple[int | None, set[str]]:
    """The calls up to the first finding, if there is one, and the sources that have proposed anything."""
    project, used = load_project([path]), set[str]()
    target = max((a for a in project.artifacts if a.kind == "contract"), key=lambda a: len(a.creation))
    with watched(off, used), ExitStack() as chains:
        shard = Shard(project, Task(guessed_group(project, target), 0, 0, calls=calls), lambda: False, chains)
        is_found = any(isinstance(event, Discovery) for event in shard.events())
        return shard.calls if is_found else None, used


def main() -> None:
    names = [name_of(source) for table in TABLES for source in table]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--calls", type=int, default=240_000)
    parser.add_argument("--source", action="append", choices=names, metavar="NAME", help=", ".join(names))
    options = parser.parse_args()
    results = {path: searched(path, options.calls) for path in options.paths}
    proved = {path: used for path, (calls, used) in results.items() if calls is not None}
    print(f"{len(proved)} of {len(results)} are proved with every source")
    for name in options.source or names:
        cases = [path for path, used in proved.items() if name in used]
        lost = [str(path) for path in cases if searched(path, options.calls, name)[0] is None]
        print(f"{name:<32}used in {len(cases)}, needed in {len(lost)}", *lost, flush=True)


if __name__ == "__main__":
    main()
