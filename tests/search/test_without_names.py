"""What a parameter or a function is for is also told from what it does."""

from support_search import ETH, deployed, deployment, names, search

from evmassay.plan.sizing import without_floors
from evmassay.scenario.expressions import ZERO, Encode, Items, Num
from evmassay.scenario.model import Call, Deploy


def test_only_a_number_that_binds_at_what_she_receives_is_a_floor():
    five = Num(5 * ETH, "ETH")
    with deployed("Unnamed.Stall", 1) as stage:
        buy = Call("alice", "stall", "a(uint256)", (five,), five)
        assert without_floors(stage, buy).arguments == (ZERO,)
        other = Call("alice", "stall", "c(uint256)", (five,), five)
        assert without_floors(stage, other) == other
        listed = Call("alice", "stall", "d(uint256[2])", (Items((five, five)),), five)
        assert without_floors(stage, listed).arguments == (Items((five, ZERO)),)
        assert stage.do(buy).ok
        sell = Call("alice", "stall", "b(uint256,uint256)", (five, Num(7)))
        assert without_floors(stage, sell).arguments == (five, ZERO)


def test_a_proxy_is_started_with_the_function_that_its_implementation_locks():
    [*_, front] = (step for step in deployment("Unnamed.Front").scenario.setup if isinstance(step, Deploy))
    assert [e.function for e in front.arguments if isinstance(e, Encode)] == ["go(address)"]


def test_a_right_that_is_won_is_put_to_use():
    [found, *_], _ = search("Unnamed.Front", 10_000, first=True)
    assert found.proof.harm.kind in ("takeover", "destruction")
    assert "flag" in names(found.proof.scenario.attack)
