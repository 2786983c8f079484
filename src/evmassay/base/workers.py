"""A pool of worker processes that stream events while they run tasks.

Workers are fresh interpreters that run `worker_process.py`. `multiprocessing` would import the caller's
script again and put its folder, which may be the audited one, on their import path.

They are processes because the EVM's coverage tables are process-wide, and a Rust panic kills its chain.
"""

import math
import os
import pickle
import queue
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, Generic, Protocol, TypeVar

from evmassay.base import worker_process
from evmassay.base.worker_process import ASIDE, frames, send, spawn

T = TypeVar("T")
E = TypeVar("E")
T_contra = TypeVar("T_contra", contravariant=True)
E_co = TypeVar("E_co", covariant=True)

GRACE_SECONDS = 3.0
SILENCE_SECONDS = 600.0
OVERDUE = "a worker ran far past its time and was ended"


class Runner(Protocol[T_contra, E_co]):
    def run(self, task: T_contra, emit: Callable[[E_co], None], stopped: Callable[[], bool]) -> None: ...


@dataclass(frozen=True)
class TimedTask(Generic[T]):
    task: T
    limit: float = float("inf")
    """Seconds after which its worker is taken to be stuck."""


@dataclass(frozen=True)
class Emitted(Generic[T, E]):
    task: T
    event: E


@dataclass(frozen=True)
class Fault(Generic[T]):
    task: T | None
    """None when a worker failed before it had one."""
    reason: str


class Pool(Protocol[T, E]):
    """What a back end offers. The factory, tasks and events must be picklable."""

    def start(
        self, factory: Callable[[], Runner[T, E]], jobs: Iterator[TimedTask[T] | None], size: int
    ) -> None:
        """Each worker calls `factory` once. A job is drawn only when a worker is ready for it.

        None says that there is no job yet. The next poll asks again.
        """

    @property
    def busy(self) -> bool: ...

    def poll(self, seconds: float) -> list[Emitted[T, E] | Fault[T]]:
        """Wait up to `seconds` for news. One task's events arrive in order."""

    def tell(self, task: T, message: object) -> None:
        """Pass `message` to the `hear` method of the task's runner, on another thread, while it runs."""

    def stop(self) -> None:
        """Draw no more jobs, and give running tasks `GRACE_SECONDS` to end."""

    def close(self) -> None:
        """End every worker now."""


Hear = Callable[[bytes | None], None]
"""Takes each frame that a worker sends, and None once it has gone."""


class Connection(Protocol):
    """Our end of one worker, wherever it runs. Nothing here waits for the worker."""

    def send(self, frame: bytes) -> None: ...

    def end(self) -> None: ...

    def last_words(self) -> str: ...


class LinePool(Generic[T, E]):
    """A `Pool` of the workers that `connect` starts."""

    def __init__(self, connect: Callable[[Hear], Connection]) -> None:
        self._connect = connect
        self._inbox: queue.SimpleQueue[tuple[_Worker, str, Any]] = queue.SimpleQueue()
        self._workers: list[_Worker] = []
        self._jobs: Iterator[TimedTask[T] | None] | None = None
        self._factory = b""
        self._stopping = False
        self._clock = 0.0

    def warm(self, size: int, prepare: Callable[[], None]) -> None:
        """Have workers run `prepare`, such as slow imports, while the caller gets the work ready."""
        for _ in range(size):
            self._hire().line.send(pickle.dumps(("prepare", prepare)))

    def start(
        self, factory: Callable[[], Runner[T, E]], jobs: Iterator[TimedTask[T] | None], size: int
    ) -> None:
        self._factory, self._jobs = pickle.dumps(("factory", factory)), jobs
        for worker in self._workers[size:]:
            self._dismiss(worker)
        while len(self._workers) < size:
            self._hire()
        for worker in self._workers:
            worker.line.send(self._factory)

    @property
    def busy(self) -> bool:
        return bool(self._workers)

    def poll(self, seconds: float) -> list[Emitted[T, E] | Fault[T]]:
        news: list[Emitted[T, E] | Fault[T]] = []
        began = time.monotonic()
        for worker in list(self._workers):
            if worker.is_idle and worker in self._workers:
                self._assign(worker)
        with suppress(queue.Empty):
            news += self._receive(*self._inbox.get(timeout=seconds))
        for _ in range(self._inbox.qsize()):
            news += self._receive(*self._inbox.get())
        # Only time spent here counts, so that a suspended command does not wake to find all overdue.
        self._clock += min(time.monotonic() - began, seconds + 1)
        for worker in list(self._workers):
            if self._clock > min(worker.deadline, worker.heard + SILENCE_SECONDS):
                self._dismiss(worker)
                if not self._stopping:
                    news.append(self._fault(worker, OVERDUE))
        return news

    def tell(self, task: T, message: object) -> None:
        for worker in self._workers:
            if worker.job and worker.job.task == task:
                worker.line.send(ASIDE + pickle.dumps(message))

    def stop(self) -> None:
        self._stopping = True
        self._draw_no_more()
        for worker in self._workers:
            worker.deadline = min(worker.deadline, self._clock + GRACE_SECONDS)
            worker.line.send(b"")

    def close(self) -> None:
        self._jobs = None
        for worker in list(self._workers):
            self._dismiss(worker)

    def _receive(self, worker: "_Worker", kind: str, body: Any) -> list[Emitted[T, E] | Fault[T]]:
        if worker not in self._workers:
            return []
        worker.heard = self._clock
        if kind == "event" and worker.job:
            return [Emitted(worker.job.task, body)]
        if kind == "ready":
            self._assign(worker)
            return []
        self._dismiss(worker)
        return [self._fault(worker, body or worker.line.last_words())]

    def _assign(self, worker: "_Worker") -> None:
        worker.job, worker.deadline, worker.heard = None, float("inf"), self._clock
        try:
            worker.job = next(self._jobs or iter(()))
        except StopIteration:
            self._draw_no_more()
        worker.is_idle = worker.job is None
        if worker.job:
            worker.deadline = self._clock + worker.job.limit
            worker.line.send(pickle.dumps(("task", worker.job.task)))

    def _draw_no_more(self) -> None:
        self._jobs = None
        for worker in [worker for worker in self._workers if not worker.job]:
            self._dismiss(worker)

    def _fault(self, worker: "_Worker", reason: str) -> Fault[T]:
        # A worker that failed with no task is not replaced: its successor would fail alike, for ever.
        if worker.job and self._jobs:
            self._hire().line.send(self._factory)
        return Fault(worker.job.task if worker.job else None, reason)

    def _hire(self) -> "_Worker":
        self._workers.append(_Worker(self._connect, self._inbox, self._clock))
        return self._workers[-1]

    def _dismiss(self, worker: "_Worker") -> None:
        worker.line.end()
        self._workers.remove(worker)


