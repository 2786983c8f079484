"""The RPC gate: the only way from untrusted code to a node that we started."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import ClientError, ClientSession, ClientTimeout, ClientWebSocketResponse, WSMsgType, web
from anyio.from_thread import start_blocking_portal

from evmassay.chain.anvil import ANSWER_SECONDS, LOOPBACK, Anvil
from evmassay.chain.gate_rules import READ_ONLY, TRANSACTING, Message, Screened, error, screen
from evmassay.errors import ToolError

__all__ = ["READ_ONLY", "TRANSACTING", "Gate", "gate"]

LARGEST_REQUEST = 2 * 2**20
"""anvil's own limit."""

_INTERNAL = -32603
_NAMES_KEPT = 200


@dataclass(frozen=True)
class Gate:
    port: int
    refused: Counter[str] = field(default_factory=Counter)
    """How often each method was turned away."""

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"


@contextmanager
def gate(node: Anvil, allowed: Collection[str], *, port: int = 0) -> Iterator[Gate]:
    """Serve HTTP and WebSocket on loopback, from a thread of its own."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(_serving(node, allowed, port)) as opened,
    ):
        yield opened


@asynccontextmanager
async def _serving(node: Anvil, allowed: Collection[str], port: int) -> AsyncIterator[Gate]:
    async with ClientSession(timeout=ClientTimeout(total=ANSWER_SECONDS)) as session:
        keeper = _Keeper(node, allowed, session)
        app = web.Application(client_max_size=LARGEST_REQUEST)
        app.add_routes([web.post("/{path:.*}", keeper.post), web.get("/{path:.*}", keeper.socket)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, LOOPBACK, port).start()
            except OSError as problem:
                raise ToolError(f"The RPC gate can't listen on port {port}: {problem.strerror}.") from problem
            yield Gate(runner.addresses[0][1], keeper.refused)
        finally:
            await runner.cleanup()


class _Keeper:
    def __init__(self, node: Anvil, allowed: Collection[str], session: ClientSession) -> None:
        self.refused: Counter[str] = Counter()
        self._node = node
        self._allowed = allowed
        self._session = session

    async def post(self, request: web.Request) -> web.Response:
        return web.Response(
            text=await self._answer(self._screen(await request.read())), content_type="application/json"
        )

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        client = web.WebSocketResponse(max_msg_size=LARGEST_REQUEST)
        await client.prepare(request)
        with suppress(ClientError, ConnectionError):
            async with self._session.ws_connect(self._node.url, max_msg_size=0) as upstream:
                answers = asyncio.create_task(self._pass_back(upstream, client))
                try:
                    await self._pass_on(client, upstream)
                finally:
                    answers.cancel()
        return client

    async def _pass_on(self, client: web.WebSocketResponse, upstream: ClientWebSocketResponse) -> None:
        async for message in client:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            calls = self._screen(message.data)
            if calls.errors:
                await client.send_str(await self._answer(calls))
            else:
                await upstream.send_json(calls.passed if calls.batch else calls.passed[0])

    async def _pass_back(self, upstream: ClientWebSocketResponse, client: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            async for message in upstream:
                if message.type == WSMsgType.TEXT:
                    await client.send_str(self._node.redact(message.data))
            await client.close()

    def _screen(self, body: str | bytes) -> Screened:
        calls = screen(body, self._allowed)
        for name in calls.refused:
            self.refused[name if name in self.refused or len(self.refused) < _NAMES_KEPT else "others"] += 1
        return calls

    async def _answer(self, calls: Screened) -> str:
        answers = [*await self._ask(calls.passed), *calls.errors]
        return self._node.redact(json.dumps(answers if calls.batch else answers[0])) if answers else ""

    async def _ask(self, calls: tuple[Message, ...]) -> list[Message]:
        if not calls:
            return []
        with suppress(ClientError, TimeoutError, ValueError, RecursionError):
            async with self._session.post(self._node.url, json=calls) as response:
                answers = json.loads(await response.read())
            if isinstance(answers, list):
                return answers
        return [error(call.get("id"), _INTERNAL, "The node gave no answer.") for call in calls]
