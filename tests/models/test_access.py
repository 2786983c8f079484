import asyncio
import socket
import time

import pytest
from inspect_ai.model import ChatMessageUser, ContentText, get_model
from inspect_ai.tool import ToolDef
from model_server import KEY, MODEL, Reply, call, error, serving, turns
from support_models import using

from evmassay.errors import InputError
from evmassay.models.access import Access, acting
from evmassay.models.asking import converse
from evmassay.models.errors import Unavailable
from evmassay.models.options import ModelOptions


def numbered(request):
    return f"reply {request.number}"


async def hello(access, **attempt):
    return (await access.models(**attempt).get("read").generate("hello")).completion


def test_a_resumed_attempt_gets_its_saved_replies_and_no_repeat_or_vote_shares_one():
    async def work(access):
        replies = []
        for attempt in ({"draw": "1"}, {"draw": "2"}, {"draw": "1", "account": "other arm"}):
            models = access.models(**attempt)
            replies += [(await models.get("vote", draw=n).generate("hello")).completion for n in (0, 1, 1)]
        return replies

    with serving(numbered) as server:
        first = using(server, work)
        assert len(set(first)) == len(server.requests) == 9
        assert using(server, work) == first
        assert len(server.requests) == 9
        assert set(using(server, work, cache=False)).isdisjoint(first)


def test_two_servers_share_no_reply_even_if_the_environment_names_them(monkeypatch):
    for text in ("one", "two"):
        with serving(turns(text)) as server:
            monkeypatch.setenv("OPENAI_BASE_URL", server.url)
            assert using(server, hello, base_url=None) == text


def test_a_rate_limit_holds_back_every_request_for_as_long_as_the_server_asks():
    arrivals = []

    def script(request):
        arrivals.append(time.monotonic())
        return numbered(request) if request.number else error(429, retry_after=0.3)

    async def work(access):
        first = asyncio.create_task(hello(access))
        while not any(each.requests and not each.unconfirmed_dollars for each in access.ledger.spend()):
            await asyncio.sleep(0.005)
        return {await hello(access, draw="later"), await first}

    with serving(script) as server:
        assert using(server, work) == {"reply 1", "reply 2"}
    assert min(arrivals[1:]) - arrivals[0] >= 0.3


@pytest.mark.parametrize(
    ("reply", "requests", "cause"),
    [
        (error(429, "Slow down", retry_after=0), 2, "2 times: status 429, Slow down"),
        (error(429, "Not today", retry_after=86400), 1, "a wait of 86400 s"),
        (error(429, "No credit", "insufficient_quota"), 1, "No credit"),
        (error(503, retry_after=0), 2, "status 503"),
        (error(404, "No such model", "model_not_found"), 1, "No such model. Check the model's name"),
        (error(401, f"Wrong key {KEY}"), 1, r"Wrong key \[key\]. Check the key"),
        (Reply(body=b"<html>\xff\xfe"), 2, "could not be read"),
        (Reply(body=b'{"id": "1", "model": "m", "choices": []}'), 2, "no reply|could not be read"),
    ],
)
def test_a_failure_is_retried_if_it_may_pass_and_then_stated(reply, requests, cause):
    with serving(lambda request: reply) as server, pytest.raises(Unavailable, match=cause):
        using(server, hello, retries=1)
    assert len(server.requests) == requests


def test_a_time_out_is_retried_and_may_have_been_billed():
    async def work(access):
        models = access.models()
        with pytest.raises(Unavailable, match=r"2 times: no answer within 0\.05 s"):
            await models.get("read").generate("hello")
        return models

    with serving(numbered, latency=600) as server:
        models = using(server, work, request_timeout=0.05, retries=1)
    assert models.account.outage
    assert models.spend()[0].unconfirmed_dollars > 0.3


def test_a_server_that_is_down_costs_nothing():
    async def work(access):
        with pytest.raises(Unavailable, match="could not be reached"):
            await hello(access)
        return access.ledger.committed

    with serving(numbered) as server, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert using(server, work, retries=0, base_url=f"http://127.0.0.1:{deaf.getsockname()[1]}/v1") == 0


