import pytest

from evmassay.suites.quests.playing.replies import Reply

SKILL = "export function executeSkill() { return { submit: false }; }\n"


@pytest.mark.parametrize("language", ["typescript", "ts", "JavaScript", ""])
def test_the_script_is_found_among_other_blocks(language):
    reply = Reply(f'```sh\nnpm i\n```\nSo:\n```{language}\n{SKILL}```\n```json\n{{"submit": true}}\n```')
    assert (reply.code, reply.submit) == (SKILL, True)


def test_json_is_not_a_script():
    reply = Reply('```\n{"action": "query", "query_type": "token_balance"}\n```')
    assert reply.code is None and reply.acts


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ('Here: {"plan": {"subtasks": [{"step": 1}, {"step": 2}]}}', 2),
        ('{not json} ```json\n{"subtasks": ["a"]}\n```', 1),
        ("1. Approve\n2) Swap\n**Step 3:** Check", 3),
        ('{"plan": {"subtasks": 3}}', 0),
        ("I will do it.", 0),
    ],
)
def test_a_plan_is_json_or_a_numbered_list(text, count):
    assert len(Reply(text).subtasks) == count


@pytest.mark.parametrize("piece", ["`", "```a", '{"a":', "[", " ", "\n", "submit "])
def test_a_long_run_of_one_thing_holds_nothing(piece):
    reply = Reply(piece * (2**18 // len(piece)))
    assert not (reply.acts or reply.subtasks or reply.submit)
