"""Honest stories: what users do when nobody attacks, and how that ends."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, product

from evmassay.plan import knowledge
from evmassay.plan.anybody import small_change, strangers_take
from evmassay.plan.effort import QUICK
from evmassay.plan.entries import Newcomer, WayIn
from evmassay.plan.guesses import DAY, STOCKING, from_now, says
from evmassay.plan.leaving import find_way_out
from evmassay.plan.timing import waits
from evmassay.proof.gates.involvement import uses
from evmassay.proof.harms.takeover import Right, rights
from evmassay.scenario import abi
from evmassay.scenario.assets import Holdings, is_approval, is_bare_transfer, is_open_to_all, minus
from evmassay.scenario.codes import STAND_IN_REGISTRY
from evmassay.scenario.expressions import ZERO, Expr, Hash, Math, Num, Ref, Sign, Text, View
from evmassay.scenario.model import Call, Deploy, Step, Steps, Wait, actor_of, door_of
from evmassay.scenario.rewrite import expressions, leaves, names_in, placed, recast, rewrite_call, scaled
from evmassay.scenario.stage import Mark, Stage
from evmassay.search.stories.copies import Copies
from evmassay.search.stories.departure import Departure
from evmassay.search.widths import narrow_limits

_MOST_ENTRIES = 6
_BRIEF = replace(QUICK, transactions=600, for_takers=200, procedure=300)
_A_TRIFLE = 10
"""A step that adds less than this part of small change only adds a second's earnings."""
_HOOKS = ("ERC777TokensSender", "ERC777TokensRecipient")


@dataclass
class Story:
    acts: tuple[Steps, ...]
    """Each is indivisible. Attackers go before, between and after them."""
    way_out: Steps
    ends: tuple[Holdings, ...]
    """What each honest party holds in the end."""
    at_stake: Holdings
    """The least that any one of them has in the contracts."""
    rights: list[Right]
    known: list[Expr]
    """What the honest calls were given, returned and logged. All of it is public."""
    ways_in: dict[str, list[Steps]] = field(default_factory=dict)
    """For each attacker, the honest ways in that are open to her once the story has happened."""
    ways_out: dict[str, Steps] = field(default_factory=dict)
    """For each attacker, the users' way out in her own name."""
    grabs: dict[str, Steps] = field(default_factory=dict)
    """For each attacker, the deployer's way out, and the users' with all that there is to take."""
    test: str | None = None
    """The project's test that it was recorded from."""

    @property
    def steps(self) -> Steps:
        return tuple(step for act in self.acts for step in act)

    @property
    def has_a_claim(self) -> bool:
        """Whether somebody has something to take out."""
        return any(isinstance(step, Call) for step in self.way_out)

    @property
    def has_waited(self) -> bool:
        """Whether time has passed in it, so that users may have earned something."""
        return any(isinstance(act[0], Wait) for act in self.acts)

    def has(self, step: Step) -> bool:
        """Whether the step is the story's own. It may be a wait, or the attacker's part in a dealing."""
        own = (each for act in self.acts for each in act)
        return any(each is step or (isinstance(step, Call) and step.label and each == step) for each in own)


def plots(stage: Stage, origin: Mark, numbers: tuple[int, ...]) -> list[tuple[Steps, ...]]:
    """What honest users might do, the simplest first. In one of them nobody does anything."""
    return list(each_plot(stage, origin, numbers))


def each_plot(stage: Stage, origin: Mark, numbers: tuple[int, ...]) -> Iterator[tuple[Steps, ...]]:
    """The same, each worked out when it is asked for. The stage may be used in between."""
    found = _plots(stage, origin, numbers)
    yield from islice(found, 1)
    yield ()
    yield from found
    yield from _appointments(stage, origin)


