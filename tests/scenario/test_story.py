from dataclasses import replace

import pytest
from support_ladder import ALICE_DEPOSITS, about, cancelled_order, eth, reentrancy

from evmassay.proof.story import story
from evmassay.scenario import expressions as x
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import MAX_WORD, Items, Num, Ref, View
from evmassay.scenario.model import Call, Callback, Code, Deploy, Force, Reject, Step, Wait
from evmassay.scenario.telling import tell

CODE = Code("Vault", "Vault", "Vault.sol", b"", Function("", (Parameter("cap", "uint256"),)), ())
SCENARIO = about(CODE, replace(ALICE_DEPOSITS, label="paid"))
UNITS = {"usd": 6}
WITHDRAW = Call("malloryContract", "vault", "withdraw()")
HELD = View("usd", "balanceOf(address)", (Ref("alice"),))


def f(types: str, *arguments: x.Expr) -> Call:
    return Call("alice", "vault", f"f({types})", arguments)


@pytest.mark.parametrize(
    ("step", "told"),
    [
        (ALICE_DEPOSITS, "Alice calls vault.deposit() with 5 ETH."),
        (Call("deployer", "mallory", "", value=Num(7)), "The deployer sends 7 wei to Mallory."),
        (
            Deploy("deployer", "vault", "Vault", (Num(9),), eth(1)),
            "The deployer deploys Vault(9) as vault with 1 ETH.",
        ),
        (Wait(7 * 86_400), "7 days pass."),
        (Wait(60, 5), "1 minute passes (5 blocks)."),
        (Reject("malloryContract"), "Mallory's contract refuses ether and callbacks from now on."),
        (
            Force("mallory", "vault", eth(0.5)),
            "Mallory forces 0.5 ETH into vault through a contract that self-destructs.",
        ),
        (
            Callback("malloryContract", (WITHDRAW,)),
            "Mallory's contract will call vault.withdraw() when it is next paid or called.",
        ),
        (
            Callback("malloryContract", (WITHDRAW, WITHDRAW), 3),
            "Each of the next 3 times it is paid or called, "
            "Mallory's contract will call vault.withdraw(), then call vault.withdraw().",
        ),
        (
            f(
                "uint256,uint256,uint256,uint256,int8",
                Num(1_500_000, "usd"),
                Num(MAX_WORD),
                Num(10**18),
                Num(2**70),
                Num(-1),
            ),
            "Alice calls vault.f(1.5 usd, max, 1e18, ~1.18059e21, -1).",
        ),
        (
            f(
                "bool,address,bytes2,string,bytes",
                Num(1),
                Num(0),
                Num(0xABCD << 240),
                x.Text("a\nb"),
                x.Blob(b"\1"),
            ),
            'Alice calls vault.f(true, address(0), 0xabcd, "a\\nb", 0x01).',
        ),
        (
            f("(address,uint8[])", Items((Ref("malloryContract"), Items((Num(1),) * 8)))),
            "Alice calls vault.f((Mallory's contract, [1, 1, 1, 1, 1, 1, and 2 more])).",
        ),
        (
            f("bytes,uint256", x.Encode("g(address)", (Ref("vault"),)), x.Returned("paid")),
            "Alice calls vault.f(the calldata of g(vault), the result of Alice's deposit).",
        ),
        (
            f("uint256", x.Math("div", x.Math("add", HELD, Num(1)), Num(2))),
            "Alice calls vault.f((usd.balanceOf(Alice) + 1) / 2).",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_step_is_one_plain_sentence(step: Step, told: str) -> None:
    assert tell(step, SCENARIO, UNITS) == told


def test_looked_up_amounts_are_given_and_times_are_not() -> None:
    step = f("uint256,uint256", HELD, x.Math("add", x.Now(), Num(60)))
    told = tell(step, SCENARIO, UNITS, lambda _: 2_000_000, tries=True)
    assert told == "Alice tries to call vault.f(usd.balanceOf(Alice) = 2 usd, now + 60)."


def test_a_story_ends_with_how_the_victim_tries_to_leave() -> None:
    assert story(reentrancy()) == (
        "Alice calls vault.deposit() with 5 ETH.",
        "Mallory's contract calls vault.deposit() with 5 ETH.",
        "Mallory's contract will call vault.withdraw() when it is next paid or called.",
        "Mallory's contract calls vault.withdraw().",
        "Then Alice tries to leave with vault.withdraw(), which fails.",
    )
    assert story(cancelled_order())[2:] == (
        "Mallory calls desk.cancel(desk.last() = 100, Mallory).",
        "After 1 day, Alice tries to leave with desk.cancel(the value logged by Alice's place = 100).",
    )


def test_repeats_are_told_once_and_a_harm_with_no_victim_has_no_way_out() -> None:
    proof = reentrancy()
    repeated = replace(
        proof,
        scenario=proof.scenario.with_steps((ALICE_DEPOSITS,) * 3),
        harm=replace(proof.harm, victim=None),
    )
    assert story(repeated) == ("Alice calls vault.deposit() with 5 ETH, 3 times.",)
