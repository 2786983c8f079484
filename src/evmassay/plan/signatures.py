"""Filling a call's signature, for whatever digest the contract turns out to check."""

from dataclasses import replace

from evmassay.plan import guesses
from evmassay.plan.tracing.solver import Traced
from evmassay.scenario import abi
from evmassay.scenario.expressions import ZERO, Expr, Noted, Sign
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.stage import Stage

_PARTS = {("uint8", "bytes32", "bytes32"): "vrs", ("bytes32", "bytes32", "uint8"): "rsv"}


def places(stage: Stage, call: Call, which: int = 0) -> dict[int, str]:
    """The arguments that seem to hold a signature, and which part of it each holds. It may have several."""
    types, at, triples = abi.input_types(call.function), 0, []
    while at < len(types):
        parts = _PARTS.get(types[at : at + 3], "")  # type: ignore[arg-type]
        triples += [dict(enumerate(parts, at))] * bool(parts)
        at += len(parts) or 1
    if triples:
        return triples[which] if which < len(triples) else {}
    function = stage.function(call)
    named = (
        at
        for at, parameter in enumerate(function.inputs if function else ())
        if parameter.type == "bytes"
        and guesses.says(parameter.name, "sig signature signed proof voucher auth")
    )
    return dict.fromkeys(list(named)[which : which + 1], "bytes")


def _filled(call: Call, parts: dict[int, Expr]) -> Call:
    return replace(call, arguments=tuple(parts.get(at, old) for at, old in enumerate(call.arguments)))


def signed_by(stage: Stage, call: Call, signer: str, digest: Expr = ZERO, which: int = 0) -> Call:
    """A signature of any digest is well formed, and gets as far as the check of its signer."""
    signer = stage.operators.get(signer, signer)
    parts = places(stage, call, which)
    return _filled(call, {at: Sign(signer, digest, part) for at, part in parts.items()})  # type: ignore[arg-type]


def with_note(stage: Stage, call: Call, label: str) -> Call:
    parts = {at: part.replace("bytes", "whole") for at, part in places(stage, call).items()}
    return _filled(call, {at: Noted(label, part) for at, part in parts.items()})  # type: ignore[arg-type]


def signing(traced: Traced, signer: str, which: int = 0) -> Steps:
    """The steps, with the traced one signed for the digest that it checked."""
    steps, at = traced.steps, traced.at
    call = steps[at]
    assert isinstance(call, Call)
    digest = traced.spelling.of(traced.trace.digests[which])
    return (*steps[:at], signed_by(traced.stage, call, signer, digest, which), *steps[at + 1 :])
