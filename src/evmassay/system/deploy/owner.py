"""The owner's set-up calls: initialisers, unset settings, and whatever opens the doors to users."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from evmassay.plan import guesses, knowledge
from evmassay.plan.effort import AT_ONCE
from evmassay.plan.entries import Newcomer, WayIn
from evmassay.plan.filling import diagonal
from evmassay.plan.leaving import find_way_out
from evmassay.plan.pool import kind_by_name
from evmassay.plan.timing import waits
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import is_approval, minus
from evmassay.scenario.codes import STAND_IN_ISSUED
from evmassay.scenario.expressions import Expr, Num, Ref, View
from evmassay.scenario.model import Call, Step
from evmassay.scenario.rewrite import expressions, names_in, recast, with_another
from evmassay.scenario.stage import Stage
from evmassay.system.deploy.builder import Builder
from evmassay.system.deploy.needs import INITIALISER_NAMES

_APPOINTING = "set owner ownership admin governor governance manager operator authority constructor"
_LOW_SLOTS = 24
_ADDRESS = 2**160 - 1
_ROUNDS = 4
_MOST_CANDIDATES = 40
_MOST_PAIRS = 15
_TRIES = 40
_TRANSACTIONS = 10_000
"""What may be spent on finding the calls that open doors. A large contract could take a whole budget."""
_GLANCE = replace(AT_ONCE, transactions=300)

Door = tuple[str, ...]


def initialise(builder: Builder, *, appointments: bool) -> None:
    """Call what a deployer would call in the same breath as deploying, leaving no gap for anyone else.

    `appointments` also gives the deployer each role that is still vacant. That comes last, since a
    role may be meant for another of the contracts.
    """
    done = {(step.target, step.function) for step in builder.setup if isinstance(step, Call)}
    # Calls can deploy more contracts, which have initialisers of their own.
    while pending := [(n, f) for n, f in builder.stage.services() if f.name and (n, f.signature) not in done]:
        for name, function in sorted(
            pending, key=lambda each: not guesses.says(each[1].name, INITIALISER_NAMES)
        ):
            done.add((name, function.signature))
            by_name = guesses.says(function.name, INITIALISER_NAMES)
            if function.payable and not by_name:
                continue
            saved, before = builder.save(), _tokens(builder)
            calls = builder.calls(name, function, limit=200 if by_name else 12)
            call = next((call for call in calls if builder.stage.works((call,))), None)
            appoints = (
                call and Ref(builder.deployer) in expressions(call) and _is_privileged(builder.stage, call)
            )
            wanted = call and (
                by_name or ((appointments or not appoints) and _fills_a_blank(builder.stage, call, function))
            )
            if call and wanted and builder.add(call):
                builder.adopt_created(name)
                builder.stage.survey(builder.contracts)
            elif _tokens(builder) > before > 0 and not (call and _wants_another_token(builder, call, before)):
                # A function that takes any token needs one to exist, but not one of its own.
                builder.take_back(saved)


def _tokens(builder: Builder) -> int:
    """How many there are that a user could pay in."""
    return sum(builder.contracts[asset.name].name != STAND_IN_ISSUED for asset in builder.stage.assets[1:])


def _wants_another_token(builder: Builder, call: Call, known: int) -> bool:
    """Whether the owner's call takes the newest token and none of the first ones, as collateral may."""
    stage = builder.stage
    tokens = [Ref(a.name) for a in stage.assets[1:] if builder.contracts[a.name].name != STAND_IN_ISSUED]
    others = (with_another(call, tokens[-1], old) for old in tokens[:known])
    return _is_privileged(stage, call) and not any(stage.works((each,)) for each in others)


def _is_privileged(stage: Stage, call: Call) -> bool:
    return not stage.works((replace(call, actor=stage.scenario.attackers[0]),))


def _fills_a_blank(stage: Stage, call: Call, function: Function) -> bool:
    """Whether the call puts what it was given, or its caller, where nothing was set, and moves no asset."""
    # A switch may as well shut users out, so it is left to `open_doors`.
    if function.inputs and all(each.type == "bool" for each in function.inputs):
        return False
    address = stage.addresses[call.target]
    getters: list[Expr] = [
        View(name, view.signature)
        for name, view in stage.views()
        if name == call.target and len(view.outputs) == 1
    ]

    def settings() -> list[int | None]:
        return [
            *map(stage.maybe, getters),
            *(stage.chain.storage(address, slot) for slot in range(_LOW_SLOTS)),
        ]

    given = {stage.maybe(e) for e in expressions(call) if isinstance(e, Num | Ref)} - {0, None}
    named = {stage.addresses[e.name] for e in expressions(call) if isinstance(e, Ref)}
    privileged = _is_privileged(stage, call)

    def holdings() -> list[int]:
        """A token's first issue is part of setting it up."""
        pairs = zip(stage.assets, stage.holdings(call.actor), strict=True)
        return [n for asset, n in pairs if asset.name != call.target or not unissued]

    token = stage.asset(call.target)
    unissued = token is not None and not stage.maybe(token.held_by(call.actor))
    before, held = settings(), holdings()
    with stage.trial():
        stage.do(call)
        after = settings()
        once_only = _is_privileged(stage, call)
        if holdings() != held or not stage.chain.code(address):
            return False
    if _replaces_a_dead_address(stage, call, before, after):
        return True
    filled = {new for old, new in zip(before, after, strict=True) if old == 0 and new}
    if (
        any(old and old != new for old, new in zip(before[: len(getters)], after, strict=False))
        and privileged
    ):
        return False
    # An address may share its slot with a flag.
    addresses = {(new >> shift) & _ADDRESS for new in filled for shift in (0, 8, 16)}
    if privileged:
        handover = guesses.says(function.name, "transfer nominate propose pending upgrade offer")
        return not handover and bool(filled & given or addresses & named)
    # Whoever spoke last may be the next player and no owner. Old constructors have a capital letter.
    if not (once_only or function.name[0].isupper() or guesses.says(function.name, _APPOINTING)):
        return False
    return bool(addresses & {*named, stage.addresses[call.actor]}) or (once_only and bool(filled & given))


