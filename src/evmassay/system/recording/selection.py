"""Keeping the takes that add something: a contract, a function, a branch or an order of calls."""

import heapq
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from evmassay.plan.timing import YEAR
from evmassay.solidity.project import Artifact
from evmassay.system.recording.creations import Creation, Creations, creations_of
from evmassay.system.recording.people import People
from evmassay.system.recording.site import Played, Site, Unplayable
from evmassay.system.recording.takes import Take, steady_answers
from evmassay.system.setup.actions import Passed, Sent, sent_in
from evmassay.system.setup.funds import habits_of, transfer_topic
from evmassay.system.setup.mocking import Question
from evmassay.system.setup.start import Known, Start

Trait = tuple[Hashable, ...]
"""Its kind, and then what tells it from others of that kind."""
_WORTH = {"contract": 1_000, "function": 100, "round trip": 30, "stake": 20, "order": 3, "branch": 1}
MOST_STORIES = 40
MOST_SYSTEMS = 8
"""Past these, only a take that adds a function or a contract is kept. Each costs the search time to learn."""
_MOST_REPLAYS = 300
_MOST_SITES = 32
_GAS_STEP = 5_000
"""Calls whose gas differs by less may differ only in which slots were warm."""


@dataclass(eq=False)
class Variant:
    """The takes that share a starting state, what they create in it, and their mocks."""

    start: Start
    people: People
    everything: Sequence[Take]
    """Every take from that state, which together show what users are given."""
    creations: Creations
    answers: Mapping[Question, bytes]
    takes: list[Take] = field(default_factory=list)
    site: Site | None = None
    is_unplayable: bool = False
    kept: list[Played] = field(default_factory=list)

    @property
    def artifacts(self) -> dict[int, Artifact]:
        """The audited code at each address."""
        every: dict[int, Known | Creation] = {**self.start.register.contracts, **self.creations.contracts}
        return {
            address: each.artifact
            for address, each in every.items()
            if each.artifact and each.code.functions and not each.code.stand_in
        }

    def build(self, chains: ExitStack) -> None:
        own = self.takes if self.creations.contracts else ()
        actions = [*self.start.actions, *(a for take in (*self.everything, *own) for a in take.actions)]
        habits = habits_of(actions, {*self.start.register.contracts, *self.creations.contracts})
        try:
            self.site = Site(
                self.start, self.people, self.takes, self.creations, self.answers, habits, chains
            )
        except Unplayable:
            self.is_unplayable = True


def variants_of(start: Start, takes: Sequence[Take]) -> list[Variant]:
    """The first is the set-up alone."""
    people, known = People(start), start.register.contracts

    def can_be_mocked(address: int) -> bool:
        """The audited code, and what a token says that it holds or has moved, must be real."""
        code = known[address].code if address in known else None
        return code is None or (code.stand_in and "transfer(address,uint256)" not in code.by_signature)

    def carried(answers: Mapping[Question, bytes]) -> dict[Question, bytes]:
        return {question: answer for question, answer in answers.items() if can_be_mocked(question[0])}

    usual = carried(steady_answers(start.simulation))
    mocked = {address for address, _ in usual}
    for take in takes:
        usual = {q: answer for q, answer in carried(take.answers).items() if q[0] in mocked} | usual
    variants: dict[Hashable, Variant] = {}
    for take in (Take("", start.project), *takes):
        begun, take = _rewound(start, take)
        creations, answers = creations_of(take, start), carried(take.answers) | usual
        sends = (sent.frame for sent in sent_in(take.actions[: creations.preamble]))
        key = (
            tuple((f.caller, f.address, f.data, f.value) for f in sends),
            frozenset(answers.items()),
            begun.state.timestamp,
        )
        if key not in variants:
            variants[key] = Variant(begun, people, takes, creations, answers)
        variants[key].takes.append(take)
    return list(variants.values())


def _rewound(start: Start, take: Take) -> tuple[Start, Take]:
    """A test that first turns the clock back starts at that time, if no contract remembers a later one."""
    first = next((at for at, action in enumerate(take.actions) if isinstance(action, Sent)), 0)
    leading, now = take.actions[:first], start.simulation.timestamp
    seconds = sum(action.seconds for action in leading if isinstance(action, Passed))
    if seconds >= 0:
        return start, take
    for account in start.state.accounts:
        words = [value for _, value in account.storage]
        packed = account.code + b"".join(word.to_bytes(32) for word in words)
        if now.to_bytes(5).lstrip(b"\0") in packed or any(now <= word <= now + 10 * YEAR for word in words):
            return start, take
    actions = (*(action for action in leading if not isinstance(action, Passed)), *take.actions[first:])
    return replace(start, state=replace(start.state, timestamp=now + seconds)), replace(take, actions=actions)


