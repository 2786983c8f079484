"""What an address parameter stands for: a token, another of the user's contracts, or a person."""

import os.path
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from evmassay.plan.guesses import is_named, says, words
from evmassay.plan.pool import kind_by_name
from evmassay.scenario.abi import Function, Parameter, function_from_abi, is_word, selector, word_mask
from evmassay.scenario.codes import (
    STAND_IN_ISSUED,
    STAND_IN_NFT,
    STAND_IN_ORACLE,
    STAND_IN_OUTSIDE,
    STAND_IN_SIX_DECIMALS,
    STAND_IN_TOKEN,
    built_in,
)
from evmassay.scenario.expressions import Expr, Num
from evmassay.solidity.outline import ContractOutline, FunctionOutline, lineage
from evmassay.solidity.project import Artifact, Project
from evmassay.system.deploy import outside
from evmassay.system.deploy.kinds import PERSON_NAMES, Usage, stand_in_for

_OF_ANY_ADDRESS = frozenset(
    {"call", "send", "staticcall", "sendValue", "balance", "code", "isContract", "push", "pop"}
)
_DELEGATING = frozenset({"delegatecall", "functionDelegateCall", "clone", "cloneDeterministic"})
INITIALISER_NAMES = "init initialize initialise initializer setup configure"
CODE_NAMES = "implementation impl logic template singleton mastercopy"


@dataclass(frozen=True)
class Need:
    candidates: tuple[Artifact | str, ...]
    """Siblings and the names of stand-ins, the best first. With none, a person will do."""
    holder: str
    """The variable that keeps it: parameters with the same holder get the same contract."""
    is_code: bool = False
    """It is run by a proxy, or copied by a factory, and never called itself."""
    settings: tuple[Expr, ...] = ()
    """For the stand-in's constructor."""


@dataclass(frozen=True)
class _Trace:
    """Where a parameter goes."""

    holders: tuple[str, ...]
    types: tuple[str, ...]
    """Those that it is declared as or cast to, the most telling first."""
    members: frozenset[str]


