"""Small proofs, written out step by step, for the tests of everything above the prover."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from evmassay.chain.engine import engine, keccak
from evmassay.proof.verdict import Gauge, Harm, HarmKind, Proof, Unit
from evmassay.scenario.codes import STAND_IN_TOKEN, built_in, code_of
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import (
    MAX_WORD,
    Balance,
    Expr,
    Items,
    Logged,
    Math,
    Num,
    Ref,
    Returned,
    View,
)
from evmassay.scenario.model import Actor, Adopt, Call, Callback, Code, Deploy, Scenario, Step, Steps, Wait
from evmassay.scenario.player import Player
from evmassay.scenario.rewrite import control_of
from evmassay.scenario.validate import check_scenario
from evmassay.solidity.compiler import compile_sources
from evmassay.toolchain.solc import NEWEST

CONTRACTS = Path(__file__).with_name("ladder_contracts")
ACTORS = (
    Actor("deployer", "deployer"),
    Actor("alice", "user"),
    Actor("mallory", "attacker"),
    Actor("malloryContract", "attacker", "mallory"),
)
ETHER_GAUGES = {
    "Alice's ETH": (Balance("alice"), "ETH"),
    "Mallory's ETH": (Math("add", Balance("mallory"), Balance("malloryContract")), "ETH"),
}


def eth(amount: float) -> Num:
    return Num(int(amount * 10**9) * 10**9, "ETH")


def compiled(text: str, version: str = NEWEST, evm_version: str = "shanghai") -> dict[str, Code]:
    artifacts = compile_sources(
        {"Targets.sol": text}, version=version, evm_version=evm_version, optimize=True
    )
    libraries = {each.key: each.name.lower() for each in artifacts}
    return {each.name: code_of(each, each.name, libraries) for each in artifacts}


@cache
def target(name: str) -> Code:
    return compiled((CONTRACTS / "Targets.sol").read_text())[name]


def about(
    code: Code, *steps: Step, name: str = "vault", way_out: Steps = (), hardfork: str = "osaka"
) -> Scenario:
    return Scenario(hardfork, ACTORS, (code,), (Deploy("deployer", name, code.name),), steps, way_out)


@contextmanager
def set_up(scenario: Scenario) -> Iterator[Player]:
    draw = Draw("tests")
    with engine(scenario.hardfork) as chain:
        chain.start(draw.genesis(scenario))
        player = Player(scenario, chain, draw)
        player.create_attacker_contracts()
        assert all(receipt.ok for receipt in player.play(scenario.setup))
        yield player


def measured(
    scenario: Scenario,
    gauges: Mapping[str, tuple[Expr, str | None]] = ETHER_GAUGES,
    kind: HarmKind = "theft",
    unit: str | None = "ETH",
) -> Proof:
    """The proof that the prover would give if it chose these gauges."""
    check_scenario(scenario)

    def readings(story: Scenario) -> list[int]:
        with set_up(story) as player:
            assert [step for step in story.steps if not player.do(step).ok] == []
            player.play(story.way_out)
            return [player.maybe(value) or 0 for value, _ in gauges.values()]

    runs = map(readings, (replace(scenario, steps=(), way_out=()), scenario, control_of(scenario)))
    read = tuple(
        Gauge(label, value, start, attack, control, of)
        for (label, (value, of)), start, attack, control in zip(gauges.items(), *runs, strict=True)
    )
    harm = Harm(kind, "Alice gets back less than she does without Mallory.", read, victim="alice", unit=unit)
    return Proof(scenario, harm, (Unit("ETH", 18), Unit("token", 18)))


def on_code(proof: Proof, code: Code) -> Proof:
    """The same claim about other bytecode."""
    old = proof.scenario.codes[0]
    return replace(proof, scenario=replace(proof.scenario, codes=(replace(old, creation=code.creation),)))


ALICE_DEPOSITS = Call("alice", "vault", "deposit()", value=eth(5))
ALICE_LEAVES = (Call("alice", "vault", "withdraw()"),)


@cache
def reentrancy() -> Proof:
    withdraw = Call("malloryContract", "vault", "withdraw()")
    scenario = about(
        target("Vault"),
        ALICE_DEPOSITS,
        Call("malloryContract", "vault", "deposit()", value=eth(5)),
        Callback("malloryContract", (withdraw,)),
        withdraw,
        way_out=ALICE_LEAVES,
    )
    return measured(scenario)


@cache
def cancelled_order() -> Proof:
    """A token theft with a library, a child contract, a struct, overloads, and results used later."""
    five = Num(5 * 10**18, "token")
    order = Items((Ref("alice"), five, Items((Num(1), Num(2)))))
    placed = Logged("alice_place", keccak(b"Placed(address,uint256)"), 1)
    scenario = Scenario(
        "osaka",
        ACTORS,
        (target("Desk"), target("Fees"), target("Receipt"), built_in(STAND_IN_TOKEN)),
        setup=(
            Deploy("deployer", "token", STAND_IN_TOKEN),
            Deploy("deployer", "fees", "Fees"),
            Deploy("deployer", "desk", "Desk", (Ref("token"),)),
            Adopt("receipt", "Receipt", View("desk", "receipt()")),
            Call("deployer", "token", "mint(address,uint256)", (Ref("alice"), five)),
            Call("alice", "token", "approve(address,uint256)", (Ref("desk"), Num(MAX_WORD))),
        ),
        steps=(
            Call("alice", "desk", "place((address,uint256,uint16[]))", (order,), label="alice_place"),
            Wait(7 * 86_400),
            Call("mallory", "desk", "cancel(uint256,address)", (View("desk", "last()"), Ref("mallory"))),
        ),
        way_out=(
            Wait(86_400),
            Call(
                "alice",
                "desk",
                "cancel(uint256)",
                (View("desk", "open(uint256)", (Returned("alice_place"),)),),
            ),
            Call("alice", "desk", "cancel(uint256)", (placed,)),
        ),
    )
    gauges = {
        f"{who.title()}'s token": (View("token", "balanceOf(address)", (Ref(who),)), "token")
        for who in ("alice", "mallory")
    }
    return measured(scenario, gauges, unit="token")
