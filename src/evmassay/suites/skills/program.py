"""A benchmark's `program.md`, and the front matter that it shares with `SKILL.md`."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any, cast

import yaml
from jsonschema import SchemaError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from evmassay.errors import InputError
from evmassay.solidity.files import read_config

_FRONT = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_FENCED = re.compile(r"^```[^\n]*\n(.*?)^```", re.DOTALL | re.MULTILINE)
# Other sections are kept from models: some benchmarks list their answers there.
_FOR_MODELS = ("required output format", "output schema", "vulnerability types", "severity scale")


@dataclass(frozen=True)
class Program:
    front: Mapping[str, Any]
    sections: Mapping[str, str]
    """By their titles, in lower case and without what follows in brackets."""
    invocation: str
    schema: Mapping[str, Any] | None

    @property
    def format_notes(self) -> str:
        return "\n\n".join(f"## {t.title()}\n{self.sections[t]}" for t in _FOR_MODELS if t in self.sections)

    @property
    def format_example(self) -> str:
        return "".join(_FENCED.findall(self.sections.get(_FOR_MODELS[0], ""))[:1])

    @property
    def types(self) -> tuple[str, ...]:
        """The vocabulary of bug types, if the schema publishes one."""
        return tuple(_enum_of("vulnerability_type", self.schema))

    def breach(self, output: object) -> str | None:
        """How an output departs from the schema."""
        if self.schema is None:
            return None
        # With an empty registry, a `$ref` to an address is never fetched.
        validator = validators.validator_for(self.schema)(self.schema, registry=Registry())
        try:
            error = next(validator.iter_errors(cast(Any, output)), None)
        except Unresolvable as cause:
            raise InputError(f"The output schema refers to {cause.ref}, which is not in it.") from cause
        return f"{error.json_path}: {error.message[:200]}" if error else None


def read_program(file: Path) -> Program:
    return parse_program(read_config(file), str(file))


def parse_program(text: str, place: str) -> Program:
    front, body = front_matter(text, place)
    sections = dict(_sections(body))
    lines = dropwhile(lambda line: not line.startswith(">"), sections.get("invocation", "").splitlines())
    quoted = takewhile(lambda line: line.startswith(">") or not line.strip(), lines)
    invocation = "\n".join(line[1:].removeprefix(" ") for line in quoted).strip()
    if not invocation:
        raise InputError(f"{place} has no prompt. Put it in a blockquote under '## Invocation'.")
    fenced = _FENCED.search(sections.get("output schema", ""))
    try:
        schema = json.loads(fenced[1]) if fenced else front.get("output_schema")
        if isinstance(schema, dict):
            validators.validator_for(schema).check_schema(schema)
    except (ValueError, SchemaError) as error:
        raise InputError(f"{place} has a broken output schema: {str(error).splitlines()[0]}") from error
    return Program(front, sections, invocation, schema if isinstance(schema, dict) else None)


def front_matter(text: str, place: str) -> tuple[dict[str, Any], str]:
    if not (found := _FRONT.match(text)):
        return {}, text
    try:
        front = yaml.safe_load(found[1])
    except yaml.YAMLError:
        # Descriptions often hold an unquoted colon, which the tools that use skills let pass.
        front = dict(re.findall(r"^([\w-]+):[ \t]*(.*)$", found[1], re.MULTILINE))
    if not isinstance(front, dict | None):
        raise InputError(f"The front matter of {place} is not a list of keys and values.")
    return front or {}, text[found.end() :]


def _sections(body: str) -> Iterator[tuple[str, str]]:
    title, lines, fenced = "", list[str](), False
    for line in body.splitlines():
        fenced ^= line.startswith("```")
        if line.startswith("## ") and not fenced:
            yield title, "\n".join(lines).strip()
            title, lines = line[3:].partition("(")[0].strip().lower(), []
        else:
            lines.append(line)
    yield title, "\n".join(lines).strip()


def _enum_of(key: str, node: object) -> Iterator[str]:
    if isinstance(node, dict):
        if isinstance(node.get(key), dict):
            yield from map(str, node[key].get("enum", ()))
        for child in node.values():
            yield from _enum_of(key, child)
