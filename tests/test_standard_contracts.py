import pytest
from command import ROOT, audit_json

STANDARD = sorted((ROOT / "examples/standard/safe").glob("*.sol"))


@pytest.mark.slow
@pytest.mark.parametrize("path", STANDARD, ids=lambda path: path.stem)
def test_a_standard_contract_from_npm_gives_no_finding(path, tmp_path):
    status, report = audit_json(path, "--calls", 60_000, cwd=tmp_path)
    [contract] = report["contracts"]
    assert (status, report["findings"], report["refused"]) == (0, [], [])
    assert contract["coverage"] > 0.6
