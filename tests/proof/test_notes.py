"""What an attacker may know of signatures and secrets, and when."""

from dataclasses import replace

import pytest
from prover_stories import GRANTED_CHEQUE, PENDING_CHEQUE, PENDING_SECRET, REPLAYED_CHEQUE, SECRET
from support_prover import proved, refused, told

from evmassay.errors import InputError
from evmassay.proof.prover import judge
from evmassay.scenario.expressions import Noted, Num, Returned, Sign, Text, Worked
from evmassay.scenario.model import Call, Callback, Note

MEMPOOL = "assume visible-mempool"
CASHED = "bob: bank.cash(alice, bob, 1 ether, cheque.v, cheque.r, cheque.s)"
UNSEEN = ("careful victim", "the attacker uses cheque, which no honest transaction has shown her")
SHOWN_ONCE = """
setup:
    box = new HashLock()
attack:
    $prepare
    alice: box.lock{value: 1 ether}(keccak256(abi.encode($secret)))
    $reveal
    alice: box.lock{value: 5 ether}(keccak256(abi.encode($secret)))
    mallory: box.claim($secret)
way out:
    alice: box.claim($secret)
"""
REPLAYED_TO_THE_SENDER = """
setup:
    bank = new ReusableBearerCheques()
attack:
    alice: bank.deposit{value: 5 ether}()
    alice: note cheque = sign(alice, keccak256(abi.encode(1 ether)))
    $shown
    mallory: bank.cash(alice, 1 ether, cheque) 4 times
way out:
    alice: bank.withdraw()
"""


def test_a_signature_that_has_been_published_may_be_replayed():
    assert proved(REPLAYED_TO_THE_SENDER, shown="bob: bank.cash(alice, 1 ether, cheque)") == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 4 ETH. Mallory gains 4 ETH.",
    )


def test_a_signature_that_no_transaction_has_shown_is_private():
    assert refused(REPLAYED_TO_THE_SENDER, shown="") == UNSEEN


def test_a_signature_that_was_only_hashed_is_still_private():
    shown = "bob: bank.deposit{value: uint256(keccak256(abi.encode(cheque))) % 2}()"
    assert refused(REPLAYED_TO_THE_SENDER, shown=shown) == UNSEEN


def test_a_replay_that_only_pays_another_honest_user_leaves_them_no_poorer():
    assert refused(REPLAYED_CHEQUE, Bank="Cheques", shown=CASHED)[0] == "negation"


def test_a_signature_that_is_good_once_cannot_be_replayed():
    assert refused(REPLAYED_CHEQUE, Bank="OneTimeCheques", shown=CASHED) == (
        "completion",
        'in the attack, the call to bank.cash by Mallory fails: "spent"',
    )


def test_a_pending_signature_is_known_to_one_who_sees_the_mempool():
    assert proved(PENDING_CHEQUE, assume=MEMPOOL, first="") == (
        "theft",
        "Bob can collect 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.",
    )


def test_a_pending_signature_is_private_without_the_assumption():
    assert refused(PENDING_CHEQUE, assume="", first="") == UNSEEN


@pytest.mark.parametrize("first", ["carol: bank.withdraw()", "wait 1 days"])
def test_only_the_very_next_honest_call_is_pending(first):
    assert refused(PENDING_CHEQUE, assume=MEMPOOL, first=first) == UNSEEN


def test_a_signature_made_out_to_the_attacker_is_hers_under_a_grant():
    assert proved(GRANTED_CHEQUE, assume="assume limited-grant", Bank="Cheques", count=5) == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH, of which she was granted 1 ETH.",
    )


def test_cashing_a_granted_signature_once_is_no_theft():
    assert refused(GRANTED_CHEQUE, assume="assume limited-grant", Bank="Cheques", count=1) == (
        "ordinary path",
        "Mallory takes no more than she was granted",
    )


def test_nobody_signs_for_the_attacker_without_the_assumption():
    assert refused(GRANTED_CHEQUE, assume="", Bank="Cheques", count=5) == (
        "careful victim",
        "Alice names the attacker, or uses her results",
    )


