from support_search import ETH, deployed, deployment, names

from evmassay.plan.entries import Newcomer, has_explicit_entry


def entries(name):
    with deployed(name) as stage:
        return Newcomer(stage, "alice", deployment(name).numbers).entries()


def test_a_payable_deposit_is_a_way_in_and_a_withdrawal_is_not():
    [entry] = entries("Ways.Plain")
    assert (names(entry.calls), entry.paid) == (["deposit"], (5 * ETH,))


def test_a_fixed_price_is_taken_from_the_source():
    [entry] = entries("Ways.Ticketed")
    assert entry.paid == (37 * ETH // 100,)


def test_a_way_in_may_need_a_free_call_first():
    [entry] = entries("Ways.Registered")
    assert names(entry.calls) == ["register", "deposit"]


def test_tokens_are_paid_in_by_amount_and_nfts_by_id():
    assert [entry.paid for entry in entries("Deploying.Safe")] == [(0, 100 * ETH)]
    assert [entry.paid for entry in entries("Deploying.Cloakroom")] == [(0, 1)]


def test_a_transfer_and_the_call_that_credits_it_are_one_step():
    [entry] = entries("Ways.Pushed")
    assert names(entry.calls) == ["transfer", "book"]
    assert entry.calls[1].joined


def test_a_call_that_takes_nothing_is_a_use_but_no_way_in():
    with deployed("Ways.Guestbook") as stage:
        newcomer = Newcomer(stage, "alice")
        assert [names(use.calls) for use in newcomer.uses()] == [["sign"]]
        assert newcomer.entries() == []
        assert not has_explicit_entry(stage, 0)


def test_looking_for_ways_in_leaves_the_chain_as_it_was():
    with deployed("Ways.Registered") as stage:
        before = stage.holdings("alice"), stage.chain.now()
        assert Newcomer(stage, "alice").entries()
        assert (stage.holdings("alice"), stage.chain.now()) == before
