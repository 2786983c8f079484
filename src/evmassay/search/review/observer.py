"""Playing a campaign's runs once more, to see what succeeded, nested calls included, and what it moved."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from evmassay.chain.engine import engine
from evmassay.chain.trace import Frame, frames_of
from evmassay.findings import Stake
from evmassay.scenario import abi, words
from evmassay.scenario.assets import Holdings, minus
from evmassay.scenario.model import Adopt, Call, Callback, Door, Step, Steps, Wait
from evmassay.scenario.stage import Stage
from evmassay.search.campaign import Campaign
from evmassay.search.events import Usage
from evmassay.search.groups import FALLBACK, entry_point, instances
from evmassay.search.review.payments import TOKEN_TRANSFERS
from evmassay.search.stories.story import Story
from evmassay.solidity.bytecode import metadata

_TRACES_EACH = 24
"""Of one function's paths in attacks. A trace costs many times its transaction."""
_A_BLOCK = Wait(1)
"""What is left of a transaction that failed."""

Runs = dict[Steps, list[Steps]]
"""Runs that start with the same steps, by those steps."""


@dataclass
class _Flows:
    """The assets, by their place in the stage's, that went through one contract in one story."""

    paid: set[int] = field(default_factory=set)
    received: set[int] = field(default_factory=set)


