"""Reads the expressions and calls of one line."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from evmassay.scenario import abi
from evmassay.scenario import expressions as x
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import ETHER, Expr
from evmassay.scenario.script import values
from evmassay.scenario.script.scope import Scope
from evmassay.scenario.script.tokens import Line, Mistake
from evmassay.scenario.script.values import Value, fitted

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_LEVELS = (("||",), ("&&",), COMPARISONS, ("+", "-"), ("*", "/", "%"))
_ETHER_UNITS = {"wei": 1, "gwei": 10**9, "ether": 10**18}
_TIME_UNITS = {"second": 1, "minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
_ARRAY_SUFFIX = re.compile(r"(?<=[\w)\]])\[(?:[1-9][0-9]{0,3})?\](?![\w(])")
_DEEPEST = 40


@dataclass(frozen=True)
class Invocation:
    target: str
    function: Function
    arguments: tuple[Expr, ...]
    value: Expr
    caller: str | None
    size: int


class Reader:
    def __init__(self, line: Line, scope: Scope) -> None:
        self.line = line
        self.scope = scope
        self.compared: list[tuple[Value, Value]] = []
        """The two sides of each comparison read so far, for saying why an `expect` fails."""
        self._depth = 0

    def expression(self, level: int = 0) -> Value:
        if level == len(_LEVELS):
            return self._unary()
        left = self.expression(level + 1)
        while self.line.peek().text in _LEVELS[level]:
            sign = self.line.take().text
            right = self.expression(level + 1)
            if sign in COMPARISONS:
                self.compared.append((left, right))
            left = values.binary(sign, left, right)
        return left

    def invocation(self, target: str, *options: str) -> Invocation:
        """What follows `target.`: a function, the `options` that may be set in braces, and arguments."""
        overloads = self._overloads(target)
        value, caller = self.options(*options)
        given = self.listed()
        function, arguments = matched(overloads, given)
        size = sum(each.size for each in given) + 1
        return Invocation(target, function, arguments, value, caller, size)

    def options(self, *allowed: str) -> tuple[Expr, str | None]:
        value: Expr = x.ZERO
        caller = None
        if allowed and self.line.accept("{"):
            if self.line.peek().text not in allowed:
                raise self.line.surprise(" or ".join(f"{{{option}: ...}}" for option in allowed))
            option = self.line.take().text
            self.line.expect(":")
            if option == "value":
                value = self.ether()
            else:
                caller = self.account()
            self.line.expect("}")
        return value, caller

    def ether(self) -> Expr:
        amount = fitted(self.expression(), "uint256")
        if isinstance(amount, x.Num) and amount.unit not in (None, ETHER):
            raise Mistake(f"only ether can be sent along, not {amount.unit}. Call {amount.unit}.transfer.")
        return x.Num(amount.value, ETHER) if isinstance(amount, x.Num) and amount.value else amount

    def account(self) -> str:
        return self.scope.account(self.line.name("an actor or a contract"))

    def listed(self, opener: str = "(", closer: str = ")") -> list[Value]:
        self.line.expect(opener)
        found = []
        while not self.line.accept(closer):
            found.append(self.expression())
            if not self.line.accept(",") and not self.line.sees(closer):
                raise self.line.surprise(f'"," or "{closer}"')
        return found

    def _attempt(self) -> Value:
        actor = self.scope.actor(self.line.name("an actor"))
        self.line.expect(":")
        target = self.account()
        self.line.expect(".")
        call = self.invocation(target)
        return Value(
            x.Succeeds(actor, target, call.function.signature, call.arguments), "bool", size=call.size
        )

    def _outcome(self) -> Value:
        labelled = self.expression().expr
        if not isinstance(labelled, x.Returned):
            raise Mistake(
                "worked(...) takes a call's label. Give it one, as in `alice: exit = vault.exit()`."
            )
        return Value(x.Worked(labelled.step), "bool")

    def _overloads(self, holder: str) -> list[Function]:
        if self.line.peek().kind != "text":
            return self.scope.functions(holder, self.line.name("a function"))
        function = _spelled(self._text())
        code = self.scope.contracts.get(holder)
        return [code.by_signature.get(function.signature, function) if code else function]

    def _unary(self) -> Value:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise Mistake(f"an expression is nested more than {_DEEPEST} deep. Use `note` for a part of it.")
        if self.line.accept("!"):
            inner = self._unary()
            value = Value(values.negated(values.word(inner)), "bool", size=inner.size + 1)
        elif self.line.accept("-"):
            value = values.binary("-", values.constant(0), self._unary())
        else:
            value = self._with_unit(self._with_parts(self._primary()))
            if self.line.accept("**"):
                value = values.binary("**", value, self._unary())
        self._depth -= 1
        return value

    def _unit(self) -> tuple[int, str | None] | None:
        name = self.line.peek().text
        if name in _ETHER_UNITS:
            return _ETHER_UNITS[self.line.take().text], ETHER
        if name.removesuffix("s") in _TIME_UNITS:
            return _TIME_UNITS[self.line.take().text.removesuffix("s")], None
        return (1, self.line.take().text) if name in self.scope.contracts else None

    def _with_unit(self, value: Value) -> Value:
        if isinstance(value.expr, x.Num) and (unit := self._unit()):
            return values.constant(value.expr.value * unit[0], unit[1])
        return value

    def _with_parts(self, value: Value) -> Value:
        while self.line.peek().text in (".", "["):
            if self.line.take().text == "[":
                value = values.chosen(value, values.whole(self.expression(), "a word's position"))
                self.line.expect("]")
            else:
                value = self._part(value, self.line.name("a field"))
        return value

    def _part(self, value: Value, name: str) -> Value:
        expr = value.expr
        if isinstance(expr, x.Sign | x.Noted) and value.type == "bytes" and name in ("v", "r", "s"):
            part = replace(expr, part="v" if name == "v" else "r" if name == "r" else "s")
            return Value(part, "uint8" if name == "v" else "bytes32", size=value.size)
        if isinstance(expr, x.Returned) and (event := self.scope.catalogue.event(name)):
            return values.answer_of(x.Logged(expr.step, event[0], 0), event[1])
        return values.chosen(value, name)

    def _primary(self) -> Value:
        line, token = self.line, self.line.peek()
        if token.kind == "number":
            return values.number(line.take().text, *(self._unit() or ()))
        if token.kind == "hex":
            digits = line.take().text[2:].replace("_", "")
            return replace(values.constant(int(digits or "0", 16)), digits=len(digits))
        if token.kind == "bytes":
            try:
                return Value(x.Blob(bytes.fromhex(line.take().text[4:-1].replace("_", ""))), "bytes")
            except ValueError:
                raise Mistake('hex"..." takes two hexadecimal digits for each byte.') from None
        if token.kind == "text":
            return Value(x.Text(self._text()))
        if token.text in ("(", "["):
            parts = self.listed(token.text, ")" if token.text == "(" else "]")
            if token.text == "(" and len(parts) == 1:
                return parts[0]
            struct = f"({','.join(part.natural_type for part in parts)})" if token.text == "(" else None
            size = sum(part.size for part in parts) + 1
            return Value(x.Items(tuple(part.expr for part in parts)), struct, tuple(parts), size=size)
        name = line.name("a value")
        if name in self.scope.contracts:
            return self._of_account(name)
        return self.scope.values.get(name) or self._built_in(name) or self._of_account(name)

    def _text(self) -> str:
        if self.line.peek().kind != "text":
            raise self.line.surprise("text in quotes")
        try:
            return str(json.loads(self.line.take().text.replace("\\x", "\\u00"), strict=False))
        except ValueError:
            raise Mistake(r"a text has an unknown escape. Use \n, \t, \", \\, \x19 or \u00e9.") from None

    def _of_account(self, name: str) -> Value:
        self.scope.account(name)
        if not self.line.accept("."):
            return Value(x.Ref(name), "address")
        if self.line.accept("code", ".", "length"):
            return Value(x.CodeSize(name), "uint256")
        if self.line.peek(1).text not in ("(", "{") and self.line.accept("balance"):
            return Value(x.Balance(name), "uint256")
        call = self.invocation(name, "from")
        view = x.View(name, call.function.signature, call.arguments, caller=call.caller)
        return values.answer_of(view, call.function.outputs, call.size)

    def _built_in(self, name: str) -> Value | None:
        line = self.line
        if name in ("true", "false"):
            return Value(x.Num(int(name == "true")), "bool")
        if name == "now" or (name == "block" and line.accept(".", "timestamp")):
            return Value(x.Now(), "uint256")
        if name == "block":
            raise Mistake("of the block, only block.timestamp can be read. Ask a view for anything else.")
        if abi_type := values.type_named(name):
            return values.converted(self._exactly(1, name)[0], abi_type)
        if name == "min":
            return values.binary("min", *self._exactly(2, name))
        if name == "abi":
            return self._encoded()
        read = {
            "type": self._bound,
            "keccak256": self._hash,
            "sign": self._signature,
            "stored": self._slot,
            "succeeds": self._attempt,
            "worked": self._outcome,
        }.get(name)
        if read is None:
            return None
        line.expect("(")
        value = read()
        if name != "type":
            line.expect(")")
        return value

    def _exactly(self, count: int, taker: str) -> list[Value]:
        given = self.listed()
        if len(given) != count:
            raise Mistake(f"{taker} takes {_values(count)}, not {len(given)}.")
        return given

    def _bound(self) -> Value:
        abi_type = values.type_named(self.line.name("a type"))
        if abi_type is None or "int" not in abi_type:
            raise Mistake("type(...) takes an integer type, such as uint256.")
        self.line.expect(")", ".")
        if self.line.peek().text not in ("min", "max"):
            raise self.line.surprise("min or max")
        return values.constant(values.bounds(abi_type)[self.line.take().text == "max"])

    def _hash(self) -> Value:
        packed = not self.line.accept("abi", ".", "encode")
        is_list = not packed or self.line.accept("abi", ".", "encodePacked")
        given = self.listed() if is_list else [self.expression()]
        types = tuple(each.natural_type for each in given)
        hashed = x.Hash(types, tuple(map(fitted, given, types)), packed)
        return Value(hashed, "bytes32", size=sum(each.size for each in given) + 1)

    def _signature(self) -> Value:
        signer = self.scope.actor(self.line.name("the actor who signs"))
        self.line.expect(",")
        digest = self.expression()
        return Value(x.Sign(signer, fitted(digest, "bytes32")), "bytes", size=digest.size + 1)

    def _slot(self) -> Value:
        holder = self.account()
        self.line.expect(",")
        return Value(x.Stored(holder, values.whole(self.expression(), "a slot")), "uint256")

    def _tuple_as_bytes(self) -> Value:
        """A signature with no name has no selector. Its first `bytes` is sent as it is, so is empty."""
        given = self.listed()
        types = tuple(each.natural_type for each in given)
        encoded = x.Encode(f"({','.join(('bytes', *types))})", (x.Blob(b""), *map(fitted, given, types)))
        return Value(encoded, "bytes", size=sum(each.size for each in given) + 1)

    def _encoded(self) -> Value:
        line = self.line
        if line.accept(".", "encodeCall", "("):
            holder = line.name("a contract")
            line.expect(".")
            overloads = self._overloads(holder)
            line.expect(",")
            given = self.listed()
        elif line.accept(".", "encode"):
            return self._tuple_as_bytes()
        elif line.accept(".", "encodeWithSignature", "("):
            overloads, given = [_spelled(self._text())], []
            while line.accept(","):
                given.append(self.expression())
        else:
            raise Mistake(
                "outside keccak256(...), only abi.encode(a, b), abi.encodeCall(vault.f, (a, b)) and "
                'abi.encodeWithSignature("f(uint256)", a) give bytes. Use one of them, or hex"...".'
            )
        line.expect(")")
        function, arguments = matched(overloads, given)
        return Value(x.Encode(function.signature, arguments), "bytes", size=sum(v.size for v in given) + 1)


def matched(overloads: Sequence[Function], given: Sequence[Value]) -> tuple[Function, tuple[Expr, ...]]:
    """The one overload that these values fit, and the values as its arguments."""
    found, mistakes = [], []
    for function in (each for each in overloads if len(each.inputs) == len(given)):
        try:
            found.append(
                (function, tuple(fitted(v, p.type) for v, p in zip(given, function.inputs, strict=True)))
            )
        except Mistake as mistake:
            mistakes.append(Mistake(f"in the arguments of {function.signature}, {mistake}"))
    if len(found) > 1:
        first, second = (function.signature for function, _ in found[:2])
        raise Mistake(f'both {first} and {second} fit. Choose one by writing ."{first}"(...).')
    if found:
        return found[0]
    wanted = " or ".join(f"{each.signature} takes {_values(len(each.inputs))}" for each in overloads)
    raise mistakes[0] if mistakes else Mistake(f"{wanted}, not {len(given)}.")


def _values(count: int) -> str:
    return f"{count} value{'s' * (count != 1)}"


def _spelled(signature: str) -> Function:
    name, opened, _ = signature.partition("(")
    types = abi.input_types(signature) if opened else ()
    function = Function(name, tuple(Parameter("", each) for each in types), mutability="payable")
    plain = re.findall(r"[^(),]+", _ARRAY_SUFFIX.sub("", signature[len(name) :]))
    if function.signature != signature or any(values.type_named(each) != each for each in plain):
        raise Mistake(f"{signature!r} is not a canonical signature. Write it like transfer(address,uint256).")
    return function
