"""Finding the honest way out: the calls by which each party gets back what is hers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evmassay.plan.effort import Effort
from evmassay.plan.exits import Exits
from evmassay.plan.preludes import Preludes
from evmassay.plan.worth import at_par
from evmassay.scenario.assets import Holdings, minus
from evmassay.scenario.model import Steps, actor_of
from evmassay.scenario.rewrite import names_in
from evmassay.scenario.stage import Stage

_WHEN_GONE = 200
"""The transactions that are spent on what has visibly left, in case it can be clawed back."""
_SCRAPS = 0.1
"""Contracts that hold less than this share of what is owed can't make it good."""
_ROUNDING = 0.04
"""Short by no more than this share, she has paid a fee or a rounding, which no search would win back."""


@dataclass(frozen=True)
class WayOut:
    steps: Steps
    unfinished: bool
    """Someone was still being paid, or still looking, when the effort ran out: her assets may not be lost."""


def find_way_out(
    stage: Stage,
    story: Steps,
    effort: Effort,
    parties: Sequence[str] = (),
    prefix: str = "out",
    due: Mapping[str, Holdings] | None = None,
) -> WayOut:
    """Lead the parties out from the stage's present state, in which `story` has happened.

    Users first recover what they paid in, then payees and the deployer collect, then users collect anything
    more. In that order nobody helps herself to another's deposit just because a faulty contract allows it.
    Given what each is `due` to end with, she looks for that and no more.
    """
    exits = Exits(stage, story, effort, parties or stage.scenario.honest, prefix, due)
    preludes, unfinished = Preludes(exits), False
    deployer = stage.scenario.deployer
    users = [name for name in exits.parties if name != deployer]
    payees = [] if due else [name for name in users if effort.is_greedy or exits.is_payee(name)]
    with stage.chain.thrifty():
        for user in users:
            unfinished |= _recover(exits, preludes, user)
        exits.takers.update(payees)
        for name in (*payees, *[deployer] * (deployer in exits.parties)):
            unfinished |= _recover(exits, preludes, name)
        exits.takers.difference_update(payees)
        for user in () if due else users:
            _collect_extras(exits, user)
    return WayOut(tuple(exits.steps), unfinished)


def has_left(stage: Stage, owed: Holdings) -> bool:
    """Whether the attackers hold it, the contracts have only scraps, and no audited code can issue it."""
    attackers, worth = stage.scenario.attackers, at_par(stage).of
    start = tuple(map(sum, zip(*(stage.start[name] for name in attackers), strict=True)))
    holders = (
        name for name in stage.contracts if name not in (stage.assets[at].name for at in stage.wrapped)
    )
    left, taken = worth(stage.total(holders)), worth(minus(stage.total(attackers), start))
    return any(owed) and all(
        asset.name not in stage.audited and left[at] < _SCRAPS * owed[at] and 2 * taken[at] >= owed[at]
        for at, asset in enumerate(stage.assets)
        if owed[at] and at not in stage.wrapped
    )


def _recover(exits: Exits, preludes: Preludes, actor: str) -> bool:
    """Returns whether she was cut short."""
    at_first = exits.owed(actor)
    # What is left is most often not for a taker.
    most = exits.effort.for_takers if actor in exits.takers else exits.effort.transactions
    is_gone = has_left(exits.stage, at_first)
    exits.limit = exits.stage.chain.sent + (min(most, _WHEN_GONE) if is_gone else most)

    def is_short() -> bool:
        return any(now > _ROUNDING * then for now, then in zip(exits.owed(actor), at_first, strict=True))

    for _ in range(exits.effort.rounds):
        exits.trickles = preludes.is_promising = False
        found = exits.best_move(actor, ()) if any(exits.owed(actor)) else ()
        if not found and is_short():
            # What others would have to vote to give a payee is not hers.
            is_a_payee = actor in exits.takers and actor != exits.stage.scenario.deployer
            found = preludes.unlocked_move(actor, is_brief=is_gone or not most)
            found = found or (() if is_a_payee or is_gone or not most else preludes.procedure(actor))
        if not found:
            is_cut_short = (
                not is_gone and (exits.is_spent or exits.trickles or preludes.is_promising) and is_short()
            )
            return is_cut_short and (actor not in exits.takers or exits.trickles)
        exits.take(found)
    return is_short()


def _collect_extras(exits: Exits, actor: str) -> None:
    if any(actor_of(step) == actor for step in exits.story) or _may_have_earned(exits, actor):
        for _ in range(2):
            exits.take(exits.best_move(actor, (), fresh_only=True))


def _may_have_earned(exits: Exits, actor: str) -> bool:
    """A test's set-up may have given her a position, and its story a fee or a payment."""
    scenario = exits.stage.scenario
    is_known = any(each.name == actor and each.address is not None for each in scenario.actors)
    return bool(scenario.state.origin) and (is_known or any(actor in names_in(s) for s in exits.story))
