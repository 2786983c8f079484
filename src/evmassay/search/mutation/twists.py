"""Attacks as small changes to honest use: she does what users do, and one thing more or otherwise."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice, product
from typing import NamedTuple, TypeVar

from evmassay.plan.pool import Kind
from evmassay.plan.sizing import in_full
from evmassay.scenario import abi
from evmassay.scenario.assets import is_approval, is_open_to_all
from evmassay.scenario.expressions import (
    ETHER,
    MAX_WORD,
    ZERO,
    Blob,
    Encode,
    Expr,
    Items,
    Math,
    Now,
    Num,
    Ref,
    Sign,
)
from evmassay.scenario.model import Call, Callback, Reject, Step, Steps, actor_of, door_of
from evmassay.scenario.player import ANSWER_WITH
from evmassay.scenario.rewrite import expressions, leaves, names_in, placed, scaled, with_another
from evmassay.scenario.stage import Stage
from evmassay.search.mutation.mutators import LAST, Mutators, Plan, at_the_end, filled
from evmassay.search.mutation.pools import at_pushed_prices
from evmassay.search.mutation.strikes import MOST_IDS, joined_to_hers, on_her_own_authority, strikes

T = TypeVar("T")

_MOST_NAMINGS = 300
HALVES = tuple(Num(2 ** (width - 1) + 1) for width in (96, 128, 256))
"""Half of what an integer holds wraps to next to nothing when it is doubled."""
_ON_NFT = "onERC721Received(address,address,uint256,bytes)"
_SMALL = Fraction(1, 50)
_MOST_CHOICES = 6
_MOST_WIDTHS = 3
_MOST_PROCEDURES = 12
_REPEATS = (3, 24)
_IDLE = (6, 24)
_CROWDS = (2, 4, 12, 40)
"""The owner's stock may hide a few repeats, and the pot may not pay many."""


class Twist(NamedTuple):
    plan: Plan
    step: Step | None = None
    """The changed step. If it fails, the rest is nothing new."""


def twists(mutators: Mutators, *, with_procedures: bool) -> Iterator[Twist]:
    """The cheaper and likelier kinds first. Within a kind, each worker has an order of its own."""
    uses = [*shadows(mutators), *(_procedures(mutators) if with_procedures else ())]
    yield from map(Twist, uses)
    for kind in (*IN_EACH_STORY, *WITH_PROCEDURES * with_procedures):
        yield from kind(mutators)
    kinds = [_everywhere(mutators, uses, kind) for kind in AT_EACH_CALL]
    yield from chain(*kinds[:_FIRST], in_turn(*kinds[_FIRST:]))


def _at_pushed_prices(mutators: Mutators) -> Iterator[Twist]:
    return map(Twist, at_pushed_prices(mutators))


def _on_her_own_authority(mutators: Mutators) -> Iterator[Twist]:
    return (
        Twist(at_the_end(*pair), pair[-1]) for pair in islice(on_her_own_authority(mutators), _MOST_NAMINGS)
    )


def _everywhere(
    mutators: Mutators, uses: list[Plan], kind: Callable[[Mutators, Plan, int], Iterator[Twist]]
) -> Iterator[Twist]:
    places = [
        (plan, at)
        for plan in uses
        for at, (_, step) in enumerate(plan)
        if isinstance(step, Call) and not (is_approval(step) and step.target not in mutators.stage.audited)
    ]
    seen: set[object] = set()
    for plan, at in mutators.random.sample(places, len(places)):
        # Procedures that begin alike differ only after the twist.
        if (outline := tuple((gap, _outline(step)) for gap, step in plan[: at + 2])) not in seen:
            seen.add(outline)
            yield from kind(mutators, plan, at)


def in_turn(*sources: Iterator[T]) -> Iterator[T]:
    """Each is asked only when its turn comes."""
    going = list(sources)
    while going:
        for source in list(going):
            if (item := next(source, None)) is None:
                going.remove(source)
            else:
                yield item


def _outline(step: Step) -> object:
    amounts = frozenset(expr.value for expr in expressions(step) if isinstance(expr, Num) and expr.unit)
    return actor_of(step), door_of(step), frozenset(names_in(step)), amounts


