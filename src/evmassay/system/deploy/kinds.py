"""Which of our stand-ins can be the outside contract behind an address, judged by how it is used."""

from dataclasses import dataclass

from evmassay.plan.guesses import says
from evmassay.scenario import codes
from evmassay.scenario.abi import function_name

PERSON_NAMES = "owner admin holder recipient receiver wallet treasury beneficiary manager minter to account"
TOKEN_NAMES = (
    "token asset underlying currency currencies coin collateral stable stablecoin erc20 usdc usdt dai weth"
)

_WRAPPED_NAMES = "weth wrapped wnative wbnb wmatic wavax wftm"
_NFT_ONLY = frozenset({"ownerOf", "getApproved", "setApprovalForAll", "isApprovedForAll"})
_TOKEN_MOVES = frozenset({"transferFrom", "safeTransfer", "safeTransferFrom", "balanceOf", "forceApprove"})
_METADATA = frozenset({"decimals", "name", "symbol"})
_MARKS = {
    codes.STAND_IN_MULTI_TOKEN: (
        "safeTransferFrom(address,address,uint256,uint256,bytes) balanceOf(address,uint256) "
        "safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)"
    ),
    codes.STAND_IN_VAULT: (
        "redeem(uint256,address,address) withdraw(uint256,address,address) convertToAssets(uint256) "
        "convertToShares(uint256) previewRedeem(uint256)"
    ),
    codes.STAND_IN_FEED: "latestRoundData() latestAnswer()",
    codes.STAND_IN_ROUTER: (
        "WETH() getAmountsOut(uint256,address[]) getAmountsIn(uint256,address[]) "
        "swapExactTokensForTokens(uint256,uint256,address[],address,uint256) "
        "swapExactETHForTokens(uint256,address[],address,uint256) "
        "swapExactTokensForETH(uint256,uint256,address[],address,uint256) "
        "swapExactETHForTokensSupportingFeeOnTransferTokens(uint256,address[],address,uint256) "
        "swapExactTokensForETHSupportingFeeOnTransferTokens(uint256,uint256,address[],address,uint256) "
        "addLiquidity(address,address,uint256,uint256,uint256,uint256,address,uint256) "
        "addLiquidityETH(address,uint256,uint256,uint256,address,uint256)"
    ),
    codes.STAND_IN_FACTORY: "createPair(address,address) getPair(address,address)",
    codes.STAND_IN_PAIR: "getReserves() price0CumulativeLast() swap(uint256,uint256,address,bytes)",
    codes.STAND_IN_REGISTRY: (
        "setInterfaceImplementer(address,bytes32,address) getInterfaceImplementer(address,bytes32)"
    ),
}
"""Any one of these signatures points to the stand-in."""


@dataclass(frozen=True)
class Usage:
    names: str
    """Of the parameter and of the variables that keep it."""
    signatures: frozenset[str]
    """What the types that it is given declare."""
    called: frozenset[str]
    """The members that are called on it, library helpers among them."""

    @property
    def offered(self) -> frozenset[str]:
        return frozenset(map(function_name, self.signatures))

    @property
    def is_no_token(self) -> bool:
        """It has balances, as a farm has, but nobody can transfer them."""
        is_moved = any("transfer" in name.lower() for name in (*self.offered, *self.called))
        return not (is_moved or self.is_served_by(codes.STAND_IN_TOKEN))

    def is_served_by(self, kind: str) -> bool:
        """A stand-in that lacks a function would make the calls that need it fail for no fault of theirs."""
        has = self.signatures & codes.built_in(kind).by_signature.keys()
        return self.called & self.offered <= set(map(function_name, has))


def stand_in_for(usage: Usage) -> str | None:
    marked = [kind for kind, marks in _MARKS.items() if not usage.signatures.isdisjoint(marks.split())]
    if _is_wrapped_ether(usage):
        marked.append(codes.STAND_IN_WETH)
    elif (
        "mint" in usage.called
        and "mint(address,uint256)" in usage.signatures
        and not usage.offered & _NFT_ONLY
    ):
        marked.append(codes.STAND_IN_ISSUED)
    elif "permit" in usage.called:
        marked.append(codes.STAND_IN_PERMIT_TOKEN)
    return next(filter(usage.is_served_by, marked), None) or _plain_token(usage)


def _is_wrapped_ether(usage: Usage) -> bool:
    wraps = not usage.signatures.isdisjoint(("deposit()", "withdraw(uint256)"))
    is_token = not usage.offered.isdisjoint(("transfer", "transferFrom", "approve"))
    if says(usage.names, _WRAPPED_NAMES):
        return wraps or is_token or not (usage.signatures or says(usage.names, PERSON_NAMES))
    return "deposit()" in usage.signatures and is_token and bool(usage.called & {"deposit", "withdraw"})


def _plain_token(usage: Usage) -> str | None:
    known, names = usage.offered or usage.called, usage.names
    if known & _NFT_ONLY or (
        known and not known & {"transfer", "safeTransfer"} and says(names, "nft collection 721")
    ):
        return codes.STAND_IN_NFT
    if known & _TOKEN_MOVES or "transfer" in usage.offered:
        return codes.STAND_IN_TOKEN
    if known - _METADATA or says(names, PERSON_NAMES):
        return None
    if says(names, "nft collection erc721"):
        return codes.STAND_IN_NFT
    return codes.STAND_IN_TOKEN if says(names, TOKEN_NAMES) else None
