"""The inner end of a tunnel. It runs in a container, so it uses only the standard library.

`serve NAME PORT` listens on loopback and leaves a server behind. `pull NAME` prints what its clients have
sent, and `push NAME` hands them its input. Both are lines of a connection's number and base64; a line with
no data closes the connection. `stop NAME` ends the server.
"""

import base64
import itertools
import os
import queue
import socket
import sys
import threading
from contextlib import suppress

_WAIT_SECONDS = 20
_LINES_A_PULL = 32

_sent: "queue.Queue[bytes]" = queue.Queue(1024)
_clients: "dict[int, socket.socket]" = {}


def _listen_to(number: int, client: socket.socket) -> None:
    with suppress(OSError):
        while data := client.recv(1 << 16):
            _sent.put(b"%d %s\n" % (number, base64.b64encode(data)))
    _sent.put(b"%d \n" % number)


def _accept(listener: socket.socket) -> None:
    for number in itertools.count():
        _clients[number] = listener.accept()[0]
        threading.Thread(target=_listen_to, args=(number, _clients[number]), daemon=True).start()


def _obey(line: socket.socket) -> None:
    with line, line.makefile("rb") as stream:
        order = stream.readline().strip()
        if order == b"stop":
            os._exit(0)
        if order == b"pull":
            with suppress(queue.Empty):
                for count in range(_LINES_A_PULL):
                    line.sendall(_sent.get(count == 0, _WAIT_SECONDS))
        for frame in stream:
            number, _, data = frame.strip().partition(b" ")
            with suppress(OSError, KeyError):
                if data:
                    _clients[int(number)].sendall(base64.b64decode(data))
                else:
                    with _clients.pop(int(number)) as client:
                        client.shutdown(socket.SHUT_RDWR)


def main(order: str, name: str, port: str = "") -> None:
    control = socket.socket(socket.AF_UNIX)
    if order != "serve":
        control.connect(name)
        control.sendall(order.encode() + b"\n" + (sys.stdin.buffer.read() if order == "push" else b""))
        control.shutdown(socket.SHUT_WR)
        sys.stdout.buffer.write(control.makefile("rb").read())
        return
    listener = socket.create_server(("127.0.0.1", int(port)))
    control.bind(name)
    control.listen()
    if os.fork():
        return
    os.setsid()
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=_accept, args=(listener,), daemon=True).start()
    while True:
        threading.Thread(target=_obey, args=(control.accept()[0],), daemon=True).start()


if __name__ == "__main__":
    main(*sys.argv[1:])