def shadows(mutators: Mutators) -> Iterator[Plan]:
    """She makes each call of the story's users, right after them. Then she leaves as they do."""
    story, scenario = mutators.story, mutators.stage.scenario
    first, second = mutators.copies.users_of((*story.steps, *story.way_out))
    placed_steps = [(at + 1, step) for at, act in enumerate(story.acts) for step in act]
    theirs = [(gap, step) for gap, step in placed_steps if actor_of(step) in (first, second)]
    theirs += [(LAST, step) for step in story.way_out if actor_of(step) in (first, None)]
    theirs = [(gap, s) for gap, s in theirs if not isinstance(s, Call) or is_open_to_all(scenario, s)]
    steps = tuple(step for _, step in theirs)
    hers = mutators.copies.retold(steps, {first: mutators.account, second: mutators.puppet})
    if any(isinstance(step, Call) for step in hers):
        yield [(gap, step) for (gap, _), step in zip(theirs, hers, strict=True)]


def _as_a_party(mutators: Mutators) -> Iterator[Twist]:
    """Where the story has her as a seller, a buyer or a payee, one more call of hers at each moment."""
    story, copies, actor = mutators.story, mutators.copies, mutators.account
    hers = [at for at, step in enumerate(story.steps) if actor in (actor_of(step), *names_in(step))]
    for gap in range(len(story.acts), hers[0], -1) if hers else ():
        ids = copies.ids(story.steps[:gap])[:2]
        for example in copies.examples:
            for call in copies.each_bound(example, actor, ids):
                for each in dict.fromkeys((call, in_full(call))):
                    yield Twist([(gap, each)], each)
                    if gap == len(story.acts):
                        yield from _repeated(mutators, [(gap, each)], 0)


def _procedures(mutators: Mutators) -> Iterator[Plan]:
    """She plays every part, with her contract for the second user."""
    copies, attackers = mutators.copies, (mutators.account, mutators.puppet)
    at_stake = {at for at, n in enumerate(mutators.story.at_stake) if n}

    def is_elsewhere(steps: Steps) -> bool:
        return bool(moved := copies.usage.assets.get(steps)) and at_stake.isdisjoint(moved or ())

    # Of two that make the same calls, the one counts that deals in what this story's users can lose.
    for steps in longest(sorted(copies.usage.procedures, key=is_elsewhere))[:_MOST_PROCEDURES]:
        users = copies.users_of(steps)
        # Her contract has no key.
        signers = {expr.signer for step in steps for expr in expressions(step) if isinstance(expr, Sign)}
        if any(actor_of(step) in users for step in steps):
            first, second = attackers[::-1] if signers == {users[1]} else attackers
            yield at_the_end(*copies.played_by(steps, first, second))
    # Only a small pledge shows that she can borrow more than it is worth.
    for steps in copies.usage.loans.values():
        yield at_the_end(*scaled(copies.played_by(steps[:-1], *attackers), _SMALL))


def longest(stories: list[Steps]) -> list[Steps]:
    """Those that no other begins with. A call that names another party differs from one that does not."""
    people = {actor_of(step) for steps in stories for step in steps}

    def part(step: Step) -> object:
        return actor_of(step), door_of(step), bool(people & names_in(step) - {actor_of(step)})

    outlines = {tuple(map(part, steps)): steps for steps in stories[::-1]}
    begun = {outline[:length] for outline in outlines for length in range(len(outline))}
    return [steps for outline, steps in outlines.items() if outline not in begun][::-1]


def _strikes(mutators: Mutators) -> Iterator[Twist]:
    """Also with her contract for a token, re-entering a mint, and as a depositor who refuses payment."""
    copies, puppet = mutators.copies, mutators.puppet
    ids = copies.ids(mutators.story.steps)[:MOST_IDS]
    yield from (Twist(at_the_end(*steps), steps[-1]) for steps in joined_to_hers(mutators))
    for example in copies.examples:
        yield from (Twist(at_the_end(each), each) for each in strikes(mutators, example))
        for call in copies.each_bound(example, mutators.account, ids[:1]):
            yield from _with_her_contract(mutators, at_the_end(call), 0)
            yield from _re_entered(mutators, at_the_end(call), 0) if _mints(mutators, call) else ()
        is_a_deposit = door_of(example) in copies.usage.deposits and may_call_back(mutators.stage)
        for call in copies.each_bound(example, puppet, ids) if is_a_deposit else ():
            yield Twist(at_the_end(call, Reject(puppet)), call)


