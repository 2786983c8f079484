"""Deploying a contract and what it depends on, by trying likely arguments until its constructor accepts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from evmassay.chain.machine import GAS_LIMIT
from evmassay.plan import guesses
from evmassay.plan.filling import diagonal, options
from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.codes import STAND_IN_NFT, STAND_IN_SIX_DECIMALS
from evmassay.scenario.expressions import ETHER, ZERO, Encode, Expr, Hash, Items, Num, Ref, Text, View
from evmassay.scenario.model import Adopt, Call, Code, Deploy
from evmassay.scenario.rewrite import children, expressions
from evmassay.scenario.stage import Stage
from evmassay.scenario.widths import MOST_CONSTRUCTOR_WORDS, excess, width
from evmassay.solidity.bytecode import metadata, opcodes
from evmassay.solidity.project import Artifact
from evmassay.system.deploy import fixed, proxies, standins
from evmassay.system.deploy.needs import CODE_NAMES, INITIALISER_NAMES, Needs
from evmassay.system.deploy.ordering import orders
from evmassay.system.deploy.site import MOST_CONTRACTS, Site

CREATES = frozenset({0xF0, 0xF5})

Ordered = TypeVar("Ordered", Call, Deploy)

_TRIES = 600
_INITIALISER_TRIES = 200
_ENCODED_TRIES = 20
_EXHAUSTED_TRIES = 60
_A_NEAR_CAP = Num(10**23)
"""In one world users can fill a cap, and in the other nobody comes near it."""
_WHOLES = (10_000, 100, 10**6, 10**18)
"""What shares usually add up to. The check may be in a contract that is yet to be created."""
_ID_TYPES = ("uint16", "uint32", "uint64")
_ENDOWMENTS = (100 * 10**18, 10**18, 10 * 10**18)


class Undeployable(Exception):
    """Says why a contract could not be deployed, and what the user can do."""


def _takes_signatures(artifact: Artifact, setting: Parameter) -> bool:
    """Whether the setting may be how many it takes in a list."""
    types = {each["type"] for entry in artifact.abi for each in entry.get("inputs", ())}
    return guesses.says(setting.name, guesses.THRESHOLDS) and not types.isdisjoint(("bytes[]", "tuple[]"))


def _is_a_list_of_numbers(abi_type: str) -> bool:
    return abi_type.endswith("[]") and abi.is_uint(abi_type.removesuffix("[]"))


def _rising(prices: Expr) -> Expr:
    """Tiers that cost the same would hide any mix-up between them."""
    items = enumerate(children(prices), 1)
    return Items(tuple(Num(each.value * n) if isinstance(each, Num) else each for n, each in items))


class Builder(Site):
    def __init__(self, stage: Stage, needs: Needs, variant: int, parts: fixed.Parts | None = None) -> None:
        """The stage must have started with the stand-ins of `parts`."""
        super().__init__(stage, needs)
        self.variant = variant
        self._parts = parts or {}
        self._under_way: set[str] = set()
        self._listed = 2
        self._missed = 0
        """How often a contract was wanted while its own constructor was still waiting for arguments."""
        self._holders: dict[tuple[str, str], str] = {}
        self._by_metadata = {metadata(a.runtime): a for a in needs.project.artifacts if metadata(a.runtime)}
        fixed.adopt(self, self._parts)

    def deploy(self, artifact: Artifact, *, run_by: Artifact | None = None) -> str:
        """`run_by` is the proxy or factory that wants it only for its code."""
        key = f"code/{artifact.key}" if run_by else artifact.key
        if key in self.provided:
            return self.provided[key]
        self._under_way.add(artifact.key)
        try:
            code = self._code(artifact)
            if width(code.constructor) > MOST_CONSTRUCTOR_WORDS:
                cause = excess(code.constructor, MOST_CONSTRUCTOR_WORDS)
                raise Undeployable(f"The constructor of {code.contract} was not called: {cause}.")
            step = self._constructed(artifact, code)
            is_cloned = run_by is not None and bool(CREATES & opcodes(run_by.runtime))
            is_implementation = is_cloned or self._is_upgradeable(step, artifact)
        finally:
            self._under_way.discard(artifact.key)
        if is_implementation:
            name = proxies.add_implementation(self, step, code, artifact)
            self.provided[key] = name = name if run_by else proxies.add_proxy(self, name, code)
        elif artifact.key in self.provided:
            return self.provided[artifact.key]
        else:
            self.add(step)
            self.register(step.name, self._with_delegated_functions(step, code), artifact)
            self.provided[artifact.key] = self.provided[key] = name = step.name
        self.adopt_created(name)
        return name

    def _constructed(self, artifact: Artifact, code: Code) -> Deploy:
        """A list of tokens has two, unless the constructor wants more."""
        try:
            lists = self._with_a_member(code, self._constructor_choices(artifact, code))
            return self._construct(self.fresh_name(artifact.name), code, lists)
        except Undeployable:
            has_a_list = any(each.type == "address[]" for each in code.constructor.inputs)
            if not has_a_list or self._listed == standins.MOST_TOKENS:
                raise
        self._listed = standins.MOST_TOKENS
        return self._constructed(artifact, code)

    def _code(self, artifact: Artifact) -> Code:
        fixed.expect(self.needs, artifact, self._parts)
        by_key = {a.key: a for a in self.needs.project.artifacts}
        keys = [f"{link.source}:{link.library}" for link in artifact.links]
        return self.code_for(artifact, {key: self.deploy(by_key[key]) for key in keys})

    def _constructor_choices(self, artifact: Artifact, code: Code) -> list[Sequence[Expr]]:
        """A proxy may insist on an encoded call to the initialiser of what it is given."""
        inputs = code.constructor.inputs
        lists = [self.choices(artifact, "constructor", each) for each in inputs]
        given = [e.name for e, *_ in lists if isinstance(e, Ref) and e.name in self.artifacts]
        if not given or "" not in code.by_signature or all(each.type != "bytes" for each in inputs):
            return lists
        behind = self._code(self.artifacts[given[0]])
        named = proxies.initialisers(behind)
        # Under any name, an initialiser is locked on the implementation or works there only once.
        calls = [
            call
            for function in named or [f for f in behind.functions if f.inputs and not f.is_view]
            for call in self.calls(given[0], function, _ENCODED_TRIES if named else 2)
            if named or not self.stage.works((call, call))
        ]
        calls.sort(key=lambda call: not named and self.stage.works((call,)))
        encoded = [Encode(call.function, call.arguments) for call in calls]
        return [
            [*each, *encoded] if p.type == "bytes" else each for p, each in zip(inputs, lists, strict=True)
        ]

    def _with_a_member(self, code: Code, lists: list[Sequence[Expr]]) -> list[Sequence[Expr]]:
        """Where people are listed with their shares, the attacker is one of them in some worlds."""
        kinds, scenario = [each.type for each in code.constructor.inputs], self.stage.scenario
        shares = [at for at, kind in enumerate(kinds) if _is_a_list_of_numbers(kind)]
        listed = [at for at, each in enumerate(lists) if each[0] == Items((Ref(self.deployer),))]
        if not (self.variant and shares and len(listed) == 1):
            return lists
        [people] = listed
        members = Items(tuple(map(Ref, (self.deployer, scenario.honest[0], scenario.attackers[0]))))
        changed = [
            sorted(each, key=lambda e: (len(children(e)) > len(set(children(e))), -len(children(e))))
            if kind == "address[]"
            else each
            for kind, each in zip(kinds, lists, strict=True)
        ]
        changed[people] = [members, *lists[people]]
        for at in shares:
            changed[at] = sorted(lists[at], key=lambda each: len(children(each)) != len(members.items))
        return changed

    def _is_upgradeable(self, step: Deploy, artifact: Artifact) -> bool:
        """It says so, or its initialiser works behind a proxy and only there."""
        code = self.stage.codes[step.code]
        if not proxies.initialisers(code):
            return False
        if proxies.is_locked(self, artifact) or "proxiableUUID()" in code.by_signature:
            return True
        saved = self.save()
        self.add(step)
        self.register(step.name, code, artifact)
        fails = proxies.keeps_no_settings(self, step.name) and not self._initialise(step.name)
        found = fails and self._initialise(proxies.add_proxy(self, step.name, code))
        self.take_back(saved)
        return found

    def _initialise(self, name: str) -> bool:
        return any(
            self.add(call)
            for function in proxies.initialisers(self.contracts[name])
            for call in self.calls(name, function, _INITIALISER_TRIES)
        )

    def calls(self, name: str, function: Function, limit: int) -> Iterator[Call]:
        """The owner's likely calls of a function, in one step with what he has done before."""
        lists = [self.choices(self.artifacts[name], function.name, p) for p in function.inputs]
        for arguments, value in islice(self.attempts(function, lists), limit):
            call = Call(self.deployer, name, function.signature, arguments, value, joined=True)
            # Later on, two tokens may differ by what the contract has been told of them.
            yield self._in_order(call) if guesses.says(function.name, INITIALISER_NAMES) else call

    def _construct(self, name: str, code: Code, lists: list[Sequence[Expr]]) -> Deploy:
        """A step that works. It is not yet added."""
        reasons: dict[str, None] = {}
        exhausted = 0
        for arguments, value in self.attempts(code.constructor, lists):
            step = self._in_order(Deploy(self.deployer, name, code.name, arguments, value))
            with self.stage.trial():
                receipt = self.stage.do(step)
                if receipt.ok and self.stage.chain.code(self.stage.addresses.pop(name)):
                    return step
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

    def _in_order(self, step: Ordered) -> Ordered:
        """With its addresses sorted, if it works that way round and not the other."""
        for ascending, descending in orders(self.stage, step.arguments):
            rising, falling = (replace(step, arguments=each) for each in (ascending, descending))
            if self._works(rising) and not self._works(falling):
                return rising
        return step

    def _works(self, step: Call | Deploy) -> bool:
        works = self.stage.works((step,))
        if isinstance(step, Deploy):
            self.stage.addresses.pop(step.name, None)
        return works

    def attempts(
        self, function: Function, lists: list[Sequence[Expr]]
    ) -> Iterator[tuple[tuple[Expr, ...], Expr]]:
        amounts = [*_ENDOWMENTS, *sorted(n for n in self.numbers if 10**12 <= n <= 10**22)[:4]]
        values = [*(Num(n, ETHER) for n in dict.fromkeys(amounts)), ZERO] if function.payable else [ZERO]
        yield from ((arguments, values[0]) for arguments in self._aligned(function, lists))
        for *arguments, value in islice(diagonal([*lists, values]), _TRIES):
            yield tuple(arguments), value
        # Settings often must rise, or lists agree in length, all at once: too far for the diagonal.
        for shift in range(1, 6):
            for value in (values[0], values[-1]):
                yield tuple(each[min(shift, len(each) - 1)] for each in lists), value
                yield tuple(each[(at * shift) % len(each)] for at, each in enumerate(lists)), value

    def _aligned(self, function: Function, lists: list[Sequence[Expr]]) -> Iterator[tuple[Expr, ...]]:
        """Lists of one length, with no address twice. Their numbers may be shares of a round number."""
        kinds = [each.type for each in function.inputs]
        for length in (3, 2) if "address[]" in kinds and self.variant % 2 == 0 else ():
            fitting = [
                [
                    e
                    for e in each
                    if isinstance(e, Items)
                    and len(e.items) == length
                    and (kind != "address[]" or len(set(e.items)) == length)
                ]
                if kind.endswith("[]")
                else each
                for kind, each in zip(kinds, lists, strict=True)
            ]
            if all(fitting):
                yield tuple(each[0] for each in fitting)
                written = sorted(
                    (n for n in self.numbers if n >= 100 and str(n).rstrip("0") == "1"), reverse=True
                )
                for whole in dict.fromkeys((*written, *_WHOLES)):
                    shares = Items(
                        (*(Num(whole // 4),) * (length - 1), Num(whole - whole // 4 * (length - 1)))
                    )
                    yield tuple(
                        shares if _is_a_list_of_numbers(kind) else each[0]
                        for kind, each in zip(kinds, fitting, strict=True)
                    )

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
                if not (array := abi.array_of(parameter.type)):
                    return [Ref(provided), *people]
                ranks = (
                    range(1, min(array[1] or self._listed, standins.MOST_TOKENS))
                    if self.contracts[provided].stand_in
                    else ()
                )
                others = (self.provide(artifact, function, part, reuse=reuse, rank=rank) for rank in ranks)
                return [Ref(name) for name in dict.fromkeys((provided, *others)) if name]
            if part.type == "string":
                return [Text("EX" if guesses.says(part.name, "symbol") else "Example")]
            if part.type.startswith("bytes") or part.type == "function":
                return [Hash(("string",), (Text(part.name),)), ZERO]
            unnamed: tuple[int, ...] = (7 * guesses.DAY,) * self.variant
            if self.variant and len(self._under_way) > 1 and part.type in _ID_TYPES:
                # It may be an id, which must differ from that of the contract that needs this one.
                unnamed = (14 * guesses.DAY, 2)
            meant = self.needs.meaning(artifact, function, part)
            within_reach = [_A_NEAR_CAP] * (self.variant == 1 and guesses.says(meant.name, "cap"))
            # Honest parties can't sort several signatures by their signers.
            within_reach += [Num(1)] * (self.variant == 1 and _takes_signatures(artifact, meant))
            has_an_nft = any(code.name == STAND_IN_NFT for code in self.contracts.values())
            his_nft = [Num(1)] * (has_an_nft and guesses.says(meant.name, "id"))
            # A count may have to lie between two of the source's numbers.
            counts = [Num(n) for n in sorted(self.numbers) if 2 < n < 100][:1]
            return guesses.fitting(
                meant, [*within_reach, *his_nft, *guesses.settings(meant, unnamed), *counts]
            )

        found = list(options(parameter, leaf))
        if abi.array_of(parameter.type) and self.variant % 2 == 0:
            # Several owners or payees make a truer world than one.
            found.sort(key=lambda items: not (isinstance(items, Items) and len(items.items) == 3))
        if _is_a_list_of_numbers(parameter.type) and guesses.says(parameter.name, "price rate"):
            found[:0] = list(map(_rising, found[:1]))
        return found

    def provide(
        self, artifact: Artifact, function: str, parameter: Parameter, *, reuse: bool, rank: int = 0
    ) -> str | None:
        """The contract that an address parameter calls for, deployed if need be.

        `rank` is its place in a list of them.
        """
        need = self.needs.of(artifact, function, parameter)
        holder = need.holder + (str(rank + 1) if rank else "")
        for candidate in need.candidates:
            # Only one token has six decimals, so that two of them differ.
            is_taken = any(key.startswith(f"{candidate}/") for key in self.provided)
            if (
                candidate == STAND_IN_SIX_DECIMALS
                and is_taken
                and f"{candidate}/{holder}".lower() not in map(str.lower, self.provided)
            ):
                continue
            if isinstance(candidate, str):
                return standins.provide(
                    self, candidate, holder, 1 if reuse else standins.MOST_TOKENS, need.settings
                )
            # Two token arguments mean two tokens.
            is_a_token = function == "constructor" and isinstance(need.candidates[-1], str)
            if is_a_token and self._holders.setdefault((artifact.key, candidate.key), holder) != holder:
                continue
            if candidate.key in self._under_way:
                self._missed += 1
            elif candidate.key in self.provided and not need.is_code:
                return self.provided[candidate.key]
            elif len(self.contracts) < MOST_CONTRACTS:
                try:
                    return (
                        self.deploy(candidate, run_by=artifact) if need.is_code else self._started(candidate)
                    )
                except Undeployable:
                    continue
        return None

    def _started(self, artifact: Artifact) -> str:
        """A dependency is initialised before it is handed on, unless it needs the contract that needs it."""
        name = self.deploy(artifact)
        if proxies.initialisers(self.contracts[name]):
            saved, missed = self.save(), self._missed
            if not self._initialise(name) or self._missed > missed:
                self.take_back(saved)
        return name

    def _with_delegated_functions(self, step: Deploy, code: Code) -> Code:
        """A proxy also offers the functions of the contract that it was given."""
        given = [e.name for e in expressions(step) if isinstance(e, Ref) and e.name in self.artifacts]
        if not given or not proxies.forwards(self, self.stage.addresses[step.name], code):
            return code
        return proxies.with_functions_of(code, self._code(self.artifacts[given[0]]))

    def adopt_created(self, parent: str) -> None:
        """Name the contracts that `parent` has created and shows through a getter."""
        keys: dict[str, Expr] = {"uint256": ZERO, "address": Ref(self.deployer)}
        is_factory = bool(CREATES & opcodes(self.artifacts[parent].runtime))
        for getter in self.contracts[parent].functions:
            inputs, outputs = ([p.type for p in each] for each in (getter.inputs, getter.outputs))
            # What a factory only copies is used by nobody.
            is_template = is_factory and guesses.says(getter.name, CODE_NAMES)
            if getter.is_view and outputs == ["address"] and {*inputs} <= keys.keys() and not is_template:
                self.adopt(View(parent, getter.signature, tuple(keys[each] for each in inputs)))

    def adopt(self, found_at: Expr) -> None:
        """Name the contract at an address, if it is a new one of the user's, or a proxy or clone of one."""
        address = self.stage.maybe(found_at) or 0
        if (
            address >> 160
            or address in self.stage.addresses.values()
            or len(self.contracts) >= MOST_CONTRACTS
        ):
            return
        own = self._artifact_at(address)
        may_forward = own is None or any(entry["type"] == "fallback" for entry in own.abi)
        others = proxies.implementations(self, address) if may_forward else ()
        behind = next(filter(None, map(self._artifact_at, others)), None)
        is_audited = own is not None and self.needs.project.sources[own.source].in_scope
        artifact = own if is_audited else behind or own
        if artifact is None:
            return
        code = self._code(artifact)
        if not behind and proxies.is_locked(self, artifact):
            return
        if behind and behind is not artifact and proxies.forwards(self, address, code):
            code = proxies.with_functions_of(code, self._code(behind))
        name = self.fresh_name(artifact.name)
        self.add(Adopt(name, code.name, found_at))
        self.register(name, code, artifact)
        self.provided.setdefault(artifact.key, name)
        self.adopt_created(name)

    def _artifact_at(self, address: int) -> Artifact | None:
        return self._by_metadata.get(metadata(self.stage.chain.code(address)))
