"""What is new in a run. The gas that a call uses stands in for the path that it took."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from evmassay.scenario.model import Call, Door

_PATHS_EACH = 48
_WALKED_EACH = 20
"""A loop has endless paths. Past so many, a function's others are one to a walk."""

Path = tuple[Door | None, int]
"""A function and its gas. A wait has no function."""
Route = int
"""A hash of a walk's paths in any order, each with whether it is taken once or more often.

A search meets thousands of routes a minute, and the paths themselves would fill its memory.
"""


def route_of(paths: Iterable[Path]) -> Route:
    return hash(frozenset((path, min(times, 2)) for path, times in Counter(paths).items()))


class Novelty:
    """The paths that the attacks in one story have taken."""

    def __init__(self) -> None:
        self._paths: dict[tuple[str, str, bool], set[int]] = {}
        self._pairs: set[tuple[str, str, str, bool]] = set()

    def of_call(self, call: Call, ok: bool, gas: int, by_contract: bool) -> bool:
        seen = self._paths.setdefault((call.target, call.function, by_contract), set())
        path = gas if ok else -gas
        if path in seen or len(seen) >= _PATHS_EACH * (1 + ok):
            return False
        seen.add(path)
        return True

    def of_order(self, before: str, call: Call, early: bool) -> bool:
        pair = before, call.target, call.function, early
        new = pair not in self._pairs
        self._pairs.add(pair)
        return new


class Trails:
    """What walks have done in all the stories of one system."""

    def __init__(self) -> None:
        self.routes: set[Route] = set()
        self.taken: Counter[Path] = Counter()
        self.successes: Counter[Door] = Counter()
        self.idle: dict[Path, bool] = {}
        """Whether a call on this path seems to change nothing."""
        self._known: dict[tuple[Door, bool], set[int]] = defaultdict(set)

    def path(self, call: Call, gas: int, *, by_contract: bool) -> Path:
        door = call.target, call.function
        known = self._known[door, by_contract]
        if len(known) < _WALKED_EACH:
            known.add(gas)
        path = door, gas if gas in known else 0
        self.taken[path] += 1
        self.successes[door] += 1
        return path
