"""Process 1 of a bubblewrap sandbox: it runs commands, and holds them to their caps.

It runs inside, so it uses only the standard library. Its standard input is a socket, on which each request
arrives as a socket of its own. A message is a line of JSON, then raw bytes. Hanging up cancels the request.

The caps are checked ten times a second, so a burst can overshoot, and memory that no process maps is not
counted.
"""

import ctypes
import errno
import json
import os
import resource
import select
import signal
import socket
import stat
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from typing import IO, Any

Message = dict[str, Any]
Reply = tuple[Message, bytes]

_CHUNK = 1 << 16
_WATCH_SECONDS = 0.1
_PR_SET_DUMPABLE = 4

_running: dict[int, str | None] = {}
"""The cap that each command has run into."""
_lock = threading.Lock()


def run(request: Message, data: bytes, line: socket.socket) -> Reply:
    try:
        with _lock:
            child = Popen(
                request["argv"],
                cwd=request["cwd"],
                env=request["env"],
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                bufsize=0,
                start_new_session=True,
            )
            _running[child.pid] = None
    except (OSError, ValueError) as error:
        status = 127 if isinstance(error, FileNotFoundError) else 126
        return {"status": status, "cap": None, "stdout": 0}, f"{error}\n".encode(errors="replace")
    assert child.stdin and child.stdout and child.stderr
    threading.Thread(target=_feed, args=(child.stdin, data), daemon=True).start()
    kept = {child.stdout: bytearray(), child.stderr: bytearray()}
    cap = _gather(child, kept, line, request["seconds"], request["output"])
    if cap:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
    status = child.wait()
    with _lock:
        cap = _running.pop(child.pid) or cap
    stdout, stderr = (bytes(each[: request["output"]]) for each in kept.values())
    for pipe in kept:
        threading.Thread(target=_discard, args=(pipe,), daemon=True).start()
    return {
        "status": status if status >= 0 else 128 - status,
        "cap": cap,
        "stdout": len(stdout),
    }, stdout + stderr


def _gather(
    child: Popen[bytes], kept: dict[IO[bytes], bytearray], line: socket.socket, seconds: float, most: int
) -> str | None:
    deadline = time.monotonic() + seconds
    pipes = {pipe.fileno(): data for pipe, data in kept.items()}
    poll = select.poll()
    for descriptor in (*pipes, line.fileno()):
        poll.register(descriptor, select.POLLIN)
    while time.monotonic() < deadline:
        # A process left in the background keeps the pipes open, so their end is not waited for.
        ended = child.poll() is not None
        for descriptor, _ in poll.poll(0 if ended else 50 if pipes else 1):
            if descriptor not in pipes:
                return "time"
            chunk = os.read(descriptor, 16 * _CHUNK)  # The most that a pipe can hold.
            pipes[descriptor] += chunk
            if len(pipes[descriptor]) > most:
                return "output"
            if not chunk:
                poll.unregister(descriptor)
                del pipes[descriptor]
        if ended:
            return None
    return "time"


def _feed(pipe: IO[bytes], data: bytes) -> None:
    left = memoryview(data)
    with suppress(OSError), pipe:
        while left:
            left = left[pipe.write(left[:_CHUNK]) :]


def _discard(pipe: IO[bytes]) -> None:
    with pipe:
        while pipe.read(_CHUNK):
            pass


def read(request: Message, data: bytes, line: socket.socket) -> Reply:
    with open(request["path"], "rb", opener=_plain_file) as file:
        return {}, file.read(request["most"] + 1)


def write(request: Message, data: bytes, line: socket.socket) -> Reply:
    Path(request["path"]).parent.mkdir(parents=True, exist_ok=True)
    with open(request["path"], "wb", opener=_plain_file) as file:
        file.write(data)
    return {}, b""


def _plain_file(path: str, flags: int) -> int:
    """A pipe would never end, and a link into /proc would lead to our own memory."""
    descriptor = os.open(path, flags | os.O_NONBLOCK, 0o666)
    found = os.fstat(descriptor)
    if (
        stat.S_IFMT(found.st_mode) in (stat.S_IFREG, stat.S_IFDIR)
        and found.st_dev != Path("/proc").stat().st_dev
    ):
        return descriptor
    os.close(descriptor)
    raise OSError(errno.EINVAL, "Not a plain file")


def listen(request: Message, data: bytes, line: socket.socket) -> Reply:
    """A socket stays in the network that it was made in, whoever holds it."""
    with socket.create_server(("127.0.0.1", request["port"])) as listener:
        socket.send_fds(line, [b" "], [listener.fileno()])
    return {}, b""


def _serve(line: socket.socket) -> None:
    with suppress(OSError, ValueError), line, line.makefile("rb") as stream:
        request = json.loads(stream.readline())
        data = stream.read(request["size"])
        try:
            reply, data = {"run": run, "read": read, "write": write, "listen": listen}[request["do"]](
                request, data, line
            )
        except (OSError, ValueError) as error:
            code = getattr(error, "errno", errno.EINVAL)
            reply, data = {"errno": code, "error": getattr(error, "strerror", str(error))}, b""
        line.sendall(json.dumps({**reply, "size": len(data)}).encode() + b"\n")
        line.sendall(data)


def _watch(memory: int, processes: int, folders: list[str]) -> None:
    while True:
        time.sleep(_WATCH_SECONDS)
        used = {int(each.name): _resident(each) for each in Path("/proc").iterdir() if each.name.isdigit()}
        del used[1]
        files = sum((disk.f_blocks - disk.f_bfree) * disk.f_frsize for disk in map(os.statvfs, folders))
        with _lock:
            for orphan in used.keys() - _running.keys():
                with suppress(ChildProcessError):
                    if os.waitpid(orphan, os.WNOHANG)[0]:
                        del used[orphan]
            if len(used) > processes:
                _running.update(dict.fromkeys(_running, "processes"))
                with suppress(ProcessLookupError):
                    os.kill(-1, signal.SIGKILL)  # Every process of this sandbox, but for us.
            # The largest go first, so that an agent outlives a command of its own that takes too much.
            while used and sum(used.values()) + files > memory:
                largest = max(used, key=used.__getitem__)
                del used[largest]
                with suppress(ProcessLookupError):
                    if (command := os.getsid(largest)) in _running:
                        _running[command] = "memory"
                    os.kill(largest, signal.SIGKILL)


def _resident(process: Path) -> int:
    with suppress(OSError):
        lines = (process / "status").read_bytes().splitlines()
        counted = (b"RssAnon:", b"RssShmem:", b"VmSwap:")
        return 1024 * sum(int(line.split()[1]) for line in lines if line.startswith(counted))
    return 0


def main() -> None:
    if os.getpid() != 1:
        sys.exit("This runs only as the first process of a sandbox.")
    # Process 1 gets no signal from inside that it has no handler for, and one that can't be dumped can't be
    # traced. So commands can neither lift their caps nor forge a result.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Were the watch to fail, the sandbox must not go on without it.
    threading.excepthook = lambda failure: os._exit(1)
    threading.Thread(target=_watch, kwargs=json.loads(sys.argv[1]), daemon=True).start()
    control = socket.socket(fileno=0)
    control.sendall(b".")
    while lines := socket.recv_fds(control, 1, 1)[1]:
        threading.Thread(target=_serve, args=(socket.socket(fileno=lines[0]),), daemon=True).start()
    os._exit(0)


if __name__ == "__main__":
    main()
