"""The stage on which a proof of concept is played: its contracts as they come, and everyone's funds."""

import re
from dataclasses import replace

from evmassay.chain.engine import Engine
from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, TRANSFER, TRANSFER_FROM
from evmassay.scenario.codes import STAND_IN_HOOK_TOKEN, STAND_IN_SIX_DECIMALS, STAND_IN_TOKEN, built_in
from evmassay.scenario.expressions import ETHER, ZERO, Num, Recalled, View
from evmassay.scenario.model import Adopt, Code, Deploy, LibrarySlot, Scenario, Steps
from evmassay.scenario.rewrite import walk
from evmassay.scenario.stage import Stage
from evmassay.solidity.outline import lineage
from evmassay.system.deploy.builder import Builder
from evmassay.system.deploy.needs import Needs
from evmassay.system.model import System
from evmassay.system.poc.actors import ActorMap
from evmassay.system.poc.casting import Company
from evmassay.system.poc.hooks import Hooks
from evmassay.system.poc.inventory import Inventory
from evmassay.system.poc.performer import Performer
from evmassay.system.poc.shell import in_a_shell
from evmassay.system.recording.binding import Binder
from evmassay.system.recording.replay import A_DATE
from evmassay.system.setup.actions import Dealt, Sent
from evmassay.system.setup.frames import Frame
from evmassay.system.setup.funds import Funds, folded, habits_of, transfer_topic
from evmassay.system.setup.recognition import MINT, PLANTED_SOURCE
from evmassay.system.setup.start import DRAW

_STAND_INS = {18: STAND_IN_TOKEN, 6: STAND_IN_SIX_DECIMALS}


