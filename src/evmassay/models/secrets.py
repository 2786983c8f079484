"""Keeps keys out of text that is shown or saved. Servers do repeat a key in their refusals."""

import os
import re
from collections.abc import Iterable
from typing import Any

_NAMED_LIKE_ONE = re.compile(r"API_?KEY|_TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST = 8
"""What is shorter is a placeholder, such as "none", and would blot out ordinary words."""


def keys_in_environment() -> list[str]:
    return [value for name, value in os.environ.items() if _NAMED_LIKE_ONE.search(name)]


class Secrets:
    def __init__(self, keys: Iterable[str | None]) -> None:
        values = {key.strip() for key in keys if key}
        self._values = sorted((value for value in values if len(value) >= _SHORTEST), key=len, reverse=True)

    def without(self, value: Any) -> Any:
        """Text, or JSON data, with each key replaced, and fit to be written as UTF-8."""
        if isinstance(value, dict):
            return {self.without(name): self.without(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self.without(each) for each in value]
        if isinstance(value, str):
            for secret in self._values:
                value = value.replace(secret, "[key]")
            return value.encode(errors="replace").decode()
        return value
