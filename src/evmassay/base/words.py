"""Small pieces of wording that every message shares."""

from pathlib import Path

from evmassay.errors import AssayError


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def explain(error: BaseException) -> str:
    if isinstance(error, AssayError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def from_here(path: Path) -> str:
    """A path that opens from the working folder."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
