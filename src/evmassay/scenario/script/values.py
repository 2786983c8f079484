"""A script's values: what each operator and conversion makes of them, and which types they fit."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from evmassay.scenario import abi
from evmassay.scenario import expressions as x
from evmassay.scenario.abi import Parameter
from evmassay.scenario.expressions import MAX_WORD, Expr
from evmassay.scenario.script.tokens import Mistake

_TYPE = re.compile(r"address|bool|string|bytes([1-9]|[12][0-9]|3[0-2])?|u?int([1-9][0-9]{0,2})?")
_ARITHMETIC: dict[str, Literal["add", "sub", "mul", "div"]] = {"+": "add", "-": "sub", "*": "mul", "/": "div"}
_FOLDS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
}
_ONE = x.Num(1)
_MOST_PARTS = 20_000


@dataclass(frozen=True)
class Value:
    expr: Expr
    type: str | None = None
    """None for a literal, which takes the type that it is asked for."""
    parts: tuple["Value", ...] = ()
    """The items of an array or a struct."""
    digits: int = 0
    """The length of a hexadecimal literal, which tells the `bytesN` that it fits."""
    fields: tuple[Parameter, ...] = ()
    """What `[n]` and `.name` choose from, where this is the first word of a longer answer."""
    size: int = 1
    """`let` can double an expression on every line, so its growth is watched."""

    def __post_init__(self) -> None:
        if self.size > _MOST_PARTS:
            raise Mistake("this expression is too large. Work a part of it out once, with `note`.")

    @property
    def natural_type(self) -> str:
        """The type under which it is hashed."""
        if self.type:
            return self.type
        if isinstance(self.expr, x.Num):
            return "int256" if self.expr.value < 0 else "uint256"
        if isinstance(self.expr, x.Items):
            return f"{self.parts[0].natural_type if self.parts else 'uint256'}[]"
        return "string"


def type_named(name: str) -> str | None:
    found = _TYPE.fullmatch(name)
    if found is None or (found[2] and int(found[2]) not in range(8, 257, 8)):
        return None
    return name + "256" if name.endswith("int") else name


def bounds(abi_type: str) -> tuple[int, int]:
    if abi_type.startswith("int"):
        half = 1 << int(abi_type[3:]) - 1
        return -half, half - 1
    return 0, abi.word_mask(abi_type)


def number(text: str, scale: int = 1, unit: str | None = None) -> Value:
    digits = text.replace("_", "")
    if len(digits) > 100 or len(digits.partition("e")[2]) > 2:
        raise Mistake(f"{text[:20]} does not fit 256 bits. Use a smaller number.")
    exact = Fraction(digits) * scale
    if exact.denominator != 1:
        raise Mistake(f"{text} is not a whole number. Write it in the smallest unit, such as 1.5e18.")
    return constant(int(exact), unit)


def constant(value: int, unit: str | None = None) -> Value:
    # Room for 2**256 on the way to a number that fits.
    if value.bit_length() > 1024:
        raise Mistake("a number does not fit 256 bits. Use a smaller one.")
    return Value(x.Num(value, unit))


def whole(value: Value, what: str) -> int:
    if not isinstance(value.expr, x.Num):
        raise Mistake(f"{what} must be known before the run. Write a number.")
    return value.expr.value


def word(value: Value) -> Expr:
    """The value as any one word."""
    if not abi.is_word(value.natural_type):
        raise Mistake(
            f"a value of type {value.natural_type} is used as a number. Give a number or an address."
        )
    if isinstance(value.expr, x.Num) and not -(2**255) <= value.expr.value <= MAX_WORD:
        raise Mistake("a number does not fit 256 bits. Use a smaller one.")
    return value.expr


def fitted(value: Value, abi_type: str) -> Expr:
    """The value as an argument of this type."""
    expr = value.expr
    if isinstance(expr, x.Items):
        return _fitted_items(value, abi_type)
    if isinstance(expr, x.Text) and abi_type.startswith("bytes") and not abi.array_of(abi_type):
        return fitted(Value(x.Blob(expr.value.encode(errors="replace")), "bytes"), abi_type)
    if not abi.is_word(abi_type):
        if value.natural_type != abi_type:
            raise _misfit(value, abi_type)
        return expr
    if (
        isinstance(expr, x.Blob)
        and abi_type.startswith("bytes")
        and len(expr.value) <= abi.byte_width(abi_type)
    ):
        return x.Num(int.from_bytes(expr.value.ljust(32, b"\0")))
    if value.type is None and isinstance(expr, x.Num):
        return _fitted_literal(expr, value.digits, abi_type)
    if _family(value.natural_type) != _family(abi_type):
        raise _misfit(value, abi_type)
    return expr


def _fitted_literal(literal: x.Num, digits: int, abi_type: str) -> Expr:
    if abi_type.startswith("bytes"):
        width = abi.byte_width(abi_type)
        if literal.value and digits != 2 * width:
            raise Mistake(
                f"{abi_type} takes {2 * width} hexadecimal digits, or a conversion: {abi_type}(...)."
            )
        return x.Num(literal.value << 8 * (32 - width))
    least, most = bounds(abi_type)
    if not least <= literal.value <= most:
        raise Mistake(f"{literal.value} does not fit {abi_type}. To cut it, write {abi_type}(...).")
    return literal


def _fitted_items(value: Value, abi_type: str) -> Expr:
    array = abi.array_of(abi_type)
    if array is None and not abi_type.endswith(")"):
        raise _misfit(value, abi_type)
    count = len(value.parts)
    types = (array[0],) * (array[1] or count) if array else abi.members(abi_type)
    if len(types) != count:
        raise Mistake(f"{abi_type} takes {len(types)} values, not {count}.")
    return x.Items(tuple(map(fitted, value.parts, types)))


def _family(abi_type: str) -> str:
    return abi_type.lstrip("u").rstrip("0123456789") if abi.is_word(abi_type) else f"whole {abi_type}"


def _misfit(value: Value, abi_type: str) -> Mistake:
    convertible = abi.is_word(abi_type) and abi.is_word(value.natural_type)
    cure = f"If that is meant, write {abi_type}(...)." if convertible else "Check the order of the arguments."
    return Mistake(f"a value of type {value.natural_type} is given where {abi_type} is needed. {cure}")


def converted(value: Value, abi_type: str) -> Value:
    """Solidity's explicit conversion."""
    expr = value.expr
    if not abi.is_word(abi_type) or not abi.is_word(value.natural_type):
        return Value(fitted(value, abi_type), abi_type)
    was_bytes, is_bytes = (each.startswith("bytes") for each in (value.natural_type, abi_type))
    # A `bytesN` sits at the left of its word, and a number at the right.
    if was_bytes and not is_bytes and (gap := 32 - abi.byte_width(value.natural_type)):
        value = binary("/", replace(value, type="uint256"), constant(256**gap))
    elif is_bytes and not was_bytes and (gap := 32 - abi.byte_width(abi_type)):
        value = binary("*", replace(value, type="uint256"), constant(256**gap))
    expr, mask = value.expr, abi.word_mask(abi_type)
    if isinstance(expr, x.Num):
        expr = expr if abi_type.startswith("int") else replace(expr, value=expr.value & mask)
    elif not is_bytes and abi.word_mask(value.natural_type) > mask:
        value = binary("%", value, constant(mask + 1))
        expr = value.expr
    return Value(expr, abi_type, size=value.size)


