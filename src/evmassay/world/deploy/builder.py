"""Deploying a contract and what it depends on, by trying likely arguments until its constructor accepts."""

import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from evmassay.chain.machine import GAS_LIMIT
from evmassay.solidity.bytecode import metadata, opcodes
from evmassay.solidity.project import Artifact
from evmassay.world import abi, guesses
from evmassay.world.abi import Function, Parameter
from evmassay.world.codes import built_in, code_of
from evmassay.world.deploy.needs import Needs
from evmassay.world.expressions import ETHER, ZERO, Expr, Hash, Items, Num, Ref, Text, View
from evmassay.world.filling import diagonal, options
from evmassay.world.rewrite import expressions
from evmassay.world.scenario import Adopt, Code, Deploy, Scenario, Step
from evmassay.world.stage import Mark, Stage

_TRIES = 600
_EXHAUSTED_TRIES = 60
_MOST_CONTRACTS = 12
_DELEGATECALL = 0xF4
_ENDOWMENTS = (100 * 10**18, 10**18, 10 * 10**18)

Saved = tuple[Mark, int, dict[str, Code], dict[str, str]]


class Undeployable(Exception):
    """Says why a contract could not be deployed, and what the user can do."""


class Builder:
    """Grows a scenario's set-up, playing each step on the stage as it is added."""

    def __init__(self, stage: Stage, needs: Needs, variant: int) -> None:
        self.stage = stage
        self.needs = needs
        self.variant = variant
        self.deployer = stage.scenario.deployer
        self.setup: list[Step] = []
        self.contracts: dict[str, Code] = {}
        self.artifacts: dict[str, Artifact] = {}
        """The artifact behind each of the user's contracts, by its name in the scenario."""
        self.numbers: set[int] = set()
        self._provided: dict[str, str] = {}
        self._under_way: set[str] = set()
        self._holders: dict[tuple[str, str], str] = {}

    def scenario(self) -> Scenario:
        codes = tuple({code.name: code for code in self.contracts.values()}.values())
        return replace(self.stage.scenario, codes=codes, setup=tuple(self.setup))

    def add(self, *steps: Step) -> bool:
        """Keep the steps if they all succeed."""
        mark = self.stage.mark()
        if self.stage.succeeds(steps):
            self.setup += steps
            return True
        self.stage.back(mark, keep=False)
        return False

    def save(self) -> Saved:
        return self.stage.mark(), len(self.setup), dict(self.contracts), dict(self._provided)

    def take_back(self, saved: Saved) -> None:
        mark, steps, self.contracts, self._provided = saved
        self.stage.back(mark, keep=False)
        del self.setup[steps:]
        self.artifacts = {name: a for name, a in self.artifacts.items() if name in self.contracts}
        self.stage.survey(self.contracts)

    def deploy(self, artifact: Artifact) -> str:
        if artifact.key in self._provided:
            return self._provided[artifact.key]
        self._under_way.add(artifact.key)
        try:
            code = self._code(artifact)
            lists = [
                self.choices(artifact, "constructor", parameter) for parameter in code.constructor.inputs
            ]
            name = self._fresh_name(artifact.name)
            step = self._construct(name, code, lists)
        finally:
            self._under_way.discard(artifact.key)
        self._register(name, self._with_delegated_functions(step, code), artifact)
        self._provided[artifact.key] = name
        self.adopt_created(name)
        return name

    def _code(self, artifact: Artifact) -> Code:
        by_key = {a.key: a for a in self.needs.project.artifacts}
        keys = [f"{link.source}:{link.library}" for link in artifact.links]
        libraries = {key: self.deploy(by_key[key]) for key in keys}
        ancestry = self.needs.lineage(artifact.key)
        self.numbers.update(number for contract in ancestry for number in contract.numbers)
        durations = sorted({span for contract in ancestry for span in contract.durations})
        name = re.sub(r"\W", "_", artifact.name)
        while name in self.stage.codes or name in ("StandInToken", "StandInNft"):
            name += "_"
        code = self.stage.codes[name] = code_of(artifact, name, libraries, tuple(durations))
        return code

    def _register(self, name: str, code: Code, artifact: Artifact | None) -> None:
        self.contracts[name] = self.stage.codes[code.name] = code
        if artifact:
            self.artifacts[name] = artifact
        self.stage.survey(self.contracts)

    def _construct(self, name: str, code: Code, lists: list[Sequence[Expr]]) -> Deploy:
        reasons: dict[str, None] = {}
        exhausted = 0
        for arguments, value in self.attempts(code.constructor, lists):
            step = Deploy(self.deployer, name, code.name, arguments, value)
            mark = self.stage.mark()
            receipt = self.stage.do(step)
            if receipt.ok and self.stage.chain.code(self.stage.addresses[name]):
                self.setup.append(step)
                return step
            self.stage.back(mark, keep=False)
            if receipt.ok:
                reasons["it leaves no code behind"] = None
            elif receipt.gas >= GAS_LIMIT:
                reasons["it uses up all gas"] = None
                exhausted += 1
                if exhausted > _EXHAUSTED_TRIES:
                    break
            else:
                reasons[abi.revert_reason(receipt.output, code.errors)] = None
        raise Undeployable(
            f"The constructor of {code.contract} failed with every set of arguments that was tried "
            f"({'; '.join(islice(reasons, 3))}). Add a small contract that inherits from {code.contract} "
            "and passes working arguments, and audit that."
        )

    def attempts(
        self, function: Function, lists: list[Sequence[Expr]]
    ) -> Iterator[tuple[tuple[Expr, ...], Expr]]:
        amounts = [*_ENDOWMENTS, *sorted(n for n in self.numbers if 10**12 <= n <= 10**22)[:4]]
        values = [*(Num(n, ETHER) for n in dict.fromkeys(amounts)), ZERO] if function.payable else [ZERO]
        for *arguments, value in islice(diagonal([*lists, values]), _TRIES):
            yield tuple(arguments), value
        # Settings often must rise, or lists agree in length, all at once: too far for the diagonal.
        for shift in range(1, 6):
            for value in (values[0], values[-1]):
                yield tuple(each[min(shift, len(each) - 1)] for each in lists), value
                yield tuple(each[(at * shift) % len(each)] for at, each in enumerate(lists)), value

    def choices(
        self, artifact: Artifact, function: str, parameter: Parameter, *, reuse: bool = False
    ) -> Sequence[Expr]:
        """An owner's likely values for one parameter. Contracts that it needs are deployed on the way."""

        def leaf(part: Parameter) -> Sequence[Expr]:
            if part.type == "address":
                people = [Ref(name) for name in (self.deployer, *self.stage.scenario.honest[-2::-1])]
                provided = self.provide(artifact, function, part, reuse=reuse)
                if provided is None:
                    return [*people, *map(Ref, self.contracts)]
                return [Ref(provided)] if abi.array_of(parameter.type) else [Ref(provided), *people]
            if part.type == "string":
                return [Text("EX" if guesses.says(part.name, "symbol") else "Example")]
            if part.type.startswith("bytes") or part.type == "function":
                return [Hash(("string",), (Text(part.name),)), ZERO]
            unnamed = (7 * guesses.DAY,) * self.variant
            return guesses.settings(self.needs.meaning(artifact, function, part), unnamed)

        found = list(options(parameter, leaf))
        if abi.array_of(parameter.type) and self.variant % 2 == 0:
            # Several owners or payees make a truer world than one.
            found.sort(key=lambda items: not (isinstance(items, Items) and len(items.items) == 3))
        return found

    def provide(self, artifact: Artifact, function: str, parameter: Parameter, *, reuse: bool) -> str | None:
        """The contract that an address parameter calls for, deployed if need be."""
        need = self.needs.of(artifact, function, parameter)
        for candidate in need.candidates:
            if isinstance(candidate, str):
                return self._stand_in(candidate, need.holder, most=1 if reuse else 3)
            if function == "constructor" and isinstance(need.candidates[-1], str):
                # Two token arguments mean two tokens.
                holder = self._holders.setdefault((artifact.key, candidate.key), need.holder)
                if holder != need.holder:
                    continue
            if candidate.key not in self._under_way and len(self.contracts) < _MOST_CONTRACTS:
                try:
                    return self.deploy(candidate)
                except Undeployable:
                    continue
        return None

    def _stand_in(self, kind: str, holder: str, most: int) -> str:
        key = f"{kind}/{holder.lower()}"
        same_kind = [name for name, code in self.contracts.items() if code.name == kind]
        if key not in self._provided and len(same_kind) >= most:
            return same_kind[0]
        if key not in self._provided:
            code = self.stage.codes[kind] = built_in(kind)
            plain = guesses.says(holder, "token asset coin nft collection") and len(holder) < 24
            name = self._provided[key] = self._fresh_name(holder if plain else kind.removeprefix("StandIn"))
            self.add(Deploy(self.deployer, name, kind))
            self._register(name, code, None)
        return self._provided[key]

    def _with_delegated_functions(self, step: Deploy, code: Code) -> Code:
        """A proxy also offers the functions of the contract that it was given."""
        runtime = self.stage.chain.code(self.stage.addresses[step.name])
        if "" not in code.by_signature or _DELEGATECALL not in opcodes(runtime):
            return code
        given = [e.name for e in expressions(step) if isinstance(e, Ref) and e.name in self.artifacts]
        behind = [f for name in given[:1] for f in self.contracts[name].functions]
        return replace(
            code, functions=(*code.functions, *(f for f in behind if f.signature not in code.by_signature))
        )

    def adopt_created(self, parent: str) -> None:
        """Name the contracts that `parent` has created and shows through a getter."""
        stage = self.stage
        by_metadata = {metadata(a.runtime): a for a in self.needs.project.artifacts if metadata(a.runtime)}
        for getter in self.contracts[parent].functions:
            inputs, outputs = ([p.type for p in each] for each in (getter.inputs, getter.outputs))
            if getter.is_view and inputs in ([], ["uint256"]) and outputs == ["address"]:
                view = View(parent, getter.signature, (ZERO,) * len(inputs))
                address = (stage.maybe(view) or 0) & abi.word_mask("address")
                artifact = by_metadata.get(metadata(stage.chain.code(address)))
                if (
                    artifact
                    and address not in stage.addresses.values()
                    and len(self.contracts) < _MOST_CONTRACTS
                ):
                    name, code = self._fresh_name(artifact.name), self._code(artifact)
                    self.add(Adopt(name, code.name, view))
                    self._register(name, code, artifact)
                    self._provided.setdefault(artifact.key, name)
                    self.adopt_created(name)

    def _fresh_name(self, wanted: str) -> str:
        stem = re.sub(r"\W", "", wanted, flags=re.ASCII).strip("_") or "target"
        stem = re.sub(r"^[A-Z]+(?![a-z])|^[A-Z]", lambda capitals: capitals[0].lower(), stem)
        stem = stem if stem[0].isalpha() and not keyword.iskeyword(stem) else "the" + stem.capitalize()
        taken = {*self.stage.actors, *self.contracts}
        return next(name for n in range(1, 99) if (name := stem + str(n) * (n > 1)) not in taken)
