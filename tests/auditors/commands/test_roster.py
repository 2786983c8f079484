import re
import subprocess
import sys

import pytest

from evmassay.auditors.commands import load_roster
from evmassay.errors import InputError

FILE = """
agents:
  careful:
    extends: codex
    model: openai/gpt-5
    instructions: Prüfe alles.
    env: {LEVEL: 3}
    args: {goals: false}
  brief:
    extends: careful
    steps: 10
    version: 0.170.0
    instructions: Be brief.
  mine:
    command: python3 /opt/mine/agent.py
    mounts: {/opt/mine: code}
groups:
  pair: [brief, forest@openai/gpt-4o]
  every: [pair, mine, brief]
"""


def roster_of(folder, text, encoding="utf-8"):
    (folder / "code").mkdir(exist_ok=True)
    (folder / "agents.yaml").write_bytes(text.encode(encoding))
    return load_roster(folder / "agents.yaml")


def test_the_built_in_agents_are_listed_without_importing_inspect():
    script = "import sys, evmassay.auditors.commands as c;"
    script += "print(*c.load_roster().agents, 'inspect_ai' in sys.modules)"
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert said == "shell codex claude-code gemini-cli opencode mini-swe-agent False\n"


def test_a_variant_inherits_all_that_it_does_not_set(tmp_path):
    agents = roster_of(tmp_path, FILE).agents
    brief = agents["brief"]
    assert (brief.target, brief.version, brief.model, brief.steps) == ("codex", "0.170.0", "openai/gpt-5", 10)
    assert (brief.instructions, brief.env, brief.args) == (
        "Prüfe alles.\n\nBe brief.",
        {"LEVEL": "3"},
        {"goals": False},
    )
    assert agents["mine"].mounts == {"/opt/mine": tmp_path / "code"}
    assert len({each.digest() for each in agents.values()}) == len(agents)


def test_an_agent_whose_code_changes_is_another_agent(tmp_path):
    mine = roster_of(tmp_path, FILE).agents["mine"]
    before = mine.digest()
    (tmp_path / "code/agent.py").write_text("print(1)")
    assert mine.digest() != before


def test_groups_nest_and_pass_their_model_to_members_that_have_none(tmp_path):
    roster = roster_of(tmp_path, FILE)
    assert roster.groups["every"] == ("brief", "forest@openai/gpt-4o", "mine")
    assert roster.expand(["pair@x/y", "search"]) == ("brief@x/y", "forest@openai/gpt-4o", "search")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    assert roster_of(tmp_path, FILE.replace("\n", "\r\n"), encoding) == roster_of(tmp_path, FILE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must hold `agents:`"),
        ("agent: {}", "agent: there is no such key; the nearest is agents"),
        (
            "agents: {a: {extends: shell, step: 3}}",
            "agents.a.step: there is no such key; the nearest is steps",
        ),
        ("agents: {a: {extends: shell, steps: 0}}", "agents.a.steps"),
        ("agents: {a: codex}", "agents.a: give keys and values"),
        ("agents: {a: {model: x}}", "exactly one of"),
        ("agents: {a: {extends: codx}}", "Did you mean codex?"),
        ("agents: {a: {extends: b}, b: {extends: a}}", "a -> b -> a"),
        ("agents: {search: {extends: shell}}", "search is taken"),
        ("agents: {a/b: {extends: shell}}", "can't be a name"),
        (
            "agents:\n  a: {extends: shell}\n  a: {extends: codex}",
            "agents.yaml:3 is not valid YAML: a is given twice",
        ),
        ("agents: {a: {extends: shell, version: 1.0.0}}", "has a version"),
        ("agents: {a: {extends: shell, args: {x: 1}}}", "has args"),
        ("agents: {a: {inspect: absent.py@f}}", "'absent.py' was not found"),
        ("agents: {a: {command: x, mounts: {/usr: code}}}", "under /opt or /home/agent"),
        ("groups: {g: [h], h: [g]}", "g -> h -> g"),
        ("groups: {g: []}", "groups.g"),
        ("agents: !!python/name:os.getcwd", "not valid YAML"),
        ("format: 2", "format"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)) as refused:
        roster_of(tmp_path, text)
    assert "agents.yaml" in str(refused.value)
