"""Text and names from audited code, made safe to put in Solidity and Markdown."""

import re
import textwrap
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

WIDTH = 112
"""Of a line inside a function."""

_KEYWORDS = """
    _ abstract address after alias anonymous apply as assembly auto bool break byte calldata case catch
    constant constructor continue contract copyof days default define delete do else emit enum error ether
    event external fallback false final finney for function gwei hex hours if immutable implements import in
    indexed inline interface internal is leave let library macro mapping match memory minutes modifier mutable
    new null of override partial payable pragma private promise public pure receive reference relocatable
    return returns sealed seconds sizeof static storage string struct super supports switch szabo this throw
    transient true try type typedef typeof unchecked unicode using var view virtual weeks wei while years
"""
_GLOBALS = """
    abi addmod assert at blobhash block blockhash ecrecover erc7201 gasleft keccak256 layout msg mulmod now
    require revert ripemd160 selfdestruct sha256 sha3 suicide tx
"""
_RESERVED = frozenset(_KEYWORDS.split())
_TYPE = re.compile(r"u?int\d*|bytes\d*|u?fixed(\d+x\d+)?")
_IDENTIFIER = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)
_DECLARED = re.compile(
    r"(?:function|contract|interface|event|struct|constant) (\w+)|private (\w+);|Readings memory (\w+)"
)
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
# solc and forge each read an instruction from a comment that holds one of these.
_DIRECTIVE = re.compile(r"(SPDX|forge)-(?=License|config)")


@cache
def template(name: str) -> str:
    return files("evmassay.proof.export").joinpath("templates", name).read_text(encoding="utf-8")


def is_usable(name: str) -> bool:
    """Whether today's Solidity lets a function have this name. Old releases had fewer keywords."""
    return bool(_IDENTIFIER.fullmatch(name)) and name not in _RESERVED and not _TYPE.fullmatch(name)


def names_in_templates() -> set[str]:
    declared = _DECLARED.findall("".join(map(template, ("Harness.sol", "Proof.t.sol", "Properties.sol"))))
    return {name for groups in declared for name in groups if name} | {
        "deployed",
        "built",
        "harmed",
        "lenient",
        "start",
    }


class Scope:
    """Hands out names that clash with nothing. Types start with a capital and variables never do."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {*taken, *_GLOBALS.split()}

    def inner(self) -> "Scope":
        return Scope(self._taken)

    def variable(self, wanted: str, fallback: str = "value") -> str:
        name = _camel(wanted) or fallback
        return self._claim(re.sub(r"^[A-Z]+(?![a-z])|^[A-Z]", lambda start: start[0].lower(), name))

    def type(self, wanted: str) -> str:
        name = _camel(wanted) or "Unnamed"
        return self._claim(name[0].upper() + name[1:])

    def _claim(self, name: str) -> str:
        claimed, count = name if is_usable(name) else f"{name}_", 1
        while claimed in self._taken or not is_usable(claimed):
            count += 1
            claimed = f"{name}{'_' * name[-1].isdigit()}{count}" if is_usable(name) else f"{name}_{count}"
        self._taken.add(claimed)
        return claimed


def _camel(text: str) -> str:
    first, *rest = re.findall(r"[A-Za-z0-9]+", text.replace("'s ", " ")) or [""]
    joined = first + "".join(
        word.capitalize() if word.isupper() else word[0].upper() + word[1:] for word in rest
    )
    return re.sub(r"^\d+", "", joined)[:48]


def _visible(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def comment(text: str, width: int = WIDTH) -> list[str]:
    """Never NatSpec, in which an `@` is a compile error."""
    inert = _DIRECTIVE.sub(r"\1 ", _visible(text))
    return [f"// {line}" for line in textwrap.wrap(inert, width - 3, break_on_hyphens=False)]


def quoted(text: str) -> str:
    def escaped(byte: int) -> str:
        return chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\' else f"\\x{byte:02x}"

    return '"' + "".join(map(escaped, text.encode(errors="replace"))) + '"'


def markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _visible(text).strip())


def indented(lines: Iterable[str], levels: int = 1) -> list[str]:
    return ["    " * levels + line if line else "" for line in lines]


def paragraphs(groups: Iterable[list[str]]) -> list[str]:
    """The groups with an empty line between each two."""
    return [line for group in groups if group for line in ("", *group)][1:]
