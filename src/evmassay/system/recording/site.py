"""A system under construction: a set-up's state, what a test creates in it, funds, and takes played on it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from fractions import Fraction

from evmassay.chain.engine import engine
from evmassay.scenario.assets import TRANSFER, Holdings
from evmassay.scenario.expressions import ETHER, ZERO, Num, Ref
from evmassay.scenario.model import Adopt, Call, Deploy, Steps, Wait
from evmassay.scenario.rewrite import scaled
from evmassay.scenario.stage import Stage
from evmassay.solidity.outline import lineage
from evmassay.system.deploy.builder import Builder
from evmassay.system.deploy.needs import Needs
from evmassay.system.model import Recorded, System
from evmassay.system.recording.binding import Binder
from evmassay.system.recording.creations import Creations
from evmassay.system.recording.people import People
from evmassay.system.recording.replay import Act, Replay
from evmassay.system.recording.takes import Take
from evmassay.system.setup.actions import Sent, sent_in
from evmassay.system.setup.cast import cast
from evmassay.system.setup.funds import Funds, Habits, folded
from evmassay.system.setup.mocking import Question, answering
from evmassay.system.setup.start import DRAW, Start, function_in

_NEWCOMERS = 4
"""Users whose keys are drawn, and of whom the starting state knows nothing."""
_CRUMB = 1_000
"""A stake of less than one in so many of a whole token is too small for a loss of it to count."""


class Unplayable(Exception):
    """What the test creates can't be created here."""


@dataclass(frozen=True)
class Played:
    story: Recorded
    sends: tuple[Sent, ...]
    """The test's transactions that it has."""
    has_stake: bool
    has_exit: bool


