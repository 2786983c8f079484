"""Workers on a Ray cluster. Each is an actor that keeps an ordinary worker process on its node."""

import logging
import os
import queue
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, chdir, closing, contextmanager, redirect_stdout, suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from evmassay.base import extras
from evmassay.base.cache import cache_dir
from evmassay.base.workers import Hear, LinePool, Process, environment_for
from evmassay.errors import InputError, ToolError
from evmassay.version import __version__

_LISTEN_SECONDS = 0.05
_CONNECT_SECONDS = 10
_JOIN_TRIES = 3
_HINT_FOR_CLIENTS = " Start its head with GRPC_ENABLE_FORK_SUPPORT=0."
_HINT_FOR_NODES = " From outside its nodes, give ray://HOST:10001."


@contextmanager
def cluster_pool(address: str) -> Iterator[LinePool[Any, Any]]:
    """Raises InputError if Ray is not installed, or nothing answers at the address."""
    with (
        _joined(address) as ray,
        closing(LinePool[Any, Any](partial(_Actor, ray.remote(num_cpus=1)(_Host)))) as pool,
    ):
        yield pool


def cores(address: str) -> int:
    with _joined(address) as ray:
        return int(ray.cluster_resources()["CPU"])


@contextmanager
def _joined(address: str) -> Iterator[Any]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    _knock(address)
    extras.require("cluster", "--cluster")
    import ray

    with ExitStack() as stack:
        # Ray tells of a lost node on standard output, which is for our results.
        stack.enter_context(redirect_stdout(sys.stderr))
        if not ray.is_initialized():
            stack.callback(ray.shutdown)
            _connect(ray, address)
        if not ray.cluster_resources().get("CPU"):
            raise InputError(f"The Ray cluster at {address} has no CPUs. Start a node that has some.")
        yield ray


def _connect(ray: Any, address: str) -> None:
    # Ray would put our working folder, which may be the audited one, on its workers' import path.
    with chdir(cache_dir()):
        try:
            _init(ray, address)
        except ray.exceptions.AuthenticationError as error:
            raise InputError(
                f"The Ray cluster at {address} needs its token. Copy ~/.ray/auth_token from its head node."
            ) from error
        except (OSError, RuntimeError, ValueError) as error:
            hint = _HINT_FOR_CLIENTS if address.startswith("ray://") else _HINT_FOR_NODES
            raise ToolError(f"The Ray cluster at {address} could not be joined: {error}{hint}") from error


def _init(ray: Any, address: str) -> None:
    join = partial(ray.init, address, log_to_driver=False, logging_level=logging.ERROR)
    for _ in range(_JOIN_TRIES - 1):
        try:
            join()
            return
        except ConnectionAbortedError:
            # For ray://, the head forks a server for each client, which gRPC's fork handlers may kill.
            ray.shutdown()
    join()


def _knock(address: str) -> None:
    """Ray retries a wrong address for minutes, and takes some words as orders to start a cluster."""
    try:
        place = urlsplit(address if address.startswith("ray://") else f"//{address}")
        if not (place.hostname and place.port):
            raise ValueError(address)
        socket.create_connection((place.hostname, place.port), _CONNECT_SECONDS).close()
    except ValueError:
        raise InputError(f"--cluster must be HOST:PORT or ray://HOST:PORT, not {address!r}.") from None
    except OSError as error:
        raise InputError(
            f"No Ray cluster answers at {address}: {error.strerror or error}. See docs/cluster.md."
        ) from error


class _Host:
    """Runs on a node. The EVM stays out of Ray's own process, where a panic or a setting could reach it."""

    def __init__(self, version: str) -> None:
        if version != __version__:
            raise ToolError(f"this node has evmassay {__version__}, and the command has {version}")
        self._heard: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        cache = cache_dir()
        self._process = Process(cache, environment_for((), ASSAY_CACHE=str(cache)), self._heard.put)

    def exchange(self, frames: list[bytes]) -> list[bytes | None]:
        for frame in frames:
            self._process.send(frame)
        with suppress(queue.Empty):
            return [self._heard.get(timeout=_LISTEN_SECONDS), *_drained(self._heard)]
        return []

    def last_words(self) -> str:
        self._process.end()
        return self._process.last_words()


class _Actor:
    """A `Connection` to a `_Host`."""

    def __init__(self, hosts: Any, hear: Hear) -> None:
        self._host = hosts.remote(__version__)
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._last_words = ""
        self._relay = threading.Thread(target=self._serve, args=(hear,), daemon=True)
        self._relay.start()

    def send(self, frame: bytes) -> None:
        self._outbox.put(frame)

    def end(self) -> None:
        import ray

        ray.kill(self._host)
        self._relay.join(1)

    def last_words(self) -> str:
        return self._last_words

    def _serve(self, hear: Hear) -> None:
        import ray

        try:
            while not self._last_words:
                for frame in ray.get(self._host.exchange.remote(_drained(self._outbox))):
                    if frame is None:
                        self._last_words = ray.get(self._host.last_words.remote())
                    else:
                        hear(frame)
        except Exception as error:
            self._last_words = f"a worker on the cluster was lost: {' '.join(str(error).split())[-300:]}"
        hear(None)


def _drained(items: "queue.SimpleQueue[Any]") -> list[Any]:
    return [items.get() for _ in range(items.qsize())]
