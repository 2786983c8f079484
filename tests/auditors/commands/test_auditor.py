import json
import shlex
import socket

import pytest
from command import ROOT, VAULT
from model_server import KEY, Reply, call, error, serving, turns
from support_commands import needs, working
from support_sandbox import needs_bubblewrap

from evmassay.bench.run.saved import read_results
from evmassay.cli import main

FINDING = {
    "contract": "Vault",
    "function": "withdraw",
    "kind": "reentrancy",
    "severity": "high",
    "title": "pays before it books",
    "reason": "Mallory re-enters.",
}

OWN_AGENTS = """
from inspect_ai.agent import react
from inspect_ai.tool import bash, web_search

def mine(note):
    return react(prompt=note, tools=[bash(), web_search("openai")])

def broken():
    async def execute(state):
        raise ValueError("out of ideas")
    return execute
"""
OWN_PROGRAM = """
import json, os, subprocess, sys, urllib.request
body = {"model": os.environ["ASSAY_MODEL"], "messages": [{"role": "user", "content": sys.stdin.read()}]}
url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
subprocess.run(json.load(urllib.request.urlopen(request))["choices"][0]["message"]["content"], shell=True)
"""
AGENTS = """
agents:
  quick: {extends: shell, steps: 2, instructions: Mind the fees., env: {LEVEL: 3}}
  mine: {inspect: own.py@mine, args: {note: Think twice.}}
  broken: {inspect: own.py@broken}
  unmade: {inspect: own.py@absent}
  misled: {extends: codex, args: {filter: null}}
  script: {command: python3 /opt/mine.py, mounts: {/opt/mine.py: program.py}}
groups:
  ours: [quick]
"""


def submit(*findings):
    return f"echo {shlex.quote(json.dumps({'findings': findings}))} > ~/submission/findings.json"


def bash(command):
    return call("bash", command=command)


@pytest.fixture
def server(monkeypatch):
    """Nothing of ours may look up another host meanwhile."""
    needs_bubblewrap()
    hosts, resolve = [], socket.getaddrinfo

    def loopback_only(host, *rest, **options):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            hosts.append(host)
            raise socket.gaierror(host)
        return resolve(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    with serving(None) as served:
        yield served
    assert not hosts


@pytest.fixture
def audit(server, tmp_path, capsys):
    for name, text in {"own.py": OWN_AGENTS, "program.py": OWN_PROGRAM, "agents.yaml": AGENTS}.items():
        (tmp_path / name).write_text(text)

    def run(auditor, script, *options, path=VAULT):
        server.script = script
        argv = [
            "audit",
            path,
            "--auditor",
            auditor,
            "--agents",
            tmp_path / "agents.yaml",
            "--out",
            tmp_path / "out",
        ]
        status = main([*map(str, argv), *server.options, "--no-cache", "--format", "json", *options])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out else err

    return run


def claims(report):
    return [(each["contract"], each["function"], each["evidence"]) for each in report["findings"]]


def reason(report):
    [contract] = report["contracts"]
    assert contract["status"] == "skipped"
    return contract["reason"]


def test_the_shell_agent_sees_only_the_sources_and_its_findings_are_claims(audit, server, tmp_path):
    (project := tmp_path / "project").mkdir()
    (project / "Vault.sol").write_text((VAULT / "Vault.sol").read_text())
    (project / ".env").write_text("PRIVATE_KEY=planted")
    script = turns(bash(r"ls -A; env; printf '\377'; seq 9999"), bash(submit(FINDING)), "Done.")
    status, report = audit("shell", script, path=project)
    assert (status, claims(report)) == (1, [("Vault", "withdraw", "claimed")])
    seen = server.requests[-1].results[0]
    assert seen.startswith("Vault.sol\nfoundry.toml\n")
    assert "characters are left out" in seen
    assert seen.endswith("9999\n[exit status 0]")
    assert KEY not in seen


def test_an_empty_list_from_an_agent_that_finished_is_clean(audit):
    status, report = audit("shell", turns(bash(submit()), "Done."))
    assert (status, report["contracts"][0]["status"]) == (0, "searched")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (turns("It is safe."), "no answer that can be read"),
        (turns(bash("echo '{\"findings\": [' > ~/submission/findings.json"), "Done."), "not closed"),
        (turns(bash("mkfifo ~/submission/findings.json"), "Done."), "plain file"),
        (turns(bash(submit())), "within 3 steps"),
        (turns(bash(submit()), error(401)), "401"),
        (turns(error(400, "too long", "context_length_exceeded")), "context"),
    ],
)
def test_an_agent_that_did_not_finish_never_says_safe(audit, server, script, cause):
    status, report = audit("shell", script, "--max-steps", "3")
    assert status == 2
    assert cause in reason(report)
    assert len(server.requests) <= 3


