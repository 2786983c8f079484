import json
import socket
from dataclasses import replace

import pytest
from support_quests import STRANGER

from evmassay.errors import ToolError
from evmassay.suites.quests.problem import BUILT_IN
from evmassay.suites.quests.scripts.runner import UnusableAnswer

GOLD = BUILT_IN / "atomic" / "wbnb_deposit.toml"
HELPERS = BUILT_IN.parent / "speakers" / "steps.ts"


@pytest.fixture
def run(runner, world):
    def run(body, head=""):
        return runner.run(f"{head}\nexport async function executeSkill(url, x) {{ {body} }}", world.url, [7])

    return run


def test_a_script_gets_its_inputs_and_returns_big_numbers_as_text(run):
    assert run("console.log('{noise'); return { x, big: 10n ** 30n };") == {"x": 7, "big": str(10**30)}


def test_both_libraries_can_be_imported_or_required(run):
    head = 'import { bsc } from "viem/chains"; const { ethers } = require("ethers");'
    assert run("return [bsc.id, ethers.version[0]];", head) == [56, "6"]


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("", f"return Deno.readTextFile({json.dumps(str(GOLD))});"),
        ('import { readFileSync } from "node:fs";', f"return readFileSync({json.dumps(str(GOLD))});"),
        (f'import "{HELPERS.as_uri()}";', ""),
        ("", f'await import("{HELPERS.as_uri()}");'),
    ],
)
def test_a_script_cannot_reach_the_gold_answers(run, head, body):
    with pytest.raises(UnusableAnswer, match="Requires read access"):
        run(body, head)


def test_a_script_cannot_write_or_start_programs(run, tmp_path):
    with pytest.raises(UnusableAnswer, match="Requires write access"):
        run(f'Deno.writeTextFileSync({json.dumps(str(tmp_path / "x"))}, "");')
    with pytest.raises(UnusableAnswer, match="Requires run access"):
        run('new Deno.Command("/bin/true").outputSync();')


def test_a_script_sees_no_environment_and_no_storage(run, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "dummy")
    assert run("return [Deno.env.toObject(), typeof localStorage];") == [{}, "undefined"]


def test_a_script_reaches_no_port_but_the_gates(run):
    with (
        socket.create_server(("127.0.0.1", 0)) as ours,
        pytest.raises(UnusableAnswer, match="Requires net access"),
    ):
        run(f'await fetch("http://127.0.0.1:{ours.getsockname()[1]}");')


def test_the_gate_lets_a_script_read_and_nothing_more(run, world):
    calls = [
        {"id": 0, "method": "eth_chainId"},
        {"id": 1, "method": "anvil_setBalance", "params": [STRANGER, "0x1"]},
        {"id": 2, "method": "eth_sendTransaction", "params": [{"from": world.book.me, "to": STRANGER}]},
    ]
    answers = run(
        f'return (await fetch(url, {{ method: "POST", body: {json.dumps(json.dumps(calls))} }})).json();'
    )
    assert [each.get("result") or each["error"]["code"] for each in answers] == ["0x38", -32601, -32601]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return (;", "SyntaxError"),
        ("throw new Error('no\\ud800');", "Error: no"),
        ("for (;;) console.log('x'.repeat(1e5));", "larger than 1 MiB"),
        ("return 'x'.repeat(2e6);", "larger than 1 MiB"),
        ("return new Promise(() => {});", "stopped without an answer"),
        ("Deno.exit(0);", "stopped without an answer"),
        ("const loop = {}; loop.loop = loop; return loop;", "circular"),
    ],
)
def test_a_script_that_goes_wrong_fails_with_the_reason(run, body, reason):
    with pytest.raises(UnusableAnswer, match=reason):
        run(body)


def test_a_script_must_export_the_skill(runner, world):
    with pytest.raises(UnusableAnswer, match="no function named executeSkill"):
        runner.run("export const other = 1;", world.url, [])


def test_an_endless_loop_is_stopped(runner, world):
    with pytest.raises(UnusableAnswer, match="timed out"):
        replace(runner, seconds=0.5).run("for (;;);", world.url, [])


@pytest.mark.slow
@pytest.mark.parametrize("piece", ["new Array(1e6).fill(1.5)", "new Uint8Array(2e8)"])
def test_memory_is_capped(run, piece):
    with pytest.raises(UnusableAnswer, match=r"out of memory|allocation failed"):
        run(f"const kept = []; while (kept.length < 100) kept.push({piece});")


def test_deno_failing_to_start_is_our_fault(run, monkeypatch):
    monkeypatch.setattr("evmassay.toolchain.npm.deno", lambda: "/bin/false")
    with pytest.raises(ToolError, match="Deno did not start"):
        run("return 1;")
