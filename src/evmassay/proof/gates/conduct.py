"""The careful victim, as far as it shows without a run: nobody does the attacker a favour."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.verdict import Refusal
from evmassay.scenario import assumptions as assumed
from evmassay.scenario import words
from evmassay.scenario.assets import APPROVE, APPROVE_ALL, MINT, TOKEN_PLUMBING
from evmassay.scenario.codes import STAND_IN_FEED, STAND_IN_QUIET_TOKEN
from evmassay.scenario.expressions import (
    ETHER,
    ZERO,
    Blob,
    Expr,
    Hash,
    Noted,
    Num,
    Recalled,
    Ref,
    Sign,
    Text,
    View,
)
from evmassay.scenario.model import Call, Callback, Deploy, Note, Reject, Scenario, Step, actor_of, door_of
from evmassay.scenario.rewrite import children, expressions, names_in, recast, roots, walk

FAVOUR = "names the attacker, or uses her results"
NO_FAVOURS = (
    "no honest party may give the attacker anything but a price or a wage, and she would have to take more"
)


def conduct(scenario: Scenario) -> Refusal | None:
    checks = (_unstated, _refusals, _favours, _favours_in_setup, _private_notes, _known_secrets)
    reason = next((reason for check in checks for reason in check(scenario)), None)
    return Refusal("careful victim", reason) if reason else None


def grants(scenario: Scenario) -> list[Step]:
    """Where a limited grant is assumed, the honest steps that name an attacker, but for a lure."""
    if assumed.LIMITED_GRANT not in scenario.assumes:
        return []
    return [
        step
        for step in scenario.steps
        if actor_of(step) in scenario.honest
        and names_in(step) & set(scenario.attackers)
        and step not in _lure(scenario)
    ]


def _results(scenario: Scenario, step: Step) -> set[str | None]:
    """The labels of the attacker's steps, but for those that are made out to the one who takes this step."""
    return {
        s.label for s in scenario.attack if isinstance(s, Call | Note) and actor_of(step) not in names_in(s)
    }


def dealings(scenario: Scenario) -> list[Step]:
    """Honest steps that name her to an audited contract, or use her results: a payee's or a seller's."""
    hers = {step.label for step in scenario.attack if isinstance(step, Call | Note)}
    story = (step for step in scenario.steps if step not in (*grants(scenario), *_lure(scenario)))
    return [
        step
        for step in (*_for_her_alone(scenario), *story)
        if actor_of(step) in scenario.honest
        and _is_business(scenario, step)
        and _names_her(scenario, step, hers)
    ]


def _is_business(scenario: Scenario, step: Step) -> bool:
    if isinstance(step, Note):  # A voucher, from one who signs them for users too.
        notes = (each for each in scenario.steps if isinstance(each, Note) and each.actor == step.actor)
        users = set(scenario.honest[:-1]) - {step.actor}
        return isinstance(step.value, Sign) and any(names_in(each) & users for each in notes)
    door = door_of(step)
    is_audited = door is not None and door[0] in scenario.contracts and not scenario.is_stand_in(door[0])
    return door is not None and is_audited and door[1] not in TOKEN_PLUMBING


def _names_her(scenario: Scenario, step: Step, labels: set[str | None]) -> bool:
    return _uses(step, labels) or not names_in(step).isdisjoint(scenario.attackers)


def _uses(step: Step, labels: set[str | None]) -> bool:
    return any(isinstance(e, Recalled) and e.step in labels for e in expressions(step))


def without_favours(scenario: Scenario) -> Scenario:
    """A pending purchase from her belongs to the story. Any other way out that names her is dropped."""
    hers = {step.label for step in scenario.attack if isinstance(step, Call | Note)}
    naming = [s for s in scenario.way_out if _is_business(scenario, s) and _names_her(scenario, s, hers)]
    if (
        assumed.VISIBLE_MEMPOOL in scenario.assumes
        and naming
        and _uses(naming[0], hers)
        and naming[0] == scenario.way_out[0]
    ):
        return replace(scenario, steps=(*scenario.steps, naming[0]), way_out=scenario.way_out[1:])
    if dealings(scenario):
        return scenario
    gone = [step for step in naming if not _uses(step, hers)]
    labels = {step.label for step in gone if isinstance(step, Call)} - {None}
    return replace(
        scenario, way_out=tuple(s for s in scenario.way_out if s not in gone and not _uses(s, labels))
    )


def borrows_a_note(scenario: Scenario, step: Step) -> bool:
    """Whether an attacker's step uses something that an honest party signed or worked out."""
    theirs = {s.label for s in _told(scenario) if isinstance(s, Note) and not scenario.is_attack(s)}
    return scenario.is_attack(step) and any(
        isinstance(expr, Noted) and expr.step in theirs for expr in expressions(step)
    )


