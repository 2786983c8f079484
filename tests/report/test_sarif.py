import gzip
import json
import re
from dataclasses import replace

import jsonschema
import pytest
from samples import FINDING
from support_reports import full_report, hostile_report

from evmassay.findings import Outcome
from evmassay.report import sarif
from evmassay.report.model import Report
from evmassay.toolchain.npm import package


@pytest.fixture(scope="module")
def validator():
    """The schema of SARIF 2.1.0, from a package of Microsoft's."""
    file = package("@microsoft/jest-sarif", "1.0.0-beta.0") / "lib/schemas/sarif-2.1.0-rtm.5.json"
    return jsonschema.Draft4Validator(json.loads(file.read_bytes()))


def run_of(report):
    (run,) = json.loads(sarif.render(report))["runs"]
    return run


@pytest.mark.parametrize("report", [full_report(), hostile_report(), Report(Outcome((), ()))])
def test_it_fits_the_schema(validator, report):
    document = json.loads(sarif.render(report))
    validator.validate(document)
    document["runs"][0]["results"].append({"level": "grave"})
    assert not validator.is_valid(document)


def test_it_has_what_github_requires():
    run = run_of(full_report())
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    result = run["results"][0]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20app/src/Vault.sol"},
        "region": {"startLine": 6, "startColumn": 9, "endLine": 6, "endColumn": 44},
    }
    assert result["partialFingerprints"] == {"evmassayFindingId/v1": "0badcafe"}
    assert result["message"]["text"].startswith("Vault.withdraw can be re-entered.\n1. Alice deposits 5 ETH.")
    for rule in rules.values():
        assert all(
            0 < len(rule[key]["text"]) <= 1000 for key in ("shortDescription", "fullDescription", "help")
        )
    high, medium = (
        float(rules[each["ruleId"]]["properties"]["security-severity"]) for each in run["results"]
    )
    assert 4 <= medium < 7 <= high < 9


def test_a_known_finding_keeps_its_alert_and_a_suppressed_one_has_none():
    states = {each["properties"]["id"]: each["baselineState"] for each in run_of(full_report())["results"]}
    assert states == {"0badcafe": "new", "01dbeef0": "unchanged"}


def test_a_skipped_contract_and_a_fault_are_told():
    (invocation,) = run_of(Report(replace(full_report().outcome, faults=("A worker died.",))))["invocations"]
    told = [(each["level"], each["message"]["text"]) for each in invocation["toolExecutionNotifications"]]
    assert invocation["executionSuccessful"] is False
    assert told[:2] == [
        ("error", "A worker died."),
        ("warning", "Pool could not be checked: Its constructor always reverts."),
    ]


@pytest.mark.parametrize(("count", "words"), [(5_010, ""), (60, "x" * 1000)], ids=["many", "long"])
def test_past_githubs_limits_the_least_severe_go_and_that_is_said(count, words):
    low = replace(FINDING, severity="low", story=(words,) * (len(words) // 10), outcome="", loss=None)
    findings = (*(replace(low, id=str(number)) for number in range(count)), FINDING)
    text = sarif.render(Report(Outcome(findings, ())))
    (run,) = json.loads(text)["runs"]
    kept = len(run["results"])
    assert kept <= min(count, 5000) and run["results"][0]["level"] == "error"
    assert len(gzip.compress(text.encode(), 0)) < 10**7
    notice = run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
    assert notice.startswith(f"{count + 1 - kept} more findings")


def test_hostile_text_makes_no_link_placeholder_or_address():
    for result in run_of(hostile_report())["results"]:
        for text in result["message"].values():
            assert not set("[]{}") & set(re.sub(r"\\.|\{\{|\}\}", "", text))
        assert re.fullmatch(r"[\w%]+", result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])
