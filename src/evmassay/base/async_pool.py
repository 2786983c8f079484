"""Worker processes that coroutines borrow, one at a time.

The EVM's state is process-wide and native code can't be cancelled, so agents never run on the event loop.
"""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import anyio

from evmassay.base.cache import cache_dir
from evmassay.base.workers import Emitted, Fault, LocalPool, TimedTask
from evmassay.errors import AssayError, InputError, ToolError

P = ParamSpec("P")
R = TypeVar("R")
_Call = Callable[[], Any] | None

_FIRST_PAUSE, _LONGEST_PAUSE = 0.002, 0.03
_listener: list[Callable[[Any], None]] = []


def tell(update: object) -> None:
    """From a function that a worker runs, to its `listener`. It is also a sign of life for long work."""
    for listen in _listener:
        listen(update)


class WorkerFailed(AssayError):
    """The function raised something unexpected, or its process died."""


class Worker:
    """One process, started on first use and replaced when it dies. It dies with the thread that called it."""

    def __init__(self, untrusted: Iterable[Path], variables: Mapping[str, str]) -> None:
        self._pool = LocalPool[_Call, Any](cache_dir(), untrusted, **variables)
        self._next: _Call = None
        self.listener: Callable[[Any], None] = lambda update: None

    async def call(self, function: Callable[P, R], *arguments: P.args, **keywords: P.kwargs) -> R:
        """All must be picklable. Cancelling the call ends the process, and whatever it has started."""
        self._next = partial(function, *arguments, **keywords)
        if not self._pool.busy:
            self._pool.start(_Caller, self._jobs(), 1)
        pause = _FIRST_PAUSE
        try:
            while not (news := self._answers()):
                await asyncio.sleep(pause)
                pause = min(pause * 1.1, _LONGEST_PAUSE)
            if isinstance(news[0], Fault):
                raise WorkerFailed(news[0].reason)
        except BaseException:
            self.close()
            raise
        result: R
        result, error = news[0].event
        if error:
            raise error
        return result

    def close(self) -> None:
        self._pool.close()

    def _answers(self) -> list[Emitted[_Call, Any] | Fault[_Call]]:
        answers = []
        for news in self._pool.poll(0):
            if isinstance(news, Emitted) and isinstance(news.event, _Told):
                self.listener(news.event.update)
            else:
                answers.append(news)
        return answers

    def _jobs(self) -> Iterator[TimedTask[_Call]]:
        """The pool dismisses a worker for which it has no job, so between calls it gets empty ones."""
        while True:
            call, self._next = self._next, None
            yield TimedTask(call)


@dataclass(frozen=True)
class _Told:
    update: object


class _Caller:
    def run(self, task: _Call, emit: Callable[[Any], None], stopped: Callable[[], bool]) -> None:
        if task is None:
            return
        lock = threading.Lock()

        def send(event: object) -> None:
            with lock:
                emit(event)

        _listener[:] = [lambda update: send(_Told(update))]
        try:
            send((task(), None))
        except AssayError as error:
            # As its base class, since a subclass need not survive pickling.
            send((None, (InputError if isinstance(error, InputError) else ToolError)(str(error))))


class AsyncPool:
    """Lends its workers in the order asked, so that the arms of a run take turns."""

    def __init__(self, size: int, untrusted: Iterable[Path] = ()) -> None:
        self.size = size
        self._untrusted = [Path.cwd(), *untrusted]
        # Workers have another working folder, from which the user's relative paths would lead nowhere.
        self._variables = {"ASSAY_CACHE": str(cache_dir())}
        if os.sep in (slither := os.environ.get("ASSAY_SLITHER", "")):
            self._variables["ASSAY_SLITHER"] = str(Path(slither).expanduser().absolute())
        self._idle: list[Worker] = []
        self._gate: tuple[asyncio.AbstractEventLoop, asyncio.Semaphore] | None = None

    @asynccontextmanager
    async def borrowed(self) -> AsyncIterator[Worker]:
        loop = asyncio.get_running_loop()
        if self._gate is None or self._gate[0] is not loop:
            self._gate = loop, asyncio.Semaphore(self.size)
        async with self._gate[1]:
            worker = self._idle.pop() if self._idle else Worker(self._untrusted, self._variables)
            try:
                yield worker
            finally:
                self._idle.append(worker)

    async def call(
        self,
        listener: Callable[[Any], None],
        function: Callable[P, R],
        /,
        *arguments: P.args,
        **keywords: P.kwargs,
    ) -> R:
        """On any worker, once one is free."""
        async with self.borrowed() as worker:
            worker.listener = listener
            return await worker.call(function, *arguments, **keywords)

    def close(self) -> None:
        for worker in self._idle:
            worker.close()


class Overran(AssayError):
    """Work was stopped because it took too long."""


async def within(seconds: float, work: Awaitable[R]) -> R:
    """Raises Overran. Time for which the command is suspended does not count."""
    task = asyncio.ensure_future(work)
    try:
        left = seconds
        while left > 0:
            step = min(left, 1)
            if (await asyncio.wait([task], timeout=step))[0]:
                return task.result()
            left -= step
        raise Overran(f"it did not finish within {seconds:g} s")
    finally:
        if task.cancel():
            with anyio.CancelScope(shield=True):
                await asyncio.wait([task])