def copies_at(scenario: Scenario) -> int | None:
    """The first of the steps in which the attacker uses what only a pending call shows."""
    if assumed.VISIBLE_MEMPOOL not in scenario.assumes:
        return None
    blind = replace(scenario, assumes=tuple(set(scenario.assumes) - {assumed.VISIBLE_MEMPOOL}))
    for at, step in enumerate(scenario.steps):
        so_far = replace(blind, steps=scenario.steps[: at + 1], way_out=())
        if scenario.is_attack(step) and any((*_private_notes(so_far), *_known_secrets(so_far))):
            return at
    return None


def _told(scenario: Scenario) -> tuple[Step, ...]:
    return (*scenario.setup, *scenario.steps, *scenario.way_out)


def _unstated(scenario: Scenario) -> Iterator[str]:
    needed = {
        assumed.FALSE_TOKEN
        for code in scenario.contracts.values()
        if code.stand_in and code.contract == STAND_IN_QUIET_TOKEN
    }
    events = {assumed.START_FEE: assumed.FEE_TOKEN, assumed.MOVE_PRICE: assumed.MOVING_MARKET}
    for step in _told(scenario):
        if isinstance(step, Call) and scenario.is_stand_in(step.target) and step.function in events:
            needed.add(events[step.function])
            if step in scenario.way_out:
                yield "the outside world acts in the way out, which is for the honest parties alone"
    feeds = [
        step.arguments[0]
        for step in scenario.setup
        if isinstance(step, Deploy) and scenario.is_stand_in(step.name)
        if scenario.contracts[step.name].contract == STAND_IN_FEED
    ]
    if len(set(feeds)) < len(feeds) or not all(isinstance(token, Ref) for token in feeds):
        yield "a token has one market: each stand-in feed must name a token of its own"
    for name in sorted(needed - set(scenario.assumes)):
        yield f"it rests on {assumed.ASSUMPTIONS[name]}, and does not state the assumption {name}"


def _refusals(scenario: Scenario) -> Iterator[str]:
    """A user's contract refuses ether during one call, and then takes it again. It does nothing else."""
    programmed = [
        s for s in _told(scenario) if isinstance(s, Reject | Callback) and not scenario.is_attack(s)
    ]
    if programmed:
        user = programmed[0].actor
        expected = [Reject(user), Callback(user, (), 0)]
        call = scenario.steps[-2] if len(scenario.steps) > 2 else None
        is_single = isinstance(call, Call) and call.times == 1
        if scenario.attack or not (is_single and programmed == list(scenario.steps[-3::2]) == expected):
            yield "a user's contract may only refuse ether during the story's last call, with no attacker"


def _lure(scenario: Scenario) -> list[Step]:
    """The one empty call that a lured owner makes."""
    calls: list[Step] = [
        step
        for step in scenario.steps
        if isinstance(step, Call)
        and (step.actor, step.function, step.times) == (scenario.deployer, "", 1)
        and step.value in (ZERO, Num(0, ETHER))
        and step.target in scenario.attackers
    ]
    return calls if len(calls) == 1 and assumed.LURED_OWNER in scenario.assumes else []


def _favours(scenario: Scenario) -> Iterator[str]:
    hers = {step.label for step in scenario.attack if isinstance(step, Call | Note)}
    granted = grants(scenario)
    deals = dealings(scenario)
    for step in (*scenario.steps, *scenario.way_out):
        actor = actor_of(step)
        if actor is None or scenario.is_attack(step):
            continue
        waived = step in (*granted, *_lure(scenario)) and step not in scenario.way_out
        is_deal = bool(deals) and _is_business(scenario, step)
        labels = _results(scenario, step) if step in scenario.way_out else hers
        if not is_deal and _names_her(scenario, step, labels) and (not waived or _uses(step, hers)):
            yield f"{words.person(actor)} {FAVOUR}"
    # That users approve one another, as they do an operator, is known only from a project's own tests.
    trusted = (*scenario.contracts, *(scenario.honest if scenario.state.origin else ()))
    for step in _told(scenario):
        if (
            isinstance(step, Call)
            and step.function in (APPROVE, APPROVE_ALL)
            and not scenario.is_attack(step)
        ):
            spender = step.arguments[0]
            if not (isinstance(spender, Ref) and spender.name in trusted) and step not in granted:
                yield f"{words.person(step.actor)} approves something that is not under audit"