def _appointments(stage: Stage, origin: Mark) -> list[tuple[Steps, ...]]:
    """The owner names a user, as a successor or a helper, at no cost to anyone and keeping his rights."""
    deployer, user = stage.scenario.deployer, stage.scenario.honest[1]
    stage.back(origin)
    held = rights(stage)
    found: list[tuple[Steps, ...]] = []
    for right in held:
        if abi.input_types(right.call.function) == ("address",):
            call = replace(right.call, arguments=(Ref(user),))
            with stage.trial():
                keeps = stage.do(call).ok and all(stage.maybe(each.probe(deployer)) for each in held)
                if keeps and all(stage.holdings(name) == start for name, start in stage.start.items()):
                    found.append(((call,),))
    return found[:2]


def _plots(stage: Stage, origin: Mark, numbers: tuple[int, ...]) -> Iterator[tuple[Steps, ...]]:
    first, second, *_ = stage.scenario.honest
    stage.back(origin)
    entries = Newcomer(stage, first, numbers).entries()
    entries.sort(key=lambda entry: says(abi.function_name(entry.key[1]), STOCKING))
    entries.sort(key=lambda entry: is_bare_transfer(entry.calls[-1], stage.contracts))
    for rank, found in enumerate(entries[:_MOST_ENTRIES]):
        entry = _with_a_way_out(stage, origin, found)
        yield (entry.calls,)
        if rank < 3:
            _after(stage, origin, entry)
            theirs = _ways_in(stage, second, numbers, like=entry)
            yield from ((entry.calls, other.calls) for other in theirs[:2])
        if rank == 0:
            yield from _whales(stage, origin, entry)
            yield from ((entry.calls, (wait,)) for wait in waits(_after(stage, origin, entry))[:-1][:3])


def _after(stage: Stage, origin: Mark, entry: WayIn) -> Stage:
    stage.back(origin)
    stage.play(entry.calls)
    return stage


