"""Handing forge the artifacts and the files that a test asks for, as far as it may have them."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from evmassay.scenario import abi
from evmassay.scenario.properties import CHEATCODES
from evmassay.solidity.layout import Layout
from evmassay.solidity.project import Artifact
from evmassay.system.setup.forge import place_of
from evmassay.system.setup.frames import Frame

_LARGEST_FILE = 16 * 2**20
_MOST_IN_A_FOLDER = 200
_FOR_CODE = (
    "getCode(string)",
    "getDeployedCode(string)",
    *(
        f"deployCode(string{a}{b}{c})"
        for a in ("", ",bytes")
        for b in ("", ",uint256")
        for c in ("", ",bytes32")
    ),
)
_FOR_FILES = (
    *(f"{name}(string)" for name in ("readFile", "readFileBinary", "readLine", "exists", "isFile", "isDir")),
    *("fsMetadata(string)", "readDir(string)", "readDir(string,uint64)", "readDir(string,uint64,bool)"),
)
_BUILT = re.compile(r"out/(?:.*/)?([^/]+\.sol)/(?:.*/)?([^/.]+)(?:\.[\d.]+)?\.json")

Finder = Callable[[str], Sequence[Artifact]]
"""The contracts that may be meant by the stem of a file's name. It may compile them."""


class Supply:
    """Forge is run again whenever this has found something that it lacked."""

    def __init__(self, root: Path, layout: Layout, find: Finder) -> None:
        self._root, self._layout, self._find = root, layout, find
        self._asked: set[str] = set()
        self.artifacts: list[Artifact] = []
        self.read: dict[str, str] = {}
        """The `fingerprint` of each of the project's files that was asked for."""

    def meets(self, frames: Sequence[Frame]) -> bool:
        """Whether anything that these calls asked for is there now, and was not."""
        return bool([name for name in self._wanted(frames) if self._hand_over(name)])

    def _wanted(self, frames: Sequence[Frame]) -> Iterator[str]:
        forms = {abi.selector(form): form for form in (*_FOR_CODE, *_FOR_FILES)}
        for frame in frames:
            form = forms.get(frame.data[:4]) if frame.address == CHEATCODES else None
            for text in frame.arguments(form)[:1] if form else ():
                path = _artifact_path(text) if form in _FOR_CODE else text
                name = os.path.relpath(self._root / path, self._root) if "\0" not in path else ".."
                if name not in self._asked:
                    self._asked.add(name)
                    yield name

    def _hand_over(self, name: str) -> bool:
        # That rules out what lies above the project, `.env`, and the driver's own folder.
        if name == "foundry.toml" or any(part.startswith(".") for part in PurePosixPath(name).parts):
            return False
        if (built := _BUILT.fullmatch(name)) and (artifact := self._artifact(*built.groups())):
            self.artifacts.append(artifact)
            code = {"bytecode": linked(artifact).hex(), "deployedBytecode": artifact.runtime.hex()}
            shown = {"abi": artifact.abi, **{key: {"object": "0x" + digits} for key, digits in code.items()}}
            return self._write(name, json.dumps(shown).encode())
        original = self._layout.folder / name
        self.read[str(original)] = fingerprint(original)
        with suppress(OSError):
            inside = sorted(original.iterdir())[:_MOST_IN_A_FOLDER] if original.is_dir() else []
            if self._may_read(original) and original.is_dir():
                return bool([each for each in inside if self._hand_over(f"{name}/{each.name}")])
            if self._may_read(original) and original.is_file() and original.stat().st_size <= _LARGEST_FILE:
                return self._write(name, original.read_bytes())
        return False

    def _artifact(self, file: str, contract: str) -> Artifact | None:
        found = [
            each for each in self._find(file.removesuffix(".sol")) if each.name == contract and each.creation
        ]
        return min(found, key=lambda each: PurePosixPath(each.source).name != file, default=None)

    def _may_read(self, file: Path) -> bool:
        """As for forge, the permission with the longest path decides. No link may lead elsewhere."""
        folder = self._layout.folder
        if file.resolve() != folder.resolve() / file.relative_to(folder):
            return False
        around = [(len(path.parts), may) for path, may in self._layout.readable if file.is_relative_to(path)]
        return max(around, default=(0, False))[1]

    def _write(self, name: str, data: bytes) -> bool:
        with suppress(OSError):
            (self._root / name).parent.mkdir(parents=True, exist_ok=True)
            (self._root / name).write_bytes(data)
            return True
        return False


def fingerprint(path: Path) -> str:
    """It changes with a file's content, and with the names in a folder."""
    with suppress(OSError):
        if path.is_dir():
            return hashlib.sha256(repr(sorted(each.name for each in path.iterdir())).encode()).hexdigest()
        if path.is_file() and path.stat().st_size <= _LARGEST_FILE:
            return hashlib.sha256(path.read_bytes()).hexdigest()
    return ""


def linked(artifact: Artifact) -> bytes:
    """Its creation code. Each library has a place of its own, which follows from its name."""
    creation = bytearray(artifact.creation)
    for link in artifact.links:
        for offset in link.offsets:
            creation[offset : offset + 20] = place_of(f"{link.source}:{link.library}").to_bytes(20)
    return bytes(creation)


def _artifact_path(text: str) -> str:
    """Where forge looks for `File.sol`, `Name` or `File.sol:Name`, each perhaps with a release after it."""
    if text.endswith(".json"):
        return text
    first, *rest = text.split(":")
    if "." not in first:
        return f"out/{first}.sol/{first}.json"
    name = rest[0] if rest and "." not in rest[0] else first.replace(".sol", "")
    return f"out/{first}/{name}.json"
