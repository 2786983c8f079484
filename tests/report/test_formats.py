import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from samples import FINDING
from support_reports import SYSTEM, full_report, hostile_report

from evmassay.findings import ContractReport, Outcome
from evmassay.report import text
from evmassay.report.formats import FORMATS
from evmassay.report.model import Report
from evmassay.solidity.project import Source
from evmassay.version import __version__

SEARCHED = ContractReport("Vault", "src/Vault.sol", "searched", coverage=0.9975, calls=412_000)
SKIPPED = ContractReport("Pool", "src/Pool.sol", "skipped", "Its constructor always reverts.")
UNUSED = replace(SEARCHED, status="inconclusive", reason="Nobody got out.")


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = Source("src/Vault.sol", tmp_path / "repo/src/Vault.sol", "// \f\r\n    pay(to);\r\n", True)
    finding = replace(FINDING, proof=tmp_path / "my out/proofs/Vault")
    return Report(Outcome((finding,), (SEARCHED, SKIPPED), seed=7), {source.name: source})


def test_text_tells_the_story_with_paths_that_open_from_the_working_folder(report):
    assert text.render(report).splitlines() == [
        f"evmassay {__version__}, seed 7",
        "",
        "HIGH  Vault.withdraw can be re-entered (theft, 0badcafe)",
        "  repo/src/Vault.sol:2",
        "  2 | pay(to);",
        "",
        "  1. Alice deposits 5 ETH.",
        "  2. Mallory re-enters withdraw.",
        "",
        "  Outcome   Alice gets back 0 ETH; without Mallory she gets 5 ETH.",
        "  Loss      5 ETH",
        "  Evidence  live: passes under forge, and as signed transactions on anvil",
        "  Proof     my out/proofs/Vault",
        "  Re-check  assay prove 'my out/proofs/Vault'",
        "",
        "Contracts",
        "  Vault  repo/src/Vault.sol  searched: 99% of lines, 412,000 calls",
        "  Pool   src/Pool.sol        skipped",
        "    Its constructor always reverts.",
        "",
        "1 finding (1 high) in 1 contract searched. 1 contract could not be checked.",
    ]


@pytest.mark.parametrize("name", ["text", "markdown", "html", "sarif"])
def test_what_went_untested_or_was_accepted_is_said(name):
    rendered = FORMATS[name].render(full_report())
    assert "open(bytes32)" in rendered
    assert "failed 1,200 times, mostly with: wrong word. Give the word in a set-up." in rendered
    assert "only the owner is paid" in rendered
    assert "Left out: 2 files of tests." in rendered


@pytest.mark.parametrize("name", ["text", "markdown", "html", "sarif"])
def test_what_was_checked_is_said_when_nothing_is_found(name):
    rendered = FORMATS[name].render(Report(Outcome((), (SEARCHED,), systems=(SYSTEM,))))
    for words in (
        "Vault and Heir, as test/Vault.t.sol:VaultTest deploys them",
        "1,234 attacks tried in 2 stories, 1 of them from tests.",
        "The budget ran out before 1 more from tests.",
        "VaultTest.testLeaving",
        "Alice puts in 5 ETH, and gets out 4 ETH.",
        "Mallory calls vault.bid().",
        "No theft: it is a won auction (ordinary path, 3 times).",
        "No lock: it costs her as much (conservation).",
    ):
        assert words in rendered


def test_the_brief_report_has_the_story_with_a_stake_and_the_commonest_refusal():
    report = Report(Outcome((), (SEARCHED,), systems=(SYSTEM, replace(SYSTEM, attacks=1))))
    story, refused, hint = text.render(report, text.Style(is_brief=True)).splitlines()[-5:-2]
    assert "VaultTest.testLeaving" in story
    assert refused.endswith("(ordinary path, 3 times). Others were refused for 1 more reason.")
    assert hint == "  --verbose shows 1 more deployment, and every set-up, story and refused attack."


@pytest.mark.parametrize("name", ["text", "markdown", "html", "sarif", "json"])
def test_an_inconclusive_contract_is_called_so_with_its_cause(name):
    rendered = FORMATS[name].render(Report(Outcome((), (UNUSED, replace(UNUSED, name="Twin")))))
    assert rendered.count("Nobody got out.") == 2
    assert "inconclusive" in rendered and "No findings" not in rendered


