"""Reading the scout's choice of roles. Whatever it wrote, the forest gets some."""

import json
import re
from collections.abc import Iterator

from evmassay.auditors.forest.shape import ROLES

_MOST_OBJECTS = 200


def chosen_roles(text: str) -> tuple[str, ...]:
    """From the last JSON object that lists any. Unknown and repeated roles are dropped."""
    for answer in _objects(text):
        listed = answer.get("recommended_roles", answer.get("roles"))
        if isinstance(listed, list):
            return tuple(dict.fromkeys(role for role in listed if isinstance(role, str) and role in ROLES))
    return ()


def _objects(text: str) -> Iterator[dict[str, object]]:
    for start in list(re.finditer(r'\{\s*"', text))[::-1][:_MOST_OBJECTS]:
        try:
            yield json.JSONDecoder().raw_decode(text, start.start())[0]
        except (ValueError, RecursionError):
            continue
