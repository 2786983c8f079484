"""Playing a take on our own chain, step by step. What does not work there as a transaction is left out."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from evmassay.plan.timing import MAX_BLOCKS, reads_block_number
from evmassay.plan.tracing.solver import Solver
from evmassay.scenario import abi
from evmassay.scenario.abi import Parameter
from evmassay.scenario.assets import APPROVE, APPROVE_ALL, TRANSFER, Holdings, minus
from evmassay.scenario.expressions import ETHER, Expr, Noted, Num, Ref, Shown, Sign
from evmassay.scenario.model import Call, Force, Note, Step, Steps, Wait
from evmassay.scenario.rewrite import expressions, leaves, placed, rewrite_call
from evmassay.scenario.validate import LONGEST_WAIT
from evmassay.system.recording.binding import Binder
from evmassay.system.setup.actions import Action, Asked, Dealt, Passed, Sent, Signed
from evmassay.system.setup.funds import is_handout
from evmassay.system.setup.recognition import MINT

MOST_ACTS = 32
_NEAR = 20
"""A number within this factor of what a call moves is taken for an amount, or a limit on one."""
_SMALLEST_AMOUNT = 100
A_DATE = 10**9


@dataclass(frozen=True)
class Act:
    steps: Steps
    flow: Holdings
    """What it changes in the holdings of the honest parties together."""
    sent: Sent | None = None


@dataclass
class Replay:
    binder: Binder
    funded: Collection[str]
    """The tokens of which every actor has plenty."""
    labels: set[str]
    """Those that are taken."""
    understudy: str | None = None
    """The user who plays the owner's part as a user. The owner makes the calls that she can't."""
    acts: list[Act] = field(default_factory=list)
    lost: int = 0
    """How many of the test's transactions could not be played."""
    _units: dict[int, str] = field(default_factory=dict)
    _passed: Passed = field(default_factory=Passed)

    @property
    def _players(self) -> tuple[str, ...]:
        return self.binder.stage.scenario.honest

    def play(self, actions: Sequence[Action]) -> None:
        for action in actions:
            if len(self.acts) >= MOST_ACTS:
                return
            if isinstance(action, Passed):
                self._passed = Passed(
                    self._passed.seconds + action.seconds, self._passed.blocks + action.blocks
                )
                continue
            self._wait()
            if isinstance(action, Asked) or (
                isinstance(action, Sent)
                and (function := self.binder.function(action.frame))
                and function.is_view
            ):
                self.binder.asked(action.frame)
            elif isinstance(action, Signed):
                self.binder.signed.append(action)
            elif isinstance(action, Dealt):
                self._top_up(action)
            elif isinstance(action, Sent) and not action.frame.creates and not self._is_provided(action):
                self.lost += not self._send(action)
        self._wait()

    def _wait(self) -> None:
        """The clock never goes back, and blocks are mined only for code that counts them."""
        passed, self._passed = self._passed, Passed()
        blocks = min(passed.blocks, MAX_BLOCKS) if reads_block_number(self.binder.stage) else 0
        seconds = max(passed.seconds, blocks)
        if 0 < seconds <= LONGEST_WAIT // 10:
            self._keep((Wait(seconds, max(blocks, 1)),))

    def _top_up(self, dealt: Dealt) -> None:
        """People have plenty. What a test deals to a contract, such as a yield, the owner sends it."""
        stage, names = self.binder.stage, self.binder.names
        holder, token = (
            names.get(dealt.holder, ""),
            ETHER if dealt.token is None else names.get(dealt.token, ""),
        )
        asset = stage.asset(token)
        missing = (
            dealt.balance - (stage.maybe(asset.held_by(holder)) or 0)
            if asset and holder in stage.contracts
            else 0
        )
        if missing > 0:
            owner, amount = stage.scenario.deployer, Num(missing, token)
            self._keep(
                (
                    Force(owner, holder, amount)
                    if token == ETHER
                    else Call(owner, token, TRANSFER, (Ref(holder), amount)),
                )
            )

    def _is_provided(self, sent: Sent) -> bool:
        """Whether it only gives a person what the set-up has given to all."""
        stage, frame = self.binder.stage, sent.frame
        contracts = {address for address, name in self.binder.names.items() if name in stage.contracts}
        if frame.address not in contracts:
            return True
        target = self.binder.names[frame.address]
        if frame.calls(APPROVE) or frame.calls(APPROVE_ALL):
            return frame.word(0) in contracts and target not in stage.audited
        asset = stage.asset(target)
        is_mock = asset is not None and not asset.is_nft and target not in stage.audited
        return is_mock and target in self.funded and is_handout(sent, contracts)

    def _send(self, sent: Sent) -> bool:
        stage = self.binder.stage
        for call in self._calls(sent):
            for steps in self._signed(call):
                watched = (*self._players, call.target)
                before, mark = [stage.holdings(name) for name in watched], stage.mark()
                if not stage.succeeds(steps):
                    stage.back(mark, keep=False)
                    continue
                flows = [minus(stage.holdings(name), old) for name, old in zip(watched, before, strict=True)]
                told = self._with_units(steps[-1], flows[watched.index(call.actor)], flows)
                self.acts.append(
                    Act((*steps[:-1], told), tuple(map(sum, zip(*flows[:-1], strict=True))), sent)
                )
                self.labels.update(
                    step.label for step in steps if isinstance(step, Call | Note) and step.label
                )
                self.binder.made(sent, call.label or "")
                return True
        return False

    def _calls(self, sent: Sent) -> Iterator[Call]:
        """The likeliest first."""
        binder, stage, frame = self.binder, self.binder.stage, sent.frame
        actor, target, function = (
            binder.names.get(frame.caller),
            binder.names[frame.address],
            binder.function(frame),
        )
        if actor not in self._players or actor is None or function is None:
            return
        forms = [binder.arguments(function, frame.data[4:], now) for now in (sent.now, None)]
        # What a signature covers is best left as it was signed.
        forms = forms if sent.now >= A_DATE and not binder.signed else forms[::-1]
        value = binder.number(frame.value, Parameter("value", "uint256"))
        value = Num(frame.value, ETHER) if frame.value and isinstance(value, Num | Shown) else value
        for arguments in dict.fromkeys(each for each in forms if each is not None):
            is_gift = function.signature == MINT and target in self.funded and target not in stage.audited
            if is_gift and sent.is_alone:
                yield Call(
                    stage.scenario.deployer,
                    target,
                    TRANSFER,
                    arguments,
                    label=self._label("deployer", "gift"),
                )
            for sender in (actor, stage.scenario.deployer) if actor == self.understudy else (actor,):
                yield Call(
                    sender, target, function.signature, arguments, value, self._label(sender, function.name)
                )

    def _signed(self, call: Call) -> Iterator[Steps]:
        """Each signature is of the digest that the contract turns out to check, or else of the test's."""
        wanted = list(
            dict.fromkeys(replace(e, part="bytes") for e in expressions(call) if isinstance(e, Sign))
        )
        if not wanted:
            yield (call,)
            return
        traced = list(wanted)
        for at in range(len(wanted)):
            with Solver(self.binder.stage).traced((resigned(call, wanted, traced),)) as run:
                if at < len(run.trace.digests):
                    traced[at] = replace(wanted[at], digest=run.spelling.of(run.trace.digests[at]))
        for signatures in dict.fromkeys((tuple(traced), tuple(wanted))):
            notes = [
                Note(each.signer, self._label(each.signer, f"signature{at + 1}" if at else "signature"), each)
                for at, each in enumerate(signatures)
            ]
            yield (*notes, resigned(call, wanted, notes))

    def _label(self, actor: str, deed: str) -> str:
        stem = f"{actor}_{re.sub(r'[^A-Za-z0-9]', '', deed) or 'payment'}"
        return next(
            name
            for n in range(1, len(self.labels) + 2)
            if (name := stem + str(n) * (n > 1)) not in self.labels
        )

    def _keep(self, steps: Steps) -> None:
        stage = self.binder.stage
        before = stage.total(stage.scenario.honest)
        if stage.works(steps):
            stage.play(steps)
            self.acts.append(Act(steps, minus(stage.total(stage.scenario.honest), before)))

    def _with_units(self, call: Step, hers: Holdings, flows: Sequence[Holdings]) -> Step:
        """Only a number that is known as an amount is scaled. What she pays in she names herself."""
        assert isinstance(call, Call)
        stage, arguments = self.binder.stage, call.arguments
        moved = [
            (abs(n), a.name)
            for flow in flows
            for a, n in zip(stage.assets, flow, strict=True)
            if n and not a.is_nft
        ]
        paid = {
            -n: a.name for a, n in zip(stage.assets, hers, strict=True) if n < 0 and a.name in self.funded
        }
        for place, abi_type, leaf in leaves(abi.input_types(call.function), arguments):
            if not abi.is_uint(abi_type) or not isinstance(leaf, Num | Shown):
                continue
            value = stage.maybe(leaf) or 0
            near = [(max(n / value, value / n), unit) for n, unit in moved if value >= _SMALLEST_AMOUNT]
            ratio, nearest = min(near, default=(_NEAR, ""))
            unit = paid.get(value)
            if isinstance(leaf, Num):
                unit = unit or (nearest if ratio < _NEAR else self._units.get(value))
            if unit:
                self._units[value] = unit
                arguments = placed(arguments, place, Num(value, unit))
        return replace(call, arguments=arguments)


def resigned(call: Call, old: Sequence[Sign], new: Sequence[Sign | Note]) -> Call:
    def change(expr: Expr) -> Expr:
        if not isinstance(expr, Sign):
            return expr
        other = new[old.index(replace(expr, part="bytes"))]
        if isinstance(other, Note):
            return Noted(other.label, "whole" if expr.part == "bytes" else expr.part)
        return replace(other, part=expr.part)

    return rewrite_call(call, change)
