"""What no agent can change about a task, kept in the cache: no resume or later arm works it out again."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from evmassay.base.cache import cache_dir, write_cached
from evmassay.version import __version__

T = TypeVar("T")


class _File(BaseModel, Generic[T]):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal[1] = 1
    value: T


class TaskCache:
    def __init__(self, task: str, origin: object, *, fresh: bool = False) -> None:
        """`origin` tells apart all that the results depend on. If `fresh`, earlier ones are not used."""
        digest = hashlib.sha256(repr((__version__, origin)).encode()).hexdigest()[:16]
        self._folder = cache_dir() / "evmbench" / "trials" / f"{task}-{digest}"
        self._fresh = fresh
        self._known: dict[str, Any] = {}

    async def once(
        self,
        name: str,
        kind: type[T],
        make: Callable[[], Awaitable[T]],
        lasts: Callable[[T], bool] = lambda _: True,
    ) -> T:
        """A result that does not last, such as a time-out, is kept for this command alone."""
        if (value := self.read(name, kind)) is None:
            self._known[name] = value = await make()
            if lasts(value):
                self.write(name, kind, value)
        return value

    def read(self, name: str, kind: type[T]) -> T | None:
        if name not in self._known and not self._fresh:
            with suppress(OSError, ValidationError):
                self._known[name] = _File[kind].model_validate_json(self._path(name).read_bytes()).value  # type: ignore[valid-type]
        return self._known.get(name)

    def write(self, name: str, kind: type[T], value: T) -> None:
        self._known[name] = value
        write_cached(self._path(name), _File[kind](value=value).model_dump_json().encode())  # type: ignore[valid-type]

    def forget(self, *names: str) -> None:
        for name in names:
            self._path(name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"