def select(variants: Sequence[Variant], chains: ExitStack) -> list[Variant]:
    """The variants that are worth searching, the most telling first, each with the stories that it has kept.

    A trace promises at least what its replay gives, so a take is played only when it promises the most.
    """
    seen: set[Trait] = set()
    candidates = [(variant, take) for variant in variants for take in variant.takes]
    traits = [_promised(variant, take) for variant, take in candidates]
    played: dict[int, Played | None] = {}
    queue = [(-_worth(each), at) for at, each in enumerate(traits)]
    heapq.heapify(queue)
    chosen: list[Variant] = []
    while queue:
        claimed, at = heapq.heappop(queue)
        (variant, take), worth = candidates[at], _worth(traits[at] - seen)
        is_full = sum(len(each.kept) for each in chosen) >= MOST_STORIES
        is_full |= variant not in chosen and len(chosen) >= MOST_SYSTEMS
        # Another system has to be set up and learned, which a mere branch is not worth.
        least = _WORTH["function"] if is_full else _WORTH["order"] if variant in chosen else _WORTH["stake"]
        if worth < least or (
            is_full and not any(t[0] in ("contract", "function") for t in traits[at] - seen)
        ):
            continue
        if worth < -claimed:
            heapq.heappush(queue, (-worth, at))
        elif at in played:
            seen |= traits[at]
            chosen += [] if variant in chosen else [variant]
            variant.kept += filter(None, [played[at]])
        elif len(played) < _MOST_REPLAYS and (site := _site_of(variant, variants, chains)):
            story = played[at] = site.play(take)
            traits[at] = _given(variant, site, story)
            heapq.heappush(queue, (claimed, at))
    return chosen


def _site_of(variant: Variant, variants: Sequence[Variant], chains: ExitStack) -> Site | None:
    if (
        not (variant.site or variant.is_unplayable)
        and sum(bool(each.site) for each in variants) < _MOST_SITES
    ):
        variant.build(chains)
    return variant.site


def _worth(traits: set[Trait]) -> int:
    return sum(_WORTH[str(trait[0])] for trait in traits)


def _promised(variant: Variant, take: Take) -> set[Trait]:
    preamble, rest = take.actions[: variant.creations.preamble], take.actions[variant.creations.preamble :]
    return _traits(variant, list(sent_in(preamble)), list(sent_in(rest)), has_stake=True)


def _given(variant: Variant, site: Site, played: Played | None) -> set[Trait]:
    sends = played.sends if played else ()
    return _traits(variant, site.in_preamble, sends, has_stake=played is not None and played.has_stake)


def _traits(
    variant: Variant, preamble: Sequence[Sent], sends: Sequence[Sent], *, has_stake: bool
) -> set[Trait]:
    audited = variant.artifacts

    def reached(sent: Sent) -> Iterator[tuple[str, bytes, int]]:
        frames = (f for f in (sent.frame, *sent.inner) if f.kind == "CALL" and f.address in audited)
        return ((audited[f.address].key, f.data[:4], f.gas // _GAS_STEP) for f in frames)

    traits: set[Trait] = {("contract", a.key) for a in audited.values() if _has_state(a)}
    traits.update(("function", *call[:2]) for sent in (*preamble, *sends) for call in reached(sent))
    previous, entries = None, []
    for sent in sends:
        calls = list(reached(sent))
        if not calls:
            continue
        door = calls[0][:2]
        traits.update((("order", previous, door), *(("branch", *call) for call in calls)))
        previous = door
        if _pays(sent) and has_stake:
            entries.append(door)
            traits.add(("stake", door))
        elif _is_paid(sent):
            traits.update(("round trip", entry, door) for entry in entries[:1])
    return traits


def _has_state(artifact: Artifact) -> bool:
    return any(e["type"] == "function" and e["stateMutability"] not in ("view", "pure") for e in artifact.abi)


def _transfers(sent: Sent) -> Iterator[tuple[int, int, int]]:
    """The token, the payer and the payee of each."""
    for log in sent.logs:
        if len(log.topics) >= 3 and log.topics[0] == transfer_topic():
            yield log.emitter, int.from_bytes(log.topics[1]), int.from_bytes(log.topics[2])


def _pays(sent: Sent) -> bool:
    """To hand a receipt back to the contract that has issued it is no payment."""
    frame = sent.frame
    paid = (token for token, payer, _ in _transfers(sent) if payer == frame.caller and token != frame.address)
    return frame.value > 0 or any(paid)


def _is_paid(sent: Sent) -> bool:
    return any(frame.value for frame in sent.inner) or any(payee for _, _, payee in _transfers(sent))