def test_the_summary_counts_new_findings_apart_from_accepted_ones():
    assert full_report().summary == (
        "1 new finding (1 high) in 2 contracts searched. Accepted: 1 in the baseline and 1 by a comment. "
        "1 function never succeeded. 1 contract could not be checked."
    )


def test_lcov_joins_contracts_that_share_a_file_and_names_it_from_the_repository():
    assert FORMATS["lcov"].render(full_report()).splitlines()[1:] == [
        "SF:my app/src/Vault.sol",
        *("DA:5,1", "DA:6,1", "DA:7,1", "DA:11,0"),
        *("LF:4", "LH:3", "end_of_record"),
    ]


def test_colour_adds_nothing_but_colour(report):
    coloured = text.render(report, text.Style(colour=True))
    assert "\x1b[1;31mHIGH\x1b[0m" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == text.render(report)


def test_sentences_wrap_under_their_label(report):
    lines = text.render(report, text.Style(width=50)).splitlines()
    assert "  Outcome   Alice gets back 0 ETH; without Mallory" in lines
    assert "            she gets 5 ETH." in lines


def test_json_has_the_documented_shape(report):
    document = json.loads(FORMATS["json"].render(report))
    assert (document["schema"], document["seed"], document["interrupted"]) == (1, 7, False)
    assert document["findings"] == [
        {
            "id": "0badcafe",
            "title": "Vault.withdraw can be re-entered",
            "class": "reentrancy",
            "severity": "high",
            "contract": "Vault",
            "function": "withdraw",
            "file": "src/Vault.sol",
            "line": 2,
            "evidence": "live",
            "harm": "theft",
            "assumes": [],
            "proof": str(Path.cwd() / "my out/proofs/Vault"),
            "story": ["Alice deposits 5 ETH.", "Mallory re-enters withdraw."],
            "outcome": "Alice gets back 0 ETH; without Mallory she gets 5 ETH.",
            "loss": "5 ETH",
            "notes": [],
            "detector": None,
            "advice": None,
            "roles": [],
            "readings": [],
            "also": [],
            "called": [],
        }
    ]
    assert document["contracts"][1] == {
        "name": "Pool",
        "file": "src/Pool.sol",
        "status": "skipped",
        "reason": "Its constructor always reverts.",
        "coverage": None,
        "calls": 0,
        "unreached": [],
        "attacks": None,
        "honest": [],
    }


def test_markdown_has_the_story_and_a_table_of_contracts(report):
    lines = FORMATS["markdown"].render(report).splitlines()
    assert "## High: Vault.withdraw can be re-entered" in lines
    assert "2. Mallory re-enters withdraw." in lines
    assert "| Pool | src/Pool.sol | skipped | Its constructor always reverts. |" in lines


@pytest.mark.parametrize(
    ("outcome", "summary"),
    [
        (Outcome((), (SEARCHED,)), "No findings in 1 contract searched."),
        (
            Outcome((), (SEARCHED, UNUSED)),
            "No findings in 1 contract searched. The search of 1 contract is inconclusive.",
        ),
        (Outcome((), (SKIPPED, SKIPPED)), "2 contracts could not be checked."),
        (
            Outcome((), (SEARCHED,), interrupted=True, faults=("A worker died.",)),
            "No findings in 1 contract searched. The audit was interrupted. 1 fault may have cost findings.",
        ),
    ],
)
def test_the_summary_never_calls_unchecked_code_clean(outcome, summary):
    assert Report(outcome).summary == summary


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_passes_on_control_characters_or_forged_lines(name):
    rendered = FORMATS[name].render(hostile_report())
    assert not {"\x1b", "\u202e"} & set(rendered)
    assert "\n# forged" not in rendered


def test_hostile_text_makes_no_link_image_or_cell_in_markdown():
    page = MarkdownIt("commonmark").enable("table").render(FORMATS["markdown"].render(hostile_report()))
    assert not {"a", "img"} & set(re.findall(r"<(\w+)", page))
    assert (page.count("<h1>"), page.count("<td")) == (1, 4 + 6)  # A contract, and a stage.