class Premises:
    def __init__(self, company: Company, inventory: Inventory, actor_map: ActorMap, chain: Engine) -> None:
        self._company, self._inventory, start = company, inventory, inventory.start
        bare = replace(start.scenario(actor_map.actors), state=inventory.state, hardfork=chain.hardfork)
        self.stage = Stage(bare, chain, DRAW)
        self.stage.set_up()
        self.builder = Builder(self.stage, Needs(company.run.project, prefer_own_tokens=False), 0, {})
        self.builder.setup, self.builder.contracts = list(bare.setup), dict(bare.contracts)
        self.funds, self.register = Funds(self.builder), start.register.copy()
        contracts = {address: known.name for address, known in self.register.contracts.items()}
        honest = Binder(self.stage, contracts | actor_map.honest, opens_bytes=True)
        hostile = Binder(
            self.stage, contracts | actor_map.honest | actor_map.hostile, honest.signed, opens_bytes=True
        )
        self.honest = Performer(honest, self.funds.given, set())
        self.hostile = replace(self.honest, binder=hostile, acts=[])
        self._hers: dict[str, Code] = {}
        actions = [*company.start.actions, *(d.action for d in company.deeds if not d.in_set_up)]
        known = {*contracts, *inventory.creations}
        self._habits = habits_of([each for each in actions if isinstance(each, Sent | Dealt)], known)
        self._is_funded = False
        self.hooks = Hooks(company.run.frames, inventory, actor_map.puppets)

    def fund(self) -> None:
        """Everyone gets plenty of each outside token that the test uses, and approves what its users do."""
        if self._is_funded:
            return
        self._is_funded, names, habits = True, self.honest.binder.names, self._habits
        moved = (f.address for f in self._company.run.frames if f.calls(TRANSFER) or f.calls(TRANSFER_FROM))
        tokens = {address for address in {*habits.tokens, *moved} if self._is_free(names.get(address, ""))}
        approvals = tuple(
            each
            for each in habits.approvals
            if each[0] in tokens and names.get(each[1]) in self.stage.audited
        )
        self.funds.as_in(
            replace(habits, tokens=frozenset(tokens), handed=frozenset(tokens), approvals=approvals), names
        )

    def deploy(self, sent: Sent, *, by_her: bool) -> Steps:
        """Empty if it fails here."""
        frame, creation = sent.frame, self._inventory.creations.get(sent.frame.address)
        binder = (self.hostile if by_her else self.honest).binder
        actor = binder.names.get(frame.caller, "")
        if creation is None or actor not in self.stage.actors:
            return ()
        code = (
            in_a_shell(creation.code)
            if by_her and not self._is_the_projects(frame.address)
            else creation.code
        )
        name, code = self._named(frame.address, self._relinked(code))
        value = Num(frame.value, ETHER) if frame.value else ZERO
        for now in (None, sent.now) if sent.now < A_DATE else (sent.now, None):
            arguments = binder.arguments(code.constructor, creation.arguments, now)
            if arguments is None:
                break
            step = Deploy(self.stage.operators.get(actor, actor), name, code.name, arguments, value)
            if not by_her:
                is_hooked = frame.address in self.hooks.tokens
                step = self._with_our_hooks(step) if is_hooked else self._with_a_mint(step, frame.address)
            if self.stage.works((step,)):
                self.stage.do(step)
                self._introduce(frame.address, step, by_her=by_her)
                return (step,)
        return ()

    def adopt(self, sent: Sent, *, by_her: bool = False) -> Steps:
        """Names the contracts that a step has had others create."""
        steps, binder = [], (self.hostile if by_her else self.honest).binder
        actor = self.stage.scenario.attackers[0] if by_her else None
        made = (f.address for f in sent.inner if f.creates and f.address in self._inventory.creations)
        for address in (each for each in made if each not in binder.names):
            if by_her and not self._is_called(address):
                continue
            name, code = self._named(address, self._inventory.creations[address].code)
            places = (binder.result(address), *self._views_of(address), None if by_her else Num(address))
            options = (Adopt(name, code.name, place, actor) for place in places if place)
            if step := next((each for each in options if self.stage.do(each).ok), None):
                self._introduce(address, step, by_her=by_her)
                steps.append(step)
        return tuple(steps)

    def predict(self, asked: Frame) -> None:
        """Names, in the set-up, a contract whose address a view gives before it is created."""
        binder, address = self.honest.binder, int.from_bytes(asked.output[:32])
        function = binder.function(asked)
        if address in binder.names or address not in self._inventory.creations or function is None:
            return
        arguments = binder.arguments(function, asked.data[4:])
        place = View(binder.names[asked.address], function.signature, arguments or ())
        if arguments is not None and not any(isinstance(each, Recalled) for each in walk(place)):
            name, code = self._named(address, self._inventory.creations[address].code)
            if self.stage.do(step := Adopt(name, code.name, place, is_predicted=True)).ok:
                self.builder.setup.append(step)
                self._introduce(address, step, by_her=False)

    def _is_called(self, address: int) -> bool:
        """Whether one of the attacker's steps is a call to it. Otherwise it needs no name."""
        names, frames = self.hostile.binder.names, self._company.run.frames
        callers = {f.caller for f in frames if f.address == address and f.kind == "CALL"}
        return any(names.get(each) in self.stage.scenario.attackers for each in callers)

    def system(self) -> System:
        """Its set-up alone, with the code of the attackers' contracts."""
        contracts, project = self.builder.contracts, self._company.run.project
        codes = tuple(dict.fromkeys((*contracts.values(), *self._hers.values())))
        state = folded(self.stage.scenario.state, self.funds.dealt, "deal")
        setup = tuple(self.builder.setup)
        scenario: Scenario = replace(self.stage.scenario, codes=codes, setup=setup, state=state)
        artifacts = {name: each for name, each in self.register.audited.items() if name in contracts}
        artifacts = {name: each for name, each in artifacts.items() if not contracts[name].stand_in}
        numbers = {n for each in artifacts.values() for c in lineage(project, each) for n in c.numbers}
        return System(scenario, artifacts, tuple(sorted(numbers)), next(iter(artifacts), ""))

    def _relinked(self, code: Code) -> Code:
        """A clone's code holds the address of what it runs, which may be another here."""
        links = []
        for address, name in self.honest.binder.names.items():
            found = (
                re.finditer(re.escape(address.to_bytes(20)), code.creation)
                if name in self.builder.contracts
                else ()
            )
            if (offsets := tuple(each.start() for each in found)) and self.stage.addresses[name] != address:
                links.append(LibrarySlot(name, offsets))
        return replace(code, links=tuple(links))

    def _is_free(self, name: str) -> bool:
        """Whether it is an outside token, of which there can be as much as anyone wants."""
        asset, code = self.stage.asset(name), self.builder.contracts.get(name)
        if asset is None or asset.is_nft or code is None or not code.stand_in:
            return False
        is_preset = self.stage.addresses[name] in (a.address for a in self.stage.scenario.state.accounts)
        if "deposit()" in code.by_signature or self._is_handed_out(name):
            return is_preset or not {MINT, "deposit()"}.isdisjoint(code.by_signature)
        return False

    def _is_handed_out(self, name: str) -> bool:
        """A share that nobody has paid for would dilute the others."""
        [address] = (address for address, each in self.honest.binder.names.items() if each == name)
        return address in self._habits.handed or address not in self._habits.receipts

    def _is_the_projects(self, address: int) -> bool:
        return address in self._company.audited and not self._company.run.compiled.stands_alone

    def _with_a_mint(self, step: Deploy, address: int) -> Deploy:
        """A mock token with no mint can't give everyone plenty. One of ours then takes its place."""
        code, deeds = self.stage.codes[step.code], self._company.deeds
        is_dealt = any(isinstance(d.action, Dealt) and d.action.token == address for d in deeds)
        offered, is_plain = code.by_signature, code.source == PLANTED_SOURCE and self._moves_plainly(address)
        if (
            not (code.stand_in and (is_dealt or is_plain) and TRANSFER in offered)
            or {MINT, "deposit()"} & offered.keys()
        ):
            return step
        if (decimals := self._decimals(step)) not in _STAND_INS:
            return step
        ours = built_in(_STAND_INS[decimals])
        called = {f.data[:4] for f in self._company.run.frames if f.address == address and not f.creates}
        if not called <= set(map(abi.selector, ours.by_signature)):
            return step
        self.stage.codes[ours.name] = ours
        return Deploy(self.stage.scenario.deployer, step.name, ours.name)

    def _with_our_hooks(self, step: Deploy) -> Deploy:
        ours = built_in(STAND_IN_HOOK_TOKEN)
        self.stage.codes[ours.name] = ours
        return Deploy(self.stage.scenario.deployer, step.name, ours.name, (Num(self._decimals(step)),))

    def _decimals(self, token: Deploy) -> int:
        with self.stage.trial():
            self.stage.do(token)
            return self.stage.maybe(View(token.name, "decimals()")) or 18

    def _moves_plainly(self, token: int) -> bool:
        """Whether each transfer in the test has only logged that very amount, as a standard token's does."""
        frames = (f for f in self._company.run.frames if f.ok and f.kind == "CALL")
        own = [f for f in frames if token in (f.address, f.caller) and not f.calls(APPROVE)]
        return all(
            f.address == token
            and [log.data for log in f.logs if log.topics[:1] == (transfer_topic(),)] == [f.data[-32:]]
            for f in own
        )

    def _views_of(self, address: int) -> list[View]:
        """The getters that give, here, a contract with no name yet that is as long as the one meant."""
        stage = self.stage
        size = next(len(f.output) for f in self._company.run.frames if f.creates and f.address == address)
        getters = (
            View(name, function.signature)
            for name, code in stage.contracts.items()
            for function in code.functions
            if function.is_view and not function.inputs and [p.type for p in function.outputs] == ["address"]
        )
        named = {stage.addresses[name] for name in stage.contracts}
        return [
            v
            for v in getters
            if (a := stage.maybe(v)) and a not in named and len(stage.chain.code(a)) == size
        ]

    def _named(self, address: int, code: Code) -> tuple[str, Code]:
        wanted = self._company.names.get(address, code.name + "Logic" * (not code.functions))
        artifact = self._inventory.creations[address].artifact
        known = self.register.add(address, code, artifact, wanted, self.stage.actors)
        self.stage.codes[known.code.name] = known.code
        return known.name, known.code

    def _introduce(self, address: int, step: Deploy | Adopt, *, by_her: bool) -> None:
        code = self.stage.codes[step.code]
        # An honest party's own call may be what creates it in the control.
        is_shared = not (by_her and isinstance(step, Adopt))
        for performer in (self.hostile, *[self.honest] * is_shared):
            performer.binder.names[address] = step.name
        if by_her:
            self._hers[step.name] = code
            self.honest.hers.add(step.name)
        else:
            self.builder.contracts[step.name], self._is_funded = code, False
        self.stage.survey(self.builder.contracts)
        self.stage.contracts = self.builder.contracts | self._hers
