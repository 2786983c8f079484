from support_search import search


def test_forged_credit_that_can_be_redeemed_is_a_theft_of_its_cause():
    [found], _ = search("Gravest.RedeemableCredit", 30_000)
    assert (found.proof.harm.kind, found.cause.function) == ("theft", "transfer")
