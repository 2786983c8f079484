"""Following factories: the deployer has each one create an instance, which then joins the audit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from evmassay.scenario.abi import Function
from evmassay.scenario.expressions import Expr, Logged, Returned
from evmassay.scenario.model import Call
from evmassay.solidity.bytecode import opcodes
from evmassay.system.deploy.builder import CREATES, Builder
from evmassay.system.deploy.owner import doors

_TRIES = 40
_WORDS = 8


def follow(builder: Builder) -> bool:
    """Whether there are new contracts. The instances are the deployer's: an attacker's own are no victims."""
    stage, user = builder.stage, builder.stage.scenario.honest[0]
    known = len(builder.contracts)
    factories = {name for name in stage.audited if CREATES & opcodes(builder.artifacts[name].runtime)}
    services = [(name, function) for name, function in stage.services() if name in factories]
    before = doors(stage, user, sorted(builder.numbers)) if services else frozenset()
    for name, function in services:
        saved = builder.save()
        # An instance may break its parent, if it needs an outside contract that is missing.
        if not (_creates(builder, name, function) and doors(stage, user, sorted(builder.numbers)) >= before):
            builder.take_back(saved)
    return len(builder.contracts) > known


def _creates(builder: Builder, factory: str, function: Function) -> bool:
    label = f"created{len(builder.setup)}"
    lists = [builder.choices(builder.artifacts[factory], function.name, p) for p in function.inputs]
    unpaid = islice(builder.attempts(replace(function, mutability="nonpayable"), lists), _TRIES)
    paid = islice(builder.attempts(function, lists), _TRIES * function.payable)
    calls = (
        Call(builder.deployer, factory, function.signature, *each, label) for each in chain(unpaid, paid)
    )
    known = len(builder.contracts)
    if any(map(builder.add, calls)):
        for address in _results(builder, label):
            builder.adopt(address)
        builder.adopt_created(factory)
    return len(builder.contracts) > known


def _results(builder: Builder, label: str) -> Iterator[Expr]:
    yield from (Returned(label, at) for at in range(_WORDS))
    for topic in dict.fromkeys(log.topics[0] for log in builder.stage.receipts[label].logs if log.topics):
        yield from (Logged(label, topic, at) for at in range(_WORDS))
