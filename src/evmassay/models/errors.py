"""Why a model gave no usable answer. None of these may ever be read as "safe"."""

from evmassay.errors import AssayError


class CouldNotCheck(AssayError):
    """Its text is the cause, as a sentence, and holds no key."""

    exit_status = 2


class Unavailable(CouldNotCheck):
    """The provider failed or refused the request, which is no fault of the model's."""


class OutOfBudget(CouldNotCheck):
    """The next request could pass a limit on cost or tokens, so it was not sent."""


class TooLong(CouldNotCheck):
    """The request did not fit the model's context. Less input may succeed."""
