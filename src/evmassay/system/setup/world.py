"""From a simulated set-up to the start of a scenario: its state, its cast, and their funds."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from evmassay.chain.engine import address_of, engine
from evmassay.chain.machine import CHAIN_ID
from evmassay.errors import InputError
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import TRANSFER
from evmassay.scenario.codes import code_of, latest_hardfork
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import ETHER, Num, Ref
from evmassay.scenario.model import CAST, Adopt, Call, Code, Origin, Scenario, State
from evmassay.scenario.stage import Stage
from evmassay.scenario.validate import MOST_BLOCKS
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact, Project
from evmassay.system.deploy import funding
from evmassay.system.deploy.builder import Builder
from evmassay.system.deploy.needs import Needs
from evmassay.system.model import System
from evmassay.system.setup import cheats, naming
from evmassay.system.setup.cast import cast
from evmassay.system.setup.named import Named, compiled, offers
from evmassay.system.setup.recognition import Recognised, recognise
from evmassay.system.setup.simulation import TEST_KEY, Simulation, made_up_key, simulate
from evmassay.system.setup.targets import with_properties

_DRAW = Draw("setup")
_MINT = "mint(address,uint256)"
_EACH = 10**12
"""Whole tokens."""
_WRAPPED = 10**6 * 10**18


@dataclass(frozen=True)
class OwnWorld:
    project: Project
    """With the very code that the set-up deployed."""
    scenario: Scenario
    artifacts: Mapping[str, Artifact]
    """The artifact behind each audited contract, by its name in the scenario."""
    numbers: tuple[int, ...]
    notes: tuple[str, ...]

    def deployment(self, target: Artifact) -> System | None:
        """None if the set-up does not deploy it."""
        name = next((name for name, artifact in self.artifacts.items() if artifact.key == target.key), None)
        return System(self.scenario, self.artifacts, self.numbers, target=name) if name else None

    def notes_for(self, targets: Sequence[Artifact]) -> tuple[str, ...]:
        missing = ", ".join(target.name for target in targets if self.deployment(target) is None)
        note = f"Not in the set-up, and so deployed as without --setup: {missing}."
        return (*self.notes, note) if missing else self.notes


def own_world(project: Project, wanted: Named) -> OwnWorld:
    """`project` must have been loaded with the named file among `also`."""
    project, test = compiled(project, wanted)
    simulation = simulate(project, test, latest_hardfork([test]))
    scenario, artifacts = _adopted(project, test, simulation)
    audited = {name: a for name, a in artifacts.items() if _is_audited(scenario.contracts[name])}
    if not audited:
        raise InputError(
            f"The set-up of {test.name} deploys none of the audited contracts; one that only inherits from "
            "them counts as a mock. Name another test or script, or leave --setup out."
        )
    origin = scenario.state.origin
    assert origin
    with engine(scenario.hardfork) as chain, chain.thrifty():
        stage = Stage(scenario, chain, _DRAW)
        stage.set_up()
        builder = Builder(stage, Needs(project, prefer_own_tokens=False), 0, {})
        builder.setup, builder.contracts = list(scenario.setup), dict(scenario.contracts)
        builder.artifacts = dict(audited)
        builder.numbers = {n for a in audited.values() for each in lineage(project, a) for n in each.numbers}
        notes = [*_lost(simulation, stage), *_fund(builder)]
        origin, refused = with_properties(origin, test, stage, artifacts, project)
    scenario = replace(scenario, setup=tuple(builder.setup), state=replace(scenario.state, origin=origin))
    notes = [*_overview(scenario, origin, audited), *notes]
    notes += (f"{name.partition('(')[0]} can't be used: {cause}." for name, cause in refused.items())
    return OwnWorld(project, scenario, audited, tuple(sorted(builder.numbers)), tuple(notes))


def _is_audited(code: Code) -> bool:
    return not code.stand_in and bool(code.functions)


def _adopted(
    project: Project, test: Artifact, simulation: Simulation
) -> tuple[Scenario, dict[str, Artifact]]:
    place = address_of(made_up_key(TEST_KEY))
    ran = next(account for account in simulation.accounts if account.address == place)
    accounts = tuple(replace(a, code=b"") if a is ran else a for a in simulation.accounts)
    created = {frame.address: at for at, frame in enumerate(simulation.frames) if frame.creates}
    known = recognise(sorted(accounts, key=lambda account: created.get(account.address, -1)), project)
    path = project.sources[test.source].path
    source = Path(os.path.relpath(path, project.layout_of(path).folder)).as_posix()
    origin = Origin(source, test.name, place, offers(test, "run"), ran.code)
    number = simulation.number if simulation.number <= MOST_BLOCKS else 0
    if simulation.timestamp >= 2**40:
        raise InputError(f"The set-up of {test.name} warps past the year 36,000. Warp to an earlier time.")
    hardfork = latest_hardfork([test, *(a for each in known.values() for a in each.artifacts)])
    bare = Scenario(hardfork, CAST, (), (), state=State(accounts, simulation.timestamp, number, origin))
    codes = {address: _code(each, project) for address, each in known.items()}
    with engine(hardfork) as chain:
        chain.start(_DRAW.genesis(bare))
        wanted = naming.variables(project, test, ran, known, chain) | cheats.labels(simulation.frames)
        actors = cast(simulation, {a: code for a, code in codes.items() if _is_audited(code)}, wanted, chain)
    taken = [actor.name for actor in actors]
    steps: dict[int, Adopt] = {}
    distinct: dict[Code, str] = {}
    # What users call comes first, so that it gets the plain name.
    for address in sorted(known, key=lambda address: known[address].is_logic):
        code, suffix = codes[address], "Logic" * known[address].is_logic
        if code not in distinct:
            again = sum(other.name == code.name for other in distinct)
            distinct[code] = f"{code.name}_{again + 1}" if again else code.name
        taken.append(naming.fresh(wanted.get(address, code.contract + suffix), taken))
        steps[address] = Adopt(taken[-1], distinct[code], Num(address))
    named = tuple(replace(code, name=name) for code, name in distinct.items())
    artifacts = {step.name: known[at].artifacts[0] for at, step in steps.items() if known[at].artifacts}
    return replace(bare, actors=actors, codes=named, setup=tuple(steps.values())), artifacts


def _code(found: Recognised, project: Project) -> Code:
    if not found.artifacts:
        return Code("Unknown", "Unknown", "", b"", Function(""), (), stand_in=True)
    parts = [code_of(replace(each, links=()), each.name, {}, project=project) for each in found.artifacts]
    first = found.artifacts[0]
    # Where a proxy has a function of its own, that is the one that runs.
    functions = {f.signature: f for part in parts for f in part.functions if f.name or part is parts[0]}
    return replace(
        parts[0],
        functions=() if found.is_logic else tuple(functions.values()),
        errors=tuple(dict.fromkeys(error for part in parts for error in part.errors)),
        stand_in=not project.sources[first.source].in_scope,
        durations=tuple(sorted({span for each in lineage(project, first) for span in each.durations})),
    )


def _fund(builder: Builder) -> Iterator[str]:
    """Users and attackers get the same. It yields a note for each mock token that nobody could be given."""
    stage, deployer = builder.stage, builder.deployer
    for asset in stage.assets[1:]:
        offered = builder.contracts[asset.name].by_signature
        if asset.is_nft or not builder.contracts[asset.name].stand_in:
            continue
        plenty = Num(_EACH * asset.whole, asset.name)
        if _MINT in offered and builder.add(
            *(Call(deployer, asset.name, _MINT, (Ref(a), plenty)) for a in stage.actors)
        ):
            continue
        if "deposit()" in offered:
            builder.add(Call(deployer, asset.name, "deposit()", value=Num(_WRAPPED, ETHER)))
        held = stage.maybe(asset.held_by(deployer)) or 0
        share = Num(10 ** max(len(str(held)) - 2, 0), asset.name)
        gifts = [Call(deployer, asset.name, TRANSFER, (Ref(a), share)) for a in stage.actors if a != deployer]
        if not (held and builder.add(*gifts)):
            yield f"Users could not be given any {asset.name}. Let the owner hold some, or give it a mint."
    funding.fund_actors(builder)
    unapproved = builder.save()
    granted = {pair: calls for pair, calls in funding.approvals(builder).items() if builder.add(*calls)}
    needed = funding.needed_approvals(builder, granted)
    builder.take_back(unapproved)
    for pair, calls in granted.items():
        if pair in needed:
            builder.add(*calls)


def _overview(scenario: Scenario, origin: Origin, audited: Mapping[str, Artifact]) -> Iterator[str]:
    mocks = f" Stand-ins, which attackers can't mint or configure: {', '.join(sorted(scenario.mocks))}."
    yield f"{origin.contract} deploys {', '.join(audited)}.{mocks if scenario.mocks else ''}"
    if origin.properties:
        yield f"Properties checked: {', '.join(function.name for function in origin.properties)}."
    for actor in scenario.actors:
        if actor.address is not None and actor.key is None:
            who = "the owner" if actor.role == "deployer" else actor.name
            yield (
                f"Nobody has the key of {who}, so a proof with a step of hers stops at standalone. "
                "Make her address with makeAddr or vm.addr."
            )


def _lost(simulation: Simulation, stage: Stage) -> Iterator[str]:
    """What the set-up had under forge, and the audit has not."""
    names = {address: name for name, address in stage.addresses.items()}
    if mocked := [names.get(address, f"0x{address:040x}") for address in cheats.mocked(simulation.frames)]:
        yield f"vm.mockCall can't carry over, so {', '.join(mocked)} is not mocked. Deploy a mock contract."
    if simulation.number > MOST_BLOCKS:
        yield f"Block number {simulation.number:,} can't carry over: it must be {MOST_BLOCKS:,} or less."
    if simulation.chain != CHAIN_ID:
        yield f"Chain id {simulation.chain} can't carry over: every run has {CHAIN_ID}."
    if simulation.variables:
        yield f"The environment is off. A made-up key stands in for {', '.join(simulation.variables)}."
    test = address_of(made_up_key(TEST_KEY))
    callers = {stage.addresses[name] for name in stage.contracts}
    if any(f.address == test and f.caller in callers and f.data for f in simulation.frames):
        yield "The contracts call back into the test, which can't carry over: its address is a plain account."
