"""A bet that is taken back, and a user's contract that refuses ether, frame no sound contract."""

from dataclasses import replace

import pytest
from support_search import ETH, deployment

from evmassay.errors import InputError
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof
from evmassay.scenario.bets import bet
from evmassay.scenario.expressions import Num, Ref
from evmassay.scenario.model import Actor, Call, Callback, Reject, Wait

WALLET = "aliceContract"
REFUSE, ACCEPT = Reject(WALLET), Callback(WALLET, (), 0)


def betting(name, function, stake, times):
    world = deployment(f"Templates.{name}")
    call = Call("malloryContract", world.target, function, value=Num(stake, "ETH"))
    steps = (bet("mallory", "malloryContract", [call], times),)
    return judge(replace(world.scenario, steps=steps, way_out=(Call("deployer", world.target, "close()"),)))


def test_a_bet_that_is_kept_only_when_it_wins_is_a_theft():
    assert betting("Toss", "toss()", 5 * ETH, 80).harm.kind == "theft"


def test_a_gift_that_is_there_once_is_not_won_by_taking_back_the_later_tries():
    assert "the same tries win in any draw" in betting("Welcome", "greet()", ETH, 60).reason


def test_a_gift_is_no_theft_for_being_fetched_by_a_bet():
    assert "when no bet is taken back" in betting("Welcome", "greet()", ETH, 1).reason


def refusing(name, *between, assumes=("refusing-recipient",)):
    world = deployment(f"Templates.{name}")
    deposit = Call(WALLET, world.target, "deposit()", value=Num(5 * ETH, "ETH"))
    withdraw = Call(WALLET, world.target, "withdraw(uint256)", (Num(5 * ETH, "ETH"),))
    steps = (deposit, *(withdraw if step == "withdraw" else step for step in between))
    actors = (*world.scenario.actors, Actor(WALLET, "user", "alice"))
    return judge(replace(world.scenario, actors=actors, steps=steps, assumes=assumes))


def test_a_refused_payment_is_lost_only_if_it_cannot_be_claimed_again():
    assert refusing("Careless", REFUSE, "withdraw", ACCEPT).harm.amount == 5 * ETH
    assert not isinstance(refusing("Mindful", REFUSE, "withdraw", ACCEPT), Proof)


@pytest.mark.parametrize("steps", [(REFUSE, "withdraw"), (REFUSE, Wait(60), "withdraw", ACCEPT)])
def test_a_user_refuses_during_one_call_and_no_longer(steps):
    assert "may only refuse ether during the story's last call" in refusing("Mindful", *steps).reason


def test_a_user_has_a_contract_only_under_the_assumption():
    with pytest.raises(InputError, match="aliceContract has an operator"):
        refusing("Careless", REFUSE, "withdraw", ACCEPT, assumes=())


def test_an_owners_gift_that_she_refuses_was_never_hers():
    world = deployment("Templates.TipJar")
    tip = Call(WALLET, world.target, "tip()", value=Num(5 * ETH, "ETH"))
    gift = Call("deployer", world.target, "pass(address)", (Ref(WALLET),), Num(5 * ETH, "ETH"))
    actors = (*world.scenario.actors, Actor(WALLET, "user", "alice"))
    steps = (tip, REFUSE, gift, ACCEPT)
    refusal = judge(replace(world.scenario, actors=actors, steps=steps, assumes=("refusing-recipient",)))
    assert "the payment is a gift and no claim of hers" in refusal.reason
