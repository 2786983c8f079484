from dataclasses import replace

import pytest
from support_ladder import about, compiled, eth
from support_setup import world

from evmassay.errors import InputError
from evmassay.proof.ladder import climb
from evmassay.proof.live import replay
from evmassay.proof.prover import judge
from evmassay.proof.store import load_proof, save_proof
from evmassay.proof.verdict import Proof, Refusal
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import Encode, Num, Ref
from evmassay.scenario.model import Call, Callback, Force

TOKENS = Num(5 * 10**18, "usd")


def book(count, actor="mallory"):
    return Call(actor, "savings", "book(uint8)", (Num(count),))


def divide(parts):
    return Call("mallory", "savings", "divide(uint256)", (Num(parts),), panics=True)


def story(*steps, test="BankTest", claiming=None):
    scenario = world(test).scenario.with_steps(steps)
    if claiming:
        answers = (Parameter("", "bool"),) * claiming.startswith("property")
        origin = replace(scenario.state.origin, properties=(Function(claiming, outputs=answers),))
        scenario = replace(scenario, state=replace(scenario.state, origin=origin))
    return scenario


def refused(scenario):
    verdict = judge(scenario, kinds=["property"])
    assert isinstance(verdict, Refusal), verdict.harm.summary
    return verdict.reason


@pytest.mark.parametrize("test", ["BankTest", "HandledTest"])
def test_a_broken_invariant_is_a_proof(test):
    harm = judge(story(book(4), book(1), test=test)).harm
    assert (harm.kind, harm.summary) == (
        "property",
        f"{test}.invariant_seats fails; without Mallory, it holds.",
    )


@pytest.mark.slow
@pytest.mark.parametrize("steps", [(book(4), book(1)), (divide(3),)], ids=["invariant", "assert"])
def test_it_reaches_live_and_survives_saving(steps, tmp_path):
    proof = judge(story(*steps))
    assert (climbed := climb(proof, tmp_path, title="Broken", sources={})).evidence == "live", climbed
    save_proof(tmp_path / "again.json", proof, {})
    assert load_proof(tmp_path / "again.json").proof == proof


@pytest.mark.slow
@pytest.mark.parametrize(
    ("true", "false"),
    [((book(4), book(1)), (book(4),)), ((divide(3),), (divide(0),))],
    ids=["invariant", "assert"],
)
def test_the_upper_rungs_refuse_a_false_claim(true, false, tmp_path):
    claim = replace(judge(story(*true)), scenario=story(*false))
    assert climb(claim, tmp_path, title="Broken", sources={}).refusal.gate == "standalone"
    assert replay(claim)[0].gate == "live"


def test_an_invariant_that_holds_is_none():
    assert "nobody is worse off" in refused(story(book(4)))


def test_one_that_fails_in_the_control_is_none():
    assert "control either" in refused(story(book(4, "alice"), book(1, "alice"), book(1)))


def test_one_that_fails_after_the_set_up_is_none():
    assert "after the set-up" in refused(story(book(2), claiming="property_never"))


def test_one_that_any_deposit_breaks_is_none():
    deposit = Call("mallory", "savings", "deposit(uint256)", (TOKENS,))
    assert "once an honest user" in refused(story(deposit, claiming="invariant_unchanged"))


def test_a_cheatcode_that_we_lack_is_no_failure():
    assert "nobody is worse off" in refused(story(book(1), claiming="invariant_cheats_later"))


def test_a_handlers_own_books_are_no_failure():
    scenario = story(book(1), test="HandledTest", claiming="invariant_late_ghost")
    assert "nobody is worse off" in refused(scenario)


def test_a_call_that_no_handler_makes_is_outside_the_claim():
    gift = Call("mallory", "usd", "transfer(address,uint256)", (Ref("savings"), TOKENS))
    assert "does not claim invariant_no_gifts" in refused(story(gift, test="HandledTest"))


def test_forced_ether_is_outside_every_claim():
    assert "forced in" in refused(story(Force("mallory", "savings", eth(1)), book(4), book(1)))


def test_a_failing_assert_is_a_proof():
    proof = judge(story(divide(3)))
    assert isinstance(proof, Proof) and "An assert fails in savings.divide" in proof.harm.summary


@pytest.mark.parametrize("parts", [0, 2], ids=["another panic", "no panic"])
def test_anything_else_is_no_failing_assert(parts):
    assert "the call to savings.divide by Mallory fails" in refused(story(divide(parts)))


def test_a_mocks_assert_is_not_the_projects():
    deposit = Call("mallory", "savings", "deposit(uint256)", (TOKENS,))
    withdraw = Call("mallory", "savings", "withdraw(uint256)", (Num(13),), panics=True)
    assert "does not come from the audited code" in refused(story(deposit, withdraw))


def test_asserts_count_only_with_the_users_own_set_up():
    code = compiled("contract A { function f() external { assert(false); } }")["A"]
    assert "nobody is worse off" in refused(about(code, Call("mallory", "vault", "f()", panics=True)))


def test_only_an_attack_may_panic():
    with pytest.raises(InputError, match="meant to panic"):
        judge(story(replace(divide(3), actor="alice")))


SET_PRICE = Call("mallory", "oracle", "setPrice(uint256)", (Num(2 * 10**18),))


@pytest.mark.parametrize(
    "step",
    [
        SET_PRICE,
        Call("mallory", "usd", "mint(address,uint256)", (Ref("mallory"), TOKENS)),
        Callback("malloryContract", (replace(SET_PRICE, actor="malloryContract"),)),
        Call("mallory", "savings", "run(bytes)", (Encode(SET_PRICE.function, SET_PRICE.arguments),)),
    ],
    ids=["configure", "mint", "in a callback", "as calldata"],
)
def test_an_attacker_cannot_use_what_only_a_mock_leaves_open(step):
    trade = [Call("mallory", "savings", f"{name}(uint256)", (TOKENS,)) for name in ("deposit", "withdraw")]
    assert "only a mock leaves open" in judge(story(step, *trade)).reason
