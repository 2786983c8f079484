"""A call with holes, and the orders in which their candidates are tried."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, pairwise, product

from evmassay.plan.pool import Kind, with_id
from evmassay.scenario.abi import input_types
from evmassay.scenario.expressions import ZERO, Expr, Num
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import Place, placed

OTHER_IDS = 3
_IN_STEP = 3

Picks = tuple[int, ...]
"""For each hole, the place of one of its choices."""


@dataclass(frozen=True)
class Form:
    """The last hole is the payment."""

    call: Call
    places: list[Place]
    kinds: list[Kind]
    choices: list[list[Expr]]
    usual: Mapping[Expr, Num]
    """For each token that she holds, a usual amount of it."""

    def filled(self, picks: Picks) -> Call:
        arguments, key = self.call.arguments, self.key(picks)
        *given, value = (
            with_id(choices[pick], key) for choices, pick in zip(self.choices, picks, strict=True)
        )
        # Her first guess of an amount is in the token that the call names.
        for token, amount in product(self.holes("contract")[:1], self.holes("amount")[:-1][:1]):
            if not picks[amount] and given[amount] in self.usual.values():
                given[amount] = self.usual.get(given[token], given[amount])
        for place, each in zip(self.places, given, strict=True):
            arguments = placed(arguments, place, each)
        return replace(self.call, arguments=arguments, value=value)

    def with_only(self, given: Mapping[Place, Expr]) -> "Form":
        places = zip((*self.places, ()), self.choices, strict=True)
        return replace(self, choices=[[given[place]] if place in given else each for place, each in places])

    def key(self, picks: Picks) -> Expr:
        return next((self.choices[at][picks[at]] for at in self.holes("id", "nft")), ZERO)

    def around(self, picks: Picks, holes: list[int]) -> Iterator[Picks]:
        """Those that differ in one of these holes, each hole's likelier choices first."""
        for rank in range(max(map(len, self.choices))):
            for at in holes:
                if rank < len(self.choices[at]) and rank != picks[at]:
                    yield (*picks[:at], rank, *picks[at + 1 :])

    def glances(self, picks: Picks) -> Iterator[Picks]:
        """Only a small amount, one from the books, other payments, and other ids, people and tokens."""
        for at in self.holes("amount")[:-1][:1]:
            sizes = [
                (e.value, rank) for rank, e in enumerate(self.choices[at]) if isinstance(e, Num) and e.unit
            ]
            for rank in {min(sizes, default=(0, 0))[1], min(1, len(self.choices[at]) - 1)}:
                yield (*picks[:at], rank, *picks[at + 1 :])
        yield from islice(self.around(picks, [len(picks) - 1]), OTHER_IDS)
        yield from self.around(picks, self.holes("id", "person", "contract"))

    def paired(self, picks: Picks) -> Iterator[Picks]:
        """With other values for its first two ids at once: each may fail the same check."""
        for first, second in pairwise(self.holes("id")[:2]):
            for one, other in product(*(range(len(self.choices[at]))[:OTHER_IDS] for at in (first, second))):
                yield tuple({**dict(enumerate(picks)), first: one, second: other}.values())

    def in_step(self, picks: Picks) -> Iterator[Picks]:
        """With one other value in all the holes that have the same choices, as a pair's two amounts do."""
        groups: dict[tuple[Expr, ...], list[int]] = defaultdict(list)
        for at in self.holes("amount", "setting")[:-1]:
            groups[tuple(self.choices[at][:_IN_STEP])].append(at)
        for choices, holes in groups.items():
            for rank in range(1, len(choices)) if len(holes) > 1 else ():
                yield tuple(rank if at in holes else pick for at, pick in enumerate(picks))

    def has_repeats(self, picks: Picks) -> bool:
        """Whether a list names one id or one token twice, as no honest party would."""
        inside = (at for at in self.holes("id", "nft", "contract") if len(self.places[at]) == 2)
        listed = [(self.places[at][0], self.choices[at][picks[at]]) for at in inside if self.is_list(at)]
        return len(set(listed)) < len(listed)

    def is_list(self, hole: int) -> bool:
        return input_types(self.call.function)[self.places[hole][0]].endswith("[]")

    def holes(self, *kinds: Kind) -> list[int]:
        return [at for at, kind in enumerate(self.kinds) if kind in kinds]
