"""The examples, through the real command line."""

import json

import pytest
from command import ENOUGH_CALLS, ROOT, assay, audit_json

EXAMPLES = ROOT / "examples"
CALLS = {"vault": ENOUGH_CALLS, "share-vault": 30_000, "payroll": 10_000}
BUGS = {
    "vault": ("Vault", "withdraw", "theft"),
    "share-vault": ("ShareVault", "deposit", "theft"),
    "payroll": ("Roster", "takeOffice", "theft"),
}
LOOK_ALIKES = ("SkimPair", "LateFee", "Raffle", "BondingCurve", "OneTimeInitialiser", "Faucet", "ExitFee")


def audited(path, calls, folder):
    status, report = audit_json(path, "--calls", calls, "--jobs", 1, cwd=folder)
    assert report["faults"] == []
    assert {contract["status"] for contract in report["contracts"]} == {"searched"}
    return status, report


@pytest.fixture(
    scope="module",
    params=["vault", *(pytest.param(name, marks=pytest.mark.slow) for name in ("share-vault", "payroll"))],
)
def example(request):
    return request.param


@pytest.fixture(scope="module")
def finding(example, tmp_path_factory):
    status, report = audited(EXAMPLES / example, CALLS[example], tmp_path_factory.mktemp(example))
    assert (status, len(report["findings"])) == (1, 1)
    return report["findings"][0]


def against(finding, sources, folder):
    result = assay("prove", finding["proof"], "--against", sources, "--format", "json", cwd=folder)
    report = json.loads(result.stdout)
    return result.returncode, report["outcome"], report["evidence"]


def test_the_bug_is_found_and_reaches_live(example, finding):
    assert (finding["contract"], finding["function"], finding["harm"]) == BUGS[example]
    assert (finding["evidence"], finding["assumes"]) == ("live", [])


def test_the_fix_gives_no_finding(example, tmp_path):
    status, report = audited(EXAMPLES / "fixed" / example, CALLS[example], tmp_path)
    assert (status, report["findings"]) == (0, [])


def test_the_proof_tells_the_fix_from_the_bug(example, finding, tmp_path):
    assert against(finding, EXAMPLES / "fixed" / example, tmp_path) == (0, "stopped", "claimed")
    assert against(finding, EXAMPLES / example, tmp_path) == (1, "works", "live")


@pytest.mark.slow
@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_a_sound_look_alike_gives_no_finding(name, tmp_path):
    status, report = audited(EXAMPLES / "sound" / f"{name}.sol", 100_000, tmp_path)
    [contract] = report["contracts"]
    assert (status, report["findings"]) == (0, [])
    assert contract["calls"] >= 100_000 and contract["coverage"] > 0.7
