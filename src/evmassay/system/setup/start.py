"""The state that a set-up leaves, with a name and a code for each of its contracts."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from evmassay.chain.engine import engine
from evmassay.errors import InputError
from evmassay.scenario import abi
from evmassay.scenario.codes import latest_hardfork
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import CAST, Actor, Adopt, Code, Origin, Preset, Scenario, State
from evmassay.scenario.validate import MOST_BLOCKS
from evmassay.solidity.project import Artifact, Project
from evmassay.system.setup import cheats, naming
from evmassay.system.setup.actions import Action, Dealt, Stored, actions_of, sent_in
from evmassay.system.setup.cast import NAMES, owner_of
from evmassay.system.setup.forge import SENDER_KEY, TEST_KEY, made_up_key, place_of
from evmassay.system.setup.named import offers
from evmassay.system.setup.recognition import Recognised, as_its_base, audited_base, code_for, recognise
from evmassay.system.setup.simulation import Simulation

DRAW = Draw("setup")


@dataclass(frozen=True)
class Known:
    """A contract that is there."""

    name: str
    code: Code
    artifact: Artifact | None
    """That of the functions that it offers."""

    @property
    def is_audited(self) -> bool:
        return not self.code.stand_in and bool(self.code.functions)


@dataclass
class Register:
    """The contracts by address. No two have one name, nor do two codes."""

    contracts: dict[int, Known] = field(default_factory=dict)
    _code_names: dict[Code, str] = field(default_factory=dict)

    def add(
        self, address: int, code: Code, artifact: Artifact | None, wanted: str, taken: Sequence[str]
    ) -> Known:
        if code not in self._code_names:
            again = sum(other.name == code.name for other in self._code_names)
            self._code_names[code] = f"{code.name}_{again + 1}" if again else code.name
        name = naming.fresh(wanted, (*taken, *(each.name for each in self.contracts.values())))
        self.contracts[address] = Known(name, replace(code, name=self._code_names[code]), artifact)
        return self.contracts[address]

    def copy(self) -> "Register":
        return Register(dict(self.contracts), dict(self._code_names))

    @property
    def audited(self) -> dict[str, Artifact]:
        return {
            each.name: each.artifact for each in self.contracts.values() if each.is_audited and each.artifact
        }


@dataclass(frozen=True)
class Start:
    project: Project
    test: Artifact
    simulation: Simulation
    hardfork: str
    state: State
    register: Register
    actions: tuple[Action, ...]
    """Those of the set-up."""
    owner: int
    keys: Mapping[int, int]
    labels: Mapping[int, str]
    demoted: Mapping[str, str]
    """Why each of these audited contracts counts as a mock here."""

    def scenario(self, actors: tuple[Actor, ...]) -> Scenario:
        """Its set-up only names the contracts."""
        known = self.register.contracts
        adoptions = tuple(Adopt(each.name, each.code.name, Num(at)) for at, each in known.items())
        codes = tuple(dict.fromkeys(each.code for each in known.values()))
        return Scenario(self.hardfork, actors, codes, adoptions, state=self.state)

    @property
    def callers(self) -> list[int]:
        """The accounts that have called audited contracts, but for the owner."""
        known = self.register.contracts
        calls = (sent.frame for sent in sent_in(self.actions) if not sent.frame.creates)
        found = (f.caller for f in calls if f.address in known and known[f.address].is_audited)
        return [a for a in dict.fromkeys(found) if a not in known and a not in (self.owner, 0)]

    @property
    def succeeded(self) -> frozenset[tuple[str, str]]:
        """The functions that succeeded in the set-up, by contract and signature.

        What ran in a proxy's logic, as an initializer does, counts for each contract that has that logic.
        """
        known = self.register.contracts
        frames = (f for sent in sent_in(self.actions) for f in (sent.frame, *sent.inner) if not f.creates)
        ran = {(frame.address, frame.data[:4]) for frame in frames if frame.address in known}
        return frozenset(
            (each.name, function.signature)
            for at, selector in ran
            for each in known.values()
            if each is known[at] or (not known[at].code.functions and each.artifact == known[at].artifact)
            if (function := function_in(each.code, selector))
        )


def start_of(project: Project, test: Artifact, simulation: Simulation, *, is_named: bool) -> Start:
    """A set-up that the user has not named is trusted less: what its cheats have shaped counts as a mock."""
    if simulation.timestamp >= 2**40:
        raise InputError(f"The set-up of {test.name} warps past the year 36,000. Warp to an earlier time.")
    ran = next(account for account in simulation.accounts if account.address == place_of(TEST_KEY))
    # Only its properties need the test's code and storage, and only those of a named one are checked.
    test_account = ran if is_named else replace(ran, code=b"", storage=())
    accounts = tuple(replace(test_account, code=b"") if a is ran else a for a in simulation.accounts)
    created = {frame.address: at for at, frame in enumerate(simulation.frames) if frame.creates}
    found = recognise(sorted(accounts, key=lambda account: created.get(account.address, -1)), project)
    actions = tuple(actions_of(simulation.frames, 0, 0))
    path = project.sources[test.source].path
    source = Path(os.path.relpath(path, project.layout_of(path).folder)).as_posix()
    shaped = tuple(dict.fromkeys(_shaped(actions, accounts)))
    origin = Origin(
        source,
        test.name,
        ran.address,
        offers(test, "run"),
        test_account.code,
        is_named=is_named,
        cheats=shaped,
    )
    state = State(
        accounts, simulation.timestamp, simulation.number if simulation.number <= MOST_BLOCKS else 0, origin
    )
    hardfork = latest_hardfork([test, *(a for each in found.values() for a in each.artifacts)])

    seen = {at: as_audited(each, project) for at, each in found.items()}
    codes = {at: code_for(each, project) for at, each in seen.items()}
    forged = dict(_forged(actions, found, codes))
    if not is_named:
        forged |= {at: "vm.store writes its storage" for at, cheat in shaped if cheat == "vm.store"}
    forged = {at: why for at, why in forged.items() if at in codes and not codes[at].stand_in}
    codes |= {at: replace(code_for(found[at], project), stand_in=True) for at in forged}

    ours = {
        place_of(name): int.from_bytes(made_up_key(name))
        for name in (TEST_KEY, SENDER_KEY, *simulation.variables)
    }
    keys = ours | cheats.keys(simulation.frames)
    with engine(hardfork) as chain:
        chain.start(DRAW.genesis(Scenario(hardfork, CAST, (), (), state=State(simulation.accounts))))
        labels = naming.variables(project, test, ran, found, chain) | cheats.labels(simulation.frames)
        chain.replace_code(ran.address, b"")
        audited = {at: code for at, code in codes.items() if code.functions and not code.stand_in}
        owner = owner_of(simulation, audited, (*keys, *labels), chain)

    register, taken = Register(), (*(actor.name for actor in CAST), *NAMES)
    # What users call comes first, so that it gets the plain name.
    for at in sorted(seen, key=lambda address: seen[address].is_logic):
        wanted = labels.get(at, codes[at].contract + "Logic" * seen[at].is_logic)
        register.add(at, codes[at], next(iter(seen[at].artifacts), None), wanted, taken)
    demoted = {register.contracts[at].name: why for at, why in forged.items()}
    return Start(project, test, simulation, hardfork, state, register, actions, owner, keys, labels, demoted)


def as_audited(found: Recognised, project: Project) -> Recognised:
    bases = ((each, audited_base(each, project)) for each in found.artifacts)
    return replace(found, artifacts=tuple(as_its_base(each, base) if base else each for each, base in bases))


def function_in(code: Code, data: bytes) -> abi.Function | None:
    return next((f for f in code.functions if abi.selector(f.signature) == data[:4]), None)


def _shaped(actions: Sequence[Action], accounts: Sequence[Preset]) -> Iterator[tuple[int, str]]:
    """A slot that the contract has written since is no longer the cheat's."""
    storage = {account.address: dict(account.storage) for account in accounts}
    for action in actions:
        if isinstance(action, Stored) and storage.get(action.account, {}).get(action.slot, 0) == action.value:
            yield action.account, "vm.store"
        elif isinstance(action, Dealt) and action.token is not None:
            yield action.token, "deal"


def _forged(
    actions: Sequence[Action], found: Mapping[int, Recognised], codes: Mapping[int, Code]
) -> Iterator[tuple[int, str]]:
    """A harness's own functions can bring about a state that the audited code never reaches."""
    for frame in (f for sent in sent_in(actions) for f in (sent.frame, *sent.inner) if f.kind == "CALL"):
        whole = found.get(frame.address)
        entries = [e for a in whole.artifacts for e in a.abi if e["type"] == "function"] if whole else []
        if entries and codes[frame.address].functions and not function_in(codes[frame.address], frame.data):
            for function in map(abi.function_from_abi, entries):
                if frame.calls(function.signature) and not function.is_view:
                    yield frame.address, f"the set-up calls {function.name}, which only its harness has"