class LocalPool(LinePool[T, E]):
    """Workers on this machine, working in `folder`. None imports from the `untrusted` folders."""

    def __init__(self, folder: Path, untrusted: Iterable[Path] = (), **variables: str) -> None:
        super().__init__(partial(Process, folder, environment_for(untrusted, **variables)))


def environment_for(untrusted: Iterable[Path], **variables: str) -> dict[str, str]:
    # With a fixed hash seed, sets have one order in every worker.
    return {**os.environ, **variables, "PYTHONPATH": _import_path(untrusted), "PYTHONHASHSEED": "0"}


class _Worker:
    def __init__(
        self, connect: Callable[[Hear], Connection], inbox: "queue.SimpleQueue[Any]", now: float
    ) -> None:
        self.job: TimedTask[Any] | None = None
        self.is_idle = False
        self.deadline = float("inf")
        self.heard = now
        self._inbox = inbox
        self.line = connect(self._hear)

    def _hear(self, frame: bytes | None) -> None:
        try:
            self._inbox.put((self, *(("fault", None) if frame is None else pickle.loads(frame))))
        except Exception as error:
            self._inbox.put((self, "fault", f"a worker's message could not be read: {error!r}"))


class Process:
    """A `Connection` to a child process. Threads serve its pipes, so a stuck worker blocks nobody."""

    def __init__(self, folder: Path, environment: dict[str, str], hear: Hear) -> None:
        self._noise: deque[bytes] = deque(maxlen=4)
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", worker_process.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            start_new_session=True,  # The terminal's Ctrl-C is for the parent alone.
        )
        self._listener = spawn(self._keep_noise, self._process.stderr)
        spawn(self._read, self._process.stdout, hear)
        spawn(self._write, self._process.stdin)

    def send(self, frame: bytes) -> None:
        self._outbox.put(frame)

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._outbox.put(None)

    def last_words(self) -> str:
        self._listener.join(1)
        status = self._process.returncode
        how = f"signal {-status}" if status < 0 else f"status {status}"
        said = " ".join(b" ".join(self._noise).decode(errors="replace").split())[-300:]
        return f"a worker died with {how}" + (f": {said}" if said else "")

    def _keep_noise(self, pipe: IO[bytes]) -> None:
        with pipe:
            self._noise.extend(pipe)

    def _read(self, pipe: IO[bytes], hear: Hear) -> None:
        with suppress(OSError, MemoryError, OverflowError), pipe:
            for frame in frames(pipe):
                hear(frame)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        hear(None)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for frame in iter(self._outbox.get, None):
                send(pipe, frame)


def _import_path(untrusted: Iterable[Path]) -> str:
    """The caller's import path, less the folders that Python adds for being where it was started."""
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    barred = {Path.cwd(), *(folder.resolve() for folder in untrusted)}
    barred |= {Path(script).resolve().parent} if script else set()
    return os.pathsep.join(str(path) for entry in sys.path if (path := Path(entry).resolve()) not in barred)


def usable_cores() -> int:
    """The cores that this process may run on, within a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores
