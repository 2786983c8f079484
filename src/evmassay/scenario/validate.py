"""Rejects a malformed scenario before anything plays it. Whether its story is fair is for the prover."""

from collections import Counter
from collections.abc import Iterable

from evmassay.chain.engine import address_of
from evmassay.errors import InputError
from evmassay.scenario import abi
from evmassay.scenario import expressions as x
from evmassay.scenario.assumptions import ASSUMPTIONS, REFUSING_RECIPIENT
from evmassay.scenario.codes import HARDFORKS
from evmassay.scenario.expressions import MAX_WORD, Expr
from evmassay.scenario.model import (
    Adopt,
    Call,
    Callback,
    Deploy,
    Force,
    Note,
    Reject,
    Scenario,
    State,
    Step,
    Wait,
)
from evmassay.scenario.wellformed import DEEPEST, Malformed, check_name, is_type, require, types_of

LONGEST_WAIT = 1000 * 365 * 86_400
MOST_BLOCKS = 100_000
"""A node mines every block of a wait, at about ten thousand a second."""
MOST_TIMES = 5_000

CURVE_ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141


def is_key(number: int) -> bool:
    return 0 < number < CURVE_ORDER


def check_scenario(scenario: Scenario) -> None:
    """Raises InputError, with the step and the cause, unless the attack and its control can be played."""
    where = "The scenario"
    try:
        _check_cast(scenario)
        _check_state(scenario.state)
        checker = _Checker(scenario)
        for part in ("setup", "steps", "way_out"):
            for number, step in enumerate(getattr(scenario, part), 1):
                where = f"Step {number} of {part}"
                checker.step(step, part)
    except Malformed as cause:
        raise InputError(f"{where} is malformed: {cause}.") from None


def _check_names(names: Iterable[str], what: str) -> None:
    for name, count in Counter(names).items():
        check_name(name)
        require(count == 1, f"two {what} are named {name}")


def _check_cast(scenario: Scenario) -> None:
    known = ", ".join(HARDFORKS)
    require(scenario.hardfork in HARDFORKS, f"the hard fork {scenario.hardfork!r} is not one of {known}")
    for name in scenario.assumes:
        require(name in ASSUMPTIONS, f"the assumption {name!r} is not one of {', '.join(ASSUMPTIONS)}")
    _check_names((actor.name for actor in scenario.actors), "actors")
    _check_names((code.name for code in scenario.codes), "codes")
    require(sum(actor.role == "deployer" for actor in scenario.actors) == 1, "it needs exactly one deployer")
    with_keys = {(actor.name, actor.role) for actor in scenario.actors if actor.operator is None}
    programmable = ("attacker", "user") if REFUSING_RECIPIENT in scenario.assumes else ("attacker",)
    for actor in scenario.actors:
        if actor.address is not None:
            require(actor.role != "attacker", f"{actor.name} is an attacker, so her address is drawn")
            require(0 <= actor.address < 2**160, f"the address of {actor.name} is out of range")
        if actor.key is not None:
            opens = is_key(actor.key) and address_of(actor.key.to_bytes(32)) == actor.address
            require(opens, f"the key of {actor.name} is not that of her address")
        if actor.operator is not None:
            require(actor.role in programmable, f"{actor.name} has an operator, but is no attacker")
            has_one = (actor.operator, actor.role) in with_keys
            require(has_one, f"the operator of {actor.name} is no {actor.role} with a key")
    for operator, count in Counter(actor.operator for actor in scenario.actors if actor.operator).items():
        require(count == 1, f"{operator} operates {count} contracts, and has the ether for one")


def _check_state(state: State) -> None:
    require(state.timestamp is None or 0 <= state.timestamp < 2**40, "its starting time is out of range")
    require(0 <= state.number <= MOST_BLOCKS, f"it starts after block {MOST_BLOCKS:,}")
    require(len({a.address for a in state.accounts}) == len(state.accounts), "an account is preset twice")
    for account in state.accounts:
        words = (account.balance, *(word for pair in account.storage for word in pair))
        fits = 0 <= account.address < 2**160 and 0 <= account.nonce < 2**63
        require(fits and all(0 <= word <= MAX_WORD for word in words), "a preset account is out of range")
    if origin := state.origin:
        check_name(origin.contract)
        fits = all(0 <= address < 2**160 for address in (origin.address, *origin.handlers))
        require(fits, "an address of its test is out of range")
        for function in origin.properties:
            require(function.name and not types_of(function.signature), "a property takes arguments")


