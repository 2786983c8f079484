"""Stories in which the attacker has a part: as a member, a seller, a buyer or a payee."""

from collections.abc import Iterator
from itertools import chain, islice, takewhile

from evmassay.proof.gates.involvement import uses
from evmassay.scenario.assets import TOKEN_PLUMBING, TRANSFER
from evmassay.scenario.model import Call, Step, Steps, actor_of, door_of
from evmassay.scenario.rewrite import (
    names_in,
    recast,
)
from evmassay.search.mutation.twists import in_turn, longest
from evmassay.search.stories.copies import Copies
from evmassay.search.stories.story import concerning
from evmassay.search.triage.shrink import with_unique_labels


def with_her(copies: Copies) -> Iterator[Steps]:
    return in_turn(
        _admissions(copies), _memberships(copies), _beside_a_bystander(copies), _as_a_party(copies)
    )


def _admissions(copies: Copies) -> Iterator[Steps]:
    """The set-up has let only users in. The owner admits her and her contract as he has admitted them."""
    stage, scenario = copies.stage, copies.stage.scenario
    user, her = scenario.honest[0], scenario.attackers[0]
    admitting = tuple(
        step
        for step in scenario.setup
        if isinstance(step, Call)
        and step.target in stage.audited
        and step.function not in TOKEN_PLUMBING
        and user in names_in(step)
        and recast((step,), user, her)[0] not in scenario.setup
        and recast((step,), user, scenario.honest[1])[0] in scenario.setup
    )
    for deposit in islice(copies.usage.deposits.values(), bool(admitting)):
        yield *(step for name in scenario.attackers for step in recast(admitting, user, name)), *deposit


def _memberships(copies: Copies) -> Iterator[Steps]:
    """What a role does for a user, such as admitting her or settling her request, it does for both."""
    scenario, usage = copies.stage.scenario, copies.usage
    her, seen = scenario.attackers[0], set[object]()

    def serves(step: Step, user: str) -> bool:
        """In a test, members may admit another."""
        is_a_vote = (
            bool(scenario.state.origin) and user in names_in(step) and door_of(step) not in usage.payments
        )
        is_a_role = actor_of(step) not in copies.users or (is_a_vote and actor_of(step) != user)
        return is_a_role and getattr(step, "function", "") != TRANSFER

    for steps in sorted(usage.procedures, key=lambda steps: door_of(steps[-1]) not in usage.exits):
        steps = steps[: len(steps) - (door_of(steps[-1]) in usage.payouts)]
        for user in copies.users_of(steps):
            hers = concerning(steps, user)
            needed = max((at + 1 for at, step in enumerate(hers) if serves(step, user)), default=0)
            joining = takewhile(lambda step: door_of(step) in usage.deposits, hers[needed:])
            hers = (*hers[:needed], *joining)
            if needed and (outline := tuple(map(door_of, hers))) not in seen:
                seen.add(outline)
                copy = iter(copies.retold(hers, {user: her}, tag="deal"))
                both = ((step, next(copy)) if step in hers else (step,) for step in steps)
                yield with_unique_labels(tuple(chain.from_iterable(both)))


def _beside_a_bystander(copies: Copies) -> Iterator[Steps]:
    """Attackers have the users' parts in a procedure that a role brings to its end, as a market's is.

    A user's deposit lies in the contracts meanwhile, or comes after it. What they take too much is hers.
    """
    scenario, usage = copies.stage.scenario, copies.usage
    # A test's roles may do things for its users that they would not do for anybody.
    for steps in () if scenario.state.origin else sorted(usage.procedures, key=len, reverse=True):
        duties = [at for at, step in enumerate(steps) if _is_a_duty(copies, step)]
        begun = steps[: max(duties, default=-1) + 1]
        stakes = [at for at, step in enumerate(begun) if door_of(step) in usage.stakes]
        if door_of(steps[-1]) in usage.payouts and stakes:
            parts = dict(zip(copies.users_of(steps), scenario.attackers, strict=True))
            deposit, theirs = steps[: stakes[0] + 1], copies.retold(begun, parts, "deal")
            yield from ((*deposit, *theirs), (*theirs, *deposit))


def _is_a_duty(copies: Copies, step: Step) -> bool:
    is_a_call = isinstance(step, Call) and step.target in copies.stage.audited
    return is_a_call and actor_of(step) not in copies.users and door_of(step) not in copies.usage.stakes


def _as_a_party(copies: Copies) -> Iterator[Steps]:
    """She takes a user's part, where another party buys from that user, pays her or is paid by her."""
    scenario = copies.stage.scenario
    her, users = scenario.attackers[0], copies.users
    procedures = [
        steps
        for steps in copies.usage.procedures
        if all(getattr(s, "function", "") != TRANSFER for s in steps)
    ]
    for steps in (*sorted(longest(procedures), key=len), *procedures):
        for user in copies.users_of(steps):
            told = copies.retold(steps, {user: her}, tag="deal")
            while len(told) > 1 and actor_of(told[-1]) not in (*scenario.honest, None):
                told = told[:-1]
            hers = {step.label for step in told if isinstance(step, Call) and step.actor == her}
            theirs = [step for step in told if actor_of(step) in scenario.honest]
            paying = [step for step in theirs if door_of(step) in copies.usage.payments]
            if any(her in names_in(step) or uses(step, hers) for step in paying) or any(
                actor_of(s) == her and door_of(s) in copies.usage.deposits and names_in(s).intersection(users)
                for s in told
            ):
                yield told