class Needs:
    def __init__(self, project: Project, *, prefer_own_tokens: bool) -> None:
        self.project = project
        self.prefer_own_tokens = prefer_own_tokens
        self.lineage = cache(lambda key: lineage(project, self._by_key[key]))
        self._by_key = {artifact.key: artifact for artifact in project.artifacts}

    def of(self, artifact: Artifact, function: str, parameter: Parameter) -> Need:
        trace = _trace(self.lineage(artifact.key), function, parameter)
        trace = trace if trace.types or trace.members else self._as_a_member(artifact, trace, parameter.name)
        holder, type_name, members = trace.holders[0], next(iter(trace.types), None), trace.members
        usage = self._usage(artifact, trace, parameter.name)
        offered, called = (
            replace(usage, signatures=self._signatures(artifact, trace.types[:1])).offered,
            usage.called,
        )
        siblings = self._siblings(artifact, type_name, (called & offered or offered) if offered else called)
        is_code = bool(members & _DELEGATING) or says(usage.names, CODE_NAMES)
        if not called and not offered and self._is_a_caller(artifact, holder):
            return Need(tuple(self._named(artifact, parameter.name, holder, is_code)), holder)
        stand_in = None if is_code and not called else stand_in_for(usage)
        if stand_in is None and (settings := self._as_an_oracle(artifact, trace, usage)):
            return Need((*siblings, STAND_IN_ORACLE), holder, settings=settings)
        is_unserved = stand_in is None or (stand_in == STAND_IN_TOKEN and usage.is_no_token)
        if is_unserved and not is_code and not self._is_a_caller(artifact, holder):
            asked = [f for f in self._functions(artifact, trace.types) if f.name in called]
            if settings := outside.settings(asked):
                return Need((*siblings, STAND_IN_OUTSIDE), holder, settings=settings)
        if stand_in is None:
            untyped = not offered and not called
            named = self._named(artifact, parameter.name, holder, is_code) if untyped else []
            return Need(tuple(siblings or named), holder, is_code and not called)
        if stand_in not in (STAND_IN_TOKEN, STAND_IN_NFT, STAND_IN_ISSUED):
            # `deposit` and `withdraw` are common names, so here a sibling must fit the whole type.
            fitting = (s for s in siblings if usage.signatures <= self._signatures(s, [s.name]))
            return Need((*(s for s in fitting if s.name == type_name or not _is_mock(s)), stand_in), holder)
        # A type that the user wrote as a whole contract means that contract. Behind a mere interface,
        # a token in the same file is tried in some worlds only: it may be a mock.
        exact = [s for s in siblings if s.name == type_name and self.project.sources[s.source].in_scope]
        own = [s for s in siblings if s.source == artifact.source]
        beyond = (called & offered) - {f.name for f in built_in(stand_in).functions} or "mint" in called
        first = exact or (siblings if beyond else own * self.prefer_own_tokens)
        said = (words(parameter.name) | words(holder)) - {"token"}
        first.sort(key=lambda sibling: -len(said & words(sibling.name)))
        # A contract that asks for a token's decimals is meant to work with few.
        has_six = says(usage.names, "usdc usdt") or (not self.prefer_own_tokens and "decimals" in called)
        is_plain = stand_in == STAND_IN_TOKEN
        return Need((*first, *[STAND_IN_SIX_DECIMALS] * (has_six and is_plain), stand_in), holder)

    def _as_a_member(self, artifact: Artifact, trace: _Trace, name: str) -> _Trace:
        """What the code does with a struct's member of this name, as in `IOracle(market.oracle).price()`."""
        member = re.escape(name.strip("_"))
        uses = re.findall(rf"\b([A-Z]\w*)\(\s*\w+\.{member}\s*\)\s*\.\s*(\w+)", self._text(artifact))
        types = tuple(dict.fromkeys(kind for kind, _ in uses))
        return _Trace(trace.holders, types, frozenset(called for _, called in uses))

    def _as_an_oracle(self, artifact: Artifact, trace: _Trace, usage: Usage) -> tuple[Expr, ...]:
        """The stand-in oracle's settings, if all that the code does with the address is ask for prices."""
        functions = self._functions(artifact, trace.types)
        asked = [f for f in functions if f.name in usage.called and f.name != "decimals"]
        numbers = [(f, at) for f in asked for at, p in enumerate(f.inputs) if kind_by_name(p) == "amount"]
        names = " ".join((usage.names, *trace.types, *usage.called))
        is_served = all(f.is_view and 0 < len(f.outputs) < 3 and _is_a_price(f.outputs[0]) for f in asked)
        if not (
            asked
            and is_served
            and len(numbers) < 2
            and says(names, "oracle price feed quote value valuer worth")
        ):
            return ()
        written = {n for contract in self.lineage(artifact.key) for n in contract.numbers}
        code = artifact.runtime  # A library's constant is in no contract's own source.
        written |= {n for n in [10**36] if n.to_bytes(15) in code}
        unit = next((n for n in (10**36, 10**8, 10**18, 10**6) if n in written), 10**18)
        converter, place = (
            (int.from_bytes(selector(numbers[0][0].signature)), numbers[0][1]) if numbers else (0, 0)
        )
        return Num(unit), Num(converter << 224), Num(place)

    def _is_a_caller(self, artifact: Artifact, holder: str) -> bool:
        """Whether the code compares it with its caller, and never passes it on as a token would be."""
        name, text = rf"\b_*{re.escape(holder)}_*\b", self._text(artifact)
        is_compared = re.search(rf"msg\.sender\s*[=!]=\s*{name}|{name}\s*[=!]=\s*msg\.sender", text)
        return bool(holder and is_compared) and not re.search(rf"\(\s*{name}\s*\)\s*\.", text)

    def usage_of_variable(
        self, artifact: Artifact, variable: str, types: Sequence[str], members: Sequence[str]
    ) -> Usage:
        """`types` and `members` are those seen where it gets its value."""
        trace = _trace(self.lineage(artifact.key), "", Parameter(variable, "address"))
        seen = _Trace(trace.holders, (*types, *trace.types), trace.members.union(members))
        return self._usage(artifact, seen, variable)

    def _usage(self, artifact: Artifact, trace: _Trace, name: str) -> Usage:
        signatures = self._signatures(artifact, trace.types)
        called = trace.members - _OF_ANY_ADDRESS - _DELEGATING
        # Without a type, `transfer` sends ether.
        return Usage(
            " ".join((name, *trace.holders, *(each for each in trace.types if "721" in each))),
            signatures,
            called if signatures else called - {"transfer"},
        )

    def _signatures(self, artifact: Artifact, types: Iterable[str]) -> frozenset[str]:
        return frozenset(function.signature for function in self._functions(artifact, types))

    def _functions(self, artifact: Artifact, types: Iterable[str]) -> list[Function]:
        declared = ([a for a in self.project.artifacts if a.name == name] for name in types)
        entries = (entry for each in declared if each for entry in self._nearest(artifact, each)[0].abi)
        return list(dict.fromkeys(function_from_abi(e) for e in entries if e["type"] == "function"))

    def meaning(self, artifact: Artifact, function: str, parameter: Parameter) -> Parameter:
        """A numeric parameter renamed for what the code does with it: its own name may be one letter."""
        holder = _trace(self.lineage(artifact.key), function, parameter).holders[0]
        text = self._text(artifact)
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

    def _text(self, artifact: Artifact) -> str:
        """Of the contract and its ancestors, without the others in their files."""
        sources, ancestry = self.project.sources, self.lineage(artifact.key)
        lines = (sources[each.source].text.splitlines()[each.line - 1 : each.end_line] for each in ancestry)
        return "\n".join(line for contract in lines for line in contract)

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

    def _named(self, artifact: Artifact, name: str, holder: str, is_code: bool) -> list[Artifact]:
        """For a bare address, a sibling that its name points to; or any beside it, if it is run as code."""
        nearby = [a for a in self._deployable(artifact) if self.project.sources[a.source].in_scope]
        said = (words(name) | words(holder)) - {"address", "addr", "new", "contract"}
        if says(name, PERSON_NAMES) and not any(words(a.name) == said for a in nearby):
            return []
        matching = [a for a in nearby if said and said <= words(a.name)]
        if matching or not (is_code or says(name, "lib library delegate")):
            return matching[:3]
        # `VaultFactory` copies `Vault`, and is likely to name it.
        text = self._text(artifact)
        kin = [a for a in nearby if words(a.name) <= said | words(artifact.name)]
        mentioned = [a for a in nearby if re.search(rf"\bI?{re.escape(a.name)}\b", text)]
        is_proxy = any(entry["type"] == "fallback" for entry in artifact.abi)
        others = [a for a in nearby if is_proxy or a.source == artifact.source]
        return sorted(kin or mentioned or others, key=lambda other: not _is_initialised(other))[:3]

    @staticmethod
    def _nearest(artifact: Artifact, others: list[Artifact]) -> list[Artifact]:
        def distance(other: Artifact) -> tuple[bool, int]:
            shared = os.path.commonpath([other.source, artifact.source])
            return other.source != artifact.source, -len(shared)

        return sorted(others, key=distance)


