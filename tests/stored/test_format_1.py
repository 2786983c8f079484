"""What the first release stored must open whole in every later one. Never write these files again."""

import json
import shutil
from pathlib import Path

import pytest
from command import ENOUGH_CALLS, assay, audit_json

from evmassay.bench.corpus.load import BUILT_IN
from evmassay.bench.record import versions
from evmassay.bench.run.folder import RunFolder

STORED = Path(__file__).with_name("format_1")


@pytest.mark.parametrize(("name", "harm"), [("proof", "theft"), ("setup-proof", "property")])
def test_a_proof_still_climbs_the_ladder(tmp_path, name, harm):
    result = assay("prove", STORED / name, "--format", "json", cwd=tmp_path)
    answer = json.loads(result.stdout)
    assert (result.returncode, answer["evidence"], answer["harm"]) == (1, "live", harm)


def test_a_corpus_is_replayed_and_a_baseline_accepts_its_bug(tmp_path):
    folder = shutil.copytree(STORED / "audited", tmp_path / "audited")
    [corpus] = (folder / "out/corpus").iterdir()
    saved = len(json.loads(corpus.read_text())["plans"])
    options = ["--calls", ENOUGH_CALLS + 1, "--jobs", 1, "--out", "out", "--baseline", "baseline.json"]
    status, report = audit_json(".", *options, cwd=folder)
    assert (status, report["findings"]) == (0, [])
    assert [each["finding"]["id"] for each in report["accepted"]] == ["3e0a2c4a"]
    assert f"Vault started from {saved} saved call sequences." in report["notes"]


def test_a_run_gives_the_same_scores(tmp_path):
    folder = shutil.copytree(STORED / "run", tmp_path / "run")
    result = assay("bench", "report", folder, "--format", "csv", cwd=tmp_path)
    assert result.returncode == 0
    assert set((STORED / "scores.csv").read_text().splitlines()) <= set(result.stdout.splitlines())


HALF_RUN = "pairs --agent patterns --limit 2 --variant none --variant 3 --sanitize raw --jobs 1"
"""The command that made `half-run`, when the core was the whole corpus."""


def test_a_half_finished_run_resumes_with_the_cases_that_it_began_with(tmp_path):
    folder = shutil.copytree(STORED / "half-run", tmp_path / "run")
    before, paid_for = json.loads((folder / "run.json").read_text()), (folder / "answers.jsonl").read_text()
    result = assay("bench", "run", *HALF_RUN.split(), "--out", folder, cwd=tmp_path)
    assert result.returncode == 0 and "Resuming: 3 of 30 answers" in result.stderr
    assert "keeps to the core" in result.stdout
    after, answers = json.loads((folder / "run.json").read_text()), (folder / "answers.jsonl").read_text()
    assert all(after[key] == before[key] for key in ("corpus", "variants", "cases"))
    assert answers.startswith(paid_for) and answers.count("\n") == 30


def test_the_same_command_finds_a_run_in_its_default_folder(tmp_path):
    record = RunFolder(STORED / "half-run").read()
    # The folder's name covers the versions of Python and Inspect, which are those of whoever runs this.
    name = f"assay-out/pairs-{record.model_copy(update={'versions': versions()}).fingerprint()}"
    shutil.copytree(STORED / "half-run", tmp_path / name)
    plan = json.loads(assay("bench", "plan", *HALF_RUN.split(), "--format", "json", cwd=tmp_path).stdout)
    assert plan["out"].endswith(name) and (plan["agents"][0]["saved"], plan["agents"][0]["to_run"]) == (3, 3)


def test_a_run_is_refused_with_the_name_of_a_case_that_has_changed(tmp_path):
    folder = shutil.copytree(STORED / "run", tmp_path / "run")
    case = shutil.copytree(BUILT_IN / "reentrancy", tmp_path / "corpus/reentrancy")
    with (case / "SessionEscrow.sol").open("a") as source:
        source.write("contract Another {}\n")
    result = assay("bench", "run", "pairs", "corpus", "--agent", "patterns", "--out", folder, cwd=tmp_path)
    assert result.returncode == 2 and "of reentrancy/fixed and 1 more has changed" in result.stderr


def test_a_proof_that_was_false_is_refused_with_the_reason(tmp_path):
    result = assay("prove", STORED / "false-proof", cwd=tmp_path)
    assert result.returncode == 0 and "the victim loses only by idling" in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("fields", [{}, {"id": "00000000", "class": "arithmetic", "function": "supply"}])
def test_a_baseline_accepts_its_bug_under_a_better_diagnosis(tmp_path, fields):
    folder = shutil.copytree(STORED / "misdiagnosed", tmp_path / "audited")
    known = json.loads((folder / "baseline.json").read_text())
    known["findings"][0].update(fields, reason="Known.")
    (folder / "baseline.json").write_text(json.dumps(known))
    options = ["--calls", 60_000, "--jobs", 1, "--baseline", "baseline.json"]
    status, report = audit_json(".", *options, cwd=folder)
    assert (status, report["findings"]) == (0, [])
    assert [(each["finding"]["function"], each["reason"]) for each in report["accepted"]] == [
        ("moveSupply", "Known.")
    ]
