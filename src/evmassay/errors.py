"""The failures that reach users as one message, each with its exit status."""


class AssayError(Exception):
    """A failure whose text says what went wrong, where, and what to do."""

    exit_status = 3


class InputError(AssayError):
    """The user's files or options can't be used."""

    exit_status = 2


class ToolError(AssayError):
    """A tool that we depend on is missing or has failed."""
