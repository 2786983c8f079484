import gzip
import json
import socket
from contextlib import ExitStack
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from evmassay.chain.anvil import Chain, Declined, anvil
from evmassay.chain.gate import READ_ONLY, gate
from evmassay.errors import InputError, ToolError

SECRET = "k3yOfTheUsersProvider"
HOLDER = "0x" + "33" * 20
MNEMONIC = "abandon " * 11 + "about"


def test_a_chain_starts_with_its_own_id_time_accounts_and_state(tmp_path):
    with anvil(Chain(timestamp=1000, accounts=0)) as first:
        first.rpc("anvil_setBalance", HOLDER, "0x9")
        (tmp_path / "state.json").write_bytes(
            gzip.decompress(bytes.fromhex(first.rpc("anvil_dumpState")[2:]))
        )
    chain = Chain(
        56, timestamp=1000, block_time=500, mnemonic=MNEMONIC, accounts=1, state=tmp_path / "state.json"
    )
    with anvil(chain) as node:
        assert node.rpc("eth_chainId") == "0x38"
        assert node.rpc("eth_getBlockByNumber", "0x0", False)["timestamp"] == hex(1000)
        assert node.rpc("eth_accounts") == ["0x9858effd232b4033e47d90003d41ec34ecaeda94"]
        assert node.rpc("anvil_getIntervalMining") == 500
        assert node.rpc("eth_getBalance", HOLDER, "latest") == "0x9"


def test_a_port_that_is_taken_is_an_error():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(ToolError, match="in use"),
        anvil(Chain(port=taken.getsockname()[1])),
    ):
        pass


def test_a_forks_address_is_in_no_process_list_error_or_answer():
    with ExitStack() as upstream, ExitStack() as stack:
        origin = upstream.enter_context(anvil(Chain(accounts=0)))
        origin.rpc("anvil_setBalance", HOLDER, "0x9")
        origin.rpc("evm_mine")
        public = upstream.enter_context(gate(origin, READ_ONLY))
        chain = Chain(accounts=0, fork_url=f"{public.url}/v2/{SECRET}", flags=("--retries=0",))
        fork = stack.enter_context(anvil(chain))
        assert fork.rpc("eth_getBalance", HOLDER, "latest") == "0x9"
        told = [repr(chain), *(" ".join(each.cmdline()) for each in psutil.Process().children())]
        upstream.close()
        call = {"id": 1, "method": "eth_getBalance", "params": ["0x" + "44" * 20, "latest"]}
        with pytest.raises(Declined, match=r"\[fork\]") as declined:
            fork.rpc(call["method"], *call["params"])
        with gate(fork, READ_ONLY) as opened:
            told.append(
                build_opener(ProxyHandler({})).open(opened.url, json.dumps(call).encode(), 60).read().decode()
            )
        assert "[fork]" in told[-1]
    with pytest.raises(ToolError, match="stopped as it started") as stopped, anvil(chain):
        pass
    assert SECRET not in " ".join((*told, str(declined.value), str(stopped.value)))


def test_a_forks_address_that_is_no_url_is_refused_without_quoting_it():
    with pytest.raises(InputError) as refused, anvil(Chain(fork_url=SECRET)):
        pass
    assert SECRET not in str(refused.value)
