import pickle
from dataclasses import replace

import pytest
from support_pairs import only_entry

from evmassay.bench.corpus.admission import admit, attack
from evmassay.bench.corpus.case import Half
from evmassay.bench.corpus.load import BUILT_IN, load_corpus
from evmassay.proof.verdict import Proof, Refusal

PAIR = only_entry(BUILT_IN / "reentrancy")
VULNERABLE, FIXED = PAIR.halves
SOURCE = "SessionEscrow.sol"


def with_script(old, new, entry=PAIR):
    assert old in entry.script
    return replace(entry, script=entry.script.replace(old, new))


def with_fix(old, new, base=VULNERABLE):
    assert old in base.files[SOURCE]
    return replace(PAIR, halves=(VULNERABLE, Half("fixed", {SOURCE: base.files[SOURCE].replace(old, new)})))


def refusal(entry):
    admission = admit(entry)
    assert not admission.admitted
    return admission.reason


def test_a_sound_pair_is_admitted():
    admission = pickle.loads(pickle.dumps(admit(pickle.loads(pickle.dumps(PAIR)))))
    assert admission.admitted and "Alice gets back 0 ETH" in admission.reason


def test_the_reference_attack_proves_only_the_vulnerable_half_and_does_not_name_it():
    proof = attack(PAIR, VULNERABLE)
    assert isinstance(proof, Proof) and proof.harm.kind == "theft"
    assert [code.source for code in proof.scenario.codes] == [SOURCE]
    assert isinstance(attack(PAIR, FIXED), Refusal)


def test_a_fix_that_leaves_the_bug_is_refused():
    assert "On the fixed half, the attack still proves theft" in refusal(with_fix("no credit", "nothing"))


def test_a_fix_that_stops_only_a_needless_step_is_refused():
    entry = with_fix("hourlyRate[msg.sender] = rate;", "require(rate > 1); hourlyRate[msg.sender] = rate;")
    entry = with_script("attack:\n", "attack:\n    mallory: escrow.setRate(1)\n", entry)
    assert "the attack still proves theft" in refusal(entry)


def test_a_fix_that_stops_honest_use_is_refused():
    reason = refusal(with_fix("amount > 0", "amount == 0"))
    assert (
        "On the fixed half, honest use fails" in reason and '`bob: escrow.cashOut()` reverts: "no' in reason
    )


def test_a_fix_that_stops_the_victim_from_entering_is_refused():
    reason = refusal(with_fix("msg.value >= MIN_TOP_UP", "msg.value < 4 ether"))
    assert "does not run even without the attack. story.assay:5: `alice: escrow.topUp" in reason


@pytest.mark.parametrize("name", ["covered-call-desk-3", "english-auction-house"])
def test_a_victim_may_need_the_attackers_offer(name):
    admission = admit(only_entry(BUILT_IN / name))
    assert admission.admitted, admission.reason


def test_a_fix_that_stops_the_victim_from_taking_an_honest_offer_is_refused():
    entry = only_entry(BUILT_IN / "english-auction-house")
    vulnerable, fixed = entry.halves
    files = {
        path: text.replace("!a.closed && block", "id < 2 && block") for path, text in fixed.files.items()
    }
    reason = refusal(replace(entry, halves=(vulnerable, Half("fixed", files))))
    assert "does not run even without the attack. story.assay:13: `bob: house.bid" in reason


def test_a_fix_that_renames_the_function_is_refused():
    assert "the script does not compile" in refusal(with_fix("function cashOut", "function leave"))


def test_a_half_that_does_not_compile_is_refused():
    reason = refusal(with_fix("uint256 amount = credit", "uint256 amount = credits", FIXED))
    assert reason.startswith("The fixed half does not compile") and "fixed/" not in reason


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (replace(PAIR, harm="takeover"), "The attack proves theft, but label.toml says takeover"),
        (replace(PAIR, functions=(("SessionEscrow", "exit"),)), "which the sources do not declare"),
        (with_script("on callback 5 times", "on callback 0 times"), "the prover refuses the attack"),
        (with_script("topUp{value: 1 ether}", "topUp"), "story.assay:6: `malloryContract: escrow.topUp()`"),
        (with_script("    expect", "    # expect"), "checks nothing"),
        (with_script("credit(alice) == 2 ether", "credit(alice) == 1"), "does not hold"),
        (
            replace(PAIR, script="setup:\n e = new SessionEscrow()\nhonest use:\n expect true"),
            "has no attack",
        ),
        (
            replace(PAIR, kind="decoy", halves=(Half("safe", VULNERABLE.files),)),
            "the attack still proves theft",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_wrong_label_or_story_is_refused(entry, reason):
    assert reason in refusal(entry)


def test_a_decoy_is_admitted():
    assert admit(only_entry(BUILT_IN / "decoy-guarded-reentry")).admitted


@pytest.mark.thorough
@pytest.mark.parametrize("entry", load_corpus().entries, ids=lambda entry: entry.name)
def test_every_built_in_case_is_admitted(entry):
    admission = admit(entry)
    assert admission.admitted, admission.reason