def _replaces_a_dead_address(
    stage: Stage, call: Call, before: list[int | None], after: list[int | None]
) -> bool:
    """The source may name a contract of another chain, which has no code here."""
    given = {stage.addresses[name] for name in names_in(call) - {call.target} if name in stage.contracts}
    changes = (
        (old & _ADDRESS, new & _ADDRESS) for old, new in zip(before, after, strict=True) if old and new
    )
    known = set(stage.addresses.values())
    return any(new in given and old not in known and not stage.chain.code(old) for old, new in changes)


def seal(builder: Builder) -> None:
    """Where anybody may connect a contract until the set-up is declared over, the deployer declares it."""
    stage = builder.stage
    calls = [step for step in builder.setup if isinstance(step, Call) and step.target in stage.audited]
    for call in calls:
        if is_approval(call) or (names_in(call) - {call.target}).isdisjoint(stage.contracts):
            continue
        plain = (f for name, f in stage.services() if name == call.target and f.name and not f.inputs)
        for function in () if _is_privileged(stage, call) else plain:
            closing = Call(builder.deployer, call.target, function.signature)
            with stage.trial():
                is_shut = stage.do(closing).ok and not stage.works((call,))
            if is_shut and _changes_nothing_for_users(builder, closing):
                builder.add(closing)
                break


def _changes_nothing_for_users(builder: Builder, call: Call) -> bool:
    stage, user, numbers = builder.stage, builder.stage.scenario.honest[0], sorted(builder.numbers)
    before = doors(stage, user, numbers)
    with stage.trial():
        stage.do(call)
        return not any(len(door) > 2 for door in before - doors(stage, user, numbers))


def doors(
    stage: Stage, user: str, numbers: Sequence[int], to_beat: frozenset[Door] | None = None
) -> frozenset[Door]:
    """What a user can do: each call that works, each way in, and whether she can leave by it.

    Ways out cost the most to find, so they are taken from `to_beat` where they can't make this the better.
    """
    uses = Newcomer(stage, user, numbers, tries=_TRIES).uses()
    ways_in = [entry for entry in uses if entry.pays][:3]
    found: set[Door] = {*(entry.key for entry in uses), *((*entry.key, "pays") for entry in ways_in)}
    for asset in stage.assets[1:]:
        if asset.name in stage.audited and not asset.is_nft:
            other = Ref(stage.scenario.deployer)
            if stage.works((Call(user, asset.name, "transfer(address,uint256)", (other, Num(1))),)):
                found.add((asset.name, "transfer"))
    exits: dict[Door, WayIn] = {(*entry.key, "leaves"): entry for entry in ways_in}
    if to_beat is not None and not found.union(exits) > to_beat:
        return frozenset(found | (to_beat & exits.keys()))
    for door, entry in exits.items():
        with stage.trial():
            stage.start[user] = stage.holdings(user)
            stage.play(entry.calls)
            if find_way_out(stage, entry.calls, _GLANCE, [user]).steps:
                found.add(door)
    return frozenset(found)


def open_doors(builder: Builder) -> None:
    """Make each owner's call, or wait, after which a user can do more and nothing less."""
    stage, numbers = builder.stage, sorted(builder.numbers)
    users = stage.scenario.honest[:-1]
    rejected: set[Step] = set()
    limit = stage.chain.sent + _TRANSACTIONS
    for _ in range(_ROUNDS):
        before = doors(stage, users[0], numbers)
        idle: list[Step] = []
        for step in islice((s for s in _candidates(builder, before) if s not in rejected), _MOST_CANDIDATES):
            if stage.chain.sent > limit:
                return
            after = _doors_after(builder, [step], before)
            if after > before and (
                _only_lifts_a_guard(builder, after - before) or _is_a_grant(stage, step, after - before)
            ):
                rejected.add(step)
                continue
            if after > before and (steps := _for_all_users(step, users, after - before)):
                break
            if after == before:
                idle.append(step)
            elif not after > before:
                rejected.add(step)
        else:
            together = [] if _lets_users_pay(before) else _opening_together(builder, idle, before)
            steps = [each for step in together for each in _for_each_user(step, users)]
        if not steps or not builder.add(*steps):
            return
        for name in list(builder.artifacts):
            builder.adopt_created(name)


