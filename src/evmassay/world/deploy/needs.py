"""What an address parameter stands for: a token, another of the user's contracts, or a person."""

import os.path
import re
from dataclasses import dataclass, replace
from functools import cache

from evmassay.solidity.outline import ContractOutline, FunctionOutline, lineage
from evmassay.solidity.project import Artifact, Project
from evmassay.world.abi import Parameter
from evmassay.world.codes import STAND_IN_NFT, STAND_IN_TOKEN, built_in
from evmassay.world.guesses import is_named, says, words

_OF_ANY_ADDRESS = frozenset(
    {"call", "send", "staticcall", "sendValue", "balance", "code", "isContract", "push", "pop"}
)
_NFT_ONLY = frozenset({"ownerOf", "getApproved", "setApprovalForAll", "isApprovedForAll"})
_TOKEN_MOVES = frozenset({"transferFrom", "safeTransfer", "safeTransferFrom", "balanceOf", "forceApprove"})
_TOKEN_NAMES = "token asset underlying currency coin collateral stable stablecoin erc20 usdc usdt dai weth"
_PERSON_NAMES = "owner admin holder recipient receiver wallet treasury beneficiary manager minter to account"


@dataclass(frozen=True)
class Need:
    candidates: tuple[Artifact | str, ...]
    """Siblings and the names of stand-ins, the best first. With none, a person will do."""
    holder: str
    """The variable that keeps it: parameters with the same holder get the same contract."""


class Needs:
    def __init__(self, project: Project, *, prefer_own_tokens: bool) -> None:
        self.project = project
        self.prefer_own_tokens = prefer_own_tokens
        self.lineage = cache(lambda key: lineage(project, self._by_key[key]))
        self._by_key = {artifact.key: artifact for artifact in project.artifacts}

    def of(self, artifact: Artifact, function: str, parameter: Parameter) -> Need:
        holder, type_name, members = _trace(self.lineage(artifact.key), function, parameter)
        declared = [a for a in self.project.artifacts if a.name == type_name]
        offered = _function_names(self._nearest(artifact, declared)[0]) if declared else frozenset()
        called = members - _OF_ANY_ADDRESS - {"delegatecall", "functionDelegateCall"}
        if not offered:
            called -= {"transfer"}  # Without a type, this is ether.
        siblings = self._siblings(artifact, type_name, (called & offered or offered) if offered else called)
        stand_in = _stand_in(f"{parameter.name} {holder}", offered, called)
        if stand_in is None:
            untyped = not offered and not called
            named = self._named(artifact, parameter.name, holder, members) if untyped else []
            return Need(tuple(siblings or named), holder)
        # A type that the user wrote as a whole contract means that contract. Behind a mere interface,
        # a token in the same file is tried in some worlds only: it may be a mock.
        exact = [s for s in siblings if s.name == type_name and self.project.sources[s.source].in_scope]
        own = [s for s in siblings if s.source == artifact.source]
        beyond = (called & offered) - {f.name for f in built_in(stand_in).functions} or "mint" in called
        first = exact or (siblings if beyond else own * self.prefer_own_tokens)
        said = (words(parameter.name) | words(holder)) - {"token"}
        first.sort(key=lambda sibling: -len(said & words(sibling.name)))
        return Need((*first, stand_in), holder)

    def meaning(self, artifact: Artifact, function: str, parameter: Parameter) -> Parameter:
        """A numeric parameter renamed for what the code does with it: its own name may be one letter."""
        ancestry = self.lineage(artifact.key)
        holder = _trace(ancestry, function, parameter)[0]
        lines = (self.project.sources[c.source].text.splitlines()[c.line - 1 : c.end_line] for c in ancestry)
        text = "\n".join(line for contract in lines for line in contract)
        name = "|".join(rf"\b_*{re.escape(each.strip('_'))}_*\b" for each in (parameter.name, holder) if each)
        for clock, span, moment in (
            (r"(?:block\.timestamp|\bnow\b)", "duration", "deadline"),
            (r"block\.number", "block", ""),
        ):
            if name and re.search(rf"{clock}\s*\+\s*(?:{name})(?!\s*\*)|(?:{name})\s*\+\s*{clock}", text):
                return replace(parameter, name=span)
            compared = rf"{clock}\s*[<>]=?\s*(?:{name})\s*[,)&|;]|(?:{name})\s*[<>]=?\s*{clock}\s*[,)&|;]"
            if name and moment and re.search(compared, text) and not is_named(parameter.name + " " + holder):
                return replace(parameter, name=moment)
        return parameter if is_named(parameter.name) else replace(parameter, name=holder)

    def _deployable(self, artifact: Artifact) -> list[Artifact]:
        others = [
            a
            for a in self.project.artifacts
            if a.kind == "contract" and a.creation and a.name != artifact.name
        ]
        return self._nearest(artifact, others)

    def _siblings(self, artifact: Artifact, type_name: str | None, wanted: frozenset[str]) -> list[Artifact]:
        def fit(other: Artifact) -> int:
            if other.name == type_name:
                return 3
            if not self.project.sources[other.source].in_scope:
                return 0
            if any(ancestor.name == type_name for ancestor in self.lineage(other.key)):
                return 2
            return int(bool(wanted) and wanted <= _function_names(other))

        return sorted(filter(fit, self._deployable(artifact)), key=lambda other: -fit(other))[:3]

    def _named(self, artifact: Artifact, name: str, holder: str, members: frozenset[str]) -> list[Artifact]:
        """For a bare address, a sibling that its name points to; or any beside it, if it is run as code."""
        nearby = [a for a in self._deployable(artifact) if self.project.sources[a.source].in_scope]
        said = (words(name) | words(holder)) - {"address", "addr", "new", "contract"}
        if says(name, _PERSON_NAMES) and not any(words(a.name) == said for a in nearby):
            return []
        matching = [a for a in nearby if said and said <= words(a.name)]
        is_code = "delegatecall" in members or says(name, "implementation impl logic lib library delegate")
        return (matching or [a for a in nearby if is_code and a.source == artifact.source])[:3]

    @staticmethod
    def _nearest(artifact: Artifact, others: list[Artifact]) -> list[Artifact]:
        def distance(other: Artifact) -> tuple[bool, int]:
            shared = os.path.commonpath([other.source, artifact.source])
            return other.source != artifact.source, -len(shared)

        return sorted(others, key=distance)


