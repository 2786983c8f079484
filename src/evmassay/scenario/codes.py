"""Compiled contracts in the form that scenarios carry, the user's and our own."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files

from evmassay.scenario.abi import Function, function_from_abi, is_for_fallback
from evmassay.scenario.fallbacks import fallback_calls
from evmassay.scenario.model import Code, LibrarySlot
from evmassay.scenario.widths import MOST_WORDS, too_wide, width
from evmassay.solidity.compiler import compile_sources
from evmassay.solidity.guards import guarded
from evmassay.solidity.project import Artifact, Project
from evmassay.toolchain.solc import NEWEST

OWN_SOURCE = "model-written/Attack.sol"
"""Where the contracts that a proposer brings are said to be."""
ATTACKER = "Attacker"
STAND_IN_TOKEN = "StandInToken"
STAND_IN_NFT = "StandInNft"
STAND_IN_FEE_TOKEN = "StandInFeeToken"
STAND_IN_QUIET_TOKEN = "StandInQuietToken"
STAND_IN_HOOK_TOKEN = "StandInHookToken"
STAND_IN_FEED = "StandInFeed"
STAND_IN_ORACLE = "StandInOracle"
STAND_IN_OUTSIDE = "StandInOutside"
STAND_IN_SIX_DECIMALS = "StandInSixDecimals"
STAND_IN_ISSUED = "StandInIssued"
STAND_IN_WETH = "StandInWeth"
STAND_IN_VAULT = "StandInVault"
STAND_IN_MULTI_TOKEN = "StandInMultiToken"
STAND_IN_FACTORY = "StandInFactory"
STAND_IN_PAIR = "StandInPair"
STAND_IN_ROUTER = "StandInRouter"
STAND_IN_REGISTRY = "StandInRegistry"
STAND_IN_PERMIT_TOKEN = "StandInPermitToken"
STAND_IN_PROXY_MAKER = "StandInProxyMaker"
EVERYDAY = (ATTACKER, STAND_IN_TOKEN, STAND_IN_NFT, STAND_IN_FEE_TOKEN, STAND_IN_QUIET_TOKEN, STAND_IN_FEED)
"""These are compiled together, before any audit. Each of the others waits until it is needed."""
BUILT_IN = (
    *EVERYDAY,
    *(STAND_IN_WETH, STAND_IN_VAULT, STAND_IN_MULTI_TOKEN, STAND_IN_PERMIT_TOKEN, STAND_IN_REGISTRY),
    *(
        STAND_IN_FACTORY,
        STAND_IN_ROUTER,
        STAND_IN_PROXY_MAKER,
        STAND_IN_ORACLE,
        STAND_IN_OUTSIDE,
        STAND_IN_SIX_DECIMALS,
        STAND_IN_ISSUED,
        STAND_IN_HOOK_TOKEN,
    ),
)
"""The contracts that have a source file of their name. A pair is in its factory's."""
BASES = dict.fromkeys(
    (
        STAND_IN_FEE_TOKEN,
        STAND_IN_QUIET_TOKEN,
        STAND_IN_WETH,
        STAND_IN_VAULT,
        STAND_IN_FACTORY,
        STAND_IN_PERMIT_TOKEN,
        STAND_IN_SIX_DECIMALS,
        STAND_IN_ISSUED,
    ),
    STAND_IN_TOKEN,
)
"""What a built-in contract's source imports."""
OLDEST_HARDFORK = "shanghai"
HARDFORKS = (OLDEST_HARDFORK, "cancun", "prague", "osaka")


def latest_hardfork(artifacts: Iterable[Artifact], at_least: str = OLDEST_HARDFORK) -> str:
    """The rules that the code was compiled for; older code runs on the last fork before Cancun."""
    targets = [artifact.evm_version for artifact in artifacts if artifact.evm_version in HARDFORKS]
    return max([at_least, *targets], key=HARDFORKS.index)


def code_of(
    artifact: Artifact,
    name: str,
    libraries: Mapping[str, str],
    durations: tuple[int, ...] = (),
    project: Project | None = None,
) -> Code:
    """`libraries` gives the scenario's name for each linked library, by `source:Name`.

    The `project` has the source, which tells what data `fallback` reads.
    """

    def entries(*kinds: str) -> list[Function]:
        return [function_from_abi(entry) for entry in artifact.abi if entry["type"] in kinds]

    # A call with no data reaches `receive` where there is one, and else `fallback`.
    plain = [Function("", mutability=f.mutability) for f in entries("receive") + entries("fallback")]
    named = (function for function in entries("function") if width(function) <= MOST_WORDS)
    offered = (*named, *plain[:1], *fallback_calls(artifact, project))
    return Code(
        name=name,
        contract=artifact.name,
        source=artifact.source,
        creation=artifact.creation,
        constructor=next(iter(entries("constructor")), Function("")),
        functions=() if artifact.kind == "library" else offered,
        errors=tuple(
            function_from_abi({**e, "stateMutability": ""}) for e in artifact.abi if e["type"] == "error"
        ),
        links=tuple(
            LibrarySlot(libraries[f"{link.source}:{link.library}"], link.offsets) for link in artifact.links
        ),
        compiler=artifact.compiler,
        durations=durations,
        has_more=any(not function.is_view for function in too_wide(artifact)),
        guarded=guarded(project, artifact) if project else (),
    )


def built_in_source(name: str) -> str:
    return files("evmassay.scenario").joinpath("contracts", f"{name}.sol").read_text(encoding="utf-8")


@cache
def _compiled(names: tuple[str, ...]) -> tuple[Artifact, ...]:
    sources = {f"{name}.sol": built_in_source(name) for name in names}
    return compile_sources(sources, version=NEWEST, evm_version=OLDEST_HARDFORK, optimize=True)


@cache
def built_in(name: str) -> Code:
    home = STAND_IN_FACTORY if name == STAND_IN_PAIR else name
    together = EVERYDAY if home in EVERYDAY else (home, *filter(None, [BASES.get(home)]))
    artifact = next(a for a in _compiled(together) if a.name == name)
    code = code_of(artifact, name, {})
    functions = tuple(each for each in code.functions if not is_for_fallback(each.signature))
    return replace(code, functions=functions, stand_in=name != ATTACKER)
