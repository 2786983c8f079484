"""Finds where an ordinary Solidity call would not do what the scenario's transaction does.

Solidity reverts when a callee has no code or answers in the wrong shape, and a view may not write. A
transaction minds none of that. Playing both runs shows which steps need a low-level call; the rest get
the typed one that is pleasant to read.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from evmassay.chain.engine import STATIC_CALL, STATIC_CALLER, engine
from evmassay.chain.machine import GAS_LIMIT
from evmassay.proof.export.declarations import contracts_of, word_returned
from evmassay.proof.verdict import Proof
from evmassay.scenario.abi import Function
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Expr, View
from evmassay.scenario.model import Call, Step
from evmassay.scenario.player import Player, Unanswered, narrowed
from evmassay.scenario.rewrite import control_of, expressions, walk

DRAW = Draw("export")


@dataclass(frozen=True)
class Irregular:
    calls: set[tuple[str, str]] = field(default_factory=set)
    """By target and signature."""
    views: set[View] = field(default_factory=set)


def rehearse(proof: Proof) -> Irregular:
    irregular = Irregular()
    gauges = [expr for gauge in proof.harm.gauges for expr in walk(gauge.value)]
    for scenario in (proof.scenario, control_of(proof.scenario)):
        with engine(scenario.hardfork) as chain:
            chain.replace_code(STATIC_CALLER, STATIC_CALL)
            chain.start(DRAW.genesis(scenario))
            run = _Run(Player(scenario, chain, DRAW), irregular)
            run.player.create_attacker_contracts()
            for steps in (scenario.setup, (*scenario.steps, *scenario.way_out)):
                if not all(map(run.step, steps)):
                    break
                run.look_at(gauges)
    return irregular


class _Run:
    def __init__(self, player: Player, irregular: Irregular) -> None:
        self.player = player
        self._irregular = irregular
        self._codes = contracts_of(player.scenario)

    def step(self, step: Step) -> bool:
        """False if a deployment fails, after which nothing can be played."""
        self.look_at(expressions(step))
        if not isinstance(step, Call):
            return self.player.do(step).ok
        has_code = self.player.machine.code(self.player.addresses[step.target])
        receipt = self.player.do(step)
        answers_well = not receipt.ok or _decodes(self._function(step.target, step.function), receipt.output)
        # A typed call has no limit on its gas, which may be all that ends this one.
        if not (has_code and answers_well and receipt.gas < GAS_LIMIT // 2):
            self._irregular.calls.add((step.target, step.function))
        return True

    def look_at(self, exprs: Iterable[Expr]) -> None:
        self._irregular.views.update(
            expr for expr in exprs if isinstance(expr, View) and not self._is_plain(expr)
        )

    def _is_plain(self, view: View) -> bool:
        player = self.player
        try:
            word = player.word(view)
            data = player.addresses[view.target].to_bytes(32) + player.calldata(view.function, view.arguments)
        except Unanswered:
            return False
        answer = player.machine.read(STATIC_CALLER, data) or b""
        return answer[:32] == word.to_bytes(32) and _decodes(
            self._function(view.target, view.function), answer
        )

    def _function(self, target: str, signature: str) -> Function | None:
        return self._codes[target].by_signature.get(signature) if target in self._codes else None


def _decodes(function: Function | None, output: bytes) -> bool:
    returned = word_returned(function) if function else None
    word = int.from_bytes(output[:32])
    return returned is None or (len(output) >= 32 and narrowed(returned, word) == word)
