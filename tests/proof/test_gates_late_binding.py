import re

import pytest
from support_prover import NO_HARM, proved, refused, told

from evmassay.proof.prover import judge
from evmassay.proof.verdict import Refusal

STORY = """
setup:
    bank = new $Bank()
attack:
    alice: bank.deposit{value: 5 ether}()
    mallory: bank.$call
"""
ALL_FIVE = ("theft", "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH.")
LUCK = re.compile(r"it rests on luck or on one set of keys: draw \d+ of 20 shows none")


@pytest.mark.parametrize("call", ["byKey()", "byTime()", "byBlockHash()"])
def test_an_attack_that_works_three_times_in_four_is_luck(call):
    scenario = told(STORY, Bank="LuckyBank", call=call)
    verdicts = (judge(scenario, seed) for seed in range(20))
    # An unlucky first draw shows no harm at all, and so never reaches this gate.
    refusal = next(each for each in verdicts if each != Refusal(*NO_HARM))
    assert refusal.gate == "late binding" and LUCK.fullmatch(refusal.reason)


def test_a_number_that_the_attacker_can_work_out_is_no_luck():
    assert proved(STORY, Bank="GuessedBank", call="byGuess((now + 1) % 1_000_003)") == ALL_FIVE


def test_prevrandao_is_drawn_although_the_engine_keeps_it_at_zero():
    gate, reason = refused(STORY, Bank="RandaoBank", call="byLuck()")
    assert gate == "late binding" and LUCK.fullmatch(reason)


def test_a_sure_theft_from_a_contract_that_reads_prevrandao_is_proved():
    assert proved(STORY, Bank="RandaoBank", call="surely()") == ALL_FIVE


def test_the_same_scenario_gets_the_same_proof():
    scenario = told(STORY, Bank="RandaoBank", call="surely()")
    assert judge(scenario) == judge(scenario)
