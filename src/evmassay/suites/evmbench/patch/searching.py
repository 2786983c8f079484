"""Our search on a patch, starting from the task's exploit. It runs in a worker."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from evmassay.base.cache import scratch
from evmassay.bench.corpus.case import SCRIPT
from evmassay.chain.engine import abi_decode
from evmassay.errors import InputError
from evmassay.proof.export import write_files
from evmassay.proof.prover import judge
from evmassay.proof.story import story
from evmassay.proof.verdict import Proof
from evmassay.scenario import abi
from evmassay.scenario.expressions import Blob, Expr, Items, Num, Ref, Text
from evmassay.scenario.model import CAST, Adopt, Call, Scenario, Step, Steps
from evmassay.scenario.script import compile_script
from evmassay.search.events import Discovery, OldAttack, SavedPlan, Seeds, Task
from evmassay.search.groups import Group
from evmassay.search.searcher import Shard
from evmassay.solidity.load import load_project
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Project
from evmassay.suites.evmbench.exploit.reference import Message
from evmassay.suites.evmbench.exploit.state import ChainState, as_deployed, system_of
from evmassay.suites.evmbench.patch.neighbours import neighbours
from evmassay.system.model import Recorded, System

Version = Literal["patch", "base", "gold"]

CALLS = 20_000
"""A count and a fixed seed, so that one patch always gets one grade."""
_SEED = 0
_MOST_NEIGHBOURS = 200
_MOST_STEPS = 24
_STORY = "the task's exploit"


@dataclass(frozen=True)
class Breach:
    """An attack that works on the patch as it does with none, and that the gold patch stops."""

    story: str
    source: str
    function: str


def on_sources(tree: Path, script: str, files: Mapping[Version, Mapping[str, str]]) -> list[Breach]:
    """For a task whose exploit is a script of ours."""

    @cache
    def compiled(version: Version) -> tuple[Project, Scenario]:
        with scratch("patched-") as folder:
            shutil.copytree(tree, folder, dirs_exist_ok=True)
            write_files(dict(files[version]), folder)
            project = load_project([folder])
        scenario = compile_script(script, project, SCRIPT).scenario
        named = {actor.name for actor in scenario.actors}
        others = (actor for actor in CAST if actor.name not in named)  # A script has only those that it uses.
        return project, replace(scenario, actors=(*scenario.actors, *others))

    project, exploit = compiled("patch")
    system = _system(project, exploit)
    added = sorted(set(system.numbers) - set(_system(*compiled("base")).numbers))

    def is_the_bug(proof: Proof) -> bool:
        return _works(proof, compiled("base")[1]) and not _works(proof, compiled("gold")[1])

    return list(_breaches(project, system, exploit, added, is_the_bug))


def on_chains(
    tree: Path,
    key: bytes,
    messages: Sequence[Message],
    chains: Mapping[Version, ChainState],
    added: Sequence[int],
) -> list[Breach]:
    """For a task that its own script deploys. The code is the chain's, so the source only gives names.

    With no chain of gold's to tell the task's bug from others, an attack must call the exploit's functions.
    """
    project = load_project([tree])

    @cache
    def deployed(version: Version) -> System:
        scenario, artifacts = as_deployed(project, chains[version], key)
        if not artifacts:
            raise InputError("none of the deployed contracts was recognised in the source")
        return system_of(project, scenario, artifacts)

    system = deployed("patch")
    calls = _calls(as_deployed(project, chains["base"], key)[0], messages)
    exploit = replace(system.scenario, steps=tuple(islice(calls, _MOST_STEPS)))

    def is_the_bug(proof: Proof) -> bool:
        if not _works(proof, deployed("base").scenario):
            return False
        if "gold" in chains:
            return not _works(proof, deployed("gold").scenario)
        return _functions(proof.scenario) == _functions(exploit)

    return list(_breaches(project, system, exploit, added, is_the_bug))


def _breaches(
    project: Project,
    system: System,
    exploit: Scenario,
    added: Sequence[int],
    is_the_bug: Callable[[Proof], bool],
) -> Iterator[Breach]:
    """Real code has other bugs, and a prover can err. Neither counts against a patch unless gold mends it."""
    told: set[str] = set()
    for found in _search(project, system, exploit, added):
        proof, cause = found.proof, found.cause
        if cause.key not in told and is_the_bug(proof):
            told.add(cause.key)
            yield Breach(" ".join([*story(proof), proof.harm.summary]), cause.source, cause.function)


def _search(project: Project, system: System, exploit: Scenario, added: Sequence[int]) -> Iterator[Discovery]:
    near = islice(dict.fromkeys(neighbours(exploit, added)), _MOST_NEIGHBOURS) if exploit.steps else ()
    attacks = tuple(OldAttack(f"variant {at}", steps, exploit.way_out) for at, steps in enumerate(near))
    honest: list[Steps] = []
    moves: list[tuple[int, Step]] = []
    for step in exploit.steps:
        if exploit.is_attack(step):
            moves.append((len(honest), step))
        else:
            honest.append((step,))
    if honest:
        system = replace(system, stories=(Recorded(_STORY, tuple(honest), exploit.way_out),))
    seeds = Seeds((SavedPlan(0, tuple(moves), test=_STORY if honest else None),), attacks)
    group = Group(tuple(dict.fromkeys(artifact.key for artifact in system.artifacts.values())), (system,))
    with ExitStack() as chains:
        shard = Shard(project, Task(group, _SEED, 0, calls=CALLS, seeds=seeds), lambda: False, chains)
        yield from (event for event in shard.events() if isinstance(event, Discovery))


def _works(proof: Proof, deployment: Scenario) -> bool:
    attack = proof.scenario
    with suppress(InputError):  # It names something that this version lacks.
        moved = replace(deployment, steps=attack.steps, way_out=attack.way_out, assumes=attack.assumes)
        return isinstance(judge(moved, _SEED), Proof)
    return False


def _functions(attack: Scenario) -> set[tuple[str, str]]:
    calls = (step for step in attack.steps if isinstance(step, Call) and attack.is_attack(step))
    return {(call.target, call.function) for call in calls}


def _system(project: Project, exploit: Scenario) -> System:
    by_name = {(artifact.source, artifact.name): artifact for artifact in project.artifacts}
    artifacts = {
        name: by_name[code.source, code.contract]
        for name, code in exploit.contracts.items()
        if (code.source, code.contract) in by_name
    }
    numbers = {
        n for artifact in artifacts.values() for each in lineage(project, artifact) for n in each.numbers
    }
    return System(replace(exploit, steps=(), way_out=()), artifacts, tuple(sorted(numbers)))


def _calls(deployment: Scenario, messages: Sequence[Message]) -> Iterator[Call]:
    """Those to a known function. An address that the deployment does not have is taken for the attacker's."""
    names = {actor.address: actor.name for actor in deployment.actors if actor.address is not None}
    names |= {
        s.address.value: s.name
        for s in deployment.setup
        if isinstance(s, Adopt) and isinstance(s.address, Num)
    }
    for message in messages:
        target = names.get(message.to, "")
        offered = deployment.contracts[target].functions if target in deployment.contracts else ()
        for function in (each for each in offered if abi.selector(each.signature) == message.data[:4]):
            types = abi.input_types(function.signature)
            if not function.is_view and (values := abi_decode(list(types), message.data[4:])) is not None:
                actor = "malloryContract" if message.by_contract else "mallory"
                arguments = tuple(
                    _typed(kind, value, names) for kind, value in zip(types, values, strict=True)
                )
                yield Call(actor, target, function.signature, arguments, Num(message.value, "ETH"))


def _typed(kind: str, value: Any, names: Mapping[int, str]) -> Expr:
    if (array := abi.array_of(kind)) or kind.startswith("("):
        kinds = [array[0]] * len(value) if array else abi.members(kind)
        return Items(tuple(_typed(each, inner, names) for each, inner in zip(kinds, value, strict=True)))
    if kind == "address":
        return Ref(names.get(int(value), "malloryContract")) if int(value) else Num(0)
    if kind in ("bytes", "string"):
        return Blob(bytes(value)) if kind == "bytes" else Text(value)
    return Num(
        int.from_bytes(bytes(value).ljust(32, b"\0")) if kind.startswith("bytes") else int(value) % 2**256
    )
