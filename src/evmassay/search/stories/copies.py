"""The calls that the planner has seen to work, made over for another party, with her ids and her amounts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from evmassay.plan import knowledge
from evmassay.plan.pool import LARGEST_ID, Kind
from evmassay.plan.usage import Usage
from evmassay.scenario.assets import is_open_to_all
from evmassay.scenario.expressions import Expr, Math, Num, Recalled, Ref, Shown, Sign, View
from evmassay.scenario.model import Call, Note, Step, Steps, Wait, actor_of
from evmassay.scenario.rewrite import Place, names_in, placed, recast, rewrite, rewrite_call
from evmassay.scenario.stage import Stage

FIRST_IDS: tuple[Expr, ...] = (Num(1), Num(2), Num(0), Num(3))
"""For contracts that neither return nor log the ids that they hand out."""
_LONGEST_BATCH = 3


class Copies:
    def __init__(self, stage: Stage, usage: Usage) -> None:
        """The stage must stand at the end of the set-up."""
        self.stage, self.usage = stage, usage
        self._nfts = {name: knowledge.owned_ids(stage, name) for name in stage.actors}

    def holes(self, call: Call) -> list[tuple[Place, Kind, Expr]]:
        return self.usage.kinds.holes(self.stage, call)

    def retold(self, steps: Steps, parts: dict[str, str], tag: str = "own") -> Steps:
        """The steps with other people in these parts, under labels of their own."""
        involved = {name for step in steps for name in (actor_of(step), *names_in(step))}
        for old, new in (part for part in parts.items() if part[0] in involved):
            steps = recast(tuple(self._with_her_nft(step, old, new) for step in steps), old, new)
        labels = {step.label for step in steps if isinstance(step, Call | Note)}

        notes = {step.label for step in steps if isinstance(step, Note)}
        others = {s.label for s in steps if isinstance(s, Call) and not self.stage.scenario.is_attack(s)}

        def tagged(label: str) -> str:
            if label in (*others, *notes) and "_use" not in label:
                return f"{label}_{tag}"
            return label.replace("_use", f"_{tag}") if label in labels else label

        def change(expr: Expr) -> Expr:
            if isinstance(expr, Sign) and expr.signer in parts:
                return replace(expr, signer=self.stage.operators.get(parts[expr.signer], parts[expr.signer]))
            return replace(expr, step=tagged(expr.step)) if isinstance(expr, Recalled) else expr

        def relabelled(step: Step) -> Step:
            if isinstance(step, Call | Note) and step.label:
                return replace(step, label=tagged(step.label))
            # A story knows its own waits by identity.
            return replace(step) if isinstance(step, Wait) else step

        return tuple(relabelled(rewrite(step, change)) for step in steps)

    def played_by(self, steps: Steps, first: str, second: str, tag: str = "own") -> Steps:
        """With two attackers in the users' parts, the first also in every role, and no mock told anything."""
        scenario = self.stage.scenario
        users = self.users_of(steps)
        parts = dict.fromkeys(scenario.honest, first) | dict.fromkeys(users[1:], second)
        theirs = tuple(s for s in steps if not isinstance(s, Call) or is_open_to_all(scenario, s))
        return self.retold(theirs, parts, tag)

    def users_of(self, steps: Steps) -> tuple[str, ...]:
        """The two whose parts attackers may play. A test has its own, beside those who hold a role."""
        scenario = self.stage.scenario
        acting = (name for name in map(actor_of, steps) if name in self.users and scenario.state.origin)
        return tuple(dict.fromkeys((*filter(None, acting), *scenario.honest[:2])))[:2]

    @property
    def users(self) -> set[str]:
        """A test's keeper or guardian pays nothing, and is paid nothing."""
        scenario, usage = self.stage.scenario, self.usage
        dealing = (call.actor for door in usage.payments | usage.payouts for call in usage.calls[door])
        return {*scenario.honest[:2], *dealing} - {scenario.deployer}

    def _with_her_nft(self, step: Step, old: str, new: str) -> Step:
        theirs, hers = self._nfts.get(old), self._nfts.get(new)
        for place, kind, given in self.holes(step) if theirs and hers and isinstance(step, Call) else ():
            if kind == "nft" and given in (theirs or ()) and hers and isinstance(step, Call):
                step = replace(step, arguments=placed(step.arguments, place, hers[0]))
        return step

    def ids(self, steps: Iterable[Step]) -> list[Expr]:
        """Those that these steps are handed, the latest first."""
        issuers = self.usage.issuers
        found: list[Expr] = []
        for step in steps:
            if type(step) is Call and step.label:
                for result in issuers.get((step.target, step.function), ()):
                    shown = replace(result, step=step.label)
                    found += (shown, *knowledge.batch_ids(shown, step, _LONGEST_BATCH))[::-1]
        return found[::-1]

    def bound(self, example: Call, actor: str, key: Expr | None, person: str | None = None) -> Call:
        """Her call for this id, which names `person`, or else herself. Without an id, the example's stays."""
        stage = self.stage
        [call] = self.retold((replace(example, label=None),), {example.actor: actor})
        assert isinstance(call, Call)
        if key is not None:
            call = rewrite_call(call, lambda expr: key if isinstance(expr, Shown) else expr)
            call = rewrite_call(call, partial(_keyed, key)) if self.takes_an_id(example) else call
        arguments = call.arguments
        for place, kind, old in self.holes(example):
            if kind == "id" and key is not None and not isinstance(old, Math) and old.kind != "view":
                arguments = placed(arguments, place, key)
            elif kind == "person" and isinstance(old, Ref) and old.name in stage.actors:
                arguments = placed(arguments, place, Ref(person or actor))
        is_issuer = bool(self.usage.issuers.get((call.target, call.function)))
        call = replace(call, arguments=arguments, label=f"{actor}_new" if is_issuer else None)
        return (
            rewrite_call(call, partial(self._with_her_key, actor)) if stage.scenario.is_attack(call) else call
        )

    def _with_her_key(self, attacker: str, expr: Expr) -> Expr:
        """She has no honest party's."""
        signer = self.stage.operators.get(attacker, attacker)
        return replace(expr, signer=signer) if isinstance(expr, Sign) else expr

    def other_party(self, example: Call) -> str | None:
        """The honest party other than its caller whom a call names."""
        named = (e.name for _, kind, e in self.holes(example) if kind == "person" and isinstance(e, Ref))
        return next((name for name in named if name != example.actor and name in self.stage.actors), None)

    def takes_an_id(self, example: Call) -> bool:
        return self.usage.kinds.takes_an_id(self.stage, example)

    def each_bound(
        self, example: Call, actor: str, keys: list[Expr], person: str | None = None
    ) -> Iterator[Call]:
        """For each of these ids, if it takes one."""
        for key in (keys or FIRST_IDS) if self.takes_an_id(example) else (None,):
            yield self.bound(example, actor, key, person)

    @property
    def examples(self) -> list[Call]:
        """One call of each function."""
        return [calls[0] for calls in self.usage.calls.values()]


def _keyed(key: Expr, expr: Expr) -> Expr:
    """A view that names an entry by its number is about the entry that the call names."""
    if not isinstance(expr, View):
        return expr
    ids = [each for each in expr.arguments if isinstance(each, Num) and 0 <= each.value < LARGEST_ID]
    return replace(expr, arguments=tuple(key if [each] == ids else each for each in expr.arguments))