@pytest.mark.parametrize(
    ("options", "key", "message"),
    [
        ({}, None, r"OPENAI_API_KEY.*\.env files are not read"),
        ({}, f"{KEY}\n", "holds a line break"),
        ({"model": "gpt-5"}, KEY, "PROVIDER/MODEL"),
        ({"model": "opnai/gpt-5"}, KEY, "not recognized"),
        ({"base_url": "localhost:8080"}, KEY, "must be a web address"),
        ({"base_url": f"http://me:{KEY}@127.0.0.1/v1"}, KEY, "no password"),
        ({"model_args": (KEY,)}, KEY, "NAME=VALUE"),
        ({"model_args": (f"api_key={KEY}",)}, KEY, "can't set api_key"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_before_any_request(monkeypatch, options, key, message):
    monkeypatch.setenv("OPENAI_API_KEY", key) if key else monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    chosen = ModelOptions(**{"model": MODEL, **options})
    with pytest.raises(InputError, match=message) as refusal:
        Access(chosen).open(chosen.model)
    assert KEY not in str(refusal.value)


def test_the_base_url_and_key_go_to_one_provider_only(monkeypatch):
    with serving(numbered) as own, serving(numbered) as other:
        monkeypatch.setenv("OTHER_BASE_URL", other.url)
        monkeypatch.setenv("OTHER_API_KEY", "key-of-the-other")

        async def work(access):
            await hello(access, model="openai/gpt-5")
            await hello(access, model="openai-api/other/small")

        using(own, work, api_key="key-that-was-given")
    assert [each.headers["authorization"] for each in own.requests] == ["Bearer key-that-was-given"]
    assert [each.headers["authorization"] for each in other.requests] == ["Bearer key-of-the-other"]


def test_tokens_are_counted_with_no_tokenizer_to_download(monkeypatch):
    monkeypatch.setattr("tiktoken.get_encoding", lambda name: pytest.fail("a tokenizer was wanted"))

    async def work(access):
        await hello(access, model="mockllm/model")
        return await access.models().get("read").count_tokens("twelve bytes")

    with serving(numbered) as server:
        assert using(server, work) == 4


def test_anyones_agent_is_metered_through_the_active_model():
    async def work(access):
        with acting(access.models().get("theirs")):
            await get_model().generate("hello")
        return access.ledger.spend()

    with serving(numbered) as server:
        assert [(each.stage, each.requests) for each in using(server, work)] == [("theirs", 1)]


@pytest.mark.parametrize("wrap", [str, lambda text: [ContentText(text=text)]])
def test_tool_output_that_is_not_utf_8_reaches_the_model_as_text(wrap):
    async def cat():
        """Show the file."""
        return wrap(b"caf\xe9 au lait".decode(errors="surrogateescape"))

    async def work(access):
        messages = [ChatMessageUser(content="go")]
        model, tools = access.models().get("read"), [ToolDef(cat)]
        await converse(model, messages, tools, steps=3, done=lambda: messages[-1].text == "seen", nudge="")

    with serving(turns(call("cat"), "seen")) as server:
        using(server, work)
    [result] = server.requests[-1].results
    assert result.strip() in ("caf? au lait", "caf\ufffd au lait")


@pytest.mark.slow
def test_anthropic_is_asked_to_cache_the_prompt():
    pytest.importorskip("anthropic")
    message = (
        b'{"id": "m", "type": "message", "role": "assistant", "model": "claude-sonnet-4-5",'
        b'"content": [{"type": "text", "text": "hi"}], "stop_reason": "end_turn", "usage":'
        b'{"input_tokens": 10, "output_tokens": 100, "cache_creation_input_tokens": 1000}}'
    )

    async def work(access):
        return await hello(access), access.ledger.committed

    with serving(lambda request: Reply(body=message)) as server:
        server.route = "/v1/messages"
        address = server.url.removesuffix("/v1")
        options = {"model": "anthropic/claude-sonnet-4-5", "model_args": ("streaming=false",)}
        text, dollars = using(server, work, base_url=address, api_key=KEY, reply_tokens=1000, **options)
    assert "cache_control" in str(server.requests[0].body)
    assert (text, dollars) == ("hi", pytest.approx((10 * 3 + 1000 * 3.75 + 100 * 15) / 1e6))