def _whales(stage: Stage, origin: Mark, entry: WayIn) -> Iterator[tuple[Steps, ...]]:
    """Two users who together pay in more than a narrow integer of the code holds."""
    first, second, *_ = stage.scenario.honest
    stage.back(origin)
    for limit in [limit for limit in narrow_limits(stage) if limit > max(entry.paid)][:2]:
        round_ = 10 ** (len(str(limit)) - 2)
        hers = scaled(entry.calls, Fraction(limit * 6 // 10 // round_ * round_, max(entry.paid)))
        stage.back(origin)
        if stage.succeeds((*hers, *(his := recast(hers, first, second)))):
            yield hers, his


def _with_a_way_out(stage: Stage, origin: Mark, entry: WayIn) -> WayIn:
    """An argument that was taken for an amount may be a term, and then she would never get out."""
    *before, call = entry.calls
    user = call.actor

    def can_leave(calls: tuple[Call, ...]) -> bool:
        stage.back(origin)
        same = stage.succeeds(calls) and minus(stage.start[user], stage.holdings(user)) == entry.paid
        return same and bool(find_way_out(stage, calls, QUICK, [user]).steps)

    amounts = [
        at for at, argument in enumerate(call.arguments) if isinstance(argument, Num) and argument.unit
    ]
    if not amounts or can_leave(entry.calls):
        return entry
    for at, term in product(amounts[::-1], (Num(7 * DAY), from_now(7 * DAY))):
        calls = (*before, replace(call, arguments=(*call.arguments[:at], term, *call.arguments[at + 1 :])))
        if can_leave(calls):
            return replace(entry, calls=calls)
    return entry


def _ways_in(stage: Stage, actor: str, numbers: tuple[int, ...], like: WayIn | None = None) -> list[WayIn]:
    entries = Newcomer(stage, actor, numbers).entries()
    return sorted(entries, key=lambda entry: like is not None and entry.key != like.key)


def told(stage: Stage, origin: Mark, acts: tuple[Steps, ...], written: Steps = ()) -> Story:
    """The honest side alone, whose way out starts as `written`. The stage is left at the end of the acts."""
    stage.back(origin)
    steps = tuple(step for act in acts for step in act)
    stage.play(steps)
    with stage.trial():
        stage.play(written)
        way_out = (*written, *find_way_out(stage, (*steps, *written), QUICK).steps)
    return _story(stage, acts, way_out, rights(stage))


def _story(stage: Stage, acts: tuple[Steps, ...], way_out: Steps, held: list[Right]) -> Story:
    """The stage must stand at the end of the acts."""
    honest, steps = stage.scenario.honest, tuple(step for act in acts for step in act)
    inside = list(map(stage.holdings, honest))
    stakes = [
        *(minus(stage.start[name], hers) for name, hers in zip(honest, inside, strict=True)),
        stage.total(stage.holders),
    ]
    known = knowledge.distinct(stage, (*knowledge.literals(steps), *knowledge.results(stage, steps)))
    ends = _ends(stage, way_out)
    way_out = _without_floors(stage, way_out, ends)
    if stage.examples.calls:  # What a test lets a party collect, such as a fee, is at stake too.
        stakes += map(minus, ends, inside)
    at_stake = tuple(min((n for n in column if n > 0), default=0) for column in zip(*stakes, strict=True))
    return Story(acts, way_out, ends, at_stake, held, list(known.values()))


def _ends(stage: Stage, way_out: Steps) -> tuple[Holdings, ...]:
    with stage.trial():
        stage.play(way_out)
        return tuple(map(stage.holdings, stage.scenario.honest))


def _without_floors(stage: Stage, way_out: Steps, ends: tuple[Holdings, ...]) -> Steps:
    """An amount that makes no odds in the end is a limit, which would fail at any other price."""
    for at, call in enumerate(way_out if not stage.examples.calls else ()):
        if not isinstance(call, Call) or is_approval(call):
            continue
        numbers = [
            (p, e)
            for p, kind, e in leaves(abi.input_types(call.function), call.arguments)
            if abi.is_uint(kind)
        ]
        for place in (p for p, e in numbers[1:] if isinstance(e, View) or (isinstance(e, Num) and e.unit)):
            changed = replace(call, arguments=placed(call.arguments, place, ZERO))
            other = (*way_out[:at], changed, *way_out[at + 1 :])
            if stage.works(other[: at + 1]) and _ends(stage, other) == ends:
                way_out, call = other, changed
    return way_out


def planned_way_out(copies: Copies, steps: Steps, *, with_the_owner: bool = True) -> Steps:
    """The way out after these steps. Before the owner collects, users ask for all that is left to them."""
    stage, (*users, owner) = copies.stage, copies.stage.scenario.honest
    # A constructor may have named users, as it does payees.
    deployments = (step for step in stage.scenario.setup if isinstance(step, Deploy))
    involved = {name for step in (*deployments, *steps) for name in (actor_of(step), *names_in(step))}
    inside = [user for user in users if user in involved]
    with stage.trial():
        found = _departed(copies, inside, steps) if inside else ()
        stage.play(found)
        found += tuple(_as_in_the_procedure(copies, inside, steps))
        if any(map(_is_short, (minus(stage.holdings(user), stage.start[user]) for user in inside))):
            found += find_way_out(stage, (*steps, *found), _BRIEF, users).steps
        rest = find_way_out(stage, (*steps, *found), _BRIEF, [owner], "last").steps if with_the_owner else ()
    return (*found, *rest)


def _as_in_the_procedure(copies: Copies, users: list[str], past: Steps) -> Iterator[Call]:
    """The planner's own calls on these steps' results that repay a user who is still short. It makes them."""
    stage, labels = copies.stage, {step.label for step in past if isinstance(step, Call)}
    calls = (replace(call, label=None) for each in copies.usage.calls.values() for call in each)
    for call in (call for call in calls if call.actor in users and uses(call, labels)):
        short = [user for user in users if _is_short(minus(stage.holdings(user), stage.start[user]))]
        flows = [stage.flow((call,), user) for user in users] if short else []
        if (
            any(map(any, flows))
            and min(map(min, flows)) >= 0
            and any(any(flows[users.index(u)]) for u in short)
        ):
            stage.do(call)
            yield call


def _apart_from_her(copies: Copies, origin: Mark, steps: Steps) -> Steps:
    """The way out, on which nobody helps himself to what an attacker has in the contracts as a member."""
    stage, scenario = copies.stage, copies.stage.scenario
    hers = concerning(steps, scenario.attackers[0])
    theirs = tuple(step for step in steps if step not in hers)
    is_a_member = hers and set(map(door_of, hers)) <= set(map(door_of, theirs))
    stage.back(origin)
    if is_a_member and stage.succeeds(theirs):
        return planned_way_out(copies, theirs, with_the_owner=False)
    stage.back(origin)
    stage.play(steps)
    return planned_way_out(copies, steps)


def concerning(steps: Steps, party: str) -> Steps:
    """Her calls, and those that name her or use a result of theirs."""
    found: list[Call] = []
    for step in steps:
        labels = {each.label for each in found}
        if isinstance(step, Call) and (party in (step.actor, *names_in(step)) or uses(step, labels)):
            found.append(step)
    return tuple(found)


def _is_short(net: Holdings) -> bool:
    return min(net) < 0


def _departed(copies: Copies, parties: list[str], past: Steps) -> Steps:
    """The steps of their departure that change how it ends, and that would not pay a stranger too."""
    stage, found = copies.stage, list[Step]()
    with stage.trial():
        for step in Departure(copies).steps(parties, copies.ids(past)):
            is_anybodys = door_of(step) in copies.usage.exits and stage.works((step,))
            if is_anybodys and max(strangers_take(stage, (step,), actor_of(step) or "")) > 0:
                continue
            if stage.do(step).ok:
                found.append(step)
        ends = stage.total(parties)
    for at in reversed(range(len(found))):
        with stage.trial():
            stage.play(shorter := [*found[:at], *found[at + 1 :]])
            changes = zip(stage.assets, minus(stage.total(parties), ends), strict=True)
            if all(-change < small_change(asset) // _A_TRIFLE or change == 0 for asset, change in changes):
                found = shorter
    return tuple(found)


def _holds(stage: Stage, right: Right) -> bool:
    scenario = stage.scenario
    return [bool(stage.maybe(right.probe(name))) for name in (scenario.deployer, scenario.attackers[0])] == [
        True,
        False,
    ]


def learn(stage: Stage, origin: Mark, acts: tuple[Steps, ...], numbers: tuple[int, ...]) -> Story:
    story, scenario = told(stage, origin, acts), stage.scenario
    way_out = story.way_out
    account = scenario.attackers[0]
    entries = [entry.calls for entry in _ways_in(stage, account, numbers)]
    user = scenario.honest[0]
    hers = tuple(step for step in way_out if isinstance(step, Wait) or getattr(step, "actor", None) == user)
    hers = _as_a_latecomer(stage, acts, hers)
    for name in scenario.attackers:
        # A way in that the story has closed, or that has a deadline, may be open before it.
        first = [recast(act, user, name) for act in acts[:1] if _can_be_copied(act, user)]
        ways_in = [recast(calls, account, name) for calls in entries] + first * 2
        story.ways_in[name] = [(*hooks(stage, name), *way_in) for way_in in ways_in]
        story.ways_out[name] = _without_idle_waits(recast(hers, user, name))
    return with_grabs(stage, story)


def as_planned(
    stage: Stage, origin: Mark, acts: tuple[Steps, ...], copies: Copies, held: list[Right]
) -> Story:
    """A story of the planner's, whose procedures are the attacker's ways in too."""
    steps, scenario = tuple(step for act in acts for step in act), stage.scenario
    leaving = _apart_from_her(copies, origin, steps)
    stage.back(origin)
    stage.play(steps)
    story = _story(stage, acts, leaving, [right for right in held if _holds(stage, right)])
    account, deposits = scenario.attackers[0], copies.usage.deposits.values()
    retold = (copies.retold(steps, {actor_of(steps[-1]) or "": account}, tag="in") for steps in deposits)
    hers = (tuple(step for step in steps if actor_of(step) == account) for steps in retold)
    ways_in = sorted((steps for steps in hers if stage.works(steps)), key=len)
    way_out: Steps = ()
    for way_in in ways_in[:2]:
        with stage.trial():
            stage.play(way_in)
            way_out = way_out or _departed(copies, [account], way_in)
    for name in scenario.attackers:
        story.ways_in[name] = [(*hooks(stage, name), *recast(each, account, name)) for each in ways_in]
        story.ways_out[name] = _without_idle_waits(recast(way_out, account, name))
    return with_grabs(stage, story)


def with_grabs(stage: Stage, story: Story) -> Story:
    scenario = stage.scenario
    calls = (step for step in story.way_out if isinstance(step, Call) and is_open_to_all(scenario, step))
    owners = tuple(call for call in calls if call.actor == scenario.deployer)
    for name in scenario.attackers:
        greedy = tuple(_for_all_there_is(stage, story.ways_out[name]))
        story.grabs[name] = (*greedy, *recast(owners, scenario.deployer, name))
    return story


def _can_be_copied(act: Steps, user: str) -> bool:
    is_signed = any(isinstance(e, Sign) for step in act for e in expressions(step))
    return actor_of(act[0]) == user and not is_signed


def hooks(stage: Stage, actor: str) -> Iterator[Call]:
    """An ERC-777 token calls her contract only if it has asked for that."""
    registries = (name for name, code in stage.contracts.items() if code.name == STAND_IN_REGISTRY)
    for registry, hook in product(registries, _HOOKS if actor in stage.operators else ()):
        arguments = Ref(actor), Hash(("string",), (Text(hook),), packed=True), Ref(actor)
        yield Call(actor, registry, "setInterfaceImplementer(address,bytes32,address)", arguments)


def _as_a_latecomer(stage: Stage, acts: tuple[Steps, ...], way_out: Steps) -> Steps:
    """The user's way out, as one who comes after her must change it: an id in it may be hers alone."""
    user, late = stage.scenario.honest[0], stage.scenario.attackers[0]
    arguments = (e for step in way_out if isinstance(step, Call) for e in step.arguments)
    has_an_id = any(isinstance(e, Num) and not e.unit for e in arguments)
    if not (has_an_id and acts and actor_of(acts[0][0]) == user):
        return way_out
    way_in = recast(acts[0], user, late)
    with stage.trial():
        if not stage.succeeds(way_in) or max(stage.flow(recast(way_out, user, late), late)) > 0:
            return way_out
        return recast(find_way_out(stage, way_in, QUICK, [late]).steps, late, user) or way_out


def _without_idle_waits(steps: Steps) -> Steps:
    while steps and isinstance(steps[-1], Wait):
        steps = steps[:-1]
    return steps


def _for_all_there_is(stage: Stage, way_out: Steps) -> Iterator[Step]:
    """Credit that was forged is more than the contract can pay, so she asks for what it has."""
    for step in way_out:
        if isinstance(step, Call) and any(isinstance(argument, View | Num) for argument in step.arguments):
            for asset, held in zip(stage.assets, stage.holdings(step.target), strict=True):
                if held and not asset.is_nft:
                    pot = asset.held_by(step.target)

                    def capped(expr: Expr, pot: Expr = pot) -> Expr:
                        if isinstance(expr, View):
                            return Math("min", expr, pot)
                        return pot if isinstance(expr, Num) and expr.unit else expr

                    yield rewrite_call(step, capped)
