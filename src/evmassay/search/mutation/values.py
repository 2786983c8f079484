"""The attacker's vocabulary: random calls, with arguments of every ABI type drawn from what matters here."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from evmassay.plan import guesses, knowledge
from evmassay.plan.examples import as_hers
from evmassay.plan.filling import parts
from evmassay.plan.pool import kind_by_name
from evmassay.plan.sizing import in_full
from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.assets import (
    APPROVE,
    APPROVE_ALL,
    TOKEN_PLUMBING,
    TRANSFER,
    TRANSFER_FROM,
    Asset,
    is_open_to_all,
)
from evmassay.scenario.expressions import (
    ETHER,
    MAX_WORD,
    ZERO,
    Blob,
    Encode,
    Expr,
    Hash,
    Items,
    Math,
    Num,
    Ref,
    Shown,
    Sign,
    Text,
)
from evmassay.scenario.fallbacks import PACKED_ADDRESS
from evmassay.scenario.model import Call, actor_of
from evmassay.scenario.rewrite import names_in, placed
from evmassay.scenario.stage import Stage
from evmassay.scenario.widths import values_in
from evmassay.search.stories.copies import FIRST_IDS, Copies
from evmassay.search.stories.story import Story
from evmassay.search.widths import narrow_limits

_SMALL = [Num(n) for n in (0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 10, 100)]
_EXTREME = [
    Num(n) for n in (MAX_WORD, MAX_WORD, 2**255, 2**255, 2**254, 2**255 + 1, 2**255 - 1, 10**36, 10**33)
]
_EXTREME += [Num(2**bits) for bits in (8, 16, 32, 64, 96, 112, 128, 160)]
_LENGTHS = (0, 1, 1, 2, 2, 2, 3, 4)
_DEPTH = 2
_MOST_CALLS_INSIDE = 8
"""An array of more `bytes` than this holds no calls, since each could hold such an array again."""
_EXAMPLES = 4
"""Of each function."""
_FROM_TESTS = 0.5
"""The share of calls that start from one in the project's tests. Structs are taken more often."""
_FROM_THE_PLANNER = 0.6
_SIGNATURE = ["uint8", "bytes32", "bytes32"]


