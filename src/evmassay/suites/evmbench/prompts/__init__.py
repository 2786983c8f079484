"""What agents and the judge are told."""

import hashlib
from pathlib import Path
from string import Template


def prompt(name: str, **values: object) -> str:
    return (
        Template(Path(__file__).with_name(f"{name}.md").read_text(encoding="utf-8"))
        .substitute(values)
        .strip()
    )


def digest(*names: str) -> str:
    texts = (Path(__file__).with_name(f"{name}.md").read_bytes() for name in names)
    return hashlib.sha256(b"\0".join(texts)).hexdigest()[:16]
