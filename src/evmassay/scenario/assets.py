"""The things of value in a world: ether, and whatever behaves as a token."""

from dataclasses import dataclass

from evmassay.scenario.abi import function_name, is_uint
from evmassay.scenario.expressions import ETHER, Balance, Expr, Ref, View
from evmassay.scenario.model import Call, Code, Scenario, Step

BALANCE_OF = "balanceOf(address)"
TRANSFER = "transfer(address,uint256)"
TRANSFER_FROM = "transferFrom(address,address,uint256)"
APPROVE = "approve(address,uint256)"
APPROVE_ALL = "setApprovalForAll(address,bool)"
MINT = "mint(address,uint256)"
OWNER_OF = "ownerOf(uint256)"
TOTAL_SUPPLY = "totalSupply()"

TOKEN_PLUMBING = frozenset(
    {
        TRANSFER,
        TRANSFER_FROM,
        APPROVE,
        APPROVE_ALL,
        "increaseAllowance(address,uint256)",
        "decreaseAllowance(address,uint256)",
        "safeTransferFrom(address,address,uint256)",
        "safeTransferFrom(address,address,uint256,bytes)",
        "permit(address,address,uint256,uint256,uint8,bytes32,bytes32)",
    }
)
"""The standard ways to hand a token to someone. They are no way into or out of a contract."""


WRAPPING = ("deposit()", "withdraw(uint256)")
LISTEN = "listenToTransfers(bool)"
OPEN_TO_ALL = TOKEN_PLUMBING | {"", *WRAPPING, LISTEN, "createPair(address,address)"}
"""What anybody may call on a mock: also wrapped ether's functions, our token's hooks, and a V2 factory."""


@dataclass(frozen=True)
class Asset:
    name: str
    """`ETH`, or the name of the token's contract."""
    view: str = ""
    decimals: int = 18
    is_nft: bool = False

    def held_by(self, holder: str) -> Expr:
        return View(self.name, self.view, (Ref(holder),)) if self.view else Balance(holder)

    @property
    def whole(self) -> int:
        return int(10**self.decimals)


ETH = Asset(ETHER)

Holdings = tuple[int, ...]
"""An amount of each of a stage's assets, in their order."""


def dust(asset: Asset) -> int:
    """The least amount that counts."""
    return max(asset.whole // 10**6, 1)


def usual_amount(asset: Asset, held: int) -> int:
    usual = (5 if asset.name == ETHER else 100) * asset.whole
    if held >= usual * 1_000:
        return usual
    # She keeps most of a scarce token, so that larger stakes can still be tried.
    return min(usual, 10 ** max(len(str(held)) - 2, 0))


def minus(left: Holdings, right: Holdings) -> Holdings:
    return tuple(a - b for a, b in zip(left, right, strict=True))


def ledger_views(code: Code) -> list[str]:
    """The views that give one number for an account, `balanceOf` first."""
    found = [
        f.signature
        for f in code.functions
        if f.is_view
        and [p.type for p in f.inputs] == ["address"]
        and len(f.outputs) == 1
        and is_uint(f.outputs[0].type)
    ]
    return sorted(found, key=lambda signature: signature != BALANCE_OF)


def is_open_to_all(scenario: Scenario, call: Call) -> bool:
    """Whether the real contract would let anybody try this call."""
    return call.target not in scenario.mocks or call.function in OPEN_TO_ALL


def is_approval(step: Step) -> bool:
    return isinstance(step, Call) and step.function in (APPROVE, APPROVE_ALL)


def is_bare_transfer(step: Step, contracts: dict[str, Code]) -> bool:
    """Whether a step hands ether or tokens to a contract without calling anything of its own."""
    if not isinstance(step, Call):
        return False
    if step.function == TRANSFER:
        recipient = step.arguments[0]
        return isinstance(recipient, Ref) and recipient.name in contracts
    return not function_name(step.function)
