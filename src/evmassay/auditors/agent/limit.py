"""A limit on the work that one submission may cause."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

CPU_SECONDS = 180


class CpuLimitExceeded(BaseException):
    """Not an Exception, which the code that it stops might catch."""

    def __str__(self) -> str:
        return f"it took more than {CPU_SECONDS} s. Make it shorter."


@contextmanager
def limited() -> Iterator[None]:
    """In CPU time, so that neither a busy machine nor a wait for forge counts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise CpuLimitExceeded

    usual = signal.signal(signal.SIGPROF, stop)
    # It repeats, because Python drops an exception that is raised inside a finaliser.
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS, 0.5)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)