def binary(sign: str, left: Value, right: Value) -> Value:
    size = left.size + right.size + 1
    if sign in _FOLDS and isinstance(left.expr, x.Num) and isinstance(right.expr, x.Num):
        return _folded(sign, left.expr, right.expr)
    a, b = word(left), word(right)
    if sign in _ARITHMETIC:
        return Value(x.Math(_ARITHMETIC[sign], a, b), "uint256", size=size)
    if sign == "%":
        return Value(x.Math("sub", a, x.Math("mul", x.Math("div", a, b), b)), "uint256", size=2 * size)
    if sign == "**":
        raise Mistake("** works only on numbers that are known before the run. Multiply instead.")
    if sign == "min":
        return Value(x.Math("min", a, b), "uint256", size=size)
    return Value(_condition(sign, a, b), "bool", size=size)


def _folded(sign: str, left: x.Num, right: x.Num) -> Value:
    if sign in "/%" and not right.value:
        raise Mistake("a number is divided by zero. Correct the divisor.")
    if sign == "**" and not 0 <= right.value <= 1024:
        raise Mistake("a power must be from 0 to 1024. Correct the exponent.")
    cancels = sign == "/" and right.unit is not None
    return constant(_FOLDS[sign](left.value, right.value), None if cancels else left.unit or right.unit)


def _condition(sign: str, a: Expr, b: Expr) -> Expr:
    if sign in ("==", "!="):
        differs = _truth(x.Math("sub", a, b))
        return differs if sign == "!=" else negated(differs)
    if sign in ("&&", "||"):
        return _truth(x.Math("mul" if sign == "&&" else "add", _truth(a), _truth(b)))
    greater = x.Math("gt", a, b) if sign in (">", "<=") else x.Math("gt", b, a)
    return negated(greater) if "=" in sign else greater


def _truth(expr: Expr) -> Expr:
    return x.Math("gt", expr, x.ZERO)


def negated(expr: Expr) -> Expr:
    return x.Math("gt", _ONE, expr)


def chosen(answer: Value, key: int | str) -> Value:
    """One field of what a view answers, a call returns or an event logs."""
    expr = answer.expr
    if not answer.fields or not isinstance(expr, x.View | x.Returned | x.Logged):
        raise Mistake(f"this value has no part {key}. Only an answer or an event has parts.")
    words = list(_words(answer.fields))
    names = [field.name for field in words]
    if isinstance(key, str) and key not in names:
        raise Mistake(
            f"the answer has no field {key}. Use one of: {', '.join(filter(None, names)) or '[0]'}."
        )
    at = names.index(key) if isinstance(key, str) else key
    # Past the head lie the contents of arrays, which only a run can count.
    if at < 0 or (at >= len(words) and all(abi.is_word(field.type) for field in words)):
        raise Mistake(f"the answer has no word {at}. Use [0] to [{len(words) - 1}].")
    is_known = at < len(words) and abi.is_word(words[at].type)
    if isinstance(key, str) and not is_known:
        raise Mistake(f"{key} is a {words[at].type}, but only one word can be read. Choose it with [n].")
    return Value(replace(expr, word=at), words[at].type if is_known else "uint256", size=answer.size)


def answer_of(expr: Expr, fields: tuple[Parameter, ...], size: int = 1) -> Value:
    first = next(iter(_words(fields)), None)
    first_type = first.type if first and abi.is_word(first.type) else "uint256"
    return Value(expr, first_type, fields=fields, size=size)


def _words(fields: tuple[Parameter, ...]) -> list[Parameter]:
    """The head of an encoding, word by word."""
    found: list[Parameter] = []
    for field in fields:
        array = abi.array_of(field.type)
        if re.search(r"\[\]|\bstring\b|\bbytes\b", field.type):
            found.append(field)
        elif array:
            found += _words((replace(field, type=array[0]),)) * min(array[1] or 0, _MOST_PARTS)
        else:
            found += _words(field.components) if field.components else [field]
    return found