def _only_lifts_a_guard(builder: Builder, opened: frozenset[Door]) -> bool:
    """Whether users gain no way in or out, but only calls that the owner had for himself."""
    if any(len(door) > 2 for door in opened):
        return False
    owner = Newcomer(builder.stage, builder.deployer, sorted(builder.numbers), tries=_TRIES)
    return opened <= {entry.key for entry in owner.uses()}


def _is_a_grant(stage: Stage, step: Step, opened: frozenset[Door]) -> bool:
    """A payment of his that opens no way in is stock or a grant, and has its turn later."""
    return min(stage.flow((step,), stage.scenario.deployer)) < 0 and not _lets_users_pay(opened)


def _doors_after(builder: Builder, steps: Sequence[Step], before: frozenset[Door]) -> frozenset[Door]:
    stage = builder.stage
    with stage.trial():
        stage.play(steps)
        return doors(stage, stage.scenario.honest[0], sorted(builder.numbers), before)


def _lets_users_pay(open_now: frozenset[Door]) -> bool:
    return any(door[-1] == "pays" for door in open_now)


def _opening_together(builder: Builder, idle: list[Step], before: frozenset[Door]) -> list[Step]:
    """The fewest calls that change nothing alone, and together let users pay in: listing and launching."""

    limit = builder.stage.chain.sent + _TRANSACTIONS // 2

    def opens(steps: Sequence[Step]) -> bool:
        after = _doors_after(builder, steps, before) if builder.stage.chain.sent < limit else before
        return after > before and _lets_users_pay(after)

    # One call may undo another, so all at once is tried both ways round.
    groups = [idle, idle[::-1], *map(list, islice(combinations(idle, 2), _MOST_PAIRS))]
    steps = next(filter(opens, groups), []) if len(idle) > 1 else []
    for step in steps[::-1]:
        if opens(fewer := [each for each in steps if each is not step]):
            steps = fewer
    return steps


def _for_each_user(step: Step, users: Sequence[str]) -> list[Step]:
    return list(dict.fromkeys(each for user in users for each in recast((step,), users[0], user)))


def _for_all_users(step: Step, users: Sequence[str], opened: frozenset[Door]) -> list[Step]:
    """A call that names a user is kept only as an admission to pay in, and never names an attacker."""
    if not isinstance(step, Call):
        # What else opens with time may be meant for when the owner has gone.
        return [step] * _lets_users_pay(opened)
    if Ref(users[0]) not in expressions(step):
        return [step]
    if not all((*door[:2], "pays") in opened for door in opened):
        return []
    return _for_each_user(step, users)


def _candidates(builder: Builder, open_now: frozenset[Door]) -> Iterator[Step]:
    stage = builder.stage
    user = stage.scenario.honest[0]
    if not _lets_users_pay(open_now):
        yield from waits(stage)[:3]
    for name, function in list(stage.services()):
        if not function.name:
            continue
        lists = [
            list(builder.choices(builder.artifacts[name], function.name, p, reuse=True))[:3]
            for p in function.inputs
        ]
        others = [Ref(other) for other in (*builder.contracts, user) if other != name]
        for at, parameter in enumerate(function.inputs):
            if parameter.type == "address":
                # A list of assets takes any address, and is of use only with a token in it.
                tokens = [Ref(asset.name) for asset in stage.assets[1:]]
                first = tokens if kind_by_name(parameter) == "contract" else []
                meant = [e for e in lists[at][:1] if e != Ref(builder.deployer)]
                lists[at] = list(dict.fromkeys([*meant, *first, *others]))
            elif parameter.type == "bytes32":
                roles = [
                    view
                    for value, view in knowledge.distinct(stage, knowledge.public_views(stage)).items()
                    if value >> 200
                ]
                lists[at] = [*roles, *lists[at][:1]]
        # Only now, since choosing the arguments may have deployed a token.
        offered, held = 0, stage.holdings(builder.deployer)
        for arguments in islice(diagonal(lists), 24):
            call = Call(builder.deployer, name, function.signature, arguments)
            if offered > len(others) or not _is_privileged(stage, call):
                break
            with stage.trial():
                usable = stage.do(call).ok and max(flow := minus(stage.holdings(builder.deployer), held)) <= 0
                # What takes tokens and ether together is stock, which comes later and with both.
                usable = usable and not (function.payable and min(flow) < 0)
                # To offer an NFT is a story of its own, whose terms the planner chooses better.
                usable = usable and not any(n and a.is_nft for a, n in zip(stage.assets, flow, strict=True))
                # Every call to a destroyed contract succeeds, which would look like open doors.
                usable = usable and all(stage.chain.code(stage.addresses[each]) for each in stage.audited)
            if usable:
                offered += 1 if any(isinstance(e, Ref) for e in arguments) else len(others)
                yield call