def test_the_shell_agent_goes_on_after_a_cut_off_reply_and_an_overflow(audit):
    def script(request):
        if "4999" in request.text:
            return error(400, "too long", "context_length_exceeded")
        return turns(Reply("Let me", finish="length"), bash("seq 5000"), bash(submit(FINDING)), "Done.")(
            request
        )

    status, report = audit("shell", script)
    assert (status, report["contracts"][0]["status"]) == (1, "searched")


def test_a_variant_has_its_own_steps_words_and_variables_and_keeps_what_it_found(audit, server):
    status, report = audit("quick", turns(bash(f"echo level $LEVEL; {submit(FINDING)}")))
    assert (status, len(claims(report)), len(server.requests)) == (1, 1, 2)
    assert "within 2 steps" in reason(report)
    assert "Mind the fees." in server.requests[0].text
    assert server.requests[1].results[0].startswith("level 3")


def test_any_inspect_agent_works_in_the_sandbox_but_gets_no_web_search(audit, server):
    status, report = audit("mine", turns(bash(submit(FINDING)), call("submit", answer="Done.")))
    assert (status, len(claims(report))) == (1, 1)
    assert "Think twice." in server.requests[0].system
    assert server.requests[0].tools == ["bash", "submit"]


def test_an_agent_that_breaks_could_not_check(audit):
    status, report = audit("broken", None)
    assert (status, reason(report)) == (2, "broken failed: out of ideas")


@pytest.mark.parametrize(
    ("auditor", "options", "cause"),
    [
        ("unmade", (), "unmade can't be made"),
        ("misled", (), "can't set filter"),
        ("shell", ("--sandbox-image", "x"), "uses no image"),
    ],
)
def test_what_can_not_work_is_refused_before_any_request(audit, server, auditor, options, cause):
    status, said = audit(auditor, None, *options)
    assert (status, server.requests) == (2, [])
    assert cause in said


def test_with_no_sandbox_it_refuses_before_any_request(audit, server, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    status, said = audit("shell", None)
    assert (status, server.requests) == (3, [])
    assert "apt install bubblewrap" in said


@pytest.mark.slow
def test_a_project_with_remapped_imports_builds_in_the_sandbox(audit, server):
    audit(
        "shell", turns(bash("forge build > /dev/null && ls out"), "Done."), path=ROOT / "examples/share-vault"
    )
    assert "ShareVault.sol" in server.requests[1].results[0]


@pytest.mark.slow
def test_a_users_own_program_reaches_the_model_through_the_bridge(audit, server):
    status, report = audit("script", lambda request: submit(FINDING))
    assert (status, len(claims(report))) == (1, 1)
    assert "- Vault in Vault.sol" in server.requests[0].text


@pytest.mark.slow
def test_a_group_of_the_users_agents_runs_under_bench(audit, server, tmp_path, capsys):
    server.script = turns(bash(submit(FINDING)), "Done.")
    options = ["--agents", tmp_path / "agents.yaml", "--group", "ours", "--out", tmp_path / "run"]
    options += ["--only", "core"]
    argv = ["bench", "run", "pairs", "--limit", "1", "--jobs", "1", *map(str, options), *server.options]
    assert main(argv) == 0
    results = read_results(tmp_path / "run")
    rows = [row for row in results.rows if row.answer.requests]
    assert [(len(row.answer.findings), row.answer.unchecked) for row in rows] == [(1, None)] * 2
    assert "quick" in capsys.readouterr().out


@pytest.mark.parametrize(
    "name",
    [
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("codex", "claude-code")),
        *(
            pytest.param(name, marks=pytest.mark.thorough)
            for name in ("gemini-cli", "opencode", "mini-swe-agent")
        ),
    ],
)
def test_a_real_command_line_agent_audits_in_bubblewrap(audit, server, name):
    needs(name)
    finish = bash("echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT") if name == "mini-swe-agent" else "Done."
    command = f"grep -q withdraw Vault.sol && forge --version && env && {submit(FINDING)}"
    status, report = audit(name, working(command, finish), "--max-steps", "8")
    assert (status, claims(report)) == (1, [("Vault", "withdraw", "claimed")]), report
    assert report["contracts"][0]["status"] == "searched"
    assert sum(each["requests"] for each in report["spend"]) == len(server.requests)
    for request in server.requests:
        assert KEY not in request.text
        assert not [tool for tool in request.tools if tool.lower() in ("web_search", "websearch")]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("reply", "cause"), [(error(401), "401"), (call("exec_command", cmd="true"), "2 steps")]
)
def test_a_real_agent_is_ended_when_its_model_fails_or_its_steps_run_out(audit, server, reply, cause):
    needs("codex")
    status, report = audit("codex", lambda request: reply, "--max-steps", "2")
    assert status == 2
    assert cause in reason(report)
    assert len(server.requests) <= 2
