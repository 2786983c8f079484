"""The calls that a party might try in order to leave. Their order follows from types, and not from names."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

from evmassay.plan import guesses
from evmassay.plan.arguments import ExitArguments
from evmassay.plan.examples import examples_of, variations, with_known_structs
from evmassay.plan.filling import fillings
from evmassay.plan.knowledge import is_an_amount
from evmassay.scenario import abi
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import TRANSFER, minus
from evmassay.scenario.expressions import ETHER, ZERO, Expr, Items, Num, Ref
from evmassay.scenario.model import Call, Door
from evmassay.scenario.rewrite import leaves, placed
from evmassay.scenario.stage import Stage
from evmassay.solidity.bytecode import instructions

Move = tuple[Call, ...]
"""Calls that are made as one."""

_FEES = 6
"""How many amounts of ether are tried on a payable function."""
_PAID_FILLINGS = 4
"""With each of them, how many sets of arguments."""
_LEAST_FEE = 10**9
_LEAST_PART = 256


class Moves:
    def __init__(self, stage: Stage, choices: ExitArguments, label: str, most: int) -> None:
        """`most` is how many sets of arguments are tried for each function."""
        self._stage, self._choices, self._label, self._most = stage, choices, label, most

    def each(self, doors: list[tuple[str, Function]], ether: int, entries: set[Door]) -> Iterator[Move]:
        """She may send so much `ether`, but not to the `entries` by which she has paid in."""
        stage, actor, label = self._stage, self._choices.actor, self._label
        gained = minus(stage.holdings(actor), stage.start[actor])
        receipts = [a for a, n in zip(stage.assets[1:], gained[1:], strict=True) if n > 0 and not a.is_nft]
        yield from ((replace(call, label=label),) for call in variations(stage, actor, self._choices))
        for contract, function in doors:
            filled = self._guessed(contract, function)
            for arguments in filled:
                yield (Call(actor, contract, function.signature, arguments, label=label),)
            if ether and function.payable and function.name and (contract, function.signature) not in entries:
                for fee, arguments in product(self._fees(contract, ether), filled[:_PAID_FILLINGS]):
                    yield (Call(actor, contract, function.signature, arguments, fee, label),)
            if all(parameter.type == "address" for parameter in function.inputs):
                for asset in receipts:
                    push = Call(actor, asset.name, TRANSFER, (Ref(contract), asset.held_by(actor)))
                    yield push, Call(actor, contract, function.signature, filled[0], label=label, joined=True)

    def loosened(self, call: Call) -> Iterator[Move]:
        """A call of hers that now fails: with no limit, or for as much as it still gives."""
        stage, types = self._stage, abi.input_types(call.function)
        numbers = [(place, e) for place, kind, e in leaves(types, call.arguments) if abi.is_uint(kind)]
        if not numbers or call.target not in stage.audited or stage.works((call,)):
            return

        def with_all(call: Call, at: int, new: Expr) -> Call:
            arguments = call.arguments
            for place in (place for place, _ in numbers if place[0] == at):
                arguments = placed(arguments, place, new)
            return replace(call, arguments=arguments)

        given = dict.fromkeys(place[0] for place, _ in numbers)
        unlimited = {at: with_all(call, at, ZERO) for at in given if len(numbers) > 1}
        yield from ((each,) for each in unlimited.values())
        for (at, *inner), old in numbers[:_PAID_FILLINGS]:
            low, high = (whole := stage.maybe(old) or 0) // _LEAST_PART, whole
            # A floor that suits the whole is too high for a part.
            forms = (call, *(each for other, each in unlimited.items() if other != at))
            working = (each for each in forms if stage.works((with_all(each, at, Num(low)),)))
            if not inner and is_an_amount(stage, whole) and (form := next(working, None)):
                while high - low > whole // _LEAST_PART:
                    middle = (low + high) // 2
                    works = stage.works((with_all(form, at, Num(middle)),))
                    low, high = (middle, high) if works else (low, middle)
                yield (with_all(form, at, Num(low)),)

    def _fees(self, contract: str, most: int) -> list[Expr]:
        """What the books say that she owes, the code's own amounts, and else all that she would pay."""
        stage = self._stage
        written = {n: Num(n, ETHER) for n in _amounts(stage.chain.code(stage.addresses[contract]))}
        stated = {n: expr for n, expr in self._choices.numbers.items() if expr.kind != "number"}
        fitting = [expr for n, expr in (stated | written | stated).items() if _LEAST_FEE <= n <= most]
        return [*fitting[: _FEES - 1], Num(most, ETHER)]

    def _guessed(self, contract: str, function: Function) -> list[tuple[Expr, ...]]:
        """Few for a function of which a test has given examples."""
        stage = self._stage
        is_brief = stage.is_hurried() or bool(examples_of(stage, contract, function.signature))
        filled = list(fillings(function.inputs, self._choices, 2 if is_brief else self._most))
        filled += () if is_brief else self._with_no_limits(function)
        # A struct or a list that she has given before is mostly a key, which no guess of its parts would hit.
        whole = {kind: given for kind, given in self._choices.given if kind[-1] in ")]"}
        types = abi.input_types(function.signature)
        if keys := [at for at, kind in enumerate(types) if kind in whole]:
            rest = [each for at, each in enumerate(function.inputs) if at not in keys]
            for arguments in map(iter, fillings(rest, self._choices, 2 if is_brief else self._most)):
                filled.append(tuple(whole[kind] if kind in whole else next(arguments) for kind in types))
        if stage.examples.calls:
            filled = [with_known_structs(stage, function, each) for each in filled]
        return list(dict.fromkeys(filled))

    def _with_no_limits(self, function: Function) -> Iterator[tuple[Expr, ...]]:
        """Among several numbers, one is the amount, one may be an id, and the rest are likely limits."""
        choices = self._choices
        numbers = [at for at, parameter in enumerate(function.inputs) if abi.is_uint(parameter.type)]
        usual = dict(enumerate(next(fillings(function.inputs, choices, 1))))
        # A tree of one leaf has an empty proof.
        usual |= {at: Items(()) for at, each in enumerate(function.inputs) if each.type == "bytes32[]"}
        for amount in numbers if 1 < len(numbers) <= 5 else ():
            others = [at for at in numbers if at != amount]
            rests: list[dict[int, Expr]] = [{numbers[-1]: guesses.from_now(guesses.DAY)}, {}]
            rests += ({others[0]: each} for each in choices.ids[:3])
            for value, rest in product(choices(function.inputs[amount])[:3], rests):
                yield tuple({**usual, **dict.fromkeys(others, ZERO), **rest, amount: value}.values())


@lru_cache(maxsize=64)
def _amounts(code: bytes) -> tuple[int, ...]:
    """The round numbers in runtime code that could be an amount of ether."""
    pushed = {int.from_bytes(data) for _, _, data in instructions(code) if 4 < len(data) < 10}
    return tuple(sorted(n for n in pushed if n and n % _LEAST_FEE == 0))
