"""Starting a sandbox of any kind."""

from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import anyio
from anyio.from_thread import BlockingPortal, start_blocking_portal

from evmassay.sandbox.box import Done, Sandbox
from evmassay.sandbox.bubblewrap import Bubblewrap
from evmassay.sandbox.spec import BUBBLEWRAP, Spec


def require(kind: str = BUBBLEWRAP) -> None:
    """Refuse, and say how to get one, unless this kind of sandbox can be had. Call it before any spending."""
    if kind == BUBBLEWRAP:
        Bubblewrap(Spec()).close()
    else:
        from evmassay.sandbox.remote import check

        check(kind)


@asynccontextmanager
async def open_sandbox(spec: Spec) -> AsyncIterator[Sandbox]:
    """A fresh sandbox. Its processes and files end with the block."""
    if spec.kind != BUBBLEWRAP:
        from evmassay.sandbox.remote import container

        async with container(spec) as remote:
            yield remote
        return
    box = await anyio.to_thread.run_sync(Bubblewrap, spec)
    try:
        yield box
    finally:
        with anyio.CancelScope(shield=True):
            await anyio.to_thread.run_sync(box.close)


@dataclass(frozen=True)
class Blocking:
    """A `Sandbox` for code that is not async."""

    _portal: BlockingPortal
    _box: Sandbox

    def run(
        self,
        command: str | Sequence[str],
        *,
        cwd: str = ".",
        env: Mapping[str, str] | None = None,
        input: str | bytes = b"",
        seconds: float | None = None,
    ) -> Done:
        return self._portal.call(
            lambda: self._box.run(command, cwd=cwd, env=env, input=input, seconds=seconds)
        )

    def read(self, path: str) -> bytes:
        return self._portal.call(self._box.read, path)

    def write(self, path: str, data: str | bytes) -> None:
        self._portal.call(self._box.write, path, data)

    def put(self, source: Path, path: str, *, without: Collection[str] = ()) -> None:
        self._portal.call(lambda: self._box.put(source, path, without=without))

    def put_files(self, files: Mapping[str, str | bytes], path: str = ".") -> None:
        self._portal.call(self._box.put_files, files, path)

    def get(self, path: str) -> dict[str, bytes]:
        return self._portal.call(self._box.get, path)

    def bridge(self, inside: int, outside: int) -> AbstractContextManager[None]:
        return self._portal.wrap_async_context_manager(self._box.bridge(inside, outside))


@contextmanager
def blocking_sandbox(spec: Spec) -> Iterator[Blocking]:
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(open_sandbox(spec)) as box:
        yield Blocking(portal, box)
