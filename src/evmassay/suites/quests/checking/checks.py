"""The checks. Each gives the reason why it fails, or None."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from evmassay.scenario.abi import function_name, selector
from evmassay.suites.quests.checking.readings import Reading, allowance
from evmassay.suites.quests.checking.side_effects import side_effects
from evmassay.suites.quests.checking.slippage import loose_limits
from evmassay.suites.quests.checking.span import BlockRange
from evmassay.suites.quests.checking.terms import TOLERANCE, Range, Terms
from evmassay.suites.quests.parameters import Number
from evmassay.suites.quests.world.addresses import Address

GUARDS = frozenset({"stays", "limits", "nothing_else"})
"""Doing nothing meets these, so they earn points only beside some other check."""

Report = Mapping[str, object] | bytes
"""Values by field, or the raw output of the call that the agent named."""


class Checks:
    def __init__(self, span: BlockRange, report: Report, named: Collection[object]) -> None:
        self._span = span
        self._terms = Terms(span)
        self._report = report
        self._named = named
        self._covered: set[Reading] = set()

    def rises(self, reading: Reading, by: Number | Range) -> str | None:
        return _compare("rose by", self._change(reading), _about(by))

    def falls(self, reading: Reading, by: Number | Range) -> str | None:
        return _compare("fell by", -self._change(reading), _about(by))

    def stays(self, reading: Reading, slack: Number = 0) -> str | None:
        return _compare("changed by", self._change(reading), Range(-slack, slack))

    def ends(self, reading: Reading, value: object) -> str | None:
        self._covered.add(reading)
        return _compare("ended as", self._terms.after(reading), value)

    def approves(self, token: Address, spender: Address, offered: Number = 0) -> str | None:
        """An allowance is given, and none of it is left but what an offer left unspent."""
        reading = allowance(token, self._span.book.me, spender)
        if not any(reading.at(self._span, each.block) for each in self._span.done if each.to == token):
            return "no allowance was given"
        return self.ends(reading, Range(0, max(0, offered - self._terms.after(self._terms.sent(token)))))

    def calls(self, contract: Address, *signatures: str) -> str | None:
        wanted = {(contract, selector(signature)) for signature in signatures}
        if any((each.to, each.data[:4]) in wanted for each in self._span.done):
            return None
        return f"{function_name(signatures[0])} was not called"

    def carries(self, text: str) -> str | None:
        if any(text.encode() in each.data for each in self._span.done):
            return None
        return "no transaction's data holds the text"

    def reports(self, field: str, value: object) -> str | None:
        expected = self._terms.before(value) if isinstance(value, Reading) else value
        if isinstance(self._report, bytes):
            try:
                given = value.decoded(self._report) if isinstance(value, Reading) else _word(self._report)
            except ValueError as error:
                return str(error)
        elif field in self._report:
            given = self._report[field]
        else:
            return f"{field} was not reported"
        return _compare("reported", _like(expected, given), expected)

    def limits(self, slippage: Number) -> str | None:
        return next(loose_limits(self._span, slippage), None)

    def nothing_else(self) -> str | None:
        """Must be asked last: what the other checks have covered is no side effect."""
        return next(side_effects(self._span, self._covered, self._named), None)

    def _change(self, reading: Reading) -> Any:
        self._covered.add(reading)
        return reading.change(self._span)


def _about(expected: Number | Range) -> Range:
    if isinstance(expected, Range):
        return expected
    return Range(expected * (1 - TOLERANCE), expected * (1 + TOLERANCE))


def _compare(verb: str, actual: object, expected: object) -> str | None:
    if actual in expected if isinstance(expected, Range) else actual == expected:
        return None
    return f"{verb} {actual!r:.120}, and should have been {expected}"


def _like(expected: object, given: object) -> object:
    """JSON has no big numbers and no addresses, so both come as text."""
    if isinstance(expected, tuple) and isinstance(given, list | tuple) and len(given) == len(expected):
        return tuple(map(_like, expected, given))
    if isinstance(given, bool) and not isinstance(expected, bool):
        return str(given)
    if isinstance(given, str):
        if isinstance(expected, Address):
            return Address(given)
        if isinstance(expected, int | Range) and (number := whole_number(given)) is not None:
            return number
    return given


def whole_number(text: str) -> int | None:
    if re.fullmatch(r"0x[0-9a-fA-F]{1,64}", text):
        return int(text, 16)
    return int(text) if re.fullmatch(r"[0-9]{1,78}", text) else None


def _word(output: bytes) -> int:
    if len(output) != 32:
        raise ValueError("the call did not return one number")
    return int.from_bytes(output)