def _is_a_price(result: Parameter) -> bool:
    return is_word(result.type) and "int" in result.type and word_mask(result.type) >= 2**64 - 1


def _function_names(artifact: Artifact) -> frozenset[str]:
    return frozenset(entry["name"] for entry in artifact.abi if entry["type"] == "function")


def _is_initialised(artifact: Artifact) -> bool:
    return any(says(name, INITIALISER_NAMES) for name in _function_names(artifact))


def _is_mock(artifact: Artifact) -> bool:
    return says(artifact.name, "mock fake dummy test")


def _trace(ancestry: tuple[ContractOutline, ...], function: str, parameter: Parameter) -> _Trace:
    """Follow a parameter, through base constructors, into the variables that keep it."""
    everywhere = [f for contract in ancestry for f in contract.functions]
    constructors = {c.name: f for c in ancestry for f in c.functions if f.name == "constructor"}
    name = parameter.name
    homes = [f for f in everywhere if f.name == function and any(p.name == name for p in f.parameters)]
    uses: list[tuple[FunctionOutline, str]] = [(home, name) for home in homes]
    for home, local in uses:
        for base, position, identifier in home.base_arguments:
            inherited = constructors.get(base)
            if inherited and identifier == local and position < len(inherited.parameters):
                use = (inherited, inherited.parameters[position].name)
                uses += [use] * (use not in uses)
    types = [parameter.declared.removeprefix("contract ")]
    types += [p.type for home, local in uses for p in home.parameters if p.name == local]
    holders = [*dict.fromkeys(home.assigns[local] for home, local in uses if local in home.assigns)] or [name]
    for holder in holders:
        variables = [contract.variables[holder] for contract in ancestry if holder in contract.variables]
        types += variables
        if variables or not homes:
            uses += [(f, holder) for f in everywhere]
    types += [home.casts[local] for home, local in uses if local in home.casts]
    bare = dict.fromkeys(text.partition("[")[0].strip() for text in types)
    return _Trace(
        tuple(holder.strip("_") for holder in holders),
        tuple(text for text in bare if text.isidentifier() and text != "address"),
        frozenset(member for home, local in uses for member in home.members.get(local, ())),
    )
