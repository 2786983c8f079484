"""Every detector, in both directions, on its own example."""

import pytest
from command import ROOT

import evmassay
from evmassay.auditors.patterns.detectors import DETECTORS


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    examples = [detector.example for detector in DETECTORS]
    return evmassay.audit(examples, auditor="patterns", out=tmp_path_factory.mktemp("out"))


@pytest.mark.parametrize("detector", DETECTORS, ids=lambda detector: detector.id)
def test_a_detector_flags_its_example_and_passes_the_mended_one(detector, outcome):
    def is_own(each):
        return each.file.endswith(detector.example.name)

    contracts = {each.name: each.status for each in outcome.contracts if is_own(each)}
    flagged = {each.contract for each in outcome.findings if is_own(each) and each.detector == detector.id}

    assert set(contracts.values()) == {"searched"}
    assert flagged == {name for name in contracts if name.startswith("Flagged")}
    assert flagged
    assert any(name.startswith("Passed") for name in contracts)


def test_the_manual_counts_the_detectors():
    assert f"[{len(DETECTORS)} detectors]" in (ROOT / "docs/auditors.md").read_text()