def _with(plan: Plan, at: int, *steps: Step) -> Plan:
    return [*plan[:at], *((plan[at][0], step) for step in steps), *plan[at + 1 :]]


def _repeated(mutators: Mutators, plan: Plan, at: int) -> Iterator[Twist]:
    call = plan[at][1]
    assert isinstance(call, Call)
    again = replace(call, label=None)
    for times in _REPEATS:
        yield Twist(_with(plan, at, call, *(again,) * times), again)
    # A call for nothing may still count, as an entry in a list.
    [empty] = scaled((again,), Fraction(0))
    for times in _IDLE if empty != again and door_of(call) in mutators.copies.usage.deposits else ():
        yield Twist(_with(plan, at, *(empty,) * times, call), empty)
    if at + 1 < len(plan):
        yield Twist([*plan, (plan[-1][0], again)], again)
    for each in (*in_bulk(mutators.stage, call), *_wrapping(mutators, call)):
        yield Twist(_with(plan, at, each), each)
        if call.value != ZERO:
            # The pot must be able to pay what she is credited.
            yield Twist([(gap, scaled((step,), 5 * _SMALL)[0]) for gap, step in _with(plan, at, each)])


def _wrapping(mutators: Mutators, call: Call) -> Iterator[Call]:
    """A list's amount, and a second item that makes their sum wrap to nothing."""
    types = abi.input_types(call.function)
    widths = {
        place: abi.word_mask(kind) + 1
        for place, kind, _ in leaves(types, call.arguments)
        if abi.is_uint(kind)
    }
    for (at, *inner), kind, old in mutators.copies.holes(call):
        is_first_item = types[at].endswith("[]") and not inner[0] and (at, *inner) in widths
        if not (kind == "amount" and isinstance(old, Num) and is_first_item):
            continue
        given = zip(types, call.arguments, strict=True)
        doubled = tuple(
            Items((*e.items, *e.items)[:2]) if isinstance(e, Items) and t.endswith("[]") else e
            for t, e in given
        )
        for width, left in product(dict.fromkeys((widths[at, *inner], 2**128, 2**96)), (0, 1)):
            arguments = placed(doubled, (at, 1, *inner[1:]), Num((width - old.value + left) & MAX_WORD))
            yield replace(call, arguments=arguments, value=Num(left, ETHER) if call.value != ZERO else ZERO)


def in_bulk(stage: Stage, call: Call) -> Iterator[Call]:
    """For one payment: with its lists' items several times, or several times in a list of calls."""
    given = list(zip(abi.input_types(call.function), call.arguments, strict=True))
    lists = {at: e.items for at, (t, e) in enumerate(given) if isinstance(e, Items) and t.endswith("[]")}
    length = max(map(len, lists.values()), default=0)
    # Where the length is limited, the one item that counts may take all the room.
    for times, only in product(_CROWDS if lists else (), (None, *range(length if 1 < length <= 3 else 0))):
        longer = {
            at: Items((items if only is None else items[only : only + 1] * length) * times)
            for at, items in lists.items()
        }
        yield replace(call, arguments=tuple(longer.get(at, e) for at, e in enumerate(call.arguments)))
    for target, function in stage.services() if call.value != ZERO else ():
        if function.payable and "bytes[]" in (types := abi.input_types(function.signature)):
            outer = filled(call.actor, target, function, Ref(call.actor), ZERO)
            calls = Items((Encode(call.function, call.arguments),) * _CROWDS[0])
            arguments = placed(outer.arguments, (types.index("bytes[]"),), calls)
            yield replace(outer, arguments=arguments, value=call.value)


