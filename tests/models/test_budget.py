import asyncio
import threading

import pytest
from model_server import Reply, error, serving
from support_models import using

from evmassay.errors import InputError
from evmassay.models.errors import OutOfBudget
from evmassay.models.ledger import Ledger

PRICES = ("openai/gpt-4o=0,1000",)
"""A dollar for 1,000 tokens out."""


def longest(request):
    return Reply("so", usage=(10, request.max_tokens))


def asked(server, ledger, times=1, limits=None, **options):
    """How many of these concurrent requests were answered, and the attempt's models."""

    async def work(access):
        models = access.models(**(limits or {}))
        calls = (models.get("read").generate("hello") for _ in range(times))
        results = await asyncio.gather(*calls, return_exceptions=True)
        assert all(isinstance(each, OutOfBudget) for each in results if isinstance(each, Exception)), results
        return sum(not isinstance(each, Exception) for each in results), models

    return using(server, work, ledger, **{"prices": PRICES, "reply_tokens": 1000, "cache": False, **options})


def test_concurrent_requests_never_pass_the_cap_together():
    ledger = Ledger(max_cost=5.5)
    with serving(longest, latency=0.05) as server:
        answered, models = asked(server, ledger, 12)
    assert answered == len(server.requests) == 5
    assert ledger.committed == pytest.approx(5)
    assert "--max-cost 5.5" in models.account.stopped


def test_a_request_waits_for_reservations_to_come_back_rather_than_fail():
    with serving(lambda request: Reply("so", usage=(10, 10))) as server:
        assert asked(server, Ledger(max_cost=2.5), 12)[0] == 12
    assert server.most_active <= 2


def test_requests_that_the_cap_can_bear_run_at_once():
    together = threading.Barrier(3, timeout=60)

    def script(request):
        return "first" if request.number == 0 else str(together.wait())

    with serving(script) as server:
        assert asked(server, Ledger(max_cost=10), 4)[0] == 4


def test_a_server_that_bills_more_than_it_was_sent_is_believed_after_one_reply():
    ledger = Ledger(max_cost=35)
    with serving(lambda request: Reply("so", usage=(10_000, 1))) as server:
        asked(server, ledger, 12, prices=("openai/gpt-4o=1000,0",))
    assert ledger.committed == pytest.approx(30)


def test_the_last_reply_is_shortened_to_what_is_left_and_its_cut_blames_the_cap():
    ledger = Ledger(max_cost=3)
    with serving(lambda request: Reply("so", usage=(1, request.max_tokens), finish="length")) as server:
        answered, models = asked(server, ledger, reply_tokens=8000)
    assert (answered, server.requests[0].max_tokens) == (0, 3000)
    assert ledger.committed <= 3
    assert "cut off where --max-cost ran out" in models.account.stopped


def test_the_cap_holds_across_resumes_and_counts_what_a_kill_left_in_flight(tmp_path):
    file, at_the_kill = tmp_path / "spending.jsonl", []

    def script(request):
        at_the_kill.append(file.read_bytes())
        return Reply("so", usage=(10, 900))

    with serving(script) as server:
        assert asked(server, Ledger(file, 3.5), 2)[0] == 2
        file.write_bytes(at_the_kill[1] + b'{"format": 1, "id": "to')
        assert asked(server, Ledger(file, 3.5), 9)[0] == 1
    [spend] = Ledger(file).spend()
    assert (spend.requests, spend.dollars, spend.unconfirmed_dollars) == (3, 1.8, 1)


@pytest.mark.parametrize(
    "line", ["junk", '{"id": "a", "account": "", "stage": "", "model": "", "dollars": -9}']
)
def test_a_damaged_ledger_is_refused_rather_than_read_as_nothing_spent(tmp_path, line):
    (tmp_path / "spending.jsonl").write_text(f"{line}\n")
    with pytest.raises(InputError, match=r"spending\.jsonl:1 is not a record"):
        Ledger(tmp_path / "spending.jsonl")


@pytest.mark.parametrize("limits", [{"max_cost": 2.5}, {"max_tokens": 2500}])
def test_a_cases_limit_stops_only_that_case_and_saved_replies_count_against_it(limits):
    with serving(longest) as server:
        for _ in range(2):
            answered, models = asked(server, Ledger(max_cost=100), 5, limits, cache=True)
            assert (answered, models.account.stopped) == (2, None)
    assert len(server.requests) == 2


def test_a_reply_with_no_usage_is_charged_in_full_and_a_refused_request_not_at_all():
    ledger = Ledger(max_cost=2.5)
    with serving(lambda r: Reply("so", usage=None) if r.number else error(500, retry_after=0)) as server:
        assert asked(server, ledger, 5)[0] == 2
    [spend] = ledger.spend()
    assert (spend.requests, spend.dollars, spend.unconfirmed_dollars) == (3, 0, 2)


def test_a_cap_needs_a_price():
    with serving(longest) as server:
        with pytest.raises(InputError, match="--price openai/home-made="):
            asked(server, Ledger(max_cost=1), model="openai/home-made")
        assert asked(server, Ledger(), model="openai/home-made")[1].spend()[0].dollars is None


def test_spending_is_summed_by_account_and_stage_with_judges_last():
    async def work(access):
        await access.models("arm/1").get("grade", judge=True).generate("a")
        for account in ("arm/1", "arm/2", "army/1"):
            await access.models(account).get("read").generate("a")
        return access.ledger.spend("arm")

    with serving(lambda request: Reply("so", usage=(1000, 100, 400))) as server:
        read, grade = using(server, work)
    assert (read.requests, read.input_tokens, read.output_tokens, read.cache_read_tokens) == (
        2,
        2000,
        200,
        800,
    )
    assert read.dollars == pytest.approx(2 * (600 * 2.5 + 400 * 1.25 + 100 * 10) / 1e6)
    assert (grade.stage, grade.judge, grade.requests) == ("grade", True, 1)
