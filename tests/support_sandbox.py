"""For tests that need a real sandbox."""

import functools
import threading
from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer

from programs import missing

from evmassay.sandbox import SandboxError, require


@functools.cache
def _refusal():
    try:
        require()
    except SandboxError as error:
        return str(error)


def needs_bubblewrap():
    if reason := _refusal():
        missing(reason)


class _Echo(StreamRequestHandler):
    def handle(self):
        for line in self.rfile:
            self.wfile.write(line)


ECHO = "exec 3<>/dev/tcp/127.0.0.1/{port} && echo hello >&3 && head -n 1 <&3"


@contextmanager
def echoing():
    """The port of a listener on this machine's loopback that sends each line back."""
    with ThreadingTCPServer(("127.0.0.1", 0), _Echo) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
