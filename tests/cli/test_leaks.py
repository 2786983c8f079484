import json

import pytest
from command import write

from evmassay.cli import main

VAULT = "contract Vault { function withdraw() external {} }\n"
LEAKY = "// The reentrancy is below.\n" + VAULT


@pytest.fixture
def leaks(tmp_path, capsys):
    def run(files, path="", *options):
        write(tmp_path, files)
        status = main(["leaks", str(tmp_path / path), "--format", "json", *map(str, options)])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out else err

    return run


def grades(report):
    return {case["name"]: case["grade"] for case in report["cases"]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("l.json", '\ufeff{"a": [{"type": "reentrancy", "function": "gone"}],\r\n"b": []}'),
        ("l.json", '[{"id": "a.sol", "vulnerability": "reentrancy", "exploit_function": "gone"}]'),
        ("l.jsonl", '{"case": "a", "findings": [{"type": "reentrancy", "functions": ["gone"]}]}\n'),
        ("l.csv", "Case;Type;Function\r\na;reentrancy;gone\r\n"),
    ],
)
def test_labels_are_read_in_each_shape(leaks, tmp_path, name, text):
    files = {"set/a.sol": LEAKY, "set/b/B.sol": LEAKY, name: text}
    status, report = leaks(files, "set", "--labels", tmp_path / name)
    first, second = report["cases"]
    assert (status, first["grade"], first["missing_functions"]) == (1, "severe", ["gone"])
    assert first["leaks"][0]["line"] == 1
    assert (second["name"], second["grade"]) == ("b", "clean")


@pytest.mark.parametrize("text", ["{", "3", "[]", '[{"type": "x"}]', '{"a": {"colour": "red"}}'])
def test_labels_of_no_known_shape_are_an_error(leaks, tmp_path, text):
    status, message = leaks({"a.sol": VAULT, "l.json": text}, "", "--labels", tmp_path / "l.json")
    assert status == 2
    assert "l.json" in message


def test_a_case_that_cannot_be_read_is_never_clean(leaks):
    status, report = leaks({"a.sol": VAULT, "b.sol": "", "labels.json": '{"c": ["reentrancy"]}'})
    assert (status, grades(report)) == (2, {"a": "clean"})
    assert [each["name"] for each in report["unchecked"]] == ["b", "c"]


def test_a_skill_benchmark_is_read_with_its_folder_names_and_its_program(leaks):
    expected = [{"id": f"case-00{n}", "findings": [{"vulnerability_type": "reentrancy"}]} for n in (1, 2, 3)]
    files = {
        "one/program.md": "| case-002 | Reentrancy |",
        "one/expected.json": json.dumps(expected),
        **{
            f"one/corpus/public/{case}/A.sol": VAULT
            for case in ("case-001-reentrant", "case-002", "case-003")
        },
    }
    report = leaks(files, "one")[1]
    assert [[leak["place"] for leak in case["leaks"]] for case in report["cases"]] == [
        ["path"],
        ["prompt"],
        [],
    ]
    assert grades(leaks(files)[1])["one/case-003"] == "clean"


@pytest.mark.parametrize("path", ["", "ai-security/benchmarks/contracts"])
def test_bridge_bench_labels_are_read_without_running_them(leaks, tmp_path, path):
    module = f"""open({str(tmp_path / "ran")!r}, "w")
OFF = {{"stolen_key"}}
TYPES = {{"reentrancy": {{"type": "reentrancy", "severity": "high", "description": "Calls out first"}}}}
def load():
    about = {{"acme_pool": {{"loss_usd": 1_000}}, "zenith": {{"loss_usd": 2}}}}
    truth = {{"acme_pool": ["reentrancy", "stolen_key"], "zenith": ["reentrancy"]}}
"""
    top = "ai-security/benchmarks"
    files = {f"{top}/x_contracts_real.py": module, f"{top}/contracts/acme_pool.sol": LEAKY}
    report = leaks(files, path)[1]
    assert [(case["grade"], case["labels"]) for case in report["cases"]] == [("severe", ["reentrancy"])]
    assert report["unchecked"] == [{"name": "zenith", "reason": "its source is empty"}]
    assert not (tmp_path / "ran").exists()


def test_each_level_removes_more(leaks):
    files = {"acme_vault.sol": "// BUG: here\ncontract AcmeVault {}"}
    found = [leaks(files, "acme_vault.sol", "--level", level) for level in ("raw", "stripped", "anon")]
    assert [(status, report["cases"][0]["grade"]) for status, report in found] == [
        (1, "severe"),
        (0, "identity"),
        (0, "clean"),
    ]


def test_a_quoted_line_stays_text(tmp_path, capsys):
    write(tmp_path, {"a.sol": "// BUG: \x1b[2J"})
    assert main(["leaks", str(tmp_path)]) == 1
    assert "a.sol:1: marks a bug\n              // BUG: \\x1b[2J" in capsys.readouterr().out
