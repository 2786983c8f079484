"""Finds the JSON in a reply, whatever a model has written around it."""

import json
import re
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

Shape = TypeVar("Shape", bound=BaseModel)

_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|\A\s*<think(?:ing)?>.*", re.DOTALL)
_OPENING = re.compile(r'\{\s*"')
_STRING = r'"(?:[^"\\]|\\.)*+"'
_BRACES = re.compile(rf"{_STRING}|[{{}}]", re.DOTALL)
_LAST_COMMAS = re.compile(rf"({_STRING})|,(?=\s*[}}\]])", re.DOTALL)


def read_json(text: str, shape: type[Shape]) -> Shape:
    """Raises ValueError, in words for the model, unless the reply holds one answer of that shape.

    A second answer, whole or broken, is refused: one may be quoted from the audited code, and either may be
    the real one.
    """
    answers: list[Shape] = []
    problem = "it holds no whole JSON object"
    keys = [f'"{field.alias or name}"' for name, field in shape.model_fields.items()]
    for candidate in _objects(_THOUGHTS.sub("", text)):
        try:
            answer = shape.model_validate(json.loads(candidate, strict=False, object_pairs_hook=_unique))
        except ValidationError as error:
            first = error.errors()[0]
            problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
        except (ValueError, RecursionError) as error:
            problem = f"it is not valid JSON ({error})"
        else:
            answers += [] if answer in answers else [answer]
            continue
        if any(key in candidate for key in keys):
            raise ValueError(problem)
    if len(answers) != 1:
        raise ValueError("it holds several different answers" if answers else problem)
    return answers[0]


def _objects(text: str) -> Iterator[str]:
    """Only the outermost: a part of a broken answer is no answer."""
    end = 0
    while opening := _OPENING.search(text, end):
        depth = 0
        for mark in _BRACES.finditer(text, opening.start()):
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            if not depth:
                end = mark.end()
                break
        else:
            raise ValueError("a JSON object in it is not closed")
        yield _LAST_COMMAS.sub(r"\1", text[opening.start() : end])


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if any(value != members[name] for name, value in pairs):
        raise ValueError("a key has two values")
    return members
