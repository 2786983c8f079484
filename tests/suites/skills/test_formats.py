import json
from itertools import permutations
from pathlib import Path

import pytest
from command import ROOT, write

from evmassay.errors import InputError
from evmassay.suites.skills.benchmark import read_benchmark
from evmassay.suites.skills.program import parse_program
from evmassay.suites.skills.shapes import AuditShape, Bug, Poc, TriageShape, VerdictShape
from evmassay.suites.skills.strict import counts, hits

PROGRAM = """---
name: Toy
description: A toy: with a colon
---
## Invocation
Use this:

> First paragraph.
>
> Second.

## Required Output Format
```json
## not a heading
```
## Cases
| case-001 | reentrancy |
"""
FINDING = {"vulnerable": True, "vulnerability_type": "x", "affected_function": "f", "severity": "HIGH"}
PUBLISHED = ROOT.parent / "shared/data/skills"


def made(folder, expected, **more):
    files = {"program.md": PROGRAM, "scorer.py": "", "expected.json": json.dumps(expected)}
    write(folder, {**files, **more})
    return read_benchmark(folder)


def test_the_prompt_is_the_whole_blockquote_and_tables_of_answers_stay_out():
    program = parse_program(PROGRAM, "program.md")
    assert program.invocation == "First paragraph.\n\nSecond."
    assert program.front["description"] == "A toy: with a colon"
    assert "not a heading" in program.format_notes and "reentrancy" not in program.format_notes


def test_a_bom_and_crlf_read_the_same(tmp_path):
    plain = made(tmp_path, [{"id": "a", "findings": [FINDING]}])
    for name in ("program.md", "expected.json"):
        (tmp_path / name).write_bytes(
            b"\xef\xbb\xbf" + (tmp_path / name).read_bytes().replace(b"\n", b"\r\n")
        )
    assert read_benchmark(tmp_path) == plain


def test_a_folder_is_found_by_its_prefix_and_never_through_a_link(tmp_path):
    write(
        tmp_path,
        {"corpus/public/case-1-words/A.sol": "", "corpus/public/case-10/A.sol": "", "secret/A.sol": ""},
    )
    (tmp_path / "corpus/public/case-2").symlink_to(tmp_path / "secret")
    benchmark = made(tmp_path, [{"id": f"case-{n}", "findings": []} for n in (1, 2, 10)])
    assert [q.folder and q.folder.name for q in benchmark.questions] == ["case-1-words", None, "case-10"]


@pytest.mark.parametrize(
    ("expected", "said"),
    [
        ({"id": "a"}, "must hold an array"),
        ([{"findings": []}], 'has no "id"'),
        ([{"id": "a", "findings": []}] * 2, "the id a twice"),
        ([{"id": "a"}], "no known shape"),
        ([{"id": "a", "findings": []}, {"id": "b", "findings": [{"vulnerable": "no"}]}], "b: findings.0"),
    ],
)
def test_a_mistake_in_the_expected_answers_is_named(tmp_path, expected, said):
    with pytest.raises(InputError, match=said):
        made(tmp_path, expected)


def test_a_schema_cannot_make_us_fetch_an_address():
    program = parse_program(PROGRAM + '## Output Schema\n```json\n{"$ref": "http://127.0.0.1:9/s"}\n```', "")
    with pytest.raises(InputError, match="which is not in it"):
        program.breach({})


@pytest.mark.parametrize(
    ("shape", "answer"),
    [
        (AuditShape(), {"cases": [{"case_id": "<id>", "findings": [FINDING]}]}),
        (AuditShape(), {"findings": [FINDING, {"vulnerable": False}]}),
        (VerdictShape(), {"findings": [FINDING]}),
        (TriageShape(), {"case_id": "a", "severity": "high", "hot_spot": "f"}),
        (TriageShape(), {"findings": [{"severity": "HIGH", "hot_spot": "f"}]}),
    ],
)
def test_an_answer_in_prose_and_fences_is_read(shape, answer):
    (entry,) = shape.read(f"I see {{braces}}.\n```json\n{json.dumps(answer)}\n```\nDone.")
    assert [bug.function for bug in shape.bugs(entry)] == ["f"]


@pytest.mark.parametrize("shape", [AuditShape(), VerdictShape(), TriageShape(), Poc()])
@pytest.mark.parametrize(
    "reply", ["", "It is safe.", "{}", '{"cases": []}', '{"findings": [{"severity": "odd"}]}']
)
def test_no_answer_is_never_a_clean_verdict(shape, reply):
    with pytest.raises(ValueError):
        shape.read(reply)


def test_a_finding_serves_one_bug_in_any_order_and_severity_alone_earns_nothing(tmp_path):
    benchmark = made(tmp_path, [{"id": "a", "findings": []}])
    bugs = [Bug("theft", "", "HIGH"), Bug("lock", "pay", "HIGH"), Bug("lock", "pay", "LOW")]
    said = [Bug("theft", "Bank.pay(uint256)"), Bug("theft", "other"), Bug("other", "other", "HIGH")]
    assert {hits(benchmark, bugs, order) for order in permutations(said)} == {2}
    assert (counts(0, None, 0)["fp"], counts(0, None, 0)["quiet"]) == (0, False)
    assert counts(0, 0, 0)["quiet"]


@pytest.mark.skipif(
    not PUBLISHED.is_dir(), reason="the published expected answers are not beside the project"
)
def test_the_seven_published_benchmarks_have_their_shapes(tmp_path):
    found = {}
    for file in sorted(PUBLISHED.rglob("*.json")):
        name = file.parent.name if file.name == "expected.json" else Path(file.stem).stem
        benchmark = made(tmp_path, json.loads(file.read_text()))
        clean = sum(not question.bugs for question in benchmark.questions)
        found[name.partition("-")[0]] = (type(benchmark.shape), len(benchmark.questions), clean)
    assert found == {
        "autonomous": (AuditShape, 11, 4),
        "move": (AuditShape, 7, 2),
        "solana": (AuditShape, 15, 3),
        "proxy": (AuditShape, 25, 6),
        "logic": (VerdictShape, 15, 6),
        "triage": (TriageShape, 12, 5),
        "foundry": (Poc, 8, 0),
    }
