"""Upgradeable contracts, and finding the code behind a proxy or a clone."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.chain.engine import keccak
from evmassay.solidity.bytecode import instructions, opcodes
from evmassay.solidity.project import Artifact
from evmassay.world import abi, codes, guesses
from evmassay.world.abi import Function
from evmassay.world.deploy.needs import INITIALISER_NAMES
from evmassay.world.deploy.site import Site
from evmassay.world.expressions import Ref, View
from evmassay.world.scenario import Adopt, Code, Deploy

_DELEGATECALL = 0xF4
_LOW_SLOTS = 64
_CLONE_BYTES = 64


def initialisers(code: Code) -> list[Function]:
    return [
        function
        for function in code.functions
        if not function.is_view and guesses.says(function.name, INITIALISER_NAMES)
    ]


def is_declared_upgradeable(site: Site, artifact: Artifact, code: Code) -> bool:
    constructors = (
        f for c in site.needs.lineage(artifact.key) for f in c.functions if f.name == "constructor"
    )
    locks = any("_disableInitializers" in constructor.calls for constructor in constructors)
    return bool(initialisers(code)) and (locks or "proxiableUUID()" in code.by_signature)


def keeps_no_settings(site: Site, name: str) -> bool:
    """A proxy would lack what the constructor has stored. One slot may be the lock on the initialisers."""
    address = site.stage.addresses[name]
    return sum(bool(site.stage.chain.storage(address, slot)) for slot in range(_LOW_SLOTS)) <= 1


def add_implementation(site: Site, step: Deploy, code: Code, artifact: Artifact) -> str:
    """It offers no functions: nobody uses it but through a proxy, so what can be done to it is no finding."""
    bare = site.listed(replace(code, name=f"{code.name}Implementation", functions=()))
    name = site.fresh_name(bare.name)
    site.add(replace(step, name=name, code=bare.name))
    site.register(name, bare, artifact)
    return name


def add_proxy(site: Site, implementation: str, code: Code) -> str:
    artifact, ours = site.artifacts[implementation], codes.built_in(codes.STAND_IN_PROXY_MAKER)
    site.stage.codes[ours.name] = ours
    maker, name = site.fresh_name(f"{artifact.name}ProxyMaker"), site.fresh_name(artifact.name)
    site.add(Deploy(site.deployer, maker, ours.name, (Ref(implementation),)))
    site.add(Adopt(name, code.name, View(maker, "proxy()")))
    site.register(maker, ours)
    site.register(name, code, artifact)
    return name


def forwards(site: Site, address: int, code: Code) -> bool:
    return "" in code.by_signature and _DELEGATECALL in opcodes(site.stage.chain.code(address))


def with_functions_of(proxy: Code, behind: Code) -> Code:
    extra = (function for function in behind.functions if function.signature not in proxy.by_signature)
    durations = tuple(sorted({*proxy.durations, *behind.durations}))
    return replace(proxy, functions=(*proxy.functions, *extra), durations=durations)


def implementations(site: Site, address: int) -> Iterator[int]:
    """The addresses whose code may be what runs here: by ERC-1967, its beacons, or as in a minimal clone."""
    chain = site.stage.chain
    runtime = chain.code(address)
    if _DELEGATECALL in opcodes(runtime):
        direct, beacon = (
            chain.storage(address, int.from_bytes(keccak(b"eip1967.proxy." + slot)) - 1) % 2**160
            for slot in (b"implementation", b"beacon")
        )
        yield direct
        yield int.from_bytes((chain.read(beacon, abi.selector("implementation()")) or b"")[12:32])
        yield from (
            int.from_bytes(data) for *_, data in instructions(runtime[:_CLONE_BYTES]) if len(data) == 20
        )
