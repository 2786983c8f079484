"""The arguments with which a party asks for what is hers."""

from collections.abc import Sequence
from functools import cached_property

from evmassay.plan import guesses, knowledge
from evmassay.scenario import abi
from evmassay.scenario.abi import Parameter
from evmassay.scenario.assets import minus
from evmassay.scenario.expressions import (
    MAX_WORD,
    ZERO,
    Expr,
    Hash,
    Math,
    Num,
    Ref,
    Shown,
    Text,
    View,
)
from evmassay.scenario.model import Call, Steps, actor_of
from evmassay.scenario.rewrite import expressions, names_in
from evmassay.scenario.stage import Stage

_LARGEST_ID = 10**6
_MOST_ENTRIES = 16
_FIRST = 3
"""So many of her amounts come before her ids."""


class ExitArguments:
    """Her own come before any that belong to the contract as a whole. No parameter's name is read."""

    def __init__(self, stage: Stage, actor: str, history: Steps, beneficiary: str) -> None:
        self.stage, self.actor, self.beneficiary = stage, actor, beneficiary
        hers = [step for step in history if actor_of(step) == beneficiary]
        hers += (step for step in history if actor_of(step) != beneficiary and beneficiary in names_in(step))
        gained = minus(stage.holdings(actor), stage.start[actor])
        tokens = [asset.held_by(actor) for asset, n in zip(stage.assets, gained, strict=True) if n > 0]
        tokens += [knowledge.surplus(stage, actor, at) for at, n in enumerate(gained) if at and n > 0]
        given = list(knowledge.literals(hers))
        views = knowledge.distinct(stage, (*tokens, *knowledge.own_views(stage, beneficiary)))
        books = [view for value, view in sorted(views.items(), reverse=True) if value]
        results = list(knowledge.results(stage, hers))
        pots = [
            asset.held_by(contract)
            for contract in stage.audited
            for asset, n in zip(stage.assets, stage.holdings(contract), strict=True)
            if n and actor == beneficiary
        ]
        public = list(knowledge.public_views(stage))
        paid = [expr for expr in given if isinstance(expr, Num) and expr.unit]
        halves = [Math("div", expr, Num(by)) for by in (2, 10) for expr in (*books[:1], *paid[:1])]
        # An entry that a batch has made for her may have any id up to the count.
        counts = (value for value in map(stage.maybe, public) if value and value <= _MOST_ENTRIES)
        small = [Num(n) for n in range(max([5, *counts]) + 1)]
        keys = [e for step in hers for e in expressions(step) if isinstance(e, Shown)]
        batched = [
            other
            for step in hers
            if isinstance(step, Call)
            for shown in knowledge.results(stage, (step,))
            if (stage.maybe(shown) or 0) < _LARGEST_ID
            for other in knowledge.batch_ids(shown, step, _MOST_ENTRIES)
        ]
        results = [*dict.fromkeys(keys), *results, *batched]
        own = [*books, *knowledge.entry_amounts(stage, results), *paid, *results, *given]
        if actor == stage.scenario.deployer == beneficiary:
            own = [*books[:2], *pots, *own]
        named = knowledge.distinct(
            stage, [*results, *books, *knowledge.owned_ids(stage, actor), *given, *small]
        )
        self.ids = [expr for value, expr in named.items() if value < _LARGEST_ID]
        first = list(knowledge.distinct(stage, own).values())[:_FIRST]
        rest = [*own, *small[:2], Num(MAX_WORD), *pots, *public, *halves, *self.ids]
        self.numbers = knowledge.distinct(
            stage, [*first, *self.ids[:_FIRST], *rest, guesses.from_now(guesses.DAY)]
        )
        self.hashes = [
            *(expr for step in hers for expr in expressions(step) if isinstance(expr, Hash)),
            *(expr for value, expr in named.items() if value >> 160),
            ZERO,
        ]
        calls = [step for step in hers if isinstance(step, Call)]
        self.given = [
            pair for c in calls for pair in zip(abi.input_types(c.function), c.arguments, strict=True)
        ]
        """Whole arguments of the calls that were hers or for her, each with its type."""
        self.texts: list[Expr] = [expr for expr in given if isinstance(expr, Text)]

    @cached_property
    def _addresses(self) -> list[Expr]:
        """Those that she has named, and those that the contracts name and that are nobody's here."""
        stage = self.stage
        getters = (
            View(name, f.signature) for name, f in stage.views() if [p.type for p in f.outputs] == ["address"]
        )
        people: list[Expr] = [Ref(name) for name in stage.actors]
        known = {0, *stage.addresses.values()}
        named = [e for kind, e in self.given if kind == "address" and e not in people]
        return [
            *named,
            *(view for value, view in knowledge.distinct(stage, getters).items() if value not in known),
        ]

    def __call__(self, parameter: Parameter) -> Sequence[Expr]:
        if parameter.type == "address":
            people = [Ref(name) for name in dict.fromkeys((self.beneficiary, self.actor))]
            tokens = [Ref(asset.name) for asset in self.stage.assets[1:]]
            is_contract = parameter.declared.startswith("contract")
            first = [*tokens, *people] if is_contract else [*people, *tokens]
            return list(dict.fromkeys([*first, ZERO, *self._addresses]))
        if parameter.type == "string":
            return self.texts
        if not parameter.type.startswith(("uint", "int")):
            return self.hashes
        largest = 2 ** int(parameter.type.partition("int")[2]) - 1
        return [expr for value, expr in self.numbers.items() if value <= largest]
