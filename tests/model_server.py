"""A scripted model behind OpenAI's chat completions API, on loopback.

with serving(lambda request: "hello") as server:
    main(["audit", ..., *server.options])
"""

import json
import os
import threading
import traceback
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from unittest.mock import patch

MODEL = "openai/gpt-4o"
"""A name with a price, so that limits on cost hold."""
KEY = "sk-scripted-0123456789abcdef"


@dataclass(frozen=True)
class Request:
    body: dict
    headers: dict
    number: int
    """From 0, in the order of arrival."""

    @property
    def model(self):
        return self.body["model"]

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def tools(self):
        return [tool["function"]["name"] for tool in self.body.get("tools") or []]

    @property
    def text(self):
        """Of all messages."""
        return "\n".join(map(_text, self.messages))

    @property
    def system(self):
        return "\n".join(_text(each) for each in self.messages if each["role"] in ("system", "developer"))

    @property
    def last(self):
        return _text(self.messages[-1])

    @property
    def results(self):
        """What each tool call so far gave."""
        return [_text(each) for each in self.messages if each["role"] == "tool"]

    @property
    def turn(self):
        """How many replies this conversation has had."""
        return sum(each["role"] == "assistant" for each in self.messages)

    @property
    def max_tokens(self):
        return self.body.get("max_completion_tokens") or self.body.get("max_tokens")


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    calls: tuple = ()
    """Pairs of a tool's name and its arguments: a dict, or text to send as it is."""
    finish: str | None = None
    usage: tuple | None = (100, 20)
    """Tokens in and out, and perhaps how many of those in were cached."""
    latency: float | None = None
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: bytes | None = None
    """In place of a well-formed one."""


def call(tool, /, **arguments):
    return Reply(calls=((tool, arguments),))


def error(status, message="scripted failure", code=None, **headers):
    """`retry_after=0` becomes the header Retry-After."""
    body = json.dumps({"error": {"message": message, "type": "error", "code": code}}).encode()
    return Reply(status=status, body=body, headers={k.replace("_", "-"): str(v) for k, v in headers.items()})


def turns(*replies):
    """A script that gives each conversation these replies in order, and then the last again.

    Each may be a script itself.
    """

    def script(request):
        reply = replies[min(request.turn, len(replies) - 1)]
        return reply(request) if callable(reply) else reply

    return script


class Server(ThreadingHTTPServer):
    """A script maps a `Request` to a `Reply`, to text, or to a dict that is sent as JSON text."""

    request_queue_size = 128
    route = "/v1/chat/completions"

    def __init__(self, script, latency):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.latency = script, latency
        self.requests, self.failures = [], []
        self.active = self.most_active = 0
        self.lock, self.closing = threading.Lock(), threading.Event()
        # Saved replies go by the address, and a port comes round again.
        self.url = f"http://127.0.0.1:{self.server_port}/{uuid.uuid4().hex[:12]}/v1"
        self.options = ["--model", MODEL, "--base-url", self.url]

    def handle_error(self, request, client_address):
        """A client that gives up closes its socket."""


@contextmanager
def serving(script, latency=0.0):
    """Sets OPENAI_API_KEY meanwhile. An exception in the script is a 400 to the client, and raised here."""
    server = Server(script, latency)
    thread = threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True)
    thread.start()
    try:
        with patch.dict(os.environ, OPENAI_API_KEY=KEY):
            yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
    assert not server.failures, server.failures[0]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.path.partition("?")[0].endswith(server.route):
            return self._send(error(404, f"only chat completions are served, not {self.path}"))
        with server.lock:
            request = Request(body, {k.lower(): v for k, v in self.headers.items()}, len(server.requests))
            server.requests.append(request)
            server.active += 1
            server.most_active = max(server.most_active, server.active)
        try:
            reply = server.script(request)
        except Exception:
            server.failures.append(traceback.format_exc())
            reply = error(400, "the script failed")
        if not isinstance(reply, Reply):
            reply = Reply(reply if isinstance(reply, str) else json.dumps(reply))
        server.closing.wait(server.latency if reply.latency is None else reply.latency)
        with server.lock:
            server.active -= 1
        return self._send(reply, request)

    def _send(self, reply, request=None):
        streamed = reply.body is None and request.body.get("stream")
        body = reply.body if reply.body is not None else _completion(reply, request, streamed)
        self.send_response(reply.status)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        for name, value in {"Content-Length": str(len(body)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def _completion(reply, request, streamed):
    calls = [
        {
            "index": index,
            "id": f"call_{request.turn}_{index}",
            "type": "function",
            "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for index, (name, given) in zip(count(), reply.calls)
    ]
    message = {"role": "assistant", "content": reply.text, **({"tool_calls": calls} if calls else {})}
    finish = reply.finish or ("tool_calls" if calls else "stop")
    document = {
        "id": f"reply-{request.number}",
        "object": "chat.completion.chunk" if streamed else "chat.completion",
        "created": 0,
        "model": request.model,
        "choices": [{"index": 0, "delta" if streamed else "message": message, "finish_reason": finish}],
    }
    if reply.usage:
        read, written, cached = (*reply.usage, 0)[:3]
        document["usage"] = {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
            "prompt_tokens_details": {"cached_tokens": cached},
        }
    text = json.dumps(document)
    return (f"data: {text}\n\ndata: [DONE]\n\n" if streamed else text).encode()


def _text(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)
