"""The user's properties, and the calls under which their test claims that they hold."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from evmassay.plan.entries import Newcomer
from evmassay.scenario import abi
from evmassay.scenario.assets import BALANCE_OF
from evmassay.scenario.model import Origin
from evmassay.scenario.properties import BROKEN, EXHAUSTED, HOLDS, UNKNOWN, verdicts
from evmassay.scenario.stage import Stage
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact, Project

_PROPERTY = re.compile("invariant|echidna_|property_|statefulFuzz")
_NOT_A_HANDLER = re.compile("test|table|check_|fixture|(setUp|run|failed|afterInvariant|on[A-Z].*)$")
_WHY = {
    BROKEN: "fails",
    UNKNOWN: "needs a handler's own books, or a cheatcode that is no assertion,",
    EXHAUSTED: "runs out of gas",
}


def with_properties(
    origin: Origin, test: Artifact, stage: Stage, artifacts: Mapping[str, Artifact], project: Project
) -> tuple[Origin, dict[str, str]]:
    """Also why each of the other properties can't be used. `stage` stands at the end of the set-up."""
    functions = [abi.function_from_abi(entry) for entry in test.abi if entry["type"] == "function"]
    declared = [f for f in functions if _PROPERTY.match(f.name) and f.name != "afterInvariant"]
    if not declared:
        return replace(origin, code=b""), {}
    targets = _Targets(origin, stage)
    others = (f for f in functions if f not in declared and not f.is_view)
    if targets.has_own_handlers(f.name for f in others):
        cause = "it is meant for calls made through the test's own functions"
    elif limit := targets.other_limit:
        cause = f"it is meant only for the test's {limit}"
    else:
        cause = ""
    refused = {
        f.signature: cause or "it takes arguments, or returns something other than a bool"
        for f in declared
        if cause or f.inputs or [p.type for p in f.outputs] not in ([], ["bool"])
    }
    texts = [_text(project, artifacts[name]) for name in targets.handlers if name in artifacts]
    origin = replace(
        origin,
        properties=tuple(f for f in declared if f.signature not in refused),
        handlers=tuple(stage.addresses[name] for name in targets.handlers),
        calls=tuple(targets.calls(set(re.findall(r"\.\s*(\w+)\s*[({]", "".join(texts))))),
    )
    refused |= unusable(stage, origin)
    usable = tuple(f for f in origin.properties if f.signature not in refused)
    return replace(origin, properties=usable, code=origin.code if usable else b""), refused


def unusable(stage: Stage, origin: Origin) -> dict[str, str]:
    """Why properties show nothing about an attacker. `stage` stands at the end of the set-up."""
    signatures = tuple(function.signature for function in origin.properties)
    found: dict[str, str] = {}

    def look(when: str) -> None:
        for signature, verdict in zip(signatures, verdicts(stage.chain, origin, signatures), strict=True):
            if verdict != HOLDS:
                found.setdefault(signature, f"it {_WHY[verdict]} {when}")

    look("after the set-up")
    for entry in Newcomer(stage, stage.scenario.honest[0]).entries(deep=False):
        # A gift is no use of a contract, and may be just what breaks it.
        if entry.key[0] in stage.audited:
            with stage.trial():
                stage.play(entry.calls)
                look(f"once an honest user has called {entry.calls[-1].name}")
    return found


def _text(project: Project, artifact: Artifact) -> str:
    return "".join(
        "\n".join(project.sources[each.source].text.split("\n")[each.line - 1 : each.end_line])
        for each in lineage(project, artifact)
    )


class _Targets:
    """What forge-std's `StdInvariant` answers."""

    def __init__(self, origin: Origin, stage: Stage) -> None:
        self._origin, self._stage = origin, stage
        self._only, self._never = self._selectors("targetSelectors"), self._selectors("excludeSelectors")
        self._named = {*self._list("targetContracts"), *self._only}
        self._excluded = set(self._list("excludeContracts"))
        self.handlers = [
            name
            for name, code in stage.contracts.items()
            if code.stand_in and stage.addresses[name] in self._named and BALANCE_OF not in code.by_signature
        ]

    @property
    def other_limit(self) -> str | None:
        limits = ("targetSenders", "targetArtifacts", "targetArtifactSelectors", "targetInterfaces")
        return next((name for name in limits if self._list(name)), None)

    def has_own_handlers(self, names: Iterator[str]) -> bool:
        if self._named:
            return self._origin.address in self._named
        return any(not _NOT_A_HANDLER.match(name) for name in names)

    def calls(self, by_handlers: set[str]) -> Iterator[tuple[str, str]]:
        for name, code in self._stage.contracts.items():
            address = self._stage.addresses[name]
            is_target = address not in self._excluded and (not self._named or address in self._named)
            for function in (f for f in code.functions if not f.is_view and name not in self.handlers):
                selector = abi.selector(function.signature)
                is_chosen = selector in self._only.get(address, {selector}) - self._never.get(address, set())
                if (is_target and is_chosen) or function.name in by_handlers:
                    yield name, function.signature

    def _words(self, getter: str) -> list[int]:
        at = self._origin.address
        [answer] = self._stage.chain.read_with({at: self._origin.code}, at, [abi.selector(f"{getter}()")])
        data = answer or b""
        return [int.from_bytes(data[start : start + 32]) for start in range(0, len(data), 32)]

    def _list(self, getter: str) -> list[int]:
        return self._words(getter)[2:]

    def _selectors(self, getter: str) -> dict[int, set[bytes]]:
        """An array of `(address, bytes4[])`."""
        words = self._words(getter)
        found: dict[int, set[bytes]] = {}
        for offset in words[2 : 2 + words[1]] if words[1:] else ():
            address, _, count, *rest = words[2 + offset // 32 :]
            found.setdefault(address, set()).update(word.to_bytes(32)[:4] for word in rest[:count])
        return found
