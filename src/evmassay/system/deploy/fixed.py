"""Stand-ins at the addresses that the code has written into it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from evmassay.chain.engine import engine, keccak
from evmassay.plan.guesses import words
from evmassay.scenario import codes
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Adopt, Preset
from evmassay.solidity.graph import closure
from evmassay.solidity.project import Artifact
from evmassay.system.deploy import standins
from evmassay.system.deploy.kinds import TOKEN_NAMES, stand_in_for
from evmassay.system.deploy.needs import Needs
from evmassay.system.deploy.site import Site

_LITERAL = re.compile(r"\b0x[0-9a-fA-F]{40}\b")
_HOLDER = re.compile(r"(?:\b(\w+)\s+(?:\w+\s+){0,2}?)?\b(\w+)\s*=\s*((?:\w+\s*\(\s*)*)$")
_CASTS = re.compile(r"(?:\b\w+\s*\(\s*)+$")
_MEMBER = re.compile(r"[\s)]*\.\s*(\w+)")
_CONTEXT = 200
_LOWEST = 2**64
"""Below it are precompiles and addresses to burn to."""
_MOST = 6
_MAKER = 0x1 << 156
"""Runs their constructors. Nobody has its key."""
_SLOTS = 8
_BUILT_ON = {
    codes.STAND_IN_ROUTER: (codes.STAND_IN_FACTORY, codes.STAND_IN_WETH),
    codes.STAND_IN_VAULT: (codes.STAND_IN_TOKEN,),
    codes.STAND_IN_PAIR: (codes.STAND_IN_TOKEN, codes.STAND_IN_TOKEN),
}


@dataclass(frozen=True)
class Part:
    kind: str
    holder: str = ""
    arguments: tuple[int, ...] = ()


Parts = Mapping[int, Part]
"""By address."""


class Unforeseen(Exception):
    """A contract needs stand-ins that the chain did not start with, so the deployment must begin again."""

    def __init__(self, parts: Parts) -> None:
        super().__init__()
        self.parts = parts


def expect(needs: Needs, artifact: Artifact, known: Parts) -> None:
    found = {**dict(_written_into(needs, artifact)), **known}
    if len(known) < min(len(found), _MOST):
        raise Unforeseen({address: found[address] for address in [*dict.fromkeys([*known, *found])][:_MOST]})


def _written_into(needs: Needs, artifact: Artifact) -> Iterator[tuple[int, Part]]:
    sources = needs.project.sources
    for text in (sources[name].text for name in sorted(closure(sources, artifact.source))):
        for literal in _LITERAL.finditer(text):
            address = int(literal[0], 16)
            # Comments, and the constants of other contracts, do not reach the code.
            if address >= _LOWEST and address.to_bytes(20).lstrip(b"\0") in artifact.creation:
                before = text[max(literal.start() - _CONTEXT, 0) : literal.start()]
                if part := _part(needs, artifact, before, _MEMBER.match(text, literal.end())):
                    yield address, part


def _part(needs: Needs, artifact: Artifact, before: str, member: re.Match[str] | None) -> Part | None:
    assigned, cast = None if member else _HOLDER.search(before), _CASTS.search(before)
    holder = assigned[2] if assigned else ""
    # Of `f(IERC20(0x...))`, only the innermost name is a type.
    casts = [
        name for name in re.findall(r"\w+", cast[0] if cast else "") if name not in ("address", "payable")
    ]
    types = [*casts[-1:], *([assigned[1]] if assigned and assigned[1] else [])]
    usage = needs.usage_of_variable(artifact, holder, types, [member[1]] if member else [])
    kind = stand_in_for(usage)
    # A wallet may well be called `tokenFund`, and must go on taking ether.
    is_sure = (
        usage.signatures or usage.called or words(holder) - {"address", "addr"} <= {*TOKEN_NAMES.split()}
    )
    return Part(kind, holder.strip("_")) if kind and is_sure and usage.is_served_by(kind) else None


def completed(parts: Parts) -> Parts:
    """With what each is built on, and in an order in which that comes first."""
    done: dict[int, Part] = {}

    def place(address: int, part: Part) -> int:
        arguments: list[int] = []
        for kind in _BUILT_ON.get(part.kind, ()):
            known = (
                at for at, other in {**parts, **done}.items() if other.kind == kind and at not in arguments
            )
            at = next(known, int.from_bytes(keccak(f"{kind}{len(arguments)}".encode())[:20]))
            arguments.append(place(at, parts.get(at, Part(kind))))
        feed = (0, standins.PAR.value) * (part.kind == codes.STAND_IN_FEED)
        done.setdefault(address, Part(part.kind, part.holder, (*arguments, *feed)))
        return address

    for address, part in parts.items():
        place(address, part)
    return done


def presets(parts: Parts) -> tuple[Preset, ...]:
    return tuple(Preset(at, 0, 1, *_constructed(p.kind, p.arguments)) for at, p in completed(parts).items())


@cache
def _constructed(kind: str, arguments: tuple[int, ...]) -> tuple[bytes, tuple[tuple[int, int], ...]]:
    """The code and storage that its constructor leaves, but with no minter yet."""
    creation = codes.built_in(kind).creation + b"".join(word.to_bytes(32) for word in arguments)
    with engine(codes.OLDEST_HARDFORK) as chain:
        address = int.from_bytes(chain.create(_MAKER, creation, 0).output)
        slots = ((slot, chain.storage(address, slot)) for slot in range(_SLOTS))
        return chain.code(address), tuple(pair for pair in slots if pair[1] not in (0, _MAKER))


def adopt(site: Site, parts: Parts) -> None:
    for address, part in completed(parts).items():
        name, code = standins.name_for(site, part.kind, part.holder), codes.built_in(part.kind)
        site.add(Adopt(name, part.kind, Num(address)))
        site.register(name, code)
        site.provided.setdefault(f"{part.kind}/{part.holder.lower()}", name)