def _favours_in_setup(scenario: Scenario) -> Iterator[str]:
    """The set-up may fund an attacker only as it funds a user."""
    for step in filter(scenario.is_attack, scenario.setup):
        if not (isinstance(step, Call) and step.function in (APPROVE, APPROVE_ALL)):
            yield "in the set-up an attacker may only approve: her other steps belong to the attack"
    for step in _for_her_alone(scenario):
        if not _is_business(scenario, step):
            who = next(name for name in scenario.attackers if _involves(step, name))
            yield f"the set-up gives {words.person(who)} something that no user gets"


def _for_her_alone(scenario: Scenario) -> list[Step]:
    """The steps of the set-up that do for an attacker what none does for a user."""

    def shape(step: Step, who: str) -> object:
        [step] = recast((step,), who, "someone")
        if isinstance(step, Call):  # Each gets an NFT of her own.
            # More of an outside token is only capital, if she could borrow it for her one turn.
            is_capital = scenario.is_one_turn and scenario.is_stand_in(step.target) and step.function == MINT
            plain = tuple(
                None if isinstance(e, Num) and (is_capital or not e.unit) else e for e in step.arguments
            )
            return step.actor, step.target, step.function, plain, step.value, step.times
        return step

    for_users = {
        shape(step, user) for step in scenario.setup for user in scenario.honest[:-1] if _involves(step, user)
    }
    return [
        step
        for step in scenario.setup
        if any(_involves(step, her) and shape(step, her) not in for_users for her in scenario.attackers)
    ]


def _involves(step: Step, actor: str) -> bool:
    return actor_of(step) == actor or actor in names_in(step)


def _in_the_clear(step: Step) -> Iterator[Expr]:
    """What a transaction shows to anyone who reads it. A hash does not show what went into it."""

    def shown(expr: Expr) -> Iterator[Expr]:
        yield expr
        for child in () if isinstance(expr, Hash | Sign | View) else children(expr):
            yield from shown(child)

    for root in () if isinstance(step, Note) else roots(step):
        yield from shown(root)


def published(scenario: Scenario, at: int) -> set[Expr]:
    """What honest transactions have shown by this place in the whole story, or are about to."""
    told = _told(scenario)
    seen = list(told[:at])
    if assumed.VISIBLE_MEMPOOL in scenario.assumes:
        seen += [step for step in told[at:] if not (scenario.is_attack(step) or isinstance(step, Note))][:1]
    return {expr for step in seen if not scenario.is_attack(step) for expr in _in_the_clear(step)}


def _private_notes(scenario: Scenario) -> Iterator[str]:
    given = (*grants(scenario), *dealings(scenario))
    hers = {step.label for step in (*given, *scenario.attack) if isinstance(step, Note)}
    # What she is handed comes with the message that was signed.
    hers |= {e.step for step in given for e in expressions(step) if isinstance(e, Noted)}
    for at, step in enumerate(_told(scenario)):
        if borrows_a_note(scenario, step):
            public = published(scenario, at)
            for expr in expressions(step):
                if isinstance(expr, Noted) and expr.step not in hers:
                    halves = {Noted(expr.step, "r"), Noted(expr.step, "s")}
                    if not (expr in public or Noted(expr.step) in public or halves <= public):
                        yield f"the attacker uses {expr.step}, which no honest transaction has shown her"


def _known_secrets(scenario: Scenario) -> Iterator[str]:
    """A literal that the honest side has only ever hashed is a secret, unless the code holds it too."""
    told = _told(scenario)
    hashed = {
        inner
        for step in told
        if not scenario.is_attack(step) and not (isinstance(step, Note) and isinstance(step.value, Sign))
        for expr in expressions(step)
        if isinstance(expr, Hash)
        for inner in walk(expr)
        if (data := unguessable(inner))
        and not any(data[:32] in code.creation for code in scenario.public_codes)
    }

    def guesses(expr: Expr, public: set[Expr]) -> bool:
        return expr not in public and (expr in hashed or any(guesses(e, public) for e in children(expr)))

    for at, step in enumerate(told if hashed else ()):
        if scenario.is_attack(step) and any(guesses(root, published(scenario, at)) for root in roots(step)):
            yield "the attacker knows a secret that the honest side has only ever hashed"


def is_round(value: int) -> bool:
    near = (n for n in (value - 1, value, value + 1) if n)
    return any(len(str(n).rstrip("0")) <= policy.ROUND_DIGITS or n.bit_count() == 1 for n in near)


def unguessable(expr: Expr) -> bytes:
    if isinstance(expr, Text | Blob):
        return expr.value.encode() if isinstance(expr.value, str) else expr.value
    if (
        isinstance(expr, Num)
        and not expr.unit
        and expr.value >= policy.GUESSABLE
        and not is_round(expr.value)
    ):
        return expr.value.to_bytes(32).strip(b"\0")
    return b""
