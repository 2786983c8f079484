"""Code that wants its addresses sorted. They differ from run to run, so the sorting is an expression."""

from collections.abc import Iterator

from evmassay.scenario.expressions import Expr, Items, Ref, extremes
from evmassay.scenario.stage import Stage

_LONGEST = 3

Arguments = tuple[Expr, ...]


def _ascending(addresses: Arguments) -> Arguments:
    if len(addresses) == 2:
        return extremes(*addresses)
    low, high = extremes(*addresses[:2])
    least, other = extremes(low, addresses[2])
    return least, *extremes(other, high)


def orders(stage: Stage, arguments: Arguments) -> Iterator[tuple[Arguments, Arguments]]:
    """The arguments with a list ascending and descending, and the same for two neighbours of one kind."""

    def is_alike(items: Arguments) -> bool:
        names = {each.name for each in items if isinstance(each, Ref)}
        kinds = {stage.contracts[name].name if name in stage.contracts else None for name in names}
        return 1 < len(names) == len(items) <= _LONGEST and len(kinds) == 1

    for at, given in enumerate(arguments):
        before, pair = arguments[:at], arguments[at : at + 2]
        if isinstance(given, Items) and is_alike(given.items):
            rising, after = _ascending(given.items), arguments[at + 1 :]
            yield (*before, Items(rising), *after), (*before, Items(rising[::-1]), *after)
        elif is_alike(pair) and all(isinstance(each, Ref) and stage.asset(each.name) for each in pair):
            rising, after = _ascending(pair), arguments[at + 2 :]
            yield (*before, *rising, *after), (*before, *rising[::-1], *after)
