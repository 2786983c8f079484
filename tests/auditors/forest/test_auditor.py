"""The forest against a scripted model, over HTTP."""

import json
import re

import pytest
from model_server import call, error, serving, turns
from support_agent import (
    ESCROW,
    STEAL,
    audited,
    no_ladder,  # noqa: F401
)
from support_models import NOTHING, causes, found, said

from evmassay.cli import main

SCOUTED = {"summary": "An escrow.", "recommended_roles": ["cross-contract", "accounting"]}
CLAIM = found(said("withdraw", contract="Escrow"))


def name_of(request):
    asked = request.messages[1]["content"]
    if branch := re.search(r"You are branch (\d) of the (\S+)", asked):
        return f"{branch[2]}-{branch[1]}"
    if judge := re.search(r"You are the judge of the (\S+)", asked):
        return f"{judge[1]}-judge"
    return "scout" if "You are the scout" in asked else "global"


def forest(**scripts):
    """A script for each worker that has one, by its name."""
    scripts = {"scout": turns(SCOUTED), "global": turns(NOTHING)} | {
        name.replace("_", "-").removesuffix("-"): script for name, script in scripts.items()
    }
    return lambda request: scripts.get(name_of(request), turns("Nothing."))(request)


def test_only_the_global_judge_writes_the_report_and_each_stage_has_its_model(tmp_path):
    branch = turns(call("read_source", file="Escrow.sol"), found(said("settle", contract="Escrow")))
    script = forest(accounting_1=branch, global_=turns("I agree.", CLAIM))
    outcome, server = audited("forest", script, tmp_path, branch_model="openai/gpt-4o-mini")
    assert [(each.function, each.evidence) for each in outcome.findings] == [("withdraw", "claimed")]
    assert {(each.stage, each.model, each.judge, each.requests) for each in outcome.spend} == {
        ("scout", "openai/gpt-4o", False, 1),
        ("branch", "openai/gpt-4o-mini", False, 5),
        ("tree judge", "openai/gpt-4o", True, 2),
        ("global judge", "openai/gpt-4o", True, 2),
    }
    provers = {name_of(request)[-1] for request in server.requests if "submit_attack" in request.tools}
    assert provers == {"1", "2"}
    messages = json.loads((tmp_path / "forest/accounting-1/transcript.json").read_text())["messages"]
    assert [each["role"] for each in messages] == ["system", "user", "assistant", "tool", "assistant"]


@pytest.mark.slow
@pytest.mark.usefixtures("no_ladder")
@pytest.mark.parametrize("global_judge", [NOTHING, error(500)], ids=["drops it", "fails"])
def test_no_judge_can_drop_a_proved_finding(global_judge, tmp_path):
    script = forest(cross_contract_2=turns(STEAL, error(500)), global_=turns(global_judge))
    outcome, _ = audited("forest", script, tmp_path)
    [finding] = outcome.findings
    assert (finding.function, finding.evidence, outcome.analyser) == ("settle", "synthetic", None)
    assert (finding.proof / "test/Proof.t.sol").is_file()


def test_a_failed_branch_is_noted_and_the_rest_go_on(tmp_path):
    endless = turns(call("list_files"))
    outcome, server = audited("forest", forest(accounting_2=endless), tmp_path, branch_steps=3)
    assert sum(name_of(request) == "accounting-2" for request in server.requests) == 3
    assert "The worker accounting-2 failed: openai/gpt-4o did not finish within 3 steps." in outcome.notes
    assert causes(outcome) == {}


@pytest.mark.parametrize(
    ("scripts", "cause"),
    [
        (
            {"accounting_1": turns(error(500)), "accounting_2": turns(error(500))},
            "Every accounting branch failed",
        ),
        ({"global_": turns("It is all fine.")}, "The global judge failed"),
    ],
)
def test_a_lost_tree_or_global_judge_is_never_a_clean_report(scripts, cause, tmp_path):
    outcome, _ = audited("forest", forest(**scripts), tmp_path, global_judge_steps=2)
    assert causes(outcome)["Escrow"].startswith(cause)


@pytest.mark.slow
def test_the_forest_is_planned_and_run_from_the_command_line(tmp_path, capsys):
    with serving(forest(global_=turns(CLAIM))) as server:
        options = ["audit", str(ESCROW), "--auditor", "forest", *server.options, "--no-cache"]
        options += ["--max-tree-roles", "3", "--out", str(tmp_path)]
        main([*options, "--plan"])
        planned, sent = capsys.readouterr().out, len(server.requests)
        status = main(options)
    assert "16 (scout) + 3 x 2 x 36 (branch) + 3 x 24 (tree judge) + 36 (global judge)" in planned
    assert (sent, status, "Escrow.withdraw" in capsys.readouterr().out) == (0, 1, True)
    assert len(json.loads((tmp_path / "forest/forest.json").read_text())["workers"]) == 8
