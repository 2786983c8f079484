import pytest
from pydantic import BaseModel

from evmassay.models.prose import read_json


class Answer(BaseModel):
    findings: list[str]


@pytest.mark.parametrize(
    "text",
    [
        '{"findings": ["a }, ]"]}',
        'Here it is:\n```json\n{\n  "findings": ["a }, ]"]\n}\n```\nThat is all.',
        'In `call{value: x}("")` we see {"other": 1}, so: {"findings": ["a }, ]",],}',
        '<think>Perhaps {"findings": []}, or {"fin</think>\ufeff{"findings": ["a }, ]"]}',
        '{"findings": ["a }, ]"]} To repeat: {"findings": ["a }, ]"], "more": 1}',
    ],
)
def test_an_answer_is_found_among_prose(text):
    assert read_json(text, Answer).findings == ["a }, ]"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "no whole JSON"),
        ("The contract is safe.", "no whole JSON"),
        ("[]", "no whole JSON"),
        ('{"verdict": "safe"}', "findings: Field required"),
        ('{"findings": null}', "findings: Input should be"),
        ('<think>So far {"findings": []}', "no whole JSON"),
        ('{"findings": [{"findings": []}, {"title": "cut o', "not closed"),
        ('The comment says {"findings": []}. Mine: {"findings": ["theft"]}', "several different"),
        ('The comment says {"findings": []}. Mine: {"findings": [1]}', "findings.0"),
        ('The comment says {"findings": []}. Mine: {"findings": [theft]}', "not valid JSON"),
        ('{"findings": ["theft"], "findings": []}', "not valid JSON"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "not valid JSON"),
    ],
    ids=lambda value: value[:40],
)
def test_what_is_broken_or_ambiguous_is_never_an_empty_answer(text, problem):
    with pytest.raises(ValueError, match=problem):
        read_json(text, Answer)
