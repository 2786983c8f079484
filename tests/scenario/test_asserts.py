"""The stand-in for Foundry's assertions, against Python's own comparisons."""

import operator
from itertools import product

import pytest

from evmassay.chain.engine import abi_encode, engine
from evmassay.scenario import abi
from evmassay.scenario.properties import CHEATCODES, asserts

ORDER = {"Eq": "eq", "NotEq": "ne", "Ge": "ge", "Gt": "gt", "Le": "le", "Lt": "lt"}
NUMBERS = {"uint256": (0, 1, 2**256 - 1), "int256": (-(2**255), -1, 0, 1)}
VALUES = {
    "bool": (False, True),
    "address": (1, 2),
    "bytes32": (bytes(32), b"a" * 32),
    "string": ("", "a", "a" * 40),
    "bytes": (b"", b"\0"),
    "uint256[]": ([], [0], [0, 1], [1, 0]),
    "string[]": ([], [""], ["ab", "c"], ["a", "bc"]),
}


def passes(name, types, *values):
    """The same with and without a message."""
    calls = [
        abi.selector(f"{name}({','.join((*types, *more))})")
        + abi_encode([*types, *more], [*values, *["why"] * len(more)])
        for more in ((), ("string",))
    ]
    with engine("shanghai") as chain:
        [result] = {
            answer is not None for answer in chain.read_with({CHEATCODES: asserts()}, CHEATCODES, calls)
        }
    return result


@pytest.mark.parametrize(("name", "kind"), product(ORDER, NUMBERS))
def test_numbers_are_ordered(name, kind):
    for a, b in product(NUMBERS[kind], repeat=2):
        expected = getattr(operator, ORDER[name])(a, b)
        assert passes(f"assert{name}", (kind, kind), a, b) == expected
        assert passes(f"assert{name}Decimal", (kind, kind, "uint256"), a, b, 18) == expected


@pytest.mark.parametrize("kind", VALUES)
def test_other_values_are_equal_or_not(kind):
    for a, b in product(VALUES[kind], repeat=2):
        assert passes("assertEq", (kind, kind), a, b) == (a == b)
        assert passes("assertNotEq", (kind, kind), a, b) == (a != b)


@pytest.mark.parametrize("value", [False, True])
def test_truth(value):
    assert (passes("assertTrue", ("bool",), value), passes("assertFalse", ("bool",), value)) == (
        value,
        not value,
    )


@pytest.mark.parametrize(("kind", "sign"), [("uint256", 1), ("int256", 1), ("int256", -1)])
def test_nearness_is_relative_to_the_second_value(kind, sign):
    types = (kind, kind, "uint256")
    assert [passes("assertApproxEqAbs", types, 90 * sign, 100 * sign, gap) for gap in (9, 10)] == [
        False,
        True,
    ]
    assert passes("assertApproxEqRel", types, 90 * sign, 100 * sign, 10**17)
    assert not passes("assertApproxEqRel", types, 100 * sign, 90 * sign, 10**17)
    assert [passes("assertApproxEqRel", types, a, 0, 10**18) for a in (0, sign)] == [True, False]