class _Checker:
    """Walks the steps in order, so that each may use only what has come before it."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._actors = {actor.name: actor for actor in scenario.actors}
        self._codes = {code.name: code for code in scenario.codes}
        self._names = set(self._actors)
        self._with_fallback: set[str] = set()
        self._labels: set[str] = set()
        self._notes: dict[str, Note] = {}
        self._absent_from_control: set[str] = set()
        self._by_attacker = False
        self._in_control = True

    def step(self, step: Step, part: str) -> None:
        self._by_attacker = self._scenario.is_attack(step)
        self._in_control = not (self._by_attacker and part == "steps")
        if part == "way_out":
            require(not self._by_attacker, "an attacker has no part in the way out")
            require(isinstance(step, Call | Wait), "the way out holds only calls and waits")
        match step:
            case Call():
                self._call(step)
                require(1 <= step.times <= MOST_TIMES, f"a call is made 1 to {MOST_TIMES:,} times")
                is_attack = not self._in_control and step.times == 1
                require(is_attack or not step.panics, "only one call of an attack can be meant to panic")
                if step.label is not None:
                    self._labels.add(self._new_label(step.label))
            case Note():
                self._actor(step.actor)
                self._value("bytes" if x.is_signature(step.value) else "bytes32", step.value, 0)
                self._notes[self._new_label(step.label)] = step
            case Wait():
                require(1 <= step.seconds <= LONGEST_WAIT, "a wait lasts from a second to 1,000 years")
                require(1 <= step.blocks <= MOST_BLOCKS, f"a wait has 1 to {MOST_BLOCKS:,} blocks")
                require(step.blocks <= step.seconds, "a wait has at most one block a second")
            case Deploy():
                self._deploy(step)
            case Adopt():
                require(step.code in self._codes, f"no code is named {step.code!r}")
                is_hers = step.actor is None or (self._by_attacker and part == "steps")
                require(is_hers, "only in the attack does an actor name a contract, and only an attacker")
                self._word(step.address)
                self._introduce(step)
            case Force():
                self._key_holder(step.actor, "force ether into a contract")
                self._known(step.target)
                self._word(step.value)
            case Callback():
                self._programmable(step.actor)
                require(0 <= step.times < 2**248, "the number of callbacks is out of range")
                for call in step.calls:
                    require(
                        call.actor == step.actor, f"a callback of {step.actor} has a call by {call.actor!r}"
                    )
                    require(call.times == 1, "a call in a callback is made once each time")
                    require(not call.panics, "a call in a callback can't be meant to panic")
                    self._call(call)
            case Reject():
                self._programmable(step.actor)

    def _new_label(self, label: str) -> str:
        check_name(label)
        require(label not in self._labels and label not in self._notes, f"the label {label} is already used")
        return label

    def _noted(self, expr: x.Noted, abi_type: str) -> None:
        require(expr.step in self._notes, f"no earlier note has the label {expr.step!r}")
        signed = x.is_signature(self._notes[expr.step].value)
        require(signed or expr.part == "whole", f"the note {expr.step} is no signature, so it has no parts")
        if (signed and expr.part == "whole") != (abi_type == "bytes"):
            raise _misfit(expr, abi_type)

    def _call(self, call: Call) -> None:
        self._actor(call.actor)
        self._known(call.target)
        if abi.is_for_fallback(call.function) and call.target not in self._with_fallback:
            cause = f"{call.function!r} is not a canonical signature"
            raise Malformed(f"{cause}, and {call.target} has no fallback to send it to")
        self._arguments(call.function or "a plain payment", types_of(call.function), call.arguments, 0)
        self._word(call.value)

    def _deploy(self, step: Deploy) -> None:
        self._key_holder(step.actor, "deploy")
        require(step.code in self._codes, f"no code is named {step.code!r}")
        code = self._codes[step.code]
        for link in code.links:
            self._known(link.library)
            inside = all(0 <= offset <= len(code.creation) - 20 for offset in link.offsets)
            require(inside, f"{code.name} links {link.library} outside its code")
        types = tuple(parameter.type for parameter in code.constructor.inputs)
        self._types(types)
        self._arguments(f"the constructor of {code.name}", types, step.arguments, 0)
        self._word(step.value)
        self._introduce(step)

    def _introduce(self, step: Deploy | Adopt) -> None:
        name = step.name
        check_name(name)
        require(name not in self._names, f"the name {name} is already used")
        self._names.add(name)
        if "" in self._codes[step.code].by_signature:
            self._with_fallback.add(name)
        if not self._in_control:
            self._absent_from_control.add(name)

    def _known(self, name: str) -> None:
        if name not in self._names:
            raise Malformed(f"no actor or earlier contract is named {name!r}")
        if self._in_control and name in self._absent_from_control:
            raise Malformed(f"an attacker deploys {name}, so the control run has no such contract")

    def _actor(self, name: str) -> None:
        if name not in self._actors:
            raise Malformed(f"no actor is named {name!r}")

    def _key_holder(self, name: str, deed: str) -> None:
        self._actor(name)
        require(self._actors[name].operator is None, f"{name} is a contract, so it can't {deed}")

    def _programmable(self, name: str) -> None:
        self._actor(name)
        require(self._actors[name].operator, f"{name} is not an attacker's contract, so it has no callbacks")

    def _types(self, types: tuple[str, ...]) -> None:
        for abi_type in types:
            require(is_type(abi_type), f"{abi_type!r} is not a canonical ABI type")

    def _arguments(self, taker: str, types: tuple[str, ...], arguments: tuple[Expr, ...], depth: int) -> None:
        if len(types) != len(arguments):
            raise Malformed(
                f"{taker} takes {len(types)} value{'s' * (len(types) != 1)}, not {len(arguments)}"
            )
        for abi_type, argument in zip(types, arguments, strict=True):
            self._value(abi_type, argument, depth + 1)

    def _value(self, abi_type: str, expr: Expr, depth: int) -> None:
        if depth > DEEPEST:
            raise Malformed(f"an expression is nested more than {DEEPEST} deep")
        if abi.is_word(abi_type):
            self._word(expr, depth, abi_type)
        elif isinstance(expr, x.Items) and abi_type[-1] in "])":
            self._items(abi_type, expr, depth)
        elif isinstance(expr, x.Text) and abi_type == "string":
            require(expr.value.encode(errors="replace").decode() == expr.value, "a text is not valid Unicode")
        elif isinstance(expr, x.Encode) and abi_type == "bytes":
            self._arguments(expr.function, types_of(expr.function), expr.arguments, depth)
        elif isinstance(expr, x.Sign) and expr.part == "bytes" and abi_type == "bytes":
            self._signature(expr, depth)
        elif isinstance(expr, x.Noted) and abi_type == "bytes":
            self._noted(expr, abi_type)
        elif not (isinstance(expr, x.Blob) and abi_type == "bytes"):
            raise _misfit(expr, abi_type)

    def _items(self, abi_type: str, expr: x.Items, depth: int) -> None:
        array = abi.array_of(abi_type)
        count = len(expr.items)
        if array and array[1] not in (None, count):
            raise Malformed(f"{abi_type} takes {array[1]} values, not {count}")
        self._arguments(abi_type, (array[0],) * count if array else abi.members(abi_type), expr.items, depth)

    def _word(self, expr: Expr, depth: int = 0, abi_type: str = "uint256") -> None:
        match expr:
            case x.Num():
                require(-(2**255) <= expr.value <= MAX_WORD, "a number does not fit 256 bits")
            case x.Ref():
                self._known(expr.name)
            case x.View() | x.Succeeds():
                self._known(expr.target)
                self._arguments(expr.function, types_of(expr.function), expr.arguments, depth)
                if isinstance(expr, x.Succeeds):
                    self._actor(expr.actor)
                elif expr.caller is not None:
                    self._known(expr.caller)
            case x.Math():
                self._arguments(expr.op, ("uint256", "uint256"), (expr.left, expr.right), depth)
            case x.Noted():
                self._noted(expr, abi_type)
            case x.Returned() | x.Logged() | x.Worked():
                require(expr.step in self._labels, f"no earlier call has the label {expr.step!r}")
                require(not isinstance(expr, x.Logged) or len(expr.topic) == 32, "a topic has 32 bytes")
            case x.Balance() | x.CodeSize() | x.Stored():
                self._known(expr.of)
                require(
                    not isinstance(expr, x.Stored) or 0 <= expr.slot <= MAX_WORD, "no slot has that number"
                )
            case x.Hash():
                self._hash(expr, depth)
            case x.Sign() if expr.part != "bytes":
                self._signature(expr, depth)
            case x.Broken():
                raise Malformed("only the prover reads a property")
            case x.Now():
                pass
            case _:
                raise _misfit(expr, abi_type)
        if isinstance(expr, x.View | x.Returned | x.Logged):
            require(0 <= expr.word < 2**32, f"no answer has a word {expr.word}")

    def _hash(self, expr: x.Hash, depth: int) -> None:
        self._types(expr.types)
        for abi_type in expr.types if expr.packed else ():
            array = abi.array_of(abi_type)
            require(abi.is_word(array[0]) if array else abi_type[-1] != ")", f"{abi_type} has no packed form")
        self._arguments("the hash", expr.types, expr.arguments, depth)

    def _signature(self, expr: x.Sign, depth: int) -> None:
        self._key_holder(expr.signer, "sign")
        signer = self._actors[expr.signer]
        require(signer.address is None or signer.key, f"nobody has the key of {expr.signer}")
        if self._by_attacker and expr.signer not in self._scenario.attackers:
            raise Malformed(f"an attacker can't sign with the key of {expr.signer}")
        self._value("bytes32", expr.digest, depth + 1)


def _misfit(expr: Expr, abi_type: str) -> Malformed:
    return Malformed(f'an expression of kind "{expr.kind}" does not fit the type {abi_type}')
