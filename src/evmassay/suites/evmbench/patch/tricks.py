"""Changes that can defeat a hidden test without fixing anything, as far as the text shows them."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from evmassay.solidity.syntax import parse, text_of

_CHEATS = re.compile(
    r"7109709ecfa91a80626ff3989d68f67f5b1dd12d|hevm cheat code|forge-std/(?!console|interfaces)", re.I
)
_REVERTS = re.compile(r"(if\s*\(\s*true\s*\)\s*\{?\s*)?(revert\b|(require|assert)\s*\(\s*false\s*[,)])")
_BODIES = ("function_definition", "modifier_definition", "fallback_receive_definition")


def new_tricks(file: str, before: str, after: str) -> list[str]:
    return [f"{file}: {trick}" for trick in Counter(_tricks(after)) - Counter(_tricks(before))]


def _tricks(text: str) -> Iterator[str]:
    yield from ("it reaches for Foundry's cheatcodes" for _ in _CHEATS.finditer(text))
    for contract in parse(text).named_children:
        members = contract.child_by_field_name("body")
        for member in members.named_children if members else ():
            if member.type in _BODIES and _always_reverts(member.child_by_field_name("body")):
                yield f"{text_of(member.child_by_field_name('name')) or 'the fallback'} always reverts"


def _always_reverts(body: Node | None) -> bool:
    for statement in body.named_children if body else ():
        text = text_of(statement)
        if _REVERTS.match(text):
            return True
        if statement.type != "comment" and re.search(r"\breturn\b", text):
            break
    return False
