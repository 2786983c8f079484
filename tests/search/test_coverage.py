from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from support_search import events_of, line_of

from evmassay.search.events import Searched, Skipped


def in_own_process(name, calls):
    """A process can count blocks for one project only."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(events_of, name, calls).result()


def test_coverage_holds_the_lines_that_ran_even_if_they_reverted():
    ending = in_own_process("Covered.Covered", 2_000)[-1]
    assert isinstance(ending, Searched)
    assert 0 < ending.succeeded < ending.calls
    always, reverted, never = (
        ("Covered.sol", line_of("Covered", marker)) for marker in ("always", "before a revert", "never")
    )
    assert {always, reverted} <= ending.covered
    assert never in ending.lines - ending.covered


def test_a_contract_that_cannot_be_deployed_is_skipped_and_not_searched():
    [ending] = in_own_process("Deploying.Hopeless", 2_000)
    assert isinstance(ending, Skipped)
    assert '"never"' in ending.reason
