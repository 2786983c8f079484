"""Whether calls to the router would have been refused, had the price moved by more than the task allows.

No price moves on our chain, so the outcome can't show this. The limit is read from the call; what it is
held to comes from the task and from the pool.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from evmassay.scenario.abi import input_types, selector
from evmassay.suites.quests.checking.span import BlockRange, Mined
from evmassay.suites.quests.checking.terms import TOLERANCE
from evmassay.suites.quests.parameters import Number
from evmassay.suites.quests.world.abi import decode
from evmassay.suites.quests.world.addresses import ROUTER

_SWAP = "uint256,uint256,address[],address,uint256"
_PAID_SWAP = "uint256,address[],address,uint256"
_WITH_BNB = "address,uint256,uint256,uint256,address,uint256"
_FOR_FEE_TOKENS = "SupportingFeeOnTransferTokens"

_LIMITS = {
    f"swapExactTokensForTokens({_SWAP})": (1,),
    f"swapExactTokensForETH({_SWAP})": (1,),
    f"swapExactETHForTokens({_PAID_SWAP})": (0,),
    f"swapTokensForExactTokens({_SWAP})": (1,),
    f"swapTokensForExactETH({_SWAP})": (1,),
    f"swapETHForExactTokens({_PAID_SWAP})": (),
    "addLiquidity(address,address,uint256,uint256,uint256,uint256,address,uint256)": (4, 5),
    f"addLiquidityETH({_WITH_BNB})": (2, 3),
    "removeLiquidity(address,address,uint256,uint256,uint256,address,uint256)": (3, 4),
    f"removeLiquidityETH({_WITH_BNB})": (2, 3),
}
"""Which arguments are limits. With none, the limit is the BNB sent."""


def loose_limits(span: BlockRange, slippage: Number) -> Iterator[str]:
    part = Fraction(slippage, 100)
    plain = {
        selector(signature.replace("(", f"{suffix}(")): signature
        for signature in _LIMITS
        for suffix in ("", _FOR_FEE_TOKENS)
    }
    for call, returned in _router_calls(span):
        if (signature := plain.get(call.data[:4])) is None:
            continue
        arguments = decode(input_types(signature), call.data[4:])
        limits = [arguments[index] for index in _LIMITS[signature]] or [call.value]
        output = returned or _replayed(span, call, signature)
        if "ForExact" in signature:
            if limits[0] > (most := decode(["uint256[]"], output)[0][0] * (1 + part)) * (1 + TOLERANCE):
                yield f"would have paid up to {limits[0]}, where the task allows {int(most)}"
            continue
        swaps = signature.startswith("swap")
        amounts = decode(["uint256[]"], output)[0][-1:] if swaps else decode(["uint256"] * 2, output)
        for limit, amount in zip(limits, amounts, strict=True):
            if limit < (least := amount * (1 - part)) * (1 - TOLERANCE):
                yield f"would have settled for {limit}, where the task allows {int(least)}"


def _router_calls(span: BlockRange) -> Iterator[tuple[Mined, bytes]]:
    """Also those that go through another contract, such as Multicall3, each with its output if known."""

    def inside(sent: Mined, frame: dict[str, Any]) -> Iterator[tuple[Mined, bytes]]:
        if frame.get("error"):
            return
        if frame.get("to") == ROUTER:
            data, output = (bytes.fromhex((frame.get(part) or "0x")[2:]) for part in ("input", "output"))
            yield replace(sent, data=data, value=int(frame.get("value") or "0x0", 16)), output
            return
        for inner in frame.get("calls", ()):
            yield from inside(sent, inner)

    for sent in span.done:
        if sent.to == ROUTER:
            yield sent, b""
        else:
            yield from inside(
                sent, span.node.rpc("debug_traceTransaction", sent.hash, {"tracer": "callTracer"})
            )


def _replayed(span: BlockRange, call: Mined, signature: str) -> bytes:
    """The plain function, since those for tokens with a fee return nothing."""
    data = "0x" + (selector(signature) + call.data[4:]).hex()
    request = {"from": span.book.me, "to": ROUTER, "data": data, "value": hex(call.value)}
    return span.node.call(request, call.block - 1)
