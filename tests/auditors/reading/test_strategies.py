import asyncio

import pytest
from inspect_ai.tool import ToolError
from model_server import Reply, call, error, turns
from support_models import NOTHING, audited, causes, found, said

from evmassay.auditors.reading.tools import Library

CHEAP = "openai/gpt-4o-mini"
READ = call("read_source", file="Vault.sol")


def in_order(*replies):
    return lambda request: replies[request.number]


def test_a_vote_keeps_what_a_majority_flags_at_the_severity_that_it_agrees_on():
    first = found(said(), said(kind="accounting"), said("deposit"), said("deposit", kind="other"))
    outcome, requests = audited("vote", in_order(first, found(said(severity="medium")), NOTHING))
    [claim] = outcome.findings
    assert (claim.function, claim.severity, len(requests)) == ("withdraw", "medium", 3)
    assert claim.notes == ("2 of 3 samples flagged this function.",)
    assert outcome.notes[0].startswith("Only 1 of 3 samples claimed Vault.deposit")


@pytest.mark.parametrize(
    ("replies", "checked"),
    [
        ((NOTHING, NOTHING, error(500)), True),
        ((found(), found(), error(500)), True),
        ((found(), NOTHING, error(500)), False),
        ((NOTHING, error(500), error(500)), False),
    ],
)
def test_a_failed_sample_is_no_vote_for_safe(replies, checked):
    outcome, _ = audited("vote", in_order(*replies))
    assert (not causes(outcome)) == checked


def cascade(flags, strong):
    return audited("cascade", lambda r: flags if r.model == "gpt-4o-mini" else strong(r), cheap_model=CHEAP)


def ruling(claim, confirmed, **fields):
    return {"claim": claim, "confirmed": confirmed, "reason": "Line 22 decides.", **fields}


def test_a_cascade_drops_what_the_strong_model_refutes():
    rulings = {"rulings": [ruling(1, False), ruling(2, True, severity="medium")]}
    outcome, requests = cascade(found(said(), said("deposit", line=12)), lambda request: rulings)
    assert 'Claim 1: {"title": "Vault.deposit' in requests[1].last
    assert [(each.function, each.severity) for each in outcome.findings] == [("withdraw", "medium")]
    assert outcome.notes[0].startswith("openai/gpt-4o refuted Vault.deposit")
    assert [(each.stage, each.model) for each in outcome.spend] == [
        ("flag", CHEAP),
        ("confirm", "openai/gpt-4o"),
    ]


def test_with_no_flag_the_strong_model_is_not_asked():
    outcome, requests = cascade(NOTHING, lambda request: pytest.fail("asked"))
    assert (len(requests), outcome.findings, causes(outcome)) == (1, (), {})


@pytest.mark.parametrize("strong", [{"rulings": []}, error(500)])
def test_a_flag_with_no_ruling_is_not_refuted(strong):
    outcome, _ = cascade(found(), lambda request: strong)
    assert (outcome.findings, len(outcome.suspicions), list(causes(outcome))) == ((), 1, ["Vault"])


@pytest.mark.parametrize(("reply", "unchecked"), [(NOTHING, []), (error(500), ["Vault"])])
def test_with_no_claim_the_agent_is_not_asked_and_a_failed_reading_stays_unchecked(reply, unchecked):
    outcome, requests = audited("oneshot+agent", lambda request: reply)
    assert (len(requests), outcome.findings, list(causes(outcome))) == (1, (), unchecked)


def test_the_reader_recovers_from_bad_calls_and_has_nothing_that_runs_code():
    script = turns(
        Reply(calls=(("read_source", "{broken"), ("bash", {"command": "ls"}))),
        call("search_source", pattern=r"\.call\{"),
        "Let me think.",
        READ,
        call("submit_findings", findings=[{"contract": "Vault"}]),
        call("submit_findings", findings=[said()]),
    )
    outcome, requests = audited("reader", script)
    assert requests[0].tools == ["list_files", "read_source", "search_source", "submit_findings"]
    assert requests[-1].results[2].startswith("Vault.sol:20| (bool sent,)")
    assert ([each.function for each in outcome.findings], causes(outcome)) == (["withdraw"], {})


def test_the_reader_cannot_clear_a_file_that_it_has_not_read():
    script = turns(call("read_source", file="Vault.sol", end_line=16), call("submit_findings", findings=[]))
    outcome, requests = audited("reader", script, max_steps=3)
    assert "not read Vault.sol from line 17" in requests[-1].results[-1]
    assert requests[-1].last.startswith("This is your last step.")
    assert causes(outcome) == {
        "Vault": "openai/gpt-4o did not finish within 3 steps. It left 9 lines unread."
    }


def test_what_the_reader_submitted_too_early_is_not_lost():
    outcome, _ = audited("reader", turns(call("submit_findings", findings=[said()]), READ, error(500)))
    assert len(outcome.findings) == 1
    assert "status 500" in causes(outcome)["Vault"]


def test_the_tools_say_what_they_leave_out():
    library = Library({"src/Long.sol": "uint256 total;\n" * 2000})
    text = asyncio.run(library.read_source("Long.sol"))
    assert text.endswith(f"Ask again from line {library.unread('src/Long.sol')[0]}.]")
    assert asyncio.run(library.search_source("total")).endswith(
        "[1940 more matches are not shown. Narrow the pattern.]"
    )


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("read_source", ["../.env"], "no file"),
        ("read_source", ["A.sol", 9], "lines 1 to 1"),
        ("search_source", ["("], "can't be used"),
        ("search_source", ["(a|aa)+$"], "can't be used"),
        ("search_source", ["((a{9999}){9999}){9999}"], "can't be used"),
    ],
)
def test_a_bad_call_of_a_tool_is_an_error_for_the_model(tool, arguments, message):
    with pytest.raises(ToolError, match=message):
        asyncio.run(getattr(Library({"A.sol": "a" * 200 + "!"}), tool)(*arguments))
