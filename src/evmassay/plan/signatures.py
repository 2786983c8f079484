"""Filling a call's signature, for whatever digest the contract turns out to check."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evmassay.plan import guesses
from evmassay.plan.filling import parts
from evmassay.plan.tracing.solver import Traced
from evmassay.scenario.abi import Parameter, array_of
from evmassay.scenario.expressions import ZERO, Expr, Items, Math, Noted, Num, Sign
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.rewrite import Place, placed, rewrite_call
from evmassay.scenario.stage import Stage
from evmassay.scenario.validate import CURVE_ORDER

_PARTS = {("uint8", "bytes32", "bytes32"): "vrs", ("bytes32", "bytes32", "uint8"): "rsv"}
_NAMES = "sig signature signed proof voucher auth attestation approval"

Signature = dict[Place, str]
"""The arguments that hold one, and which part of it each holds."""


def places(stage: Stage, call: Call, which: int = 0) -> Signature:
    """Those that seem to hold a signature. A call may have several, also in a struct or a list."""
    function = stage.function(call)
    found = list(_among(function.inputs if function else (), call.arguments, ()))
    # Bytes beside a signature in three parts are something else.
    found = [each for each in found if len(each) > 1] or found
    return found[which] if which < len(found) else {}


def _among(parameters: Sequence[Parameter], given: Sequence[Expr], place: Place) -> Iterator[Signature]:
    at = 0
    while at < len(parameters):
        parameter, types = parameters[at], tuple(each.type for each in parameters[at : at + 3])
        triple, inner = _PARTS.get(types, ""), given[at] if at < len(given) else None  # type: ignore[arg-type]
        if triple:
            yield {(*place, n): part for n, part in enumerate(triple, at)}
        elif parameter.type == "bytes" and guesses.says(parameter.name, _NAMES):
            yield {(*place, at): "bytes"}
        elif isinstance(inner, Items):
            array = array_of(parameter.type)
            members = [replace(parameter, type=array[0])] * len(inner.items) if array else parts(parameter)
            yield from _among(members, inner.items, (*place, at))
        at += len(triple) or 1


def _filled(call: Call, parts: dict[Place, Expr]) -> Call:
    arguments = call.arguments
    for place, part in parts.items():
        arguments = placed(arguments, place, part)
    return replace(call, arguments=arguments)


def signed_by(stage: Stage, call: Call, signer: str, digest: Expr = ZERO, which: int = 0) -> Call:
    """A signature of any digest is well formed, and gets as far as the check of its signer."""
    signer = stage.operators.get(signer, signer)
    parts = places(stage, call, which)
    return _filled(call, {at: Sign(signer, digest, part) for at, part in parts.items()})  # type: ignore[arg-type]


def with_note(stage: Stage, call: Call, label: str) -> Call:
    parts = {at: part.replace("bytes", "whole") for at, part in places(stage, call).items()}
    return _filled(call, {at: Noted(label, part) for at, part in parts.items()})  # type: ignore[arg-type]


def mirrored(call: Call) -> Call:
    """With the other form of a noted signature in three parts, which recovers the same signer."""

    def change(expr: Expr) -> Expr:
        whole = {"s": CURVE_ORDER, "v": 27 + 28}.get(expr.part) if isinstance(expr, Noted) else None
        return Math("sub", Num(whole), expr) if whole else expr

    return rewrite_call(call, change)


def signing(traced: Traced, signer: str, which: int = 0) -> Steps:
    """The steps, with the traced one signed for the digest that it checked."""
    steps, at = traced.steps, traced.at
    call = steps[at]
    assert isinstance(call, Call)
    digest = traced.spelling.of(traced.trace.digests[which])
    return (*steps[:at], signed_by(traced.stage, call, signer, digest, which), *steps[at + 1 :])
