"""What every kind of sandbox offers."""

import uuid
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from anyio import to_thread

from evmassay.errors import ToolError
from evmassay.sandbox import archive
from evmassay.sandbox.spec import Spec

Cap = Literal["time", "memory", "output", "processes"]


class SandboxError(ToolError):
    """The sandbox itself failed, and not the command in it."""


class TooLarge(OSError):
    """A file is over the cap on what is read back."""


@dataclass(frozen=True)
class Done:
    """How a command ended. As in a shell, 126 is "not a program", 127 "not found", and 128 + n a signal."""

    status: int
    stdout: str
    stderr: str
    cap: Cap | None = None
    """The limit that the command ran into. Its output is then not whole."""

    @property
    def ok(self) -> bool:
        return self.status == 0 and self.cap is None

    @property
    def cause(self) -> str:
        if self.cap:
            return f"it ran into the sandbox's cap on {self.cap}"
        said = " ".join((self.stderr.strip() or self.stdout).split())[-400:]
        return f"it ended with status {self.status}" + (f": {said}" if said else "")


class Sandbox(ABC):
    """Relative paths start at HOME."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    @abstractmethod
    async def run(
        self,
        command: str | Sequence[str],
        *,
        cwd: str = ".",
        env: Mapping[str, str] | None = None,
        input: str | bytes = b"",
        seconds: float | None = None,
    ) -> Done:
        """A string is run by bash. What the command leaves in the background lasts as long as the sandbox."""

    @abstractmethod
    async def read(self, path: str) -> bytes:
        """Raises an OSError for what is missing, is no plain file or is too large."""

    @abstractmethod
    async def write(self, path: str, data: str | bytes) -> None:
        """Makes the folders on the way."""

    @abstractmethod
    def bridge(self, inside: int, outside: int) -> AbstractAsyncContextManager[None]:
        """For the length of the block, a loopback port inside leads to a loopback port of this machine."""

    @abstractmethod
    def as_default(self) -> AbstractContextManager[None]:
        """Make this the only sandbox that Inspect's tools and agents see, in this task and its children."""

    async def put(self, source: Path, path: str, *, without: Collection[str] = ()) -> None:
        """Copy a folder in, but for files and folders of these names. Links stay links."""
        await self._unpack(await to_thread.run_sync(archive.pack, source, self.spec.answers(), without), path)

    async def put_files(self, files: Mapping[str, str | bytes], path: str = ".") -> None:
        await self._unpack(archive.pack_files(files), path)

    async def get(self, path: str) -> dict[str, bytes]:
        """The plain files under a folder, by relative path. Links are left out."""
        packed = f"/tmp/{uuid.uuid4().hex}.tar"
        try:
            done = await self.run(["tar", "-cf", packed, "--hard-dereference", "-C", path, "."])
            if not done.ok:
                raise FileNotFoundError(f"{path} could not be read: {done.cause}")
            return archive.unpack(await self.read(packed))
        finally:
            await self.run(["rm", "-f", packed])

    async def _unpack(self, packed: bytes, path: str) -> None:
        script = 'mkdir -p -- "$1" && tar -xf - --no-same-owner -C "$1"'
        done = await self.run(["sh", "-c", script, "sh", path], input=packed)
        if not done.ok:
            raise SandboxError(f"Files could not be copied to {path} in the sandbox: {done.cause}")


def argv_of(command: str | Sequence[str]) -> list[str]:
    return ["bash", "-c", command] if isinstance(command, str) else list(command)