def test_a_commitment_that_may_be_opened_in_the_same_block_protects_no_secret():
    assert proved(PENDING_SECRET, Box="HastyCommitReveal") == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.",
    )


@pytest.mark.parametrize("box", ["CommitReveal", "BlockCommitReveal"])
def test_a_pending_call_does_not_wait_for_an_attacker_who_needs_two_blocks(box):
    assert refused(PENDING_SECRET, Box=box) == (
        "careful victim",
        "the attacker may need more than one block, and a pending call does not wait",
    )


@pytest.mark.parametrize(
    ("prepare", "secret", "reason"),
    [
        (
            f"alice: note secret = {SECRET}",
            "secret",
            "the attacker uses secret, which no honest transaction has shown her",
        ),
        ("", "2**200 + 1", "the attacker knows a secret that the honest side has only ever hashed"),
    ],
    ids=["a note", "a literal"],
)
def test_a_preimage_is_secret_while_only_its_hash_is_on_the_chain(prepare, secret, reason):
    assert refused(SHOWN_ONCE, prepare=prepare, secret=secret, reveal="") == ("careful victim", reason)


def test_a_preimage_is_known_while_its_claim_is_pending():
    story = MEMPOOL + SHOWN_ONCE
    assert proved(story, prepare=f"alice: note secret = {SECRET}", secret="secret", reveal="") == (
        "theft",
        "Alice gets back 0 ETH; without Mallory, 6 ETH. Mallory gains 6 ETH.",
    )


WORD = Note("alice", "word", Num(7))
SIGNED = Note("alice", "signed", Sign("alice", Num(7)))


def takes(abi_type, expr):
    return Call("alice", "bank", f"f({abi_type})", (expr,))


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ((takes("uint256", Noted("word")), WORD), "no earlier note has the label 'word'"),
        ((Note("alice", "word", Noted("word")),), "no earlier note has the label 'word'"),
        ((WORD, WORD), "the label word is already used"),
        ((WORD, Call("alice", "bank", "f()", label="word")), "the label word is already used"),
        ((replace(WORD, label="a b"),), "the name 'a b' is not a plain identifier"),
        ((replace(WORD, actor="nobody"),), "no actor is named 'nobody'"),
        ((replace(WORD, value=Text("a")),), 'an expression of kind "text" does not fit the type bytes32'),
        ((WORD, takes("bytes32", Noted("word", "r"))), "the note word is no signature, so it has no parts"),
        ((WORD, takes("bytes", Noted("word"))), 'an expression of kind "noted" does not fit the type bytes'),
        ((SIGNED, takes("uint256", Noted("signed"))), 'kind "noted" does not fit the type uint256'),
        ((SIGNED, takes("bytes", Noted("signed", "r"))), 'kind "noted" does not fit the type bytes'),
        ((WORD, takes("uint256", Returned("word"))), "no earlier call has the label 'word'"),
        ((WORD, takes("uint256", Worked("word"))), "no earlier call has the label 'word'"),
        ((replace(SIGNED, actor="mallory"),), "an attacker can't sign with the key of alice"),
        ((Call("alice", "bank", "f()", times=0),), "a call is made 1 to 5,000 times"),
        ((Call("alice", "bank", "f()", times=5_001),), "a call is made 1 to 5,000 times"),
        (
            (Callback("malloryContract", (Call("malloryContract", "bank", "f()", times=2),)),),
            "a call in a callback is made once each time",
        ),
    ],
)
def test_a_malformed_note_or_count_is_an_error_that_names_its_step(steps, cause):
    scenario = told("setup:\n bank = new Bank()\n attack:\n malloryContract: reject")
    with pytest.raises(InputError, match=r"^Step \d of steps is malformed: ") as error:
        judge(scenario.with_steps(steps))
    assert str(error.value).endswith(f"{cause}.")


def test_a_note_has_no_place_in_the_way_out():
    with pytest.raises(InputError, match="Step 1 of way_out is malformed: the way out holds only calls"):
        judge(replace(told("setup:\n bank = new Bank()"), way_out=(WORD,)))