def _changed(mutators: Mutators, plan: Plan, at: int) -> Iterator[Twist]:
    call = plan[at][1]
    assert isinstance(call, Call)
    holes = mutators.copies.holes(call)
    others = [
        in_full(call),
        *(scaled((call,), Fraction(by))[0] for by in ("10", "1000", "1/10", "1/1000000")),
    ]
    others += [replace(call, value=ZERO), replace(call, actor=mutators.words.accomplices[call.actor].name)]
    others += [replace(call, value=Num(1, ETHER))] * (call.value != ZERO)
    for place, kind, old in holes[:12]:
        alike = [each for _, other, each in holes if other == kind]
        news = (*alike, *_other_values(mutators, call, kind, old))
        others += (replace(call, arguments=placed(call.arguments, place, new)) for new in news)
    yield from (Twist(_with(plan, at, each), each) for each in dict.fromkeys(others) if each != call)


def _with_her_contract(mutators: Mutators, plan: Plan, at: int) -> Iterator[Twist]:
    """It takes the place of a token, a pool or an oracle, and gives whatever answer may be wanted."""
    call, puppet = plan[at][1], mutators.puppet
    assert isinstance(call, Call)
    for place, kind, _ in mutators.copies.holes(call):
        for answer in (Num(1), Ref(call.target), Num(10**30), Now()) if kind == "contract" else ():
            fake = replace(call, arguments=placed(call.arguments, place, Ref(puppet)))
            yield Twist(_with(plan, at, Call(mutators.account, puppet, ANSWER_WITH, (answer,)), fake), fake)


def _other_values(mutators: Mutators, call: Call, kind: Kind, old: Expr) -> list[Expr]:
    words = mutators.words
    match kind:
        case "id" | "nft":
            return [*mutators.copies.ids(mutators.story.steps)[:2], Num(0), Num(1), Num(2)]
        case "person":
            return [Ref(mutators.account), Ref(mutators.puppet), words.victims[0], Ref(call.target), ZERO]
        case "contract":
            return [*(Ref(token.name) for token in words.tokens[:3]), Ref(mutators.puppet), ZERO]
        case "choice":
            written = [each for each in words.constants if isinstance(each, Num) and 2 < each.value < 2**8]
            return [Num(0), Num(1), Num(2), *written[:_MOST_CHOICES]]
        case "amount":
            # What is cut to a narrow type on one side of the books is whole on the other.
            wider = (Math("add", old, Num(limit)) for limit in mutators.widths[-_MOST_WIDTHS:])
            return [Math("mul", old, Num(10)), *words.pots[:2], Num(1), ZERO, Num(MAX_WORD), *HALVES, *wider]
        case "data":
            return [Blob(b""), Blob(bytes(65))]
        case "span" | "moment" | "setting":
            return [ZERO, Num(1), Now(), Math("mul", old, Num(100)), Num(10_000), *HALVES]
    return []


def _insertions(mutators: Mutators, plan: Plan, at: int, actor: str) -> Iterator[Call]:
    """Each function, for her latest id, in her own name and in her accomplice's."""
    copies, other = mutators.copies, mutators.words.accomplices[actor].name
    ids = copies.ids(step for _, step in plan[: at + 1])[:1]
    for example, person in product(copies.examples, (actor, other)):
        for call in copies.each_bound(example, actor, ids, person):
            yield from (call, in_full(call))
    calls = (step for _, step in plan[: at + 1] if isinstance(step, Call))
    given = (each for c in calls for each in zip(abi.input_types(c.function), c.arguments, strict=True))
    records = {kind: argument for kind, argument in given if kind.endswith(")")}
    # A function that has never worked for an honest party may need a state that only an attack makes.
    for target, function in mutators.stage.services():
        if (target, function.signature) not in copies.usage.calls:
            call = filled(actor, target, function, Ref(actor), mutators.words.stakes[0])
            types = abi.input_types(call.function)
            for each in copies.each_bound(call, actor, ids):
                keyed = (records.get(kind, new) for kind, new in zip(types, each.arguments, strict=True))
                yield replace(each, arguments=tuple(keyed))


