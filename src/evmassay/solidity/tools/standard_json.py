"""The compiler's standard-JSON input, by itself or inside a `build-info` file."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from evmassay.errors import InputError
from evmassay.solidity.files import MAX_TOTAL_BYTES, read_config, tidy
from evmassay.solidity.remappings import Remapping, parse_remapping
from evmassay.solidity.settings import Preference, preference_from


@dataclass(frozen=True)
class Input:
    texts: Mapping[str, str]
    remappings: tuple[Remapping, ...]
    preference: Preference


class _Source(BaseModel):
    content: str


class _Request(BaseModel):
    language: str = "Solidity"
    sources: dict[str, _Source]
    settings: dict[str, Any] = {}


def read_input(file: Path) -> Input:
    try:
        document = json.loads(read_config(file, MAX_TOTAL_BYTES))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid JSON: {error}. Correct it.") from None
    wrapper = document if isinstance(document, dict) else {}
    try:
        request = _Request.model_validate(wrapper.get("input", document))
    except ValidationError as error:
        key = ".".join(map(str, error.errors()[0]["loc"])) or "sources"
        raise InputError(
            f"{file} is not solc's standard-JSON input: {key:.200} is missing or of the wrong type. "
            'Give a file with "sources", each with its "content".'
        ) from None
    if request.language != "Solidity":
        raise InputError(
            f"{file} has the language {request.language!r:.40}, and only Solidity can be audited."
        )
    release = re.match(r"v?(\d{1,9}\.\d{1,9}\.\d{1,9})", str(wrapper.get("solcVersion")))
    listed = request.settings.get("remappings") or []
    lines = listed if isinstance(listed, list) else [listed]
    return Input(
        # JSON can spell half a character, which no file could hold.
        {
            name: tidy(source.content.encode(errors="replace").decode())
            for name, source in request.sources.items()
        },
        # solc takes the last of two equal remappings.
        tuple(parse_remapping(str(each), str(file)) for each in reversed(lines)),
        preference_from(release[1] if release else None, request.settings, str(file)),
    )
