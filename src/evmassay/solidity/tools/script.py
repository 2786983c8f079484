"""The literal values of a JavaScript or TypeScript config, read without running it."""

import re
from collections.abc import Iterator
from typing import Any

_TOKEN = re.compile(
    r"\s+|//[^\n]*|/\*.*?(?:\*/|\Z)"
    r"""|(?P<token>"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\.|[^`\\])*+`"""
    r"|\d[\w.]*|[\w$]+|\.\.\.|=>|[=!<>]=+|[-+*/|&?]+=|.)",
    re.DOTALL,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CONSTANTS = {"true": True, "false": False, "undefined": None, "null": None}
_MUTATORS = ("push", "unshift", "splice", "pop", "shift")
_MAX_NESTING = 50
_MOST_VALUES = 100_000
"""Constants that repeat each other can make a short file stand for a vast value."""


class Unknown:
    """A value that only running the config would give."""


UNKNOWN = Unknown()
SPREAD = "..."
"""A key that stands for whatever keys an unknown object has added."""


class _Environment(dict[str, Any]):
    """`process.env`, with no variable set."""

    def get(self, key: str, default: Any = None) -> Any:
        return None


def exported(text: str, *, assuming: bool = False) -> Any:
    """What the file exports, as dicts, lists and scalars, with UNKNOWN for each part that is computed.

    With `assuming`, every variable takes its default, and neither an unknown spread nor a later
    statement changes a value that is written out.
    """
    tokens = [found["token"] for found in _TOKEN.finditer(text) if found["token"]]
    reader = _AssumingReader(tokens) if assuming else _Reader(tokens)
    return reader.module() if "export" in tokens or "exports" in tokens else {}


def known_parts(value: Any) -> Any:
    """A copy without what is UNKNOWN; None if that is all."""
    room = _MOST_VALUES

    def copy(each: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        if each is UNKNOWN or room < 0 or depth > _MAX_NESTING:
            return None
        if isinstance(each, dict):
            return {key: part for key in each if (part := copy(each[key], depth + 1)) is not None}
        if isinstance(each, list):
            return [part for item in each if (part := copy(item, depth + 1)) is not None]
        return each

    return copy(value, 0)


def is_literal(value: Any) -> bool:
    pending, count = [value], 0
    while pending:
        each, count = pending.pop(), count + 1
        if each is UNKNOWN or count > _MOST_VALUES:
            return False
        pending += each.values() if isinstance(each, dict) else each if isinstance(each, list) else ()
    return True


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens, self.at = tokens, 0
        self.names: dict[str, Any] = {}

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead] if 0 <= self.at + ahead < len(self.tokens) else ""

    def take(self, *words: str) -> bool:
        found = all(self.peek(ahead) == word for ahead, word in enumerate(words))
        self.at += len(words) * found
        return found

    def module(self) -> Any:
        depth = 0
        while self.peek():
            if depth == 0 and self.peek() in ("const", "let", "var") and self.peek(1) == "{":
                self.at += 1
                self.destructure()
            elif depth == 0 and self.peek() in ("const", "let", "var") and self.peek(1) not in _CLOSERS:
                name = self.peek(1)
                self.at += 2
                self.skip_type()
                self.names[name] = self.value(0) if self.take("=") else UNKNOWN
            elif depth == 0 and (
                self.take("module", ".", "exports", "=")
                or self.take("export", "default")
                or self.take("export", "=")
            ):
                self.names["module"] = {"exports": self.value(0)}
            else:
                if self.peek() in self.names and self.peek(-1) not in (".", "const", "let", "var"):
                    self.forget_if_changed()
                depth = max(0, depth + (self.peek() in _CLOSERS) - (self.peek() in _CLOSERS.values()))
                self.at += 1
        module = self.names.get("module")
        return module.get("exports", UNKNOWN) if isinstance(module, dict) else UNKNOWN

    def destructure(self) -> None:
        """`const { a, b: c, d = 1 } = object`."""
        self.take("{")
        wanted = []
        while self.peek() and not self.take("}"):
            key = name = self.peek()
            self.skip_token()
            if self.take(":"):
                name = self.peek()
                self.skip_token()
            wanted.append((key, name, self.value(1) if self.take("=") else None))
            self.take(",")
        self.skip_type()
        holder = self.value(0) if self.take("=") else UNKNOWN
        for key, name, default in wanted:
            value = holder.get(key, UNKNOWN) if isinstance(holder, dict) else UNKNOWN
            self.names[name] = default if value is None else value

    def forget_if_changed(self) -> None:
        """After `config.solidity.version = x`, or `Object.assign(config, x)`, that part is unknown."""
        holder, key, ahead = self.names, self.peek(), 1
        while self.peek(ahead) in (".", "!") and self.peek(ahead + 1) not in _MUTATORS:
            if self.peek(ahead) == "." and isinstance(holder.get(key), dict):
                holder, key = holder[key], self.peek(ahead + 1)
            ahead += 2 if self.peek(ahead) == "." else 1
        after = self.peek(ahead)
        assigned = re.fullmatch(r"[-+*/|&?]*=", after) or (self.peek(-2), self.peek(-1)) == ("assign", "(")
        if assigned or after in (".", "[") or self.peek(-1) == "delete":
            if isinstance(holder.get(key), dict):
                # In place, since another name may stand for the same object.
                holder[key].clear()
                holder[key][SPREAD] = UNKNOWN
            elif isinstance(holder.get(key), list):
                holder[key].append(UNKNOWN)
            holder[key] = UNKNOWN

    def skip_type(self) -> None:
        if self.take(":"):
            while self.peek() not in ("=", ";", ""):
                self.skip_token()

    def skip_token(self) -> None:
        depth = 0
        while token := self.peek():
            depth += (token in _CLOSERS) - (token in _CLOSERS.values())
            self.at += 1
            if depth <= 0:
                return

    def value(self, depth: int) -> Any:
        value = self.expression(depth) if depth < _MAX_NESTING else UNKNOWN
        while self.take("as") or self.take("satisfies"):
            self.skip_token()
        # At the top, a word starts the next statement even with no semicolon before it.
        if depth == 0:
            return value if re.fullmatch(r"[\w$]*|[;,]", self.peek()) else UNKNOWN
        while self.peek() not in (",", "", *_CLOSERS.values()):
            value = UNKNOWN
            self.skip_token()
        return value

    def expression(self, depth: int) -> Any:
        return self.primary(depth)

    def primary(self, depth: int) -> Any:
        token = self.peek()
        if self.take("{"):
            return self.members(depth + 1)
        if self.take("["):
            return list(self.elements(depth + 1))
        if self.take("(") or self.take("defineConfig", "("):
            value = self.value(depth + 1)
            self.take(",")
            return value if self.take(")") else UNKNOWN
        if token in (",", "", *_CLOSERS.values()):
            return UNKNOWN
        self.at += 1
        if len(token) > 1 and token[0] in "\"'`":
            return UNKNOWN if "\\" in token or "${" in token else token[1:-1]
        if token[0].isdigit():
            number = re.fullmatch(r"(\d{1,20})(?:e(\d))?", token.replace("_", ""), re.ASCII)
            return int(number[1]) * 10 ** int(number[2] or 0) if number else UNKNOWN
        value = _CONSTANTS.get(token, self.names.get(token, UNKNOWN))
        while isinstance(value, dict) and self.peek() == ".":
            value = value.get(self.peek(1), UNKNOWN)
            self.at += 2
        return value

    def members(self, depth: int) -> dict[str, Any]:
        found: dict[str, Any] = {}
        while self.peek() and not self.take("}"):
            key = self.peek()
            if self.take("..."):
                found = self.spread(found, self.value(depth))
            elif self.peek(1) == ":":
                self.at += 2
                found[key.strip("\"'")] = self.value(depth)
            elif self.peek(1) in (",", "}"):
                found[key] = self.value(depth)
            else:
                found[SPREAD if key == "[" else key] = UNKNOWN
                self.skip_token()
                self.value(_MAX_NESTING)
            self.separator("}")
        return found

    def spread(self, found: dict[str, Any], added: Any) -> dict[str, Any]:
        if not isinstance(added, dict) or SPREAD in added:
            found = dict.fromkeys((*found, SPREAD), UNKNOWN)
        return found | added if isinstance(added, dict) else found

    def elements(self, depth: int) -> Iterator[Any]:
        while self.peek() and not self.take("]"):
            if self.take("..."):
                spread = self.value(depth)
                yield from spread[:1000] if isinstance(spread, list) else [UNKNOWN]
            else:
                yield self.value(depth)
            self.separator("]")

    def separator(self, closer: str) -> None:
        if self.peek() != closer:
            self.at += 1


class _AssumingReader(_Reader):
    """Works out the expressions with which configs give a variable a default."""

    def __init__(self, tokens: list[str]) -> None:
        super().__init__(tokens)
        self.names["process"] = {"env": _Environment()}

    def forget_if_changed(self) -> None:
        """What is written out stands."""

    def spread(self, found: dict[str, Any], added: Any) -> dict[str, Any]:
        return found | added if isinstance(added, dict) else found

    def expression(self, depth: int) -> Any:
        if depth >= _MAX_NESTING:
            return UNKNOWN
        value = self.conjunction(depth)
        while (is_nullish := self.take("?", "?")) or self.take("|", "|"):
            default = self.conjunction(depth)
            if value is UNKNOWN or (value is None if is_nullish else not _is_true(value)):
                value = default
        if not self.take("?"):
            return value
        then = self.expression(depth + 1)
        otherwise = self.expression(depth + 1) if self.take(":") else UNKNOWN
        return UNKNOWN if value is UNKNOWN else then if _is_true(value) else otherwise

    def conjunction(self, depth: int) -> Any:
        value = self.comparison(depth)
        while self.take("&", "&"):
            right = self.comparison(depth)
            value = right if value is not UNKNOWN and _is_true(value) else value
        return value

    def comparison(self, depth: int) -> Any:
        left = self.operand(depth)
        if (sign := self.peek()) not in ("==", "===", "!=", "!=="):
            return left
        self.at += 1
        right = self.operand(depth)
        if not all(each is None or isinstance(each, str | int) for each in (left, right)):
            return UNKNOWN
        return (left == right) == sign.startswith("=")

    def operand(self, depth: int) -> Any:
        negations = 0
        while self.take("!"):
            negations += 1
        value = self.call(depth) if self.peek(1) == "(" or self.peek() == "vars" else self.primary(depth)
        while True:
            if self.take("as") or self.take("satisfies"):
                self.skip_token()
            elif self.peek() in ("(", "["):
                self.skip_token()
                value = None if value is None or isinstance(value, _Environment) else UNKNOWN
            elif self.take(".") or self.take("?", "."):
                self.skip_token()
                value = None if value is None else UNKNOWN
            elif not self.take("!"):
                break
        return _is_true(value) != bool(negations % 2) if negations and value is not UNKNOWN else value

    def call(self, depth: int) -> Any:
        """Hardhat's `vars.get(name, default)`, and the conversions of a variable's text."""
        name = self.peek()
        is_conversion = name in ("Number", "parseInt", "Boolean")
        if not (self.take("vars", ".", "get", "(") or (is_conversion and self.take(name, "("))):
            return self.primary(depth)
        first = self.value(depth + 1)
        second = self.value(depth + 1) if self.take(",") else UNKNOWN
        if not self.take(")") or first is UNKNOWN:
            return UNKNOWN
        if name == "vars":
            return second
        if name == "Boolean":
            return _is_true(first)
        if isinstance(first, str):
            return int(first) if re.fullmatch(r"[0-9]{1,20}", first) else UNKNOWN
        return first


def _is_true(value: Any) -> bool:
    """As JavaScript has it."""
    return isinstance(value, dict | list) or bool(value)
