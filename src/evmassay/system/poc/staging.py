"""Playing a proof of concept's deeds as transactions, each by the honest party or the attacker it belongs to.

Nothing that only a cheatcode can do is played. Whoever needs funds has plenty, and only net gains count.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from evmassay.chain.engine import engine
from evmassay.errors import InputError
from evmassay.scenario import abi
from evmassay.scenario.assets import LISTEN, minus
from evmassay.scenario.codes import latest_hardfork
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Reject, Step
from evmassay.scenario.validate import MOST_TIMES
from evmassay.system.poc import puppetry
from evmassay.system.poc.actors import Manner, map_actors
from evmassay.system.poc.casting import Casting, Company
from evmassay.system.poc.deeds import Cheated, Deed, Failed, Forced, deeds_of
from evmassay.system.poc.draft import Draft
from evmassay.system.poc.handouts import Handouts
from evmassay.system.poc.inventory import Inventory
from evmassay.system.poc.parts import Parts
from evmassay.system.poc.premises import Premises
from evmassay.system.poc.reading import Cheat, Lost, Reading
from evmassay.system.poc.shell import COLLECT, collection
from evmassay.system.setup import cheats
from evmassay.system.setup.actions import Asked, Dealt, Passed, Sent, Signed
from evmassay.system.setup.frames import Frame

MOST_STEPS = 300
"""A call that is repeated as it is counts once."""
_DRIVER = -1
"""No account's address."""


def read(company: Company, casting: Casting, manner: Manner) -> Reading:
    """Raises InputError if it is too large to play."""
    inventory = Inventory(company, casting, may_inherit=not manner.with_its_set_up)
    hardfork = latest_hardfork(filter(None, company.artifacts.values()), company.start.hardfork)
    with engine(hardfork) as chain:
        actor_map = map_actors(company, casting, inventory, manner)
        premises = Premises(company, inventory, actor_map, chain)
        return _Staging(company, casting, inventory, premises, actor_map.puppets).reading(manner)


