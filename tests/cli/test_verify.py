import json
from dataclasses import replace

import pytest
from command import assay
from support_poc import TAKEOVER, copied, guard_the_owner

from evmassay.cli.verify import exit_status
from evmassay.findings import Finding, Outcome
from evmassay.report import verdicts
from evmassay.report.model import Report
from evmassay.report.verdicts import PocVerdict

CHEAT = TAKEOVER.replace("vm.prank(attacker);", "auction.setOwner(attacker);\nvm.prank(attacker);").replace(
    "vm.prank(attacker);\n        auction.setOwner(attacker);", "vm.prank(attacker);\nauction.setReserve(1);"
)
FINDING = Finding("1a836e36", "Re-entering", "reentrancy", "high", "V", "f", "V.sol", 1, "live", "theft")
WORKS = PocVerdict("a.sol", "A.test", "works", finding=FINDING)
REFUSED = PocVerdict("b.sol", "B.test", "refused", "Why.", "design", 3, "v.f();")
UNJUDGED = PocVerdict("c.sol", "", "not judged", "It forks.")
REPORT = Report(Outcome((), ()))


@pytest.mark.slow
def test_a_report_becomes_a_finding_whose_fix_can_be_checked(tmp_path):
    project = copied(tmp_path, {"A.t.sol": TAKEOVER, "B.t.sol": CHEAT})
    result = assay("verify", "test/A.t.sol", "test/B.t.sol", "missing.sol", "--format", "json", cwd=project)
    report = json.loads(result.stdout)
    assert result.returncode == 1
    assert [(each["outcome"], each["cause"]) for each in report["tests"]] == [
        ("works", None),
        ("refused", "trusted role"),
        ("not judged", None),
    ]
    [finding] = report["findings"]
    assert (finding["id"], finding["evidence"]) == (report["tests"][0]["finding"], "live")
    (project / "test/A.t.sol").unlink()
    guard_the_owner(project / "src/Bugs.sol")
    checked = assay("prove", finding["proof"], "--against", ".", "--regression", cwd=project)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert "fails if the bug comes back" in checked.stdout


@pytest.mark.parametrize(
    ("found", "status"),
    [
        ([REFUSED], 0),
        ([REFUSED, UNJUDGED], 2),
        ([replace(UNJUDGED, is_fault=True), UNJUDGED], 3),
        ([UNJUDGED, WORKS, REFUSED], 1),
    ],
)
def test_the_status_is_that_of_prove(found, status):
    assert exit_status(found) == status


def test_reports_of_one_cause_are_told_once_and_stand_together():
    text = verdicts.text([WORKS, REFUSED, UNJUDGED, replace(WORKS, file="d.sol")], REPORT)
    assert text.count("HIGH  Re-entering") == 1
    assert text.endswith(
        "Test          Verdict     Cause\n"
        "a.sol:A.test  works       Re-entering (high, 1a836e36)\n"
        "d.sol:A.test  works       the same\n"
        "c.sol         not judged  It forks.\n"
        "b.sol:B.test  refused     it is the design, line 3\n\n"
        "4 tests: 2 accepted, with 1 cause; 1 refused; 1 not judged.\n"
    )


@pytest.mark.parametrize("form", verdicts.FORMATS)
def test_a_tests_own_words_stay_text(form):
    sly = "\x1b[2J\n# [a](http://x) | <b>`"
    found = replace(REFUSED, file=sly, test=sly, reason=sly, statement=sly, attackers={"Mallory": sly})
    text = verdicts.FORMATS[form]([found, replace(UNJUDGED, reason=sly)], REPORT)
    assert "\x1b" not in text
    assert "\n# [a]" not in text
    if form == "markdown":
        assert {row.replace("\\|", "").count("|") for row in text.split("\n") if row.startswith("|")} == {4}
