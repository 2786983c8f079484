"""A time after which the in-process EVM runs nothing more, so that no loop above it need watch the clock."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline = ContextVar("deadline", default=math.inf)


class OutOfTime(Exception):
    """It is never a revert or a refusal: the work that it ends has no result."""

    unfinished: str | None = None
    """What the user should hear was cut short."""


@contextmanager
def until(moment: float) -> Iterator[None]:
    """`moment` is by `time.monotonic`, and replaces any outer deadline. It holds for this thread alone."""
    token = _deadline.set(moment)
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def working_on(what: str) -> Iterator[None]:
    """Names the work inside, in case it is cut short. The outermost name counts."""
    try:
        yield
    except OutOfTime as cut:
        cut.unfinished = what
        raise


def check_deadline() -> None:
    moment = _deadline.get()
    if moment != math.inf and time.monotonic() > moment:
        raise OutOfTime
