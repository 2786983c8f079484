"""What a call's numbers are amounts of, by what the call really moves. It is only for telling.

The search gives a number the unit of whatever it took it from, so `sell` may be handed "50 ETH".
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from evmassay.chain.engine import engine
from evmassay.scenario import abi
from evmassay.scenario.assets import TOKEN_PLUMBING, minus
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import ETHER, Expr, Math, Num
from evmassay.scenario.model import Call, Callback, Scenario, Step
from evmassay.scenario.rewrite import Place, control_of, leaves, placed
from evmassay.scenario.stage import Stage

_DRAW = Draw("story")

Slot = tuple[str, str, Place]
"""A contract, a function, and a place among its arguments."""


class Amounts:
    def __init__(self, scenario: Scenario | None = None) -> None:
        """With no scenario to watch, only a token's own amounts keep their unit."""
        self._tokens: set[str] = set()
        self._moved: dict[Slot, set[str]] = {}
        if scenario is None:
            return
        # Re-entering multiplies what a call moves, and the victim's calls may work only in the control.
        plain = scenario.with_steps(tuple(step for step in scenario.steps if not isinstance(step, Callback)))
        for story in (scenario, control_of(scenario), *([plain] if plain != scenario else [])):
            self._watch(story)

    def relabelled(self, step: Step) -> Step:
        """The same step, where a number has a unit only if the call is seen to move that much of it."""
        if isinstance(step, Callback):
            return replace(step, calls=tuple(map(self.call, step.calls)))
        return self.call(step) if isinstance(step, Call) else step

    def call(self, call: Call) -> Call:
        arguments, numbers = call.arguments, dict(_numbers(call))
        fitting = {key[2]: self._moved.get(key, set()) for key in numbers}
        for (_, _, place), number in numbers.items():
            # Of a list of equal amounts of several tokens, nothing shows which item is which.
            alike = sum(
                other[:-1] == place[:-1] != () and fitting[other] == fitting[place] for other in fitting
            )
            moved = set() if alike > 1 and len(fitting[place]) > 1 else fitting[place]
            arguments = placed(arguments, place, self._labelled(call, number, moved))
        return replace(call, arguments=arguments)

    def _labelled(self, call: Call, number: Expr, moved: set[str]) -> Expr:
        if isinstance(number, Math):
            left, right = (self._labelled(call, part, moved) for part in (number.left, number.right))
            return Math(number.op, left, right)
        if isinstance(number, Num) and number.unit:
            return Num(number.value, self._unit(call, number.unit, moved))
        return number

    def _unit(self, call: Call, given: str, moved: set[str]) -> str | None:
        if call.target in (given, *self._tokens) and call.function in TOKEN_PLUMBING:
            return call.target
        if given in moved - {ETHER}:
            return given
        # At a price of one both fit. Ether comes with a call, and a token is asked for in its arguments.
        return min(moved - {ETHER} or moved, default=None)

    def _watch(self, scenario: Scenario) -> None:
        with engine(scenario.hardfork) as chain:
            stage = Stage(scenario, chain, _DRAW)
            if not stage.succeeds(scenario.setup):
                return
            stage.survey(scenario.contracts)
            self._tokens = {asset.name for asset in stage.assets[1:] if not asset.is_nft}
            for step in (*scenario.steps, *scenario.way_out):
                if isinstance(step, Call) and step.arguments:
                    self._watch_call(stage, step)
                else:
                    stage.do(step)

    def _watch_call(self, stage: Stage, call: Call) -> None:
        values = [(key, stage.maybe(number)) for key, number in _numbers(call)]
        before = {holder: stage.holdings(holder) for holder in stage.start}
        stage.do(call)
        moved = dict(_movements(stage, before))
        for key, value in values:
            if value:
                fitting = (name for name, sizes in moved.items() if value * call.times in sizes)
                self._moved.setdefault(key, set()).update(fitting)


def _movements(stage: Stage, before: Mapping[str, tuple[int, ...]]) -> Iterator[tuple[str, set[int]]]:
    """For each asset, by how much anybody's holding of it has changed."""
    changes = [minus(stage.holdings(holder), held) for holder, held in before.items()]
    for at, asset in enumerate(stage.assets):
        if not asset.is_nft:
            yield asset.name, {abs(change[at]) for change in changes}


def _numbers(call: Call) -> Iterator[tuple[Slot, Expr]]:
    for place, abi_type, expr in leaves(abi.input_types(call.function), call.arguments):
        if "int" in abi_type and abi.is_word(abi_type):
            yield (call.target, call.function, place), expr
