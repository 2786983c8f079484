"""Upgradeable contracts, and finding the code behind a proxy or a clone."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.chain.engine import keccak
from evmassay.plan import guesses
from evmassay.scenario import abi, codes
from evmassay.scenario.abi import Function
from evmassay.scenario.expressions import Ref, View
from evmassay.scenario.model import Adopt, Code, Deploy
from evmassay.solidity.bytecode import instructions, opcodes
from evmassay.solidity.project import Artifact
from evmassay.system.deploy.needs import INITIALISER_NAMES
from evmassay.system.deploy.site import Site

_DELEGATECALL = 0xF4
_LOW_SLOTS = 64


def initialisers(code: Code) -> list[Function]:
    return [
        function
        for function in code.functions
        if not function.is_view and guesses.says(function.name, INITIALISER_NAMES)
    ]


def is_locked(site: Site, artifact: Artifact) -> bool:
    """Its constructor disables its initialisers, so it is of use only as the code of a proxy."""
    functions = (f for contract in site.needs.lineage(artifact.key) for f in contract.functions)
    return any(f.name == "constructor" and "_disableInitializers" in f.calls for f in functions)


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
    # What reaches the proxy's `fallback` is for the code behind it.
    own = {f.signature: f for f in proxy.functions if not abi.is_for_fallback(f.signature)}
    extra = (function for function in behind.functions if function.signature not in own)
    durations = tuple(sorted({*proxy.durations, *behind.durations}))
    return replace(proxy, functions=(*own.values(), *extra), durations=durations)


def implementations(site: Site, address: int) -> Iterator[int]:
    """Where the code that runs here may be: by ERC-1967, a beacon, or written in, as in a clone."""
    chain = site.stage.chain
    runtime = chain.code(address)
    if _DELEGATECALL in opcodes(runtime):
        direct, beacon = (
            chain.storage(address, int.from_bytes(keccak(b"eip1967.proxy." + slot)) - 1) % 2**160
            for slot in (b"implementation", b"beacon")
        )
        yield direct
        yield int.from_bytes((chain.read(beacon, abi.selector("implementation()")) or b"")[12:32])
        written = (int.from_bytes(data) for *_, data in instructions(runtime) if len(data) >= 20)
        yield from (each for each in written if each < 2**160 and each != address)
