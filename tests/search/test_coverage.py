from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from support_search import events_of, line_of

from evmassay.search.events import Searched


def in_own_process(name, calls):
    """A process can count blocks for one project only."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(events_of, name, calls).result()


def test_coverage_holds_only_the_lines_of_calls_that_succeeded():
    ending = in_own_process("Covered.Covered", 2_000)[-1]
    assert isinstance(ending, Searched)
    assert 0 < ending.succeeded < ending.calls
    always, reverted, never = (
        ("Covered.sol", line_of("Covered", marker)) for marker in ("always", "before a revert", "never")
    )
    checked = ending.contracts["Covered.sol:Covered"]
    assert always in checked.covered
    assert {reverted, never} <= checked.lines - checked.covered
