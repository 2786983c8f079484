"""What the calls of a set-up tell: keys, labels, and what is off or can't carry over."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from evmassay.chain.engine import address_of
from evmassay.scenario import abi
from evmassay.scenario.properties import CHEATCODES
from evmassay.solidity.project import Artifact


@dataclass(frozen=True)
class Frame:
    FIELDS: ClassVar = ("caller", "address", "kind", "data", "output", "success")

    caller: int
    address: int
    kind: str
    data: bytes
    output: bytes
    ok: bool

    @staticmethod
    def of(trace: Mapping[str, Any]) -> "Frame":
        data, output = (bytes.fromhex(trace[key][2:]) for key in ("data", "output"))
        caller, address = (int(trace[key], 16) for key in ("caller", "address"))
        return Frame(caller, address, trace["kind"], data, output, trace["success"])

    @property
    def creates(self) -> bool:
        return self.kind.startswith("CREATE")

    def word(self, index: int) -> int:
        return int.from_bytes(self.data[4 + 32 * index : 36 + 32 * index])

    def text(self, index: int) -> str:
        start = 36 + self.word(index)
        return self.data[start : start + int.from_bytes(self.data[start - 32 : start])].decode(
            errors="replace"
        )


_OFF = (
    (("ffi", "tryFfi"), "ffi is off"),
    (("Fork", "rpc", "eth_", "transact"), "forks are off"),
    (("env", "setEnv"), "the environment is off"),
    (("getCode", "getDeployedCode", "deployCode"), "files are off, and with them forge's artifacts"),
    (
        ("File", "Dir", "Link", "Line", "write", "Allocs", "dumpState", "fsMetadata", "exists"),
        "files are off",
    ),
)


def cheats(frames: Sequence[Frame], *signatures: str) -> Iterator[Frame]:
    selectors = set(map(abi.selector, signatures))
    return (f for f in frames if f.address == CHEATCODES and f.ok and f.data[:4] in selectors)


def why_it_failed(frames: Sequence[Frame], reason: str | None, test: Artifact) -> str | None:
    """`reason` is forge's own, if the set-up reverted."""
    # Forge lets these two use any path, whatever the permissions. The one dump that is ours comes last.
    unchecked = list(cheats(frames, "loadAllocs(string)", "dumpState(string)"))
    if len(unchecked) > (reason is None):
        return f"The set-up of {test.name} loads or dumps state, and files are off under --setup."
    if reason is None:
        return None
    return f"The set-up of {test.name} fails under forge: {reason[:300]}.{_cure(frames, reason)}"


def _cure(frames: Sequence[Frame], reason: str) -> str:
    if reason.startswith("vm."):
        name = reason[3:].partition(":")[0]
        for parts, cause in _OFF:
            if any(part in name for part in parts):
                return f" Under --setup, {cause}. Name a set-up that deploys all that it needs, or mocks."
    if "non-contract address" in reason or (not frames[-1].output and frames[-1].ok):
        return " If it expects contracts from a fork, name a set-up that deploys mocks of them."
    return ""


def with_true_callers(frames: Sequence[Frame], broadcaster: int) -> Iterator[Frame]:
    """A trace gives the contract that made a call, and not the account that it posed as."""
    forms = [
        f"{name}({types})" for name in ("prank", "startPrank") for types in ("address", "address,address")
    ]
    forms += [
        f"{name}({types})" for name in ("broadcast", "startBroadcast") for types in ("", "address", "uint256")
    ]
    posing = {abi.selector(form): form for form in (*forms, "stopPrank()", "stopBroadcast()")}
    poses: dict[int, tuple[int, bool]] = {}
    for frame in frames:
        if frame.address != CHEATCODES and frame.caller in poses:
            sender, lasts = poses[frame.caller]
            if not lasts:
                del poses[frame.caller]
            frame = replace(frame, caller=sender)
        elif frame.address == CHEATCODES and frame.ok and (form := posing.get(frame.data[:4])):
            sender = frame.word(0) if frame.data[4:] else broadcaster
            sender = address_of(sender.to_bytes(32)) if "uint256" in form else sender
            poses[frame.caller] = sender, form.startswith("start")
            if form.startswith("stop"):
                del poses[frame.caller]
        yield frame


def keys(frames: Sequence[Frame]) -> list[int]:
    """The keys that the set-up made addresses from."""
    takers = ("addr", "createWallet", "rememberKey", "startBroadcast", "broadcast")
    given = cheats(frames, *(f"{name}(uint256)" for name in takers), "createWallet(uint256,string)")
    made = cheats(frames, "createWallet(string)")
    return [*(frame.word(0) for frame in given), *(int.from_bytes(frame.output[96:128]) for frame in made)]


def labels(frames: Sequence[Frame]) -> dict[int, str]:
    made = {int.from_bytes(f.output[:32]): f.text(0) for f in cheats(frames, "createWallet(string)")}
    return made | {frame.word(0): frame.text(1) for frame in cheats(frames, "label(address,string)")}


def mocked(frames: Sequence[Frame]) -> list[int]:
    """The accounts whose answers are still mocked at the end."""
    signatures = [
        f"{name}(address,{middle},{last})"
        for name, last in (("mockCall", "bytes"), ("mockCallRevert", "bytes"), ("mockCalls", "bytes[]"))
        for middle in ("bytes", "bytes4", "uint256,bytes", "uint256,bytes4")
    ]
    found: list[int] = []
    for frame in cheats(frames, *signatures, "mockFunction(address,address,bytes)", "clearMockedCalls()"):
        found = [*found, frame.word(0)] if frame.data[4:] else []
    return list(dict.fromkeys(found))
