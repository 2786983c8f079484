"""A loopback port in a container that has no network, carried over the commands that we can run in it."""

import asyncio
import base64
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio

from evmassay.sandbox.box import Sandbox, SandboxError
from evmassay.sandbox.forwarding import MOST_CONNECTIONS

_RELAY = Path(__file__).with_name("relay.py")


@asynccontextmanager
async def tunnel(box: Sandbox, inside: int, outside: int) -> AsyncIterator[None]:
    carrier = _Carrier(box, outside)
    await box.write(carrier.script, _RELAY.read_bytes())
    await carrier.relay("serve", str(inside))
    pulling = asyncio.create_task(carrier.pull())
    try:
        yield
        if pulling.done():
            pulling.result()
    finally:
        for task in (pulling, *carrier.tasks):
            task.cancel()
        with anyio.CancelScope(shield=True), suppress(SandboxError):
            await asyncio.gather(pulling, *carrier.tasks, return_exceptions=True)
            await carrier.relay("stop")


class _Carrier:
    def __init__(self, box: Sandbox, port: int) -> None:
        self.script = f"/tmp/.relay-{uuid.uuid4().hex}.py"
        self.tasks: set[asyncio.Task[None]] = set()
        self._box = box
        self._port = port
        self._open: dict[int, asyncio.StreamWriter] = {}

    async def relay(self, order: str, *more: str, input: bytes = b"") -> str:
        argv = ["python3", "-I", "-S", self.script, order, f"{self.script}.socket", *more]
        done = await self._box.run(argv, input=input)
        if not done.ok:
            raise SandboxError(
                f"The port into the sandbox failed, as {done.cause}. It needs python3 in the image."
            )
        return done.stdout

    async def pull(self) -> None:
        while True:
            for frame in (await self.relay("pull")).splitlines():
                number, _, data = frame.partition(" ")
                with suppress(OSError, ValueError):
                    await self._deliver(int(number), base64.b64decode(data))

    async def _deliver(self, number: int, data: bytes) -> None:
        if data and number not in self._open and len(self._open) < MOST_CONNECTIONS:
            reader, self._open[number] = await asyncio.open_connection("127.0.0.1", self._port)
            task = asyncio.create_task(self._push(number, reader))
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)
        if number not in self._open:
            await self.relay("push", input=b"%d \n" % number)
        elif data:
            self._open[number].write(data)
            await self._open[number].drain()
        else:
            self._open[number].write_eof()

    async def _push(self, number: int, reader: asyncio.StreamReader) -> None:
        try:
            with suppress(OSError, SandboxError):
                while data := await reader.read(1 << 20):
                    await self.relay("push", input=b"%d %s\n" % (number, base64.b64encode(data)))
                await self.relay("push", input=b"%d \n" % number)
        finally:
            self._open.pop(number).close()