class _Staging:
    def __init__(
        self,
        company: Company,
        casting: Casting,
        inventory: Inventory,
        premises: Premises,
        puppets: Sequence[int],
    ) -> None:
        self._company, self._casting, self._inventory = company, casting, inventory
        self._premises, self._stage, self._puppets = premises, premises.stage, puppets
        self._draft = Draft(premises)
        self._handouts = Handouts(company, casting, premises, self._draft)
        self._lost: list[Lost] = []
        self._cheats: list[Deed] = []
        self._reverted: list[tuple[int, str]] = []
        self._attempts: list[tuple[Call, Failed, int]] = []
        self._diverges_at: int | None = None
        deeds = premises.hooks.plainly(deeds_of(company.run, company.audited, self._is_opened))
        self._parts = Parts(company, casting, inventory, list(deeds))

    def reading(self, manner: Manner) -> Reading:
        company, draft = self._company, self._draft
        setup, story = self._parts.divided(self._handouts, creations_first=manner.at_its_addresses)
        self._play_all(setup)
        self._premises.fund()
        draft.begin_the_story()
        beginning = self._stage.mark()
        self._play_all(story)
        self._collect()
        self._stage.back(beginning)
        self._word_the_attempts()
        system = self._premises.system()
        steps, way_out = draft.story()
        scenario = replace(system.scenario, steps=steps, way_out=way_out, trusted=draft.trusted)
        names = self._premises.hostile.binder.names
        hers = (
            a for a in (*self._casting.people, *self._casting.contracts) if names.get(a) in scenario.attackers
        )
        return Reading(
            system,
            scenario,
            draft.lines,
            {names[address]: company.called(address) for address in hers},
            tuple(self._lost),
            tuple(cheat for cheat, _ in self._left_out()),
            self._handouts.gifts(),
            tuple(self._handouts.stocked),
            self._diverges_at,
            tuple(self._reverted),
        )

    def _is_opened(self, frame: Frame) -> bool:
        """An honest party's call to her contract stays a call."""
        drivers = (*self._casting.people, *self._casting.contracts, self._company.test)
        return (
            frame.address in self._puppets
            and frame.address != self._company.test
            and (frame.creates or frame.caller in drivers)
        )

    def _play_all(self, deeds: Sequence[Deed]) -> None:
        def sameness(deed: Deed) -> object:
            frame = deed.frame
            is_plain = isinstance(deed.action, Sent) and frame and not frame.creates
            if frame and is_plain and not self._calls_back(deed):
                return frame.caller, frame.address, frame.data, frame.value, deed.line
            return deed

        for _, group in groupby(deeds, sameness):
            same = list(group)
            for at in range(0, len(same), MOST_TIMES):
                self._play(same[at], len(same[at : at + MOST_TIMES]))
            if len(self._draft.lines) > MOST_STEPS:
                raise InputError(f"It has more than {MOST_STEPS} different steps by line {same[0].line}.")

    def _calls_back(self, deed: Deed) -> bool:
        return any(puppetry.program(each)[1] for each in self._reactions(deed).values())

    def _reactions(self, deed: Deed) -> dict[int, list[puppetry.Reaction]]:
        frames = (deed.frame, *deed.inner) if deed.frame else ()
        return puppetry.reactions(frames, self._puppets, self._company.audited)

    def _play(self, deed: Deed, times: int) -> None:
        action, honest, hostile = deed.action, self._premises.honest, self._premises.hostile
        if not (isinstance(action, Sent) and action.frame.creates):
            self._premises.fund()
        if deed.line:
            self._draft.distrust()
        if isinstance(action, Passed) and min(action.seconds, action.blocks) < 0:
            self._cheats.append(replace(deed, action=Cheated("a clock that goes back")))
        elif isinstance(action, Passed):
            self._draft.add(honest.wait(action), deed.line)
        elif isinstance(action, Cheated):
            self._cheats += [] if self._inventory.is_carried(deed) else [deed]
        elif isinstance(action, Signed):
            honest.binder.signed.append(action)
            self._draft.signed_at[action.digest] = deed.line
        elif isinstance(action, Failed):
            self._failed(deed, action)
        elif isinstance(action, Dealt | Forced) or self._handouts.is_one(deed):
            if isinstance(action, Forced):
                self._diverges_at = self._diverges_at or deed.line
            if cheat := self._handouts.play(deed):
                self._cheats.append(replace(deed, action=cheat))
        elif isinstance(action, Asked | Sent) and self._only_asks(action):
            hostile.binder.asked(action.frame)
            if not any(a.to_bytes(32) in action.frame.data for a in (*self._casting.people, *self._puppets)):
                honest.binder.asked(action.frame)
                if self._draft.has_begun:
                    self._premises.predict(action.frame)
        elif isinstance(action, Sent) and not self._sent(deed, action, times):
            self._lost += self._why_lost(deed, action)
            self._draft.distrust()

    def _only_asks(self, action: Asked | Sent) -> bool:
        function = self._premises.hostile.binder.function(action.frame)
        return isinstance(action, Asked) or (function is not None and function.is_view)

    def _sent(self, deed: Deed, sent: Sent, times: int) -> bool:
        """What the owner does in the attacker's part, and a stranger can't, is left to the owner."""
        premises, is_hers = self._premises, self._parts.is_hers(deed)
        if self._handouts.is_approved(sent):
            return True
        if is_hers and self._as(deed, sent, times, by_her=True):
            return True
        is_owners = deed.sender in (self._company.owner, self._company.test)
        if is_hers and not (is_owners and sent.frame.address not in self._casting.contracts):
            return False
        if sent.frame.caller not in premises.honest.binder.names or self._is_a_helper(sent.frame.caller):
            sent = replace(sent, frame=replace(sent.frame, caller=self._company.owner))
            return self._is_a_helper(deed.sender) and self._as(deed, sent, times, by_her=False)
        return self._as(deed, sent, times, by_her=False)

    def _is_a_helper(self, address: int | None) -> bool:
        """A contract that acts for the test by itself, and not in a prank."""
        company = self._company
        pranked = cheats.pranked(company.run.frames)
        return address in company.artifacts and address not in (*company.audited, *pranked)

    def _as(self, deed: Deed, sent: Sent, times: int, *, by_her: bool) -> bool:
        premises, stage, frame = self._premises, self._stage, sent.frame
        performer = premises.hostile if by_her else premises.honest
        if by_her and performer.binder.names.get(frame.caller) not in stage.scenario.attackers:
            # The test drives her contract, in her place.
            performer.binder.names[_DRIVER] = stage.scenario.attackers[0]
            sent = replace(sent, frame=replace(frame, caller=_DRIVER))
        mark = stage.mark()
        prepared = tuple(step for step in self._programs(deed, sent.now) if stage.do(step).ok)
        actor = performer.binder.names.get(sent.frame.caller, "")
        held = stage.holdings(actor) if actor in stage.actors else None
        steps = premises.deploy(sent, by_her=by_her) if frame.creates else performer.perform(sent, times)
        if not steps:
            stage.back(mark, keep=False)
            return False
        if isinstance(last := steps[-1], Call) and held:
            self._draft.flows[last.label] = minus(stage.holdings(actor), held)
            if not by_her:
                premises.hostile.binder.made(sent, last.label or "")
            is_in_doubt = (by_her or prepared) and times == 1 and self._diverges_at is None
            is_ours = any(map(deed.touches, premises.hooks.tokens))
            if (
                is_in_doubt
                and not is_ours
                and not performer.takes_the_same_course((frame, *deed.inner), last)
            ):
                self._diverges_at = deed.line
        self._draft.add((*prepared, *steps), deed.line)
        if frame.creates and (version := self._inventory.own_version(frame.address)):
            self._cheats.append(replace(deed, action=version))
        if by_her == self._draft.has_begun:
            self._draft.add(premises.adopt(sent, by_her=by_her), deed.line)
        return True

    def _programs(self, deed: Deed, now: int) -> Iterator[Step]:
        """What her contracts must be told, to react in this deed as they did under forge."""
        hostile = self._premises.hostile
        if not self._draft.has_begun or deed.frame is None:
            return
        for address in puppetry.refusers((deed.frame, *deed.inner), self._puppets):
            if (refusal := Reject(hostile.binder.names[address])) not in self._draft.lines:
                yield refusal
        names, heard = hostile.binder.names, self._premises.hooks.heard_in((deed.frame, *deed.inner))
        for token, holder, is_payer in dict.fromkeys(each for each in heard if each[0] in names):
            if (
                asking := Call(names[holder], names[token], LISTEN, (Num(int(is_payer)),))
            ) not in self._draft.lines:
                yield asking
        for address, each_time in self._reactions(deed).items():
            calls, times = puppetry.program(each_time)
            if calls and isinstance(deed.action, Sent):
                yield hostile.callback(hostile.binder.names[address], calls, times, now)

    def _failed(self, deed: Deed, failed: Failed) -> None:
        """An honest call that fails may be what the attack has broken, so it is tried in the way out."""
        if self._parts.is_hers(deed):
            errors = tuple(error for code in self._stage.codes.values() for error in code.errors)
            self._reverted.append((deed.line, abi.revert_reason(failed.frame.output, errors)))
            return
        if self._draft.has_begun and not failed.frame.creates:
            self._draft.add(
                tuple(s for s in self._programs(deed, failed.now) if self._stage.do(s).ok), deed.line
            )
            if call := self._premises.honest.written(failed.frame, failed.now):
                self._attempts.append((call, failed, deed.line))

    def _word_the_attempts(self) -> None:
        """Each in a form that works in the control, where what it signs can be seen to be checked."""
        self._stage.play(self._draft.control)
        for call, failed, line in self._attempts:
            self._draft.add_attempt(self._premises.honest.working(call, failed.frame, failed.now), line)

    def _why_lost(self, deed: Deed, sent: Sent) -> list[Lost]:
        """A helper or an unused mock that can't be deployed is not missed."""
        company, frame, is_hers = self._company, sent.frame, self._parts.is_hers(deed)
        performer = self._premises.hostile if is_hers else self._premises.honest
        binder = performer.binder
        if frame.creates and frame.address not in company.audited and not is_hers:
            return []
        if frame.caller in company.artifacts and binder.names.get(frame.caller) not in self._stage.actors:
            return [Lost(deed.line, "contract", company.called(frame.caller))]
        left_out = self._left_out()[::-1]
        near = [cheat for cheat, account in left_out if account is not None and deed.touches(account)]
        is_unknown = (
            frame.address in company.audited and frame.address in binder.names and not binder.function(frame)
        )
        if is_unknown and all(cheat.is_code for cheat in near):
            return [Lost(deed.line, "harness", company.called(frame.address))]
        for cheat in (*near, *(cheat for cheat, account in left_out if account is None)):
            return [Lost(deed.line, "cheat", cheat=cheat)]
        codes = (a.runtime for at, a in company.artifacts.items() if a and at in company.audited)
        if (
            is_hers
            and frame.caller >> 32
            and any(frame.caller.to_bytes(20).lstrip(b"\0") in c for c in codes)
        ):
            return [Lost(deed.line, "address", company.called(frame.caller))]
        return [Lost(deed.line, "unknown", "" if frame.creates else performer.why_not(sent))]

    def _left_out(self) -> list[tuple[Cheat, int | None]]:
        """Each with the account that it shapes."""
        cheats = ((deed.line, deed.action) for deed in self._cheats if deed.line)
        return [(Cheat(line, c.name, c.is_code), c.account) for line, c in cheats if isinstance(c, Cheated)]

    def _collect(self) -> None:
        """What her own contracts hold in the end is hers."""
        stage, draft = self._stage, self._draft
        for step in [
            step for step in draft.lines if step.kind == "deploy" and stage.scenario.is_attack(step)
        ]:
            assert step.kind == "deploy"
            if COLLECT in stage.codes[step.code].by_signature:
                held = (a for a in stage.assets if not a.is_nft and stage.maybe(a.held_by(step.name)))
                calls = (collection(step.actor, step.name, asset) for asset in held)
                draft.add_to_the_attack(tuple(call for call in calls if stage.do(call).ok))