class Vocabulary:
    def __init__(
        self, stage: Stage, story: Story, numbers: Sequence[int], random: Random, copies: Copies
    ) -> None:
        """The stage must stand at the end of the story."""
        self.stage, self.random, self.copies = stage, random, copies
        self._story = story
        self.her_ids: list[Expr] = []
        """Those that the attack under construction is handed, the latest first."""
        scenario = stage.scenario
        self.functions = list(stage.functions())
        self.functions += [pair for pair in self.functions if pair[1].signature not in TOKEN_PLUMBING]
        self.examples = [
            call
            for calls in stage.examples.calls.values()
            for call in calls[:_EXAMPLES]
            if is_open_to_all(scenario, call)
        ]
        self.naming = [pair for pair in self.functions if any(p.type == "address" for p in pair[1].inputs)]
        self.tokens = list(stage.assets[1:])
        self.victims = [Ref(scenario.honest[0])] * 2 + [Ref(scenario.deployer)]
        if story.test:
            involved = {name for step in story.steps for name in (actor_of(step), *names_in(step))}
            self.victims = [Ref(name) for name in scenario.honest if name in involved] + self.victims[1:]
        self.contracts = [Ref(name) for name in (*stage.contracts, *(t.name for t in self.tokens))]
        self.accomplices = {
            name: Ref(scenario.attackers[at - 1]) for at, name in enumerate(scenario.attackers)
        }
        self.puppet = Ref(next(iter(stage.operators)))
        self.own = {
            name: [*knowledge.own_views(stage, name), *knowledge.owned_ids(stage, name)]
            for name in scenario.attackers
        }
        for name, own in self.own.items():
            funded = (
                at for at, a in enumerate(stage.assets) if at and stage.start[name][at] and not a.is_nft
            )
            own += [knowledge.surplus(stage, name, at) for at in funded]
        theirs = (
            e
            for name in scenario.honest
            for e in (*knowledge.own_views(stage, name), *knowledge.owned_ids(stage, name))
        )
        self.theirs = _nonzero(stage, list(theirs))
        self.pots: list[Expr] = _nonzero(
            stage, [a.held_by(name) for name in stage.holders for a in stage.assets]
        )
        self.public = _nonzero(stage, list(knowledge.public_views(stage)))
        self.known = story.known
        self.stakes: list[Expr] = [
            Num(n, a.name) for a, n in zip(stage.assets, story.at_stake, strict=True) if n and not a.is_nft
        ]
        self.stakes += [Num(a.whole, a.name) for a in stage.assets if not a.is_nft and not self.stakes]
        self.constants: list[Expr] = [Num(n) for n in numbers]
        self.ether: list[Expr] = [
            e for e in (*self.known, *self.stakes) if isinstance(e, Num) and e.unit == ETHER
        ]
        self.ether += [e for e in (*self.public, *self.constants) if 10**9 <= (stage.maybe(e) or 0) <= 10**22]
        self.ether += [Num(1, ETHER), Num(10**18, ETHER)]
        self.words = [e for e in (*self.public, *self.known, *self.theirs) if (stage.maybe(e) or 0) >> 160]
        self.words += [ZERO, ZERO, Hash(("string",), (Text(scenario.honest[0]),))]
        self.texts: list[Expr] = [Text(""), Text(scenario.honest[0]), Text(scenario.attackers[0])]
        self.recent: list[Expr] = []
        """Amounts that the attack under construction already uses."""
        self.named: list[Expr] = []
        """The same for addresses."""
        self.extremes = _EXTREME + list(map(Num, narrow_limits(stage))) * 4

    def pick(self, items: Sequence[Expr]) -> Expr:
        return items[int(self.random.random() * len(items))] if items else ZERO

    def call(self, actor: str) -> Call:
        if self.examples and self.random.random() < _FROM_TESTS:
            return self._replayed(actor, self.random.choice(self.examples))
        target, function = self.functions[int(self.random.random() * len(self.functions))]
        planned = self.copies.usage.calls.get((target, function.signature))
        if planned and self.random.random() < _FROM_THE_PLANNER:
            return self._copied(actor, self.random.choice(planned))
        return self.call_to(actor, target, function)

    def _copied(self, actor: str, example: Call) -> Call:
        """A call that has worked for an honest party, in her name, and often with one argument changed."""
        random = self.random
        person = actor if random.random() < 0.6 else self.accomplices[actor].name
        call = self.copies.bound(example, actor, self.an_id(), person)
        if call.label:
            call = replace(call, label=f"{call.label}{len(self.her_ids)}")
            self.her_ids[:0] = self.copies.ids((call,))
        call = in_full(call) if random.random() < 0.5 else call
        function = self.stage.function(call)
        if function and function.inputs and random.random() < 0.4:
            at = random.randrange(len(function.inputs))
            new = self.changed(actor, function.inputs[at], call.arguments[at])
            return replace(call, arguments=placed(call.arguments, (at,), new))
        return call

    def an_id(self) -> Expr:
        roll = self.random.random()
        if roll < 0.65 and self.her_ids:
            return self.her_ids[0] if roll < 0.4 else self.pick(self.her_ids)
        return self.pick((self.copies.ids(self._story.steps) if roll < 0.85 else None) or FIRST_IDS)

    def _replayed(self, actor: str, example: Call) -> Call:
        """A test's call in her name, mostly with one argument changed."""
        call = replace(example, actor=actor, label=None)
        call = as_hers(self.stage, example, actor) if self.random.random() < 0.6 else call
        function, arguments = self.stage.function(call), list(call.arguments)
        for at, parameter in enumerate(function.inputs if function else ()):
            # An id may be the result of a call that only another story has.
            is_lost = isinstance(arguments[at], Shown) and arguments[at] not in self.known
            if self.random.random() * len(arguments) < 0.7 or (is_lost and self.random.random() < 0.5):
                arguments[at] = self.changed(actor, parameter, arguments[at])
        return replace(call, arguments=tuple(arguments))

    def call_to(self, actor: str, target: str, function: Function) -> Call:
        value = self.payment() if function.payable and self.random.random() < 0.8 else ZERO
        arguments = tuple([self.argument(actor, parameter) for parameter in function.inputs])
        if len(arguments) > 1 and "bytes32" in function.signature and self.random.random() < 0.3:
            arguments = _self_signed(self.stage.operators.get(actor, actor), function, arguments)
        return Call(actor, target, function.signature, arguments, value)

    def selfish_calls(self, actor: str) -> list[Call]:
        """A few functions, called with her own address, one id, and one amount that there is to take."""
        number, amount = Num(self.random.randrange(3)), self.pick(self.pots or self.stakes)

        def fill(parameter: Parameter) -> Expr:
            if parameter.type == "address":
                return Ref(actor)
            if abi.is_uint(parameter.type) and guesses.says(parameter.name, "id index idx pid proposal"):
                return number
            if abi.is_uint(parameter.type) and not guesses.for_a_user(parameter):
                return amount
            return self.argument(actor, parameter)

        chosen = self.random.sample(self.functions, min(len(self.functions), self.random.randint(3, 5)))
        return [Call(actor, target, f.signature, tuple(map(fill, f.inputs))) for target, f in chosen]

    def handing_over(self, actor: str, other: Expr | None = None) -> Call:
        """A call that names one other party, for an amount that one of the two has."""
        target, function = self.random.choice(self.naming)
        other = other or self.pick(
            [self.accomplices[actor], self.accomplices[actor], Ref(actor), self.victims[0]]
        )
        amounts = self.theirs if other in self.victims else [*self.own[actor], *self.recent]
        parties = iter(
            self.random.choice(([other, Ref(actor)], [other, Ref(actor)], [Ref(actor), other], [other]))
        )
        self.named.append(other)
        arguments = []
        for parameter in function.inputs:
            if parameter.type == "address":
                arguments.append(next(parties, other))
            elif abi.is_uint(parameter.type) and self.random.random() < 0.7:
                arguments.append(self.pick(self.random.choice((amounts, amounts, self.stakes))))
            else:
                arguments.append(self.argument(actor, parameter))
        return Call(
            actor, target, function.signature, tuple(arguments), self.payment() if function.payable else ZERO
        )

    def payment(self) -> Expr:
        value = self.pick(self.recent if self.recent and self.random.random() < 0.3 else self.ether)
        self.recent.append(value)
        return value

    def argument(self, actor: str, parameter: Parameter, depth: int = 0) -> Expr:
        abi_type = parameter.type
        known = self.stage.examples.values.get(abi_type)
        if known and self.random.random() < (_FROM_TESTS / 2 if abi.is_word(abi_type) else _FROM_TESTS * 1.5):
            return self.pick(known)
        if abi_type == "address":
            return self.address(actor, parameter)
        if parameter == PACKED_ADDRESS:
            return Math("mul", self.address(actor, parameter), Num(2**96))
        if array := abi.array_of(abi_type):
            element = Parameter(parameter.name, array[0], parameter.components)
            depth = _DEPTH if values_in(abi_type, "bytes") > _MOST_CALLS_INSIDE else depth
            length = self.random.choice(_LENGTHS) if array[1] is None else array[1]
            if length > 8 or self.random.random() < 0.6:
                return Items((self.argument(actor, element, depth),) * length)
            return Items(tuple(self.argument(actor, element, depth) for _ in range(length)))
        if abi_type[0] == "(":
            return Items(tuple(self.argument(actor, part, depth) for part in parts(parameter)))
        if abi_type[0] in "ui":
            number = self.number(actor, parameter)
            return Math("sub", ZERO, number) if abi_type[0] == "i" and self.random.random() < 0.5 else number
        if abi_type == "bool":
            return Num(int(self.random.random() < 0.6))
        if abi_type == "string":
            return self.pick(self.texts)
        if abi_type == "bytes":
            return self.data(actor, depth)
        if abi_type == "bytes4" and self.random.random() < 0.7:
            return Num(int.from_bytes(abi.selector(self.random.choice(self.functions)[1].signature)) << 224)
        return self.pick(self.words)

    def changed(self, actor: str, parameter: Parameter, old: Expr) -> Expr:
        """Another value, mostly one that differs from `old` in one place."""
        roll = self.random.random()
        if isinstance(old, Items) and old.items and roll < 0.8:
            items, at = list(old.items), self.random.randrange(len(old.items))
            array = abi.array_of(parameter.type)
            part = (
                Parameter(parameter.name, array[0], parameter.components) if array else parts(parameter)[at]
            )
            if array and array[1] is None and roll < 0.3 and len(items) < 8:
                items.insert(at, items[at])
                at += self.random.randrange(2)
            items[at] = self.changed(actor, part, items[at])
            return Items(tuple(items))
        if roll < 0.3 and abi.is_word(parameter.type) and "int" in parameter.type:
            return self.nudged(old)
        return self.argument(actor, parameter)

    def address(self, actor: str, parameter: Parameter) -> Expr:
        address = (
            self.pick(self.named)
            if self.named and self.random.random() < 0.2
            else self._address(actor, parameter)
        )
        self.named.append(address)
        return address

    def _address(self, actor: str, parameter: Parameter) -> Expr:
        roll = self.random.random()
        if parameter.declared.startswith("contract") or guesses.says(parameter.name, "token asset target"):
            roll = 0.62 + roll * 0.38 if roll < 0.9 else roll - 0.9
        if roll < 0.33:
            return Ref(actor)
        if roll < 0.53:
            return self.pick(self.victims)
        if roll < 0.62:
            return self.accomplices[actor]
        if roll < 0.72:
            return self.puppet
        return self.pick(self.contracts) if roll < 0.96 else ZERO

    def number(self, actor: str, parameter: Parameter) -> Expr:
        roll = self.random.random()
        if roll > 0.6 and kind_by_name(parameter) == "id":
            return self.an_id()
        if roll < 0.45 and (hinted := guesses.for_a_user(parameter)):
            return self.pick(hinted)
        if parameter.type == "uint8" and roll < 0.6:
            return self.pick((*_SMALL, Num(27)))
        number = self.amount(actor)
        if self.random.random() < 0.12:
            number = self.nudged(number)
        self.recent.append(number)
        return number

    def amount(self, actor: str) -> Expr:
        roll = self.random.random()
        pool: Sequence[Expr]
        if roll < 0.16 or (self.recent and self.random.random() < 0.12):
            pool = self.recent
        elif roll < 0.30:
            pool = self.pots
        elif roll < 0.42:
            pool = self.own[actor]
        elif roll < 0.52:
            pool = self.theirs
        elif roll < 0.60:
            pool = self.known
        elif roll < 0.74:
            pool = _SMALL
        elif roll < 0.86:
            pool = self.extremes
        elif roll < 0.90:
            pool = self.public
        else:
            pool = self.constants if roll < 0.94 else self.stakes
        return self.pick(pool or (self.stakes if roll < 0.4 else _SMALL))

    def nudged(self, number: Expr) -> Expr:
        """A neighbour, a multiple, or the number that makes a sum or a product with it wrap."""
        kind = self.random.randrange(8)
        if kind == 0:
            return Math("sub", ZERO, number)
        if kind == 1:
            return Math("add", Math("div", Num(MAX_WORD), number), Num(1))
        op, by = (("add", 1), ("sub", 1), ("mul", 2), ("div", 2), ("mul", 10), ("div", 10))[kind - 2]
        if isinstance(number, Num):
            results = {"add": number.value + by, "sub": number.value - by, "mul": number.value * by}
            return Num(results.get(op, number.value // by) & MAX_WORD, number.unit)
        return Math(op, number, Num(by))  # type: ignore[arg-type]

    def data(self, actor: str, depth: int) -> Expr:
        roll = self.random.random()
        if roll < 0.25 or depth >= _DEPTH:
            return Blob(b"")
        if roll < 0.32:
            return Blob(bytes(65))
        if roll < 0.36:
            return Sign(self.stage.operators.get(actor, actor), self.pick(self.words))
        if roll > 0.88:
            return self._packed(actor)
        if roll < 0.62 and self.tokens:
            call = self.token_call(actor, self.random.choice(self.tokens))
            return Encode(call.function, call.arguments)
        _, function = self.random.choice(self.functions)
        if not function.name:
            return Blob(b"")
        return Encode(function.signature, tuple(self.argument(actor, p, depth + 1) for p in function.inputs))

    def _packed(self, actor: str) -> Expr:
        """What `abi.encode` makes of a few addresses and numbers."""
        types = self.random.choices(
            ("address", "address", "uint256"), k=self.random.choice((1, 1, 2, 2, 3, 4))
        )
        parts = (self.argument(actor, Parameter("", each)) for each in types)
        return Encode(f"({','.join(types)})", tuple(parts))

    def token_call(self, actor: str, token: Asset) -> Call:
        """What one would do with a token if one could speak for its holder."""
        me, roll = Ref(actor), self.random.random()
        holders = [*self.victims, *(Ref(name) for name in self.stage.audited)]
        if token.is_nft:
            taking = Call(actor, token.name, TRANSFER_FROM, (self.pick(holders), me, self.pick(_SMALL)))
            return taking if roll < 0.7 else Call(actor, token.name, APPROVE_ALL, (me, Num(1)))
        amount = (
            self.pick(self.pots or self.stakes)
            if self.random.random() < 0.6
            else Num(100 * token.whole, token.name)
        )
        if roll < 0.55:
            return Call(actor, token.name, TRANSFER_FROM, (self.pick(holders), me, amount))
        return Call(actor, token.name, TRANSFER if roll < 0.85 else APPROVE, (me, amount))


def _self_signed(signer: str, function: Function, arguments: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """Where a call takes a digest and a signature, her own valid signature of that digest."""
    types, signed = [parameter.type for parameter in function.inputs], list(arguments)
    start = next((at for at in range(len(types)) if types[at : at + 3] == _SIGNATURE), len(types))
    digests = [at for at, kind in enumerate(types) if kind == "bytes32" and not start <= at < start + 3]
    if digests and start < len(types):
        digest = arguments[digests[0]]
        signed[start : start + 3] = (
            Sign(signer, digest, "v"),
            Sign(signer, digest, "r"),
            Sign(signer, digest, "s"),
        )
    elif digests and "bytes" in types:
        signed[types.index("bytes")] = Sign(signer, arguments[digests[0]])
    return tuple(signed)


def _nonzero(stage: Stage, expressions: list[Expr]) -> list[Expr]:
    return [expr for value, expr in knowledge.distinct(stage, expressions).items() if value]
