"""Tokens for a contract that takes whichever its callers name, or whichever its owner lists."""

from dataclasses import replace

from evmassay.plan import knowledge
from evmassay.plan.attempts import leaves_of
from evmassay.plan.pool import kind_by_name
from evmassay.scenario.abi import selector
from evmassay.scenario.assets import TRANSFER_FROM
from evmassay.scenario.codes import STAND_IN_NFT, STAND_IN_SIX_DECIMALS, STAND_IN_TOKEN
from evmassay.scenario.expressions import Expr, Ref, View
from evmassay.scenario.model import Call
from evmassay.scenario.stage import Stage
from evmassay.system.deploy import standins
from evmassay.system.deploy.builder import Builder

_PLAIN = (STAND_IN_TOKEN, STAND_IN_SIX_DECIMALS, STAND_IN_NFT)


def draws_tokens(stage: Stage, contract: str) -> bool:
    return selector(TRANSFER_FROM) in stage.chain.code(stage.addresses[contract])


def provide_any(builder: Builder) -> None:
    """A router names no token of its own."""
    stage = builder.stage
    if len(stage.assets) == 1 and any(draws_tokens(stage, name) for name in stage.audited):
        for holder in ("token", "token2"):
            standins.provide(builder, STAND_IN_TOKEN, holder, most=2)


def list_another(builder: Builder) -> None:
    """An owner who has listed one token lists a second, with other decimals if the code asks for them."""
    stage = builder.stage
    listings = [
        (call, name) for call in builder.setup if isinstance(call, Call) for name in _listed(builder, call)
    ]
    if len({name for _, name in listings}) != 1:
        return
    first, saved = listings[0][1], builder.save()
    kinds = {code.name for code in builder.contracts.values()}
    scales = any(selector("decimals()") in stage.chain.code(stage.addresses[name]) for name in stage.audited)
    kind = STAND_IN_SIX_DECIMALS if scales and STAND_IN_SIX_DECIMALS not in kinds else STAND_IN_TOKEN
    kind = STAND_IN_NFT if builder.contracts[first].name == STAND_IN_NFT else kind
    second = standins.provide(builder, kind, "otherToken", most=standins.MOST_TOKENS)
    # A call that only puts one token in the other's place changes a setting.
    settings = knowledge.distinct(stage, _settings(stage))
    again = (
        replace(call, arguments=tuple(Ref(second) if each == Ref(first) else each for each in call.arguments))
        for call, _ in listings
    )
    is_listed = second != first and builder.add(*again)
    if not is_listed or any(stage.maybe(view) != old for old, view in settings.items()):
        builder.take_back(saved)


def _listed(builder: Builder, call: Call) -> list[str]:
    """The token that an owner's call names, if users then name a token too."""
    stage = builder.stage
    others = (f for name, f in stage.services() if name == call.target and f.signature != call.function)
    if not any(kind_by_name(each) == "contract" for function in others for each in leaves_of(function)):
        return []
    names = (each.name for each in call.arguments if isinstance(each, Ref))
    return [name for name in names if name in builder.contracts and builder.contracts[name].name in _PLAIN][
        :1
    ]


def _settings(stage: Stage) -> list[Expr]:
    return [
        View(name, view.signature)
        for name, view in stage.views()
        if [p.type for p in view.outputs] == ["address"]
    ]