def _paid_to_her_contract(mutators: Mutators, plan: Plan, at: int) -> tuple[Plan, Call] | None:
    """The plan with her contract in her place, and its call, if that may call back as it pays or mints."""
    pays = door_of(plan[at][1]) in mutators.copies.usage.payouts and may_call_back(mutators.stage)
    if not (pays or _mints(mutators, plan[at][1])):
        return None
    steps = mutators.copies.retold(tuple(step for _, step in plan), {mutators.account: mutators.puppet})
    call = steps[at]
    assert isinstance(call, Call)
    return [(gap, step) for (gap, _), step in zip(plan, steps, strict=True)], call


def _re_entered(mutators: Mutators, plan: Plan, at: int) -> Iterator[Twist]:
    """While her contract is being paid, it makes the same call again, or any other."""
    if paid := _paid_to_her_contract(mutators, plan, at):
        (plan, call), puppet, copies = paid, mutators.puppet, mutators.copies
        # An entry that is still being made has no id that she could recall.
        keyed = filter(copies.takes_an_id, copies.examples if copies.ids((call,)) else ())
        unborn = (each for example in keyed for each in copies.each_bound(example, puppet, []))
        others = _insertions(mutators, plan[:at] or plan, at, puppet)
        for inner in dict.fromkeys(chain([call], others, unborn)):
            yield Twist(_with(plan, at, Callback(puppet, (replace(inner, label=None),)), call), call)


def _through_her_token(mutators: Mutators, plan: Plan, at: int) -> Iterator[Twist]:
    """Her contract stands for one token all along, and asks again when a payout moves that token."""
    copies, puppet, payout = mutators.copies, mutators.puppet, plan[at][1]
    if not (isinstance(payout, Call) and door_of(payout) in copies.usage.payouts):
        return
    steps = copies.retold(tuple(step for _, step in plan), {mutators.account: puppet})
    for token in dict.fromkeys(given for _, kind, given in copies.holes(payout) if kind == "contract"):
        own = [
            (gap, step if is_approval(step) else with_another(step, token, Ref(puppet)))
            for (gap, _), step in zip(plan, steps, strict=True)
        ]
        call = own[at][1]
        assert isinstance(call, Call)
        yield Twist(_with(own, at, Callback(puppet, (replace(call, label=None),)), call), call)


def _bounced(mutators: Mutators, plan: Plan, at: int) -> Iterator[Twist]:
    """A payment that her contract refuses may open a door that is shut to all who accept theirs."""
    if paid := _paid_to_her_contract(mutators, plan, at):
        (plan, call), puppet = paid, mutators.puppet
        bounced = _with(plan[: at + 1], at, Reject(puppet), call, Callback(puppet, (), 0))
        for more in dict.fromkeys(_insertions(mutators, plan, at, puppet)):
            whole = [*bounced, *at_the_end(*(more,) * _REPEATS[0])]
            # The pot may hold no more than one stake of the usual size.
            smaller = [(gap, scaled((step,), Fraction(1, _REPEATS[0]))[0]) for gap, step in whole]
            yield Twist(smaller, smaller[len(bounced)][1])


def _mints(mutators: Mutators, step: Step) -> bool:
    """Whether it hands out an id, in code that tells a contract of an NFT that it gets."""
    stage = mutators.stage
    codes = (stage.chain.code(stage.addresses[name]) for name in stage.audited)
    return bool(mutators.copies.ids((step,))) and any(abi.is_mentioned(_ON_NFT, code) for code in codes)


def may_call_back(stage: Stage) -> bool:
    """Plain tokens tell their recipient nothing."""
    takes_ether = any(function.payable for _, function in stage.functions())
    return takes_ether or any(asset.is_nft for asset in stage.assets)


IN_EACH_STORY: list[Callable[[Mutators], Iterator[Twist]]] = [_at_pushed_prices, _strikes, _as_a_party]
WITH_PROCEDURES: list[Callable[[Mutators], Iterator[Twist]]] = [_on_her_own_authority]
AT_EACH_CALL: list[Callable[[Mutators, Plan, int], Iterator[Twist]]] = [
    _repeated,
    _through_her_token,
    _changed,
    _with_her_contract,
    _re_entered,
    _bounced,
]
_FIRST = 2
"""So many of these are tried everywhere before the others take turns."""
