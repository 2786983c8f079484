"""A script's text as lines of tokens, and a cursor that reads one line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, cast

from evmassay.errors import InputError

Kind = Literal["name", "number", "hex", "bytes", "text", "mark", "end"]

_TOKEN = re.compile(
    r"""(?P<skip>[^\S\n]+|(?:\#|//)[^\n]*)
      | (?P<end>\n)
      | (?P<bytes>hex"[^"\n]*")
      | (?P<text>"(?:\\.|[^"\\\n])*")
      | (?P<hex>0x[0-9a-fA-F_]+)
      | (?P<number>[0-9][0-9_]*(?:\.[0-9][0-9_]*)?(?:e[0-9]+)?)
      | (?P<name>[A-Za-z_$][A-Za-z0-9_$]*)
      | (?P<mark>\*\*|[=!<>]=|&&|\|\||[-+*/%<>=!.,:;(){}\[\]])""",
    re.VERBOSE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Mistake(Exception):
    """A cause and its cure, without the place."""


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    start: int
    line: int


def error_at(file: str, line: int, cause: object) -> InputError:
    return InputError(f"{file}:{line}: {cause}")


def unknown(what: str, name: str, known: list[str], cure: str = "") -> Mistake:
    """`what` reads on into the name: "Vault has no function"."""
    if close := get_close_matches(name, known, 1):
        cure = f"Did you mean {close[0]}?"
    return Mistake(f"{what} {name}. {cure or 'There are: ' + (', '.join(known[:20]) or 'none') + '.'}")


def tokens(text: str, file: str) -> Iterator[Token]:
    at, line = 0, 1
    while at < len(text):
        found = _TOKEN.match(text, at)
        if found is None:
            cure = 'Put text between two straight " marks on one line.'
            if text[at] not in "\"'\u2018\u2019\u201c\u201d":
                cure = "Remove it, or start a comment with #."
            raise error_at(file, line, f"{text[at]!r} can't be read here. {cure}")
        if found.lastgroup != "skip":
            yield Token(cast(Kind, found.lastgroup), found[0], at, line)
        at, line = found.end(), line + (found[0] == "\n")


class Line:
    """One statement. It goes on past a line break while a bracket is open."""

    def __init__(self, found: list[Token], source: str) -> None:
        self._tokens = found
        self._at = 0
        self.number = found[0].line
        self.text = " ".join(source[found[0].start : found[-1].start + len(found[-1].text)].split())

    def peek(self, ahead: int = 0) -> Token:
        at = self._at + ahead
        return self._tokens[at] if at < len(self._tokens) else Token("end", "", 0, self.number)

    def take(self) -> Token:
        token = self.peek()
        self._at += 1
        return token

    def sees(self, *texts: str) -> bool:
        return all(self.peek(ahead).text == text for ahead, text in enumerate(texts))

    def accept(self, *texts: str) -> bool:
        if found := self.sees(*texts):
            self._at += len(texts)
        return found

    def expect(self, *texts: str) -> None:
        for text in texts:
            if not self.accept(text):
                raise self.surprise(f'"{text}"')

    def name(self, what: str) -> str:
        if self.peek().kind != "name":
            raise self.surprise(what)
        return self.take().text

    def finish(self) -> None:
        if self.peek().kind != "end":
            raise self.surprise("the end of the line")

    def surprise(self, wanted: str) -> Mistake:
        found = self.peek().text
        return Mistake(f"expected {wanted}, but " + (f"found {found!r}." if found else "the line ends."))


def lines(text: str, file: str) -> list[Line]:
    found: list[Line] = []
    current: list[Token] = []
    brackets: list[Token] = []
    for token in tokens(text + "\n", file):
        if token.text in _CLOSERS:
            brackets.append(token)
        elif brackets and token.text == _CLOSERS[brackets[-1].text]:
            brackets.pop()
        if token.kind != "end":
            current.append(token)
        elif current and not brackets:
            # Solidity's habit of ending a line with a semicolon does no harm.
            found.append(Line(current[:-1] if current[1:] and current[-1].text == ";" else current, text))
            current = []
    if brackets:
        last = brackets[-1]
        raise error_at(file, last.line, f'"{last.text}" is never closed. Add "{_CLOSERS[last.text]}".')
    return found
