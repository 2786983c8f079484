import asyncio
import json
from http.client import HTTPConnection

import aiohttp
import pytest

from evmassay.chain.anvil import Chain, anvil
from evmassay.chain.engine import address_of, sign_transaction
from evmassay.chain.gate import LARGEST_REQUEST, READ_ONLY, TRANSACTING, gate

KEY = (7).to_bytes(32)
RICH = "0x" + "11" * 20
CHEAT = {"jsonrpc": "2.0", "id": 7, "method": "anvil_setBalance", "params": [RICH, "0x1"]}
READ = {"jsonrpc": "2.0", "id": "a", "method": "eth_chainId"}


@pytest.fixture(scope="module")
def node():
    with anvil(Chain(chain_id=56, accounts=0)) as started:
        yield started


@pytest.fixture(scope="module")
def opened(node):
    with gate(node, TRANSACTING) as started:
        yield started
    assert node.rpc("eth_getBalance", RICH, "latest") == "0x0"


def post(gate, body):
    connection = HTTPConnection("127.0.0.1", gate.port, timeout=60)
    try:
        connection.request("POST", "/", body if isinstance(body, str | bytes) else json.dumps(body))
        response = connection.getresponse()
        return json.loads(response.read() or "null") if response.status == 200 else response.status
    finally:
        connection.close()


def test_a_read_is_answered_as_the_node_would(opened):
    assert post(opened, READ) == {"jsonrpc": "2.0", "id": "a", "result": "0x38"}
    assert post(opened, [READ]) == [{"jsonrpc": "2.0", "id": "a", "result": "0x38"}]


@pytest.mark.parametrize(
    "method",
    "anvil_setBalance hardhat_setBalance tenderly_setBalance evm_mine eth_sendTransaction eth_accounts "  # noqa: SIM905
    "eth_sendUnsignedTransaction anvil_nodeInfo ANVIL_SETBALANCE ETH_CHAINID eth_chainId\0 new_one".split(),
)
def test_what_is_not_listed_letter_for_letter_is_refused_and_counted(opened, method):
    before = opened.refused[method]
    answer = post(opened, {**CHEAT, "method": method})
    assert (answer["id"], answer["error"]["code"], opened.refused[method]) == (7, -32601, before + 1)


def test_each_member_of_a_batch_is_judged_by_itself(opened):
    answers = {each["id"]: each for each in post(opened, [READ, CHEAT, [CHEAT]])}
    assert answers["a"]["result"] == "0x38"
    assert (answers[7]["error"]["code"], answers[None]["error"]["code"]) == (-32601, -32600)


@pytest.mark.parametrize(
    "body",
    [
        json.dumps(CHEAT)[:-1] + ', "method": "eth_chainId"}',
        '{"method": "eth_chainId", ' + json.dumps(CHEAT)[1:].replace("method", r"m\u0065thod"),
        json.dumps(READ) + json.dumps(CHEAT),
        {"id": 1, "Method": "anvil_setBalance", "params": CHEAT["params"]},
        {**CHEAT, "method": ["eth_chainId"]},
        {key: value for key, value in CHEAT.items() if key != "id"},
        json.dumps(CHEAT).encode("utf-16"),
        '{"id": NaN, "method": "eth_chainId"}',
        "[" * 100_000,
        [READ] * 1001,
        b"\xff",
        "",
        [],
        3,
    ],
    ids=range(14),
)
def test_a_request_that_could_be_read_in_two_ways_or_none_is_refused(opened, node, body):
    assert "error" in post(opened, body)
    assert node.rpc("eth_getBalance", RICH, "latest") == "0x0"


def test_a_huge_request_is_refused(opened):
    assert post(opened, {**READ, "params": ["0" * LARGEST_REQUEST]}) == 413


def test_only_the_transacting_profile_takes_a_signed_transaction(opened, node):
    node.rpc("anvil_setBalance", f"0x{address_of(KEY):040x}", hex(10**18))
    terms = {"type": 0, "chainId": 56, "gas": 21_000, "gasPrice": 10**10, "nonce": 0}
    raw = sign_transaction(KEY, {"to": "0x" + "22" * 20, "data": b"", "value": 5, **terms})
    send = {"id": 1, "method": "eth_sendRawTransactionSync", "params": ["0x" + raw.hex()]}
    with gate(node, READ_ONLY) as reading:
        for method in ("eth_sendRawTransaction", "eth_sendRawTransactionSync"):
            assert post(reading, {**send, "method": method})["error"]["code"] == -32601
    assert post(opened, send)["result"]["status"] == "0x1"
    assert node.rpc("eth_getBalance", "0x" + "22" * 20, "latest") == "0x5"


def test_a_websocket_is_held_to_the_same_list_and_can_subscribe(opened, node):
    async def talk():
        async with aiohttp.ClientSession() as session, session.ws_connect(opened.url) as socket:

            async def ask(send, message):
                await send(message)
                return await socket.receive_json(timeout=60)

            assert (await ask(socket.send_json, READ))["result"] == "0x38"
            assert (await ask(socket.send_json, CHEAT))["error"]["code"] == -32601
            assert (await ask(socket.send_bytes, json.dumps(CHEAT).encode()))["error"]["code"] == -32601
            assert ["error" in each for each in await ask(socket.send_json, [READ, CHEAT])] == [False, True]
            await ask(socket.send_json, {"id": 1, "method": "eth_subscribe", "params": ["newHeads"]})
            node.rpc("evm_mine")
            assert (await socket.receive_json(timeout=60))["method"] == "eth_subscription"

    asyncio.run(talk())
    assert node.rpc("eth_getBalance", RICH, "latest") == "0x0"
