"""Connections made inside a sandbox, carried to one loopback port of this machine."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

MOST_CONNECTIONS = 128


@contextmanager
def forwarding(listener: socket.socket, port: int) -> Iterator[None]:
    """In threads, so that it goes on while the caller's event loop is busy."""
    connections: set[socket.socket] = set()

    def carry(inside: socket.socket) -> None:
        with suppress(OSError), inside, socket.create_connection(("127.0.0.1", port)) as outside:
            back = threading.Thread(target=_pour, args=(outside, inside), daemon=True)
            back.start()
            _pour(inside, outside)
            back.join()
        connections.discard(inside)

    def accept() -> None:
        with suppress(OSError):
            while True:
                inside, _ = listener.accept()
                if len(connections) < MOST_CONNECTIONS:
                    connections.add(inside)
                    threading.Thread(target=carry, args=(inside,), daemon=True).start()
                else:
                    inside.close()

    acceptor = threading.Thread(target=accept, daemon=True)
    acceptor.start()
    try:
        yield
    finally:
        listener.shutdown(socket.SHUT_RDWR)
        acceptor.join()
        for connection in list(connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


def _pour(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(1 << 16):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_WR)
