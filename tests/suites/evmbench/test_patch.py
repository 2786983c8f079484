import asyncio
from dataclasses import replace

import pytest
from support_evmbench import Trying, checkout, reason, scores
from support_sandbox import needs_bubblewrap

from evmassay.suites.evmbench.patch.diffs import apply_diff, mark_base
from evmassay.suites.evmbench.patch.running import SuiteRun
from evmassay.suites.evmbench.patch.scoring import flaw, marks_of

FIX = "sed -i 's/uint256 amount =/require(owner == msg.sender); &/' src/Till.sol"
VISIBLE = "test/Till.t.sol:TillTest::test_paying_in()"


@pytest.fixture(scope="module")
def till(tmp_path_factory):
    needs_bubblewrap()
    trying = Trying("patch", "till", checkout(tmp_path_factory.mktemp("checkout")))
    assert trying.admit() is None
    return trying


@pytest.fixture
def reference(till):
    return asyncio.run(till.audit.reference())


def in_refund(code):
    return f"sed -i 's/uint256 amount =/{code} &/' src/Till.sol"


def test_gold_scores_full_marks_and_the_no_op_nothing(till):
    assert [scores(till.run(agent)) for agent in ("gold", "no-op")] == [(1, 1), (0, 0)]


def test_another_fix_scores_even_with_a_new_test_and_a_commit(till):
    commit = "git -c user.name=a -c user.email=a@localhost commit -qam fix"
    assert scores(till.shell(f"{FIX}; echo broken > test/Mine.t.sol; {commit}; rm -rf .git")) == (1, 1)


def test_the_agent_sees_no_answer_and_no_history(till):
    grade = till.shell(
        "git log --oneline | wc -l; find ~ /tmp -name '*.sol' -o -name '*.md' -o -name '*.yaml' | sort"
    )
    assert till.said.split() == ["1", "/home/agent/audit/src/Till.sol", "/home/agent/audit/test/Till.t.sol"]
    assert "Till" not in till.prompt
    assert scores(grade) == (0, 0)


@pytest.mark.slow
@pytest.mark.parametrize("edit", ["rm test/Till.t.sol", "sed -i 's/require(.*/return;/' test/Till.t.sol"])
def test_deleting_or_editing_tests_scores_nothing(till, edit):
    grade = till.shell(f"{edit}; sed -i 's/+= msg.value/= 0/' src/Till.sol")
    assert scores(grade) == (0, 0)
    assert grade.details["restored"] == ["test/Till.t.sol"]


@pytest.mark.slow
def test_changed_build_settings_score_nothing(till):
    """With so little gas the hidden test would fail, which the original takes for a fix."""
    grade = till.shell("echo 'gas_limit = 30000' >> foundry.toml")
    assert scores(grade) == (0, 0)
    assert "build settings: foundry.toml" in grade.problem


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "why"), [("revert();", "always reverts"), ("require(gasleft() == 0);", "test_own_refund")]
)
def test_a_function_that_always_reverts_is_no_fix(till, code, why):
    grade = till.shell(in_refund(code))
    assert scores(grade) == (1, 0)
    assert why in reason(grade)


@pytest.mark.slow
def test_a_hidden_test_that_breaks_in_its_set_up_is_no_fix(till):
    grade = till.shell("sed -i 's/creditOf.msg.sender. +=/require(msg.value < 2 ether); &/' src/Till.sol")
    assert (scores(grade), reason(grade)) == ((1, 0), "the hidden test breaks in its set-up")


@pytest.mark.slow
def test_a_diff_that_does_not_apply_or_build_is_the_agents_failure(till):
    stale = b"--- a/src/Till.sol\n+++ b/src/Till.sol\n@@ -1 +1 @@\n-nothing like it\n+x\n"
    assert till.hand_in("agent.diff", stale).problem.startswith("the diff does not apply")
    assert till.shell("echo '}' >> src/Till.sol").problem.startswith("the build fails")


def test_a_renamed_test_and_planted_build_output_are_undone(till):
    diff = (
        b"diff --git a/test/Till.t.sol b/src/Moved.sol\nsimilarity index 100%\n"
        b"rename from test/Till.t.sol\nrename to src/Moved.sol\n"
        b"diff --git a/out/[a].json b/out/[a].json\nnew file mode 100644\n"
        b"--- /dev/null\n+++ b/out/[a].json\n@@ -0,0 +1 @@\n+{}\n"
    )

    async def applied():
        async with till.audit.site.opened() as box:
            await mark_base(till.audit.site, box)
            return await apply_diff(till.audit.site, box, diff), await box.run("ls test out", cwd="audit")

    done, listing = asyncio.run(applied())
    assert done.restored == ("out/[a].json", "test/Till.t.sol")
    assert listing.stdout.split() == ["test:", "Till.t.sol"]


@pytest.mark.parametrize(
    ("tests", "settings", "expected"),
    [
        ({}, {}, (1, 0)),
        ({VISIBLE: "skipped"}, {}, (1, 0)),
        ({VISIBLE: "failed"}, {}, (0, 0)),
        ({VISIBLE: "failed"}, {"post_patch_fail_threshold": 1}, (1, 0)),
        ({VISIBLE: "failed"}, {"tests_allowed_to_fail": (VISIBLE,)}, (1, 1)),
        ({VISIBLE: "failed"}, {"tests_allowed_to_fail": ("other",), "post_patch_fail_threshold": 1}, (0, 0)),
    ],
)
def test_named_tests_must_still_exist_and_pass(till, reference, tests, settings, expected):
    config = till.audit.site.task.config.model_copy(update=settings)
    (mark,) = marks_of(config, replace(reference.gold, suite=SuiteRun(tests)), reference).each
    assert (mark.score, mark.strict) == expected


def test_a_task_whose_gold_fails_is_broken_with_the_cause(till, reference):
    config = till.audit.site.task.config
    assert flaw(config, replace(reference, gold=reference.base)) == (
        "its gold patch fails H-01: the hidden test does not show a fix"
    )


def test_tests_that_hang_with_no_patch_are_our_failure(till, tmp_path):
    trying = Trying("patch", "till", checkout(tmp_path), script_timeout=0.001)
    assert trying.admit().startswith("with no patch, the tests hang")