class Observer:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._stage, system = campaign, campaign.stage, campaign.system
        self._keys = {self._stage.addresses[name]: each.key for name, each in system.artifacts.items()}
        self._by_metadata = {tail: a.key for a in system.artifacts.values() if (tail := metadata(a.runtime))}
        self._signatures = {
            key: {
                abi.selector(function.signature): entry_point(function.signature, system.artifacts[name])
                for name in instances(system, key)
                for function in self._stage.contracts[name].functions
                if not abi.is_for_fallback(function.signature)
            }
            for key in self._keys.values()
        }
        self._transfers = {abi.selector(signature): signature for signature in TOKEN_TRANSFERS}
        self._paths: dict[tuple[str, str, bool], set[int]] = defaultdict(set)
        """The gas of each function's successful calls, apart for an attacker's first."""
        self.usage: dict[str, Usage] = defaultdict(Usage)
        """By the contract's key."""
        self.runs: Runs = {(): [()]}
        """Between them they take every path on which a call succeeded, and no call of theirs fails."""

    def watch_start(self) -> None:
        """What the starting state, the set-up and the search's own records already show."""
        stage, system = self._stage, self._campaign.system
        for name, artifact in system.artifacts.items():
            usage = self.usage[artifact.key]
            kinds = self._kinds(self._changed(stage.start[name], artifact.key, 1))
            # A guessed owner gives tokens to whatever might pay them out, which shows nothing of the design.
            usage.inside |= kinds if system.source else kinds - {"tokens"}
            for signature in (signature for contract, signature in system.in_genesis if contract == name):
                usage.note(entry_point(signature, artifact), is_honest=True, is_public=False, has_paid=True)
            for executor in self._campaign.executors:
                for signature in (signature for contract, signature in executor.worked if contract == name):
                    usage.note(
                        entry_point(signature, artifact), is_honest=False, is_public=True, has_paid=False
                    )
        if all(isinstance(step, Adopt) for step in stage.scenario.setup):
            return
        with engine(stage.scenario.hardfork) as chain:
            fresh = Stage(stage.scenario, chain, stage.draw)
            for step in stage.scenario.setup:
                for _, key, signature in self._entered(_lasting(frames_of(fresh.do(step))), fresh):
                    self.usage[key].note(signature, is_honest=True, is_public=False, has_paid=True)

    def watch_story(self, story: Story) -> tuple[Stake, ...]:
        """One that attackers were let loose in. Returns what each party put in and got out."""
        stage, scenario = self._stage, self._stage.scenario
        self._campaign.rewind()
        held = {name: stage.start[name] for name in scenario.honest}
        lowest, played = dict(held), []
        flows: dict[str, _Flows] = defaultdict(_Flows)
        rights = {(right.call.target, right.call.function) for right in story.rights}
        for step in (*story.steps, *story.way_out):
            kept, keys = self._do(step, is_honest=True)
            played.append(kept)
            for name in scenario.honest if keys else ():
                now = stage.holdings(name)
                change, held[name], lowest[name] = (
                    minus(now, held[name]),
                    now,
                    tuple(map(min, now, lowest[name])),
                )
                # What the owner collects by right is income, and nobody's way out.
                is_income = name == scenario.deployer and (
                    lowest[name] == stage.start[name] or _door(step) in rights
                )
                for key in keys:
                    paid, received = (self._changed(change, key, sign) for sign in (-1, 1))
                    flows[key].paid |= paid
                    if not is_income:
                        # What she gets as she pays may be a receipt, such as shares.
                        flows[key].received |= received & flows[key].paid if paid else received
        for key, flow in flows.items():
            self._note_flow(key, flow)
        self._keep((), played)
        stakes = (self._stake(name, lowest[name]) for name in scenario.honest)
        return tuple(stake for stake in stakes if stake.put_in or stake.got_out)

    def watch_honest(self, steps: Steps) -> None:
        """Honest use in which no attack was tried."""
        self._campaign.rewind()
        self._keep((), [self._do(step, is_honest=True)[0] for step in steps])

    def watch(self, witnesses: Sequence[Steps], is_over: Callable[[], bool] = lambda: False) -> None:
        """A story is played once for all the witnesses that start with it."""
        stories = sorted(
            {*(each.story.steps for each in self._campaign.executors), ()}, key=len, reverse=True
        )
        runs: Runs = {}
        for witness in witnesses:
            start = next(story for story in stories if witness[: len(story)] == story)
            runs.setdefault(start, []).append(witness[len(start) :])
        for start, rests in runs.items():
            self._campaign.rewind()
            told = tuple(step if self._stage.do(step).ok else _A_BLOCK for step in start)
            mark = self._stage.mark()
            for rest in rests:
                if is_over():
                    return
                self._stage.back(mark)
                self._watch_attack(told, rest)

    def _watch_attack(self, start: Steps, steps: Steps) -> None:
        played: list[Step | None] = []
        known, is_armed, has_acted = sum(map(len, self._paths.values())), False, False
        for step in steps:
            is_armed |= isinstance(step, Callback)
            is_attack = self._stage.scenario.is_attack(step)
            kept, _ = self._do(step, is_armed=is_armed, is_first=is_attack and not has_acted)
            has_acted |= is_attack and kept is not _A_BLOCK
            played.append(kept)
        if sum(map(len, self._paths.values())) > known:
            self._keep(start, played)

    def _keep(self, start: Steps, played: Sequence[Step | None]) -> None:
        end = played.index(None) if None in played else len(played)
        self.runs.setdefault(start, []).append(tuple(filter(None, played[:end])))

    def _do(
        self, step: Step, *, is_honest: bool = False, is_armed: bool = False, is_first: bool = False
    ) -> tuple[Step | None, set[str]]:
        """The step as coverage may replay it, and the contracts that it went through.

        None if an attacker's contract hid a failed call inside it, whose lines must not count.
        `is_first` says that no attacker has done anything before it.
        """
        stage = self._stage
        receipt = stage.do(step)
        if not receipt.ok or (isinstance(step, Call) and step.panics):
            return _A_BLOCK, set()
        if not isinstance(step, Call):
            return step, set()
        paths = self._paths[step.target, step.function, is_first]
        is_new = receipt.gas not in paths
        paths.add(receipt.gas)
        if not (is_honest or is_armed or (is_new and len(paths) <= _TRACES_EACH)):
            return step, set()
        every = frames_of(receipt)
        keys = self._note_call(step, _lasting(every), is_honest=is_honest, is_first=is_first)
        hers = {stage.addresses[name] for name in stage.operators}
        return step if all(frame.ok for frame in every if frame.sender in hers) else None, keys

    def _note_call(self, call: Call, frames: list[Frame], *, is_honest: bool, is_first: bool) -> set[str]:
        stage, keys = self._stage, set()
        people = {stage.addresses[name] for name in stage.actors if name != stage.scenario.deployer}
        for at, key, signature in self._entered(frames, stage):
            transfers = [(each.sender, to) for each in _within(frames, at) if (to := self._payee(each))]
            # An exit that only an attacker has found is no sign that honest users could leave.
            # What she gets without having put anything in, as from a faucet, is no exit.
            is_gift = is_first and all(to in people for _, to in transfers)
            is_exit = not is_gift and any(to in people and sender not in people for sender, to in transfers)
            self.usage[key].note(
                signature,
                is_honest=is_honest,
                is_public=call.actor != stage.scenario.deployer,
                has_paid=bool(transfers) and (is_honest or not is_exit),
            )
            keys.add(key)
        return keys

    def _entered(self, frames: Sequence[Frame], stage: Stage) -> Iterator[tuple[int, str, str]]:
        """The place of each frame that ran an audited function, with its contract and signature."""
        for at, frame in enumerate(frames):
            # Any call to a destroyed contract succeeds.
            code = stage.chain.code(frame.to) if frame.kind in ("call", "delegatecall") else b""
            if code and (key := self._keys.get(frame.to) or self._by_metadata.get(metadata(code))):
                yield at, key, self._signatures[key].get(frame.data[:4], FALLBACK)

    def _payee(self, frame: Frame) -> int | None:
        """Who gets ether or tokens by this very call, if anyone does."""
        if frame.value and frame.kind == "call":
            return frame.to
        if signature := self._transfers.get(frame.data[:4]):
            at = 4 if len(abi.input_types(signature)) == 2 else 36
            to, amount = (int.from_bytes(frame.data[n : n + 32]) for n in (at, at + 32))
            if amount or self._is_nft(frame.to) or len(abi.input_types(signature)) > 3:
                return to or frame.to
        return None

    def _is_nft(self, address: int) -> bool:
        return any(each.is_nft and self._stage.addresses[each.name] == address for each in self._stage.assets)

    def _changed(self, change: Holdings, key: str, sign: int) -> set[int]:
        """The assets that moved this way. A contract's own token is no asset that it takes or pays."""
        own = instances(self._campaign.system, key)
        return {
            at for at, each in enumerate(self._stage.assets) if sign * change[at] > 0 and each.name not in own
        }

    def _kinds(self, assets: set[int]) -> set[str]:
        return {"tokens" if at else "ether" for at in assets}

    def _note_flow(self, key: str, flow: _Flows) -> None:
        usage, system = self.usage[key], self._campaign.system
        # A project's own set-up may have made the deposit that its test takes out.
        paid_before = any(name in instances(system, key) for name, _ in system.in_genesis) and not flow.paid
        usage.inside |= self._kinds(flow.paid)
        usage.got_in |= bool(flow.paid)
        usage.got_paid |= bool(flow.received)
        usage.got_back |= bool(flow.received if paid_before else flow.received & flow.paid)

    def _stake(self, name: str, lowest: Holdings) -> Stake:
        stage = self._stage

        def told(amounts: Holdings) -> tuple[str, ...]:
            pairs = zip(amounts, stage.assets, strict=True)
            return tuple(words.amount(n, asset.name, asset.decimals) for n, asset in pairs if n > 0)

        put_in, got_out = minus(stage.start[name], lowest), minus(stage.holdings(name), lowest)
        return Stake(words.person(name), told(put_in), told(got_out))


def _door(step: Step) -> Door | None:
    return (step.target, step.function) if isinstance(step, Call) else None


def _lasting(frames: Sequence[Frame]) -> list[Frame]:
    """Those that succeeded, and that no caller took back."""
    kept: list[Frame] = []
    failed_at: int | None = None
    for frame in frames:
        if failed_at is None or frame.depth <= failed_at:
            failed_at = None if frame.ok else frame.depth
            kept += [frame] if frame.ok else []
    return kept


def _within(frames: Sequence[Frame], at: int) -> Iterator[Frame]:
    """A frame and all that it called."""
    yield frames[at]
    for frame in frames[at + 1 :]:
        if frame.depth <= frames[at].depth:
            return
        yield frame
