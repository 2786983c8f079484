"""Bets that the attacker's contract takes back when it loses them, by reverting."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from evmassay.scenario.expressions import ZERO, Blob, Encode, Items, Num, Ref
from evmassay.scenario.model import Call, Step

PLACE_BET = "placeBet((address,uint256,bytes)[],bool)"


def bet(operator: str, contract: str, calls: Iterable[Call], times: int = 1) -> Call:
    """The contract makes the calls in one transaction, and keeps them only if they win it ether."""
    listed = (
        Items((Ref(c.target), c.value, Encode(c.function, c.arguments) if c.function else Blob(b"")))
        for c in calls
    )
    return Call(operator, contract, PLACE_BET, (Items(tuple(listed)), Num(1)), times=times)


def is_bet(step: Step) -> bool:
    return isinstance(step, Call) and step.function == PLACE_BET


def is_selective(step: Call) -> bool:
    return step.arguments[1] != ZERO


def kept_regardless(step: Call) -> Call:
    return replace(step, arguments=(step.arguments[0], ZERO))


def calls_in(step: Call) -> Iterator[Call]:
    listed = step.arguments[0]
    for each in listed.items if isinstance(listed, Items) else ():
        match each:
            case Items((Ref(target), value, Encode(function, arguments))):
                yield Call(step.target, target, function, arguments, value)
            case Items((Ref(target), value, _)):
                yield Call(step.target, target, "", (), value)