class Site:
    def __init__(
        self,
        start: Start,
        people: People,
        takes: Sequence[Take],
        creations: Creations,
        answers: Mapping[Question, bytes],
        habits: Habits,
        chains: ExitStack,
    ) -> None:
        """The takes share their preamble. Raises Unplayable."""
        self.start, self._people, self._creations, self._habits = start, people, creations, habits
        self._created = {address: each.code for address, each in creations.contracts.items()}
        self._takes = takes
        self.register = start.register.copy()
        keys = {**start.keys, **{address: key for take in takes for address, key in take.keys.items()}}
        labels = {
            **{address: name for take in takes for address, name in take.labels.items()},
            **start.labels,
        }
        names = {address: known.name for address, known in self.register.contracts.items()}
        actors = cast(
            start.owner,
            people.kept(takes, self._created),
            start.callers,
            _NEWCOMERS,
            keys,
            labels,
            names.values(),
        )
        self._newcomers = [a.name for a in actors if a.role == "user" and a.address is None]
        state = folded(start.state, answering(answers, start.state.accounts), "vm.mockCall")
        bare = replace(start.scenario(actors), state=state)
        self.stage = Stage(bare, chains.enter_context(engine(bare.hardfork)), DRAW)
        chains.enter_context(self.stage.chain.thrifty())
        self.stage.set_up()
        self._builder = builder = Builder(self.stage, Needs(start.project, prefer_own_tokens=False), 0, {})
        builder.setup, builder.contracts = list(bare.setup), dict(bare.contracts)
        self.funds = Funds(builder)
        self._binder = Binder(
            self.stage, names | {a.address: a.name for a in actors if a.address is not None}
        )
        self._labels: set[str] = set()
        self.in_preamble: list[Sent] = []
        self.preamble: Steps = ()
        """The steps of the set-up that come from the test."""
        self._prepare(takes[0], labels)
        self.origin = self.stage.mark()

    def play(self, take: Take) -> Played | None:
        """None if nothing of it can be played."""
        actions = take.actions[self._creations.preamble :]
        best = self._replayed(take, None)
        owners = (act for act in best.acts if act.sent and act.sent.frame.caller == self.start.owner)
        # A test is often its own owner and user, and an owner's deposit is judged as his stock.
        if any(self._pays_in(act.flow) for act in owners):
            split = self._replayed(take, self.start.owner)
            best = split if split.understudy and split.lost <= best.lost else best
        acts = _without_last_waits(self._joined(best.acts))
        if not (actions and acts):
            return None
        stakes = [self._stake(act.flow) for act in acts]
        steps = self._enlarged([act.steps for act in acts], max(stakes))
        entered = max((at + 1 for at, act in enumerate(acts) if stakes[at] or len(act.steps) > 1), default=0)
        leaving = next((at for at in range(entered, len(acts)) if max(acts[at].flow) > 0), len(acts))
        way_out = tuple(step for act in steps[leaving:] for step in act)
        has_exit = any(max(act.flow) > 0 and not stake for act, stake in zip(acts, stakes, strict=True))
        sends = tuple(act.sent for act in best.acts if act.sent)
        return Played(Recorded(take.test, tuple(steps[:leaving]), way_out), sends, any(stakes), has_exit)

    def system(self, stories: Sequence[Recorded]) -> System:
        start, builder, artifacts = self.start, self._builder, self.register.audited
        codes = tuple(dict.fromkeys(builder.contracts.values()))
        state = folded(self.stage.scenario.state, self.funds.dealt, "deal")
        assert state.origin
        state = replace(state, origin=replace(state.origin, public=tuple(sorted(self._public()))))
        scenario = replace(self.stage.scenario, codes=codes, setup=tuple(builder.setup), state=state)
        assert state.origin
        source = f"{state.origin.source}:{state.origin.contract}"
        numbers = tuple(sorted(builder.numbers))
        return System(scenario, artifacts, numbers, "", source, tuple(stories), start.succeeded)

    def _public(self) -> set[tuple[str, str]]:
        """Of every take, also those that are not kept."""
        known, privileged = self.register.contracts, (self.start.owner, *self._people.bound)
        frames = (
            sent.frame for take in self._takes for sent in sent_in(take.actions) if not sent.frame.creates
        )
        return {
            (known[frame.address].name, function.signature)
            for frame in frames
            if frame.caller not in privileged and frame.address in known and known[frame.address].is_audited
            if (function := function_in(known[frame.address].code, frame.data))
        }

    def _prepare(self, take: Take, labels: Mapping[int, str]) -> None:
        """The test's own creations come first, so that they get the addresses that they had under forge."""
        preamble = take.actions[: self._creations.preamble]
        self._cast(self._binder, self._people.of(preamble, self._created))
        for sent in (sent for sent in sent_in(preamble) if sent.frame.creates):
            self._deploy(sent, labels)
            self._adopt(sent, labels)
        self._fund(take)
        replay = Replay(self._binder, self.funds.given, self._labels)
        for action in preamble:
            replay.play([action])
            steps = tuple(step for act in replay.acts for step in act.steps)
            self._builder.setup += steps
            self.preamble += steps
            self.in_preamble += (act.sent for act in replay.acts if act.sent)
            replay.acts.clear()
            if isinstance(action, Sent) and not action.frame.creates and self._adopt(action, labels):
                self._fund(take)
        self.stage.survey(self._builder.contracts)

    def _fund(self, take: Take) -> None:
        builder = self._builder
        builder.artifacts = self.register.audited
        builder.numbers = {
            n for a in builder.artifacts.values() for c in lineage(take.project, a) for n in c.numbers
        }
        if self._habits.is_telling:
            self.funds.as_in(self._habits, self._binder.names)
        else:
            self.funds.by_guessing()

    def _deploy(self, sent: Sent, labels: Mapping[int, str]) -> None:
        frame, creation = sent.frame, self._creations.contracts.get(sent.frame.address)
        if creation is None:
            return
        actor = self._binder.names.get(frame.caller, "")
        arguments = self._binder.arguments(creation.code.constructor, creation.arguments)
        if arguments is None or actor not in self.stage.scenario.honest:
            raise Unplayable
        name, code = self._named(frame.address, labels)
        self._added(
            Deploy(actor, name, code, arguments, Num(frame.value, ETHER) if frame.value else ZERO),
            frame.address,
        )

    def _adopt(self, sent: Sent, labels: Mapping[int, str]) -> bool:
        made = [f.address for f in sent.inner if f.creates and f.address in self._creations.contracts]
        for address in made:
            self._added(
                Adopt(*self._named(address, labels), self._binder.result(address) or Num(address)), address
            )
        return bool(made)

    def _named(self, address: int, labels: Mapping[int, str]) -> tuple[str, str]:
        creation = self._creations.contracts[address]
        wanted = labels.get(address, creation.code.name + "Logic" * (not creation.code.functions))
        known = self.register.add(address, creation.code, creation.artifact, wanted, self.stage.actors)
        self.stage.codes[known.code.name] = known.code
        return known.name, known.code.name

    def _added(self, step: Deploy | Adopt, address: int) -> None:
        if not self._builder.add(step):
            raise Unplayable
        self.preamble += (step,)
        self._binder.names[address] = step.name
        self._builder.register(step.name, self.stage.codes[step.code])

    def _cast(self, binder: Binder, people: Collection[int]) -> None:
        """Newcomers play those who need not stay who they are, as long as there are any."""
        free = (name for name in self._newcomers if name not in binder.names.values())
        unplayed = [
            address for address in people if address not in binder.names and address not in self._people.bound
        ]
        binder.names |= dict(zip(unplayed, free, strict=False))

    def _replayed(self, take: Take, owner: int | None) -> Replay:
        self.stage.back(self.origin)
        binder, actions = self._binder.copy(), take.actions[self._creations.preamble :]
        free = (name for name in self._newcomers if name not in binder.names.values())
        understudy = next(free, None) if owner else None
        if owner and understudy:
            binder.names[owner] = understudy
        self._cast(binder, self._people.of(actions, self._created))
        replay = Replay(binder, self.funds.given, set(self._labels), understudy)
        replay.play(actions)
        return replay

    def _joined(self, acts: Sequence[Act]) -> list[Act]:
        """Tokens that are sent to a contract and then credited go in one transaction, with nobody between."""
        joined: list[Act] = []
        for act in acts:
            last, first = joined[-1].steps[-1] if joined else None, act.steps[0]
            to = last.arguments[0] if isinstance(last, Call) and last.function == TRANSFER else None
            is_pushed = isinstance(to, Ref) and to.name in self.stage.audited and isinstance(first, Call)
            if is_pushed and isinstance(first, Call) and to in (Ref(first.target), *first.arguments[:1]):
                before = joined.pop()
                flow = tuple(map(sum, zip(before.flow, act.flow, strict=True)))
                act = Act((*before.steps, replace(first, joined=True), *act.steps[1:]), flow, act.sent)
            joined.append(act)
        return joined

    def _payments(self, flow: Holdings) -> Iterator[Fraction]:
        """What is paid in of each asset that newcomers have, in whole tokens. Receipts are no payment."""
        for asset, amount in zip(self.stage.assets, flow, strict=True):
            if amount < 0 and (asset.name == ETHER or asset.name in self.funds.given):
                yield Fraction(-amount, asset.whole)

    def _pays_in(self, flow: Holdings) -> bool:
        return any(self._payments(flow))

    def _stake(self, flow: Holdings) -> Fraction:
        return max(self._payments(flow), default=Fraction(0))

    def _enlarged(self, acts: list[Steps], stake: Fraction) -> list[Steps]:
        """Tests like to count in wei."""
        if not 0 < stake < Fraction(1, _CRUMB):
            return acts
        larger = [scaled(act, Fraction(10 ** len(str(int(1 / stake))))) for act in acts]
        self.stage.back(self.origin)
        return larger if self.stage.succeeds(step for act in larger for step in act) else acts


def _without_last_waits(acts: list[Act]) -> list[Act]:
    while acts and isinstance(acts[-1].steps[0], Wait):
        acts = acts[:-1]
    return acts
