from support_prover import NO_HARM, funded, refused, told

from evmassay.proof.amounts import Amounts

POOL = """
setup:
    a = new StandInToken()
    b = new StandInToken()
    pool = new TwoTokenPool(a, b)
    $funding
attack:
    alice: pool.add($amounts)
    mallory: pool.add([0, 2_000_000])
way out:
    alice: pool.remove()
"""
FUNDING = "\n".join(funded("pool", "alice", "mallory", token=token) for token in "ab")


def test_more_of_what_she_paid_in_makes_up_for_a_loss_however_few_wei_it_is():
    assert refused(POOL, funding=FUNDING, amounts="[1e18, 1_000_000]") == NO_HARM


def test_equal_amounts_of_two_tokens_in_a_list_are_not_told_as_one_tokens():
    def units(amounts):
        scenario = told(POOL, funding=FUNDING, amounts=amounts)
        [listed] = Amounts(scenario).call(scenario.steps[0]).arguments
        return [item.unit for item in listed.items]

    assert units("[1e18 b, 1e18 b]") == [None, None]
    assert units("[2e18 b, 1e18 b]") == ["a", "b"]
