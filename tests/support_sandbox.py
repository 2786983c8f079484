"""For tests that need a real sandbox."""

import functools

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
