"""Ways out that are whole procedures: a request or a motion, approvals or votes, waits, and the payment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from evmassay.plan.attempts import Attempts
from evmassay.plan.filling import plain_arguments
from evmassay.plan.kinds import kinds_on
from evmassay.plan.pool import Pool
from evmassay.plan.timing import waits
from evmassay.scenario import abi
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import TRANSFER, Asset, Holdings, minus
from evmassay.scenario.expressions import ZERO, Encode, Expr, Num, Recalled, Ref, Shown, View
from evmassay.scenario.model import Call, Steps, Wait
from evmassay.scenario.rewrite import leaves, placed, rewrite_call
from evmassay.scenario.stage import Stage

_MOST_FUNCTIONS = 5
_TRIES = 8
_RECORD_GAS = 60_000
"""A call that stores a new record costs more than this, and one that changes a setting less."""


class _Sequels:
    """The stage must stand before the steps whenever this is asked, and it is left there."""

    def __init__(self, stage: Stage, parties: Sequence[str], label: str, transactions: int) -> None:
        self.stage, self.parties, self._label = stage, parties, label
        self._attempts = Attempts(stage, kinds_on(stage), _TRIES)
        self._limit = stage.chain.sent + transactions
        spans = waits(stage)[:-2] or waits(stage)
        self._pauses: list[tuple[Wait, ...]] = [(), *((wait,) for wait in spans[:4])]

    @property
    def is_spent(self) -> bool:
        return self.stage.chain.sent > self._limit or self.stage.is_hurried()

    def after(self, steps: Steps) -> Iterator[Steps]:
        """The steps and one more call that needs the last of them, for each function that is still unused."""
        used = {(step.target, step.function) for step in steps if isinstance(step, Call)}
        doors = [(t, f) for t, f in self.stage.services() if (t, f.signature) not in used and f.name]
        for pause in self._pauses:
            for door, longer in self._opened((*steps, *pause), doors):
                doors.remove(door)
                if self.follows(longer):
                    yield longer

    def label(self, party: str, steps: Steps) -> str:
        return f"{party}_{self._label}_{len(steps) + 1}"

    def follows(self, steps: Steps) -> bool:
        """Whether the last call fails without the latest use of another function, or names its result."""
        *before, call = steps
        assert isinstance(call, Call)
        stage, function = self.stage, self.stage.function(call)
        latest = next((step for step in before[::-1] if isinstance(step, Call)), None)
        if latest is None or function is None:
            return True
        for parameter, argument in zip(function.inputs, call.arguments, strict=True):
            is_result = isinstance(argument, Recalled) and argument.step == latest.label
            if is_result and kinds_on(stage).of((call.target, call.function), parameter) == "id":
                return True
        with stage.trial():
            stage.play(before)
            stated = rewrite_call(call, self._looked_up)
        with stage.trial():
            stage.play(s for s in before if not isinstance(s, Call) or s.function != latest.function)
            return not stage.do(stated).ok

    def _looked_up(self, expr: Expr) -> Expr:
        return Num(self.stage.maybe(expr) or 0) if isinstance(expr, Shown | View) else expr

    def _opened(
        self, steps: Steps, doors: list[tuple[str, Function]]
    ) -> list[tuple[tuple[str, Function], Steps]]:
        stage, found = self.stage, []
        with stage.trial():
            if self.is_spent or not doors or not stage.succeeds(steps):
                return []
            pool = Pool(stage, steps)
            for door in takewhile(lambda _: not self.is_spent, doors):
                calls = (
                    self._attempts.working(pool, party, *door, self.label(party, steps))
                    for party in self.parties
                )
                found += [(door, (*steps, call)) for call in islice(filter(None, calls), 1)]
        return found

    def seconded(self, steps: Steps) -> Steps:
        """The last call is also made by each other party who can make it at no cost, as a vote is."""
        stage, call = self.stage, steps[-1]
        assert isinstance(call, Call)
        with stage.trial():
            stage.play(steps)
            for party in self.parties:
                theirs = replace(call, actor=party, label=self.label(party, steps))
                if party != call.actor and not any(stage.flow((theirs,), party)) and stage.do(theirs).ok:
                    steps += (theirs,)
        return steps


def procedures(
    stage: Stage, actor: str, owed: Holdings, helpers: Sequence[str], label: str, transactions: int
) -> Iterator[Steps]:
    """Those that pay her, and in which no helper pays or is paid. The stage is left as it stands."""
    sequels = _Sequels(stage, [actor, *(name for name in helpers if name != actor)], label, transactions)
    for request in _requests(sequels, owed):
        for steps in _completions(sequels, (request,), _MOST_FUNCTIONS - 1):
            yield _without_idle_steps(stage, steps, actor)


def _requests(sequels: _Sequels, owed: Holdings) -> Iterator[Call]:
    """Calls by which she puts on record that she wants what she is owed."""
    stage, actor = sequels.stage, sequels.parties[0]
    for target, function in stage.services():
        for asset, debt in zip(stage.assets, owed, strict=True):
            if not debt or asset.is_nft or not function.name or sequels.is_spent:
                continue
            is_for_all = actor == stage.scenario.deployer
            amount = asset.held_by(target) if is_for_all else Num(debt, asset.name)
            if not stage.maybe(amount):
                continue
            arguments = _asking(function, actor, asset, amount)
            call = Call(actor, target, function.signature, arguments, label=sequels.label(actor, ()))
            with stage.trial():
                receipt = stage.do(call)
            if receipt.ok and receipt.gas > _RECORD_GAS:
                yield call


def _asking(function: Function, actor: str, asset: Asset, amount: Expr) -> tuple[Expr, ...]:
    """A function that takes a call to make is asked for tokens by a transfer."""
    errand = plain_arguments(function, Ref(asset.name), ZERO)
    found = leaves(abi.input_types(function.signature), errand)
    data = next((place for place, kind, _ in found if kind == "bytes"), None)
    if data is None or not asset.view:
        return plain_arguments(function, Ref(actor), amount)
    return placed(errand, data, Encode(TRANSFER, (Ref(actor), amount)))


def _completions(sequels: _Sequels, steps: Steps, left: int) -> Iterator[Steps]:
    for longer in sequels.after(steps) if left else ():
        hers, *theirs = _flows(sequels.stage, longer, sequels.parties)
        if any(map(any, theirs)):
            continue
        if max(hers) > 0:
            yield longer
        else:
            yield from _completions(sequels, sequels.seconded(longer), left - 1)


def _flows(stage: Stage, steps: Steps, parties: Sequence[str]) -> list[Holdings]:
    before = list(map(stage.holdings, parties))
    with stage.trial():
        stage.play(steps)
        return list(map(minus, map(stage.holdings, parties), before))


def _without_idle_steps(stage: Stage, steps: Steps, actor: str) -> Steps:
    paid = stage.flow(steps, actor)
    for at in reversed(range(len(steps) - 1)):
        if stage.flow(shorter := steps[:at] + steps[at + 1 :], actor) == paid:
            steps = shorter
    return steps
