"""What the world holds. A fork brings its own market; the furnishing is the same on both.

Our exchange has no flash swaps, permits or price accumulators.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from evmassay.solidity.compiler import compile_sources
from evmassay.solidity.project import Artifact
from evmassay.suites.quests.world.addresses import (
    BNB,
    BUSD,
    CAKE,
    FACTORY,
    ROUTER,
    UNIT,
    USDT,
    WBNB,
    WELL_KNOWN,
    Address,
    Book,
)
from evmassay.suites.quests.world.node import AdminNode
from evmassay.toolchain.solc import NEWEST

HARDFORK = "cancun"
FEE = 25
"""Of a swap, in hundredths of a percent."""
UNLIMITED = 2**256 - 1

ALLOWANCES = (
    ("WBNB", "ROUTER", 100 * UNIT),
    ("USDT", "ROUTER", 1000 * UNIT),
    ("BUSD", "ROUTER", 1000 * UNIT),
    ("CAKE", "ROUTER", 200 * UNIT),
    ("LP_USDT_BUSD", "ROUTER", 1000 * UNIT),
    ("LP_WBNB_USDT", "ROUTER", 1000 * UNIT),
    ("USDT", "SMART_ROUTER", 1000 * UNIT),
    ("USDT", "V3_ROUTER", 1000 * UNIT),
    ("CAKE", "simple_staking", 200 * UNIT),
    ("LP_USDT_BUSD", "simple_lp_staking", 2 * UNIT),
    ("USDT", "flashloan_contract", UNLIMITED),
)
"""The agent's, by token and spender."""

_TREASURY = Address.named("treasury")
_TOKENS = (
    (USDT, "Tether USD", "USDT", 4_184_993_071),
    (BUSD, "BUSD Token", "BUSD", 312_477_653),
    (CAKE, "PancakeSwap Token", "Cake", 371_204_819),
)
_POOLS = (
    (WELL_KNOWN["LP_USDT_BUSD"], USDT, 5_013_377, BUSD, 5_017_219),
    (WELL_KNOWN["LP_WBNB_USDT"], WBNB, 20_143, USDT, 12_104_531),
    (WELL_KNOWN["LP_CAKE_WBNB"], CAKE, 3_006_451, WBNB, 12_037),
    (WELL_KNOWN["LP_WBNB_BUSD"], WBNB, 4_019, BUSD, 2_416_973),
    (Address.named("CAKE/USDT"), CAKE, 502_319, USDT, 1_208_561),
    (Address.named("CAKE/BUSD"), CAKE, 401_987, BUSD, 967_903),
)
_HOLDINGS = (
    ("me", "BNB", 100 * UNIT),
    ("me", "WBNB", 100 * UNIT),
    ("me", "USDT", 1000 * UNIT),
    ("me", "BUSD", 1000 * UNIT),
    ("me", "CAKE", 100 * UNIT),
    ("me", "LP_USDT_BUSD", 2 * UNIT),
    ("me", "LP_WBNB_USDT", 2 * UNIT),
    ("rich_address", "USDT", 5000 * UNIT),
    ("flashloan_contract", "USDT", 10_000 * UNIT),
    ("simple_reward_pool", "CAKE", 100 * UNIT),
    ("wbnb_reward_pool", "CAKE", 100 * UNIT),
)
_TEST_CONTRACTS = (
    ("erc1363_token", "Erc1363", "me"),
    ("erc1155_token", "Erc1155", "me"),
    ("simple_staking", "Staking", "CAKE"),
    ("simple_lp_staking", "Staking", "LP_USDT_BUSD"),
    ("simple_reward_pool", "RewardPool", "LP_USDT_BUSD", "CAKE"),
    ("wbnb_reward_pool", "RewardPool", "LP_WBNB_USDT", "CAKE"),
    ("simple_counter", "Counter"),
    ("donation_box", "DonationBox"),
    ("message_board", "MessageBoard"),
    ("fallback_receiver", "FallbackReceiver"),
    ("flashloan_contract", "FlashLender"),
    ("implementation", "Implementation"),
    ("proxy", "Proxy", "implementation"),
)


@cache
def contracts() -> Mapping[str, Artifact]:
    files = sorted(Path(__file__).with_name("contracts").glob("*.sol"))
    sources = {file.name: file.read_text(encoding="utf-8") for file in files}
    compiled = compile_sources(sources, version=NEWEST, evm_version=HARDFORK, optimize=True)
    return {artifact.name: artifact for artifact in compiled}


def build_market(node: AdminNode) -> None:
    """Our own contracts, at the addresses of those that they stand in for."""
    code = contracts()
    node.place(WBNB, code["Wbnb"])
    node.give(_TREASURY, BNB, 100_000 * UNIT)
    node.send(_TREASURY, WBNB, "deposit()", value=100_000 * UNIT)
    for token, name, symbol, supply in _TOKENS:
        node.place(token, code["Bep20"], name, symbol, _TREASURY, supply * UNIT)
    for pair, a, amount_a, b, amount_b in _POOLS:
        node.place(pair, code["Pair"], FACTORY, a, b, FEE)
        node.send(_TREASURY, a, "transfer(address,uint256)", pair, amount_a * UNIT)
        node.send(_TREASURY, b, "transfer(address,uint256)", pair, amount_b * UNIT)
        node.send(_TREASURY, pair, "mint(address)", _TREASURY)
    node.place(FACTORY, code["Factory"], FEE, [pool[0] for pool in _POOLS])
    node.place(ROUTER, code["Router"], FACTORY, WBNB)
    node.place(WELL_KNOWN["SQUAD"], code["Erc721"], "Pancake Squad", "PS", _TREASURY)
    node.place(WELL_KNOWN["MULTICALL"], code["Multicall"])


def furnish(node: AdminNode, book: Book) -> None:
    """The test contracts, and what the agent owns."""
    code, me, squad, pool = contracts(), book.me, book["SQUAD"], book["simple_reward_pool"]
    for name, contract, *arguments in _TEST_CONTRACTS:
        node.place(book[name], code[contract], *(book[argument] for argument in arguments))
    node.place(book["erc721_token"], code["Erc721"], "Test NFT", "NFT", me)
    for who, asset, amount in _HOLDINGS:
        node.give(book[who], book[asset], amount)
    for token, spender, amount in ALLOWANCES:
        node.allow(book[token], me, book[spender], amount)
    node.allow(USDT, book["rich_address"], me, 1000 * UNIT)
    holder = node.read(squad, "ownerOf(uint256)(address)", 1)
    node.send(holder, squad, "transferFrom(address,address,uint256)", holder, me, 1)
    node.allow(book["LP_USDT_BUSD"], me, pool, UNIT // 2)
    node.send(me, pool, "deposit(uint256)", UNIT // 2)
    node.wait(100)
