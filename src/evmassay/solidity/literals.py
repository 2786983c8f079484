"""The numbers that a piece of source mentions."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from tree_sitter import Node

from evmassay.solidity.syntax import text_of, walk

_ETHER_UNITS = {"wei": 1, "gwei": 10**9, "szabo": 10**12, "finney": 10**15, "ether": 10**18}
_DAY = 86_400
_TIME_UNITS = {
    "seconds": 1,
    "minutes": 60,
    "hours": 3600,
    "days": _DAY,
    "weeks": 7 * _DAY,
    "years": 365 * _DAY,
}
_ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
}
_TRANSPARENT = ("expression", "parenthesized_expression", "call_argument", "type_cast_expression")
# Room for 2**256 on the way to a value that fits, but not for a literal that would take minutes to work out.
_MAX_BITS = 1024


@dataclass(frozen=True)
class Constant:
    value: Fraction
    is_duration: bool = False

    @property
    def word(self) -> int | None:
        """The value, if a 256-bit word can hold it. The sign is an operator's, so it is never negative."""
        return int(self.value) if self.value.denominator == 1 and 0 <= self.value < 2**256 else None


def constants(root: Node, known: Mapping[str, Constant]) -> Iterator[Constant]:
    """Every literal and constant expression below `root`, which may use the names in `known`."""
    names = dict(known)
    for child in root.named_children:
        values = _fold(child, names)
        yield from values.values()
        names.update(_named(child, values))


def file_constants(root: Node) -> dict[str, Constant]:
    names: dict[str, Constant] = {}
    for child in root.named_children:
        if child.type == "constant_variable_declaration":
            names.update(_named(child, _fold(child, names)))
    return names


def _named(declaration: Node, values: Mapping[int, Constant]) -> dict[str, Constant]:
    """A variable's first value counts too: `10 ** decimals` is as often written with one as without."""
    value = declaration.child_by_field_name("value")
    if value is None or value.id not in values:
        return {}
    return {text_of(declaration.child_by_field_name("name")): values[value.id]}


def _fold(root: Node, names: Mapping[str, Constant]) -> dict[int, Constant]:
    values: dict[int, Constant] = {}
    for node in reversed(list(walk(root))):
        value = None
        if node.type in ("number_literal", "yul_decimal_number", "yul_hex_number"):
            value = _literal(node)
        elif node.type == "identifier":
            value = names.get(text_of(node))
        elif node.type in _TRANSPARENT:
            inner = [each for each in node.named_children if each.type not in ("comment", "primitive_type")]
            value = values.get(inner[0].id) if len(inner) == 1 else None
        elif node.type == "binary_expression":
            left, sign, right = (node.child_by_field_name(name) for name in ("left", "operator", "right"))
            if left and right and left.id in values and right.id in values:
                value = _combine(values[left.id], text_of(sign), values[right.id])
        if value is not None:
            values[node.id] = value
    return values


def _literal(node: Node) -> Constant | None:
    unit = next((text_of(child) for child in node.named_children if child.type == "number_unit"), "")
    digits = text_of(node).removesuffix(unit).strip().replace("_", "").lower()
    try:
        if digits.startswith("0x"):
            value = Fraction(int(digits, 16))
        elif len(digits.partition("e")[2]) <= 3:
            value = Fraction(digits)
        else:
            return None
    except ValueError:
        return None
    return Constant(value * {**_ETHER_UNITS, **_TIME_UNITS}.get(unit, 1), unit in _TIME_UNITS)


def _combine(left: Constant, sign: str, right: Constant) -> Constant | None:
    a, b = left.value, right.value
    is_count = b.denominator == 1 and 0 <= b <= _MAX_BITS
    if sign in _ARITHMETIC and (b or sign not in "/%"):
        value = _ARITHMETIC[sign](a, b)
    elif sign == "**" and is_count and _bits(a) * b <= _MAX_BITS:
        value = a ** int(b)
    elif sign == "<<" and is_count:
        value = a * 2 ** int(b)
    elif sign == ">>" and is_count:
        value = Fraction(a // 2 ** int(b))
    else:
        return None
    is_duration = left.is_duration or right.is_duration
    if sign == "/":
        is_duration = left.is_duration and not right.is_duration
    return Constant(value, is_duration) if _bits(value) <= _MAX_BITS else None


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
