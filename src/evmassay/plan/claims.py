"""The arguments with which a party asks for what is hers."""

from collections.abc import Sequence

from evmassay.plan import guesses, knowledge
from evmassay.scenario.abi import Parameter
from evmassay.scenario.assets import minus
from evmassay.scenario.expressions import MAX_WORD, ZERO, Expr, Hash, Math, Num, Ref, Text
from evmassay.scenario.model import Steps, actor_of
from evmassay.scenario.rewrite import expressions
from evmassay.scenario.stage import Stage


class Claims:
    """Arguments for leaving, her own before any that belong to the contract as a whole."""

    def __init__(self, stage: Stage, actor: str, history: Steps, beneficiary: str) -> None:
        self.stage, self.actor, self.beneficiary = stage, actor, beneficiary
        hers = [step for step in history if actor_of(step) == beneficiary]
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
        small = [Num(n) for n in range(6)]
        own = [*books, *paid, *results, *given]
        if actor == stage.scenario.deployer == beneficiary:
            own = [*books[:2], *pots, *own]
        self.numbers = knowledge.distinct(
            stage, [*own, *small[:2], Num(MAX_WORD), *pots, *public, *halves, *small]
        )
        self.ids = knowledge.distinct(
            stage, [*results, *books, *knowledge.owned_ids(stage, actor), *given, *small]
        )
        self.hashes = [
            *(expr for step in hers for expr in expressions(step) if isinstance(expr, Hash)),
            *(expr for value, expr in self.ids.items() if value >> 160),
            ZERO,
        ]
        self.texts: list[Expr] = [expr for expr in given if isinstance(expr, Text)]

    def __call__(self, parameter: Parameter) -> Sequence[Expr]:
        if parameter.type == "address":
            people = [Ref(name) for name in dict.fromkeys((self.beneficiary, self.actor))]
            tokens = [Ref(asset.name) for asset in self.stage.assets[1:]]
            first, second = (
                (tokens, people) if guesses.says(parameter.name, "token asset") else (people, tokens)
            )
            return [*first, *second, ZERO]
        if parameter.type == "string":
            return self.texts
        if not parameter.type.startswith(("uint", "int")):
            return self.hashes
        largest = 2 ** int(parameter.type.partition("int")[2]) - 1
        numbers = [expr for value, expr in self.numbers.items() if value <= largest]
        if guesses.says(parameter.name, "id index"):
            ids = [expr for value, expr in self.ids.items() if value < min(10**6, largest)]
            return list(dict.fromkeys([*ids, *numbers]))
        return list(dict.fromkeys([*guesses.for_a_user(parameter)[:1], *numbers]))