def _function_names(artifact: Artifact) -> frozenset[str]:
    return frozenset(entry["name"] for entry in artifact.abi if entry["type"] == "function")


def _stand_in(names: str, offered: frozenset[str], called: frozenset[str]) -> str | None:
    known = offered or called
    if known & _NFT_ONLY or (
        known and not known & {"transfer", "safeTransfer"} and says(names, "nft collection")
    ):
        return STAND_IN_NFT
    if known & _TOKEN_MOVES or "transfer" in offered:
        return STAND_IN_TOKEN
    if known or says(names, _PERSON_NAMES):
        return None
    if says(names, "nft collection erc721"):
        return STAND_IN_NFT
    return STAND_IN_TOKEN if says(names, _TOKEN_NAMES) else None


def _trace(
    ancestry: tuple[ContractOutline, ...], function: str, parameter: Parameter
) -> tuple[str, str | None, frozenset[str]]:
    """Follow a parameter into its variable: that variable's name, its type, and what is called on it."""
    everywhere = [f for contract in ancestry for f in contract.functions]
    name = parameter.name
    written = [p.type for f in everywhere if f.name == function for p in f.parameters if p.name == name]
    homes = [f for f in everywhere if f.name == function and any(p.name == name for p in f.parameters)]
    uses: list[tuple[FunctionOutline, str]] = [(home, name) for home in homes]
    for home in homes:
        for base, position, identifier in home.base_arguments:
            constructors = [
                f for c in ancestry if c.name == base for f in c.functions if f.name == "constructor"
            ]
            for inherited in constructors:
                if identifier == name and position < len(inherited.parameters):
                    uses.append((inherited, inherited.parameters[position].name))
                    written.append(inherited.parameters[position].type)
    holder = next((home.assigns[local] for home, local in uses if local in home.assigns), name)
    variables = [contract.variables[holder] for contract in ancestry if holder in contract.variables]
    if variables or not homes:
        uses += [(f, holder) for f in everywhere]
    types = [parameter.declared.removeprefix("contract "), *written, *variables]
    types += [home.casts[local] for home, local in uses if local in home.casts]
    bare = (text.partition("[")[0].strip() for text in types)
    type_name = next((text for text in bare if text.isidentifier() and text != "address"), None)
    members = frozenset(member for home, local in uses for member in home.members.get(local, ()))
    return holder.strip("_"), type_name, members
