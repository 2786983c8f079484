"""Running the user's set-up under forge. Only its bytecode is there: no file or setting of its project."""

import hashlib
import json
import re
import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from evmassay.chain.engine import address_of, keccak
from evmassay.errors import InputError, ToolError
from evmassay.scenario.model import Preset
from evmassay.solidity.graph import closure
from evmassay.solidity.project import Artifact, Project
from evmassay.system.setup import confine
from evmassay.system.setup.cheats import Frame, why_it_failed, with_true_callers
from evmassay.system.setup.named import offers
from evmassay.toolchain import foundry, solc
from evmassay.toolchain.cache import cache_dir, scratch, write_atomically
from evmassay.toolchain.process import TimedOut, run
from evmassay.toolchain.progress import working

_FORMAT = 1
_SECONDS = 300
_KEY_VARIABLE = re.compile(
    r"""\benv(?:Uint|Bytes32|Or)\(\s*(?:string\()?["']((?:[A-Z0-9]+_)*(?:KEY|PK))["']"""
)
_TOOLS_OWN = ("FOUNDRY_", "DAPP_", "ETH_", "ETHERSCAN_")


def made_up_key(name: str) -> bytes:
    """The key that forge-std's `makeAddr` gives this name."""
    return keccak(name.encode())


TEST_KEY, SENDER_KEY = "evmassay.test", "evmassay.sender"


@dataclass(frozen=True)
class Simulation:
    accounts: tuple[Preset, ...]
    frames: tuple[Frame, ...]
    """Every call and creation, in the order in which they started."""
    timestamp: int
    number: int
    chain: int
    variables: tuple[str, ...]
    """The environment variables that were given a made-up key."""


def simulate(project: Project, test: Artifact, hardfork: str) -> Simulation:
    """Raises InputError if the set-up fails, or asks for something that is off."""
    sender, address = (_checksummed(address_of(made_up_key(name))) for name in (SENDER_KEY, TEST_KEY))
    calls = (f'send(TEST, abi.encodeWithSignature("{n}()"));' for n in ("setUp", "run") if offers(test, n))
    steps = [f'construct({_checksummed(at)}, hex"{code.hex()}");' for at, code in _linked(project, test)]
    words = {"sender": sender, "test": address, "hardfork": hardfork, "steps": "\n".join([*steps, *calls])}
    texts = {
        place: Template(files(__package__).joinpath(Path(place).name).read_text()).substitute(words)
        for place in ("foundry.toml", "test/Driver.t.sol")
    }
    sources = (project.sources[name].text for name in closure(project.sources, test.source))
    asked = {name for text in sources for name in _KEY_VARIABLE.findall(text)}
    keys = {name: "0x" + made_up_key(name).hex() for name in sorted(asked) if not name.startswith(_TOOLS_OWN)}
    digest = hashlib.sha256(json.dumps([_FORMAT, foundry.VERSION, texts, keys]).encode()).hexdigest()
    entry = cache_dir() / "setups" / f"{digest}.json.z"
    with suppress(OSError, ValueError, zlib.error):
        return _read(json.loads(zlib.decompress(entry.read_bytes())), tuple(keys))
    with working(f"Running the set-up of {test.name} under forge"):
        output = _forge(texts, keys, test)
    write_atomically(entry, zlib.compress(json.dumps(output).encode(), 1))
    return _read(output, tuple(keys))


def _linked(project: Project, test: Artifact) -> Iterator[tuple[int, bytes]]:
    """Where each library goes and its creation code, and last the same for the test."""
    by_key = {artifact.key: artifact for artifact in project.artifacts}
    queue = [test]
    for artifact in queue:
        wanted = (by_key[f"{link.source}:{link.library}"] for link in artifact.links)
        queue += [library for library in wanted if library not in queue]
    for artifact in reversed(queue):
        creation = bytearray(artifact.creation)
        for link in artifact.links:
            for offset in link.offsets:
                creation[offset : offset + 20] = _place(f"{link.source}:{link.library}").to_bytes(20)
        yield _place(TEST_KEY if artifact is test else artifact.key), bytes(creation)


def _place(name: str) -> int:
    return address_of(made_up_key(name))


def _checksummed(address: int) -> str:
    digits = f"{address:040x}"
    case = keccak(digits.encode()).hex()
    return "0x" + "".join(d.upper() if c >= "8" else d for d, c in zip(digits, case, strict=False))


def _forge(texts: Mapping[str, str], variables: Mapping[str, str], test: Artifact) -> dict[str, Any]:
    forge = foundry.forge()
    with scratch("setup-") as root:
        (root / "test").mkdir()
        for name, text in texts.items():
            (root / name).write_text(text, encoding="utf-8")
        options = ["--root", str(root), "--use", str(solc.executable(solc.NEWEST))]
        env = {**variables, **foundry.environment(root)}
        # The compiler writes to its own cache, so it runs first and free. The user's code is only data to it.
        finished = run([forge, "build", *options], cwd=root, env=env, timeout=_SECONDS)
        if not finished.returncode:
            argv = [sys.executable, "-I", confine.__file__, str(forge), "test", "--json", "-vvv", *options]
            try:
                finished = run(argv, cwd=root, env=env, timeout=_SECONDS)
            except TimedOut:
                raise InputError(f"The set-up of {test.name} did not end within {_SECONDS} s.") from None
        if finished.returncode == confine.UNCONFINED:
            raise ToolError("This system can't keep forge off the network, so --setup can't run on it.")
        try:
            [suite] = json.loads(finished.stdout).values()
            [result] = suite["test_results"].values()
            nodes = [node for kind, trace in result["traces"] if kind == "Setup" for node in trace["arena"]]
            traces = [{key: node["trace"][key] for key in Frame.FIELDS} for node in nodes]
            has_failed = result["status"] != "Success"
            if cause := why_it_failed(_frames(traces), result["reason"] if has_failed else None, test):
                raise InputError(cause)
            [*_, ended] = (log["data"] for log in result["logs"] if len(log["data"]) == 2 + 3 * 64)
            return {"state": json.loads((root / "state.json").read_bytes()), "traces": traces, "ended": ended}
        except (ValueError, LookupError, TypeError, OSError):
            said = " ".join((finished.stderr or finished.stdout).decode(errors="replace").split())
            raise ToolError(f"forge could not run the set-up: {said[:600] or 'it gave no reason'}") from None


def _frames(traces: list[dict[str, Any]]) -> tuple[Frame, ...]:
    return tuple(map(Frame.of, traces))


def _read(output: Mapping[str, Any], variables: tuple[str, ...]) -> Simulation:
    accounts = tuple(
        Preset(
            int(address, 16),
            int(account["balance"], 16),
            int(account.get("nonce") or "0", 16),
            bytes.fromhex((account.get("code") or "").removeprefix("0x")),
            tuple(
                sorted((int(k, 16), int(v, 16)) for k, v in account.get("storage", {}).items() if int(v, 16))
            ),
        )
        for address, account in sorted(output["state"].items())
    )
    timestamp, number, chain = (int(output["ended"][at : at + 64], 16) for at in (2, 66, 130))
    frames = tuple(with_true_callers(_frames(output["traces"]), _place(SENDER_KEY)))
    return Simulation(accounts, frames, timestamp, number, chain, variables)
