"""Walking and rewriting the expressions inside steps."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from evmassay.scenario import abi
from evmassay.scenario.assumptions import (
    FEE_TOKEN,
    MOVE_PRICE,
    PUSH_PRICE,
    PUSH_ROUTED,
    ROUTED_RESERVES,
    START_FEE,
)
from evmassay.scenario.expressions import (
    ETHER,
    Balance,
    CodeSize,
    Encode,
    Expr,
    Hash,
    Items,
    Math,
    Num,
    Recalled,
    Ref,
    Sign,
    Stored,
    Succeeds,
    View,
)
from evmassay.scenario.model import Adopt, Call, Callback, Deploy, Force, Note, Reject, Scenario, Step, Steps
from evmassay.scenario.words import person

Change = Callable[[Expr], Expr]
Place = tuple[int, ...]
"""Where a value stands among arguments: an index at each depth."""


def children(expr: Expr) -> tuple[Expr, ...]:
    if isinstance(expr, View | Encode | Hash | Succeeds):
        return expr.arguments
    if isinstance(expr, Items):
        return expr.items
    if isinstance(expr, Math):
        return expr.left, expr.right
    return (expr.digest,) if isinstance(expr, Sign) else ()


def walk(expr: Expr) -> Iterator[Expr]:
    yield expr
    for child in children(expr):
        yield from walk(child)


def with_root(call: Call, place: Place, new: Expr) -> Call:
    """With another argument, or another payment, whose place comes after the last of those."""
    if place[0] == len(call.arguments):
        return replace(call, value=Num(new.value, ETHER) if isinstance(new, Num) else new)
    return replace(call, arguments=placed(call.arguments, place, new))


def roots(step: Step) -> tuple[Expr, ...]:
    if isinstance(step, Call | Deploy):
        return (*step.arguments, step.value)
    if isinstance(step, Callback):
        return tuple(expr for call in step.calls for expr in roots(call))
    if isinstance(step, Force | Note):
        return (step.value,)
    return (step.address,) if isinstance(step, Adopt) else ()


def expressions(step: Step) -> Iterator[Expr]:
    for root in roots(step):
        yield from walk(root)


def names_in(step: Step) -> set[str]:
    named = {step.target} if isinstance(step, Call | Force) else set()
    for expr in expressions(step):
        if isinstance(expr, Ref):
            named.add(expr.name)
        elif isinstance(expr, Balance | Stored | CodeSize):
            named.add(expr.of)
        elif isinstance(expr, Sign):
            named.add(expr.signer)
        elif isinstance(expr, Succeeds):
            named.update((expr.target, expr.actor))
        elif isinstance(expr, View):
            named.update((expr.target, expr.caller or expr.target))
    return named


def leaves(types: tuple[str, ...], arguments: tuple[Expr, ...]) -> Iterator[tuple[Place, str, Expr]]:
    """Each single value among the arguments, inside arrays, structs and calldata too, with its type."""
    for at, (abi_type, argument) in enumerate(zip(types, arguments, strict=True)):
        if isinstance(argument, Encode):
            inner = abi.input_types(argument.function)
        elif isinstance(argument, Items):
            array = abi.array_of(abi_type)
            inner = (array[0],) * len(argument.items) if array else abi.members(abi_type)
        else:
            yield (at,), abi_type, argument
            continue
        yield from (((at, *place), kind, leaf) for place, kind, leaf in leaves(inner, children(argument)))


def placed(arguments: tuple[Expr, ...], place: Place, new: Expr) -> tuple[Expr, ...]:
    at, old = place[0], arguments[place[0]]
    if place[1:]:
        inner = placed(children(old), place[1:], new)
        new = replace(old, arguments=inner) if isinstance(old, Encode) else Items(inner)
    return (*arguments[:at], new, *arguments[at + 1 :])


def rewrite_expr(expr: Expr, change: Change) -> Expr:
    """Apply `change` to every node, leaves first."""
    if isinstance(expr, View | Encode | Hash | Succeeds):
        expr = replace(expr, arguments=tuple(rewrite_expr(e, change) for e in expr.arguments))
    elif isinstance(expr, Items):
        expr = Items(tuple(rewrite_expr(e, change) for e in expr.items))
    elif isinstance(expr, Math):
        expr = Math(expr.op, rewrite_expr(expr.left, change), rewrite_expr(expr.right, change))
    elif isinstance(expr, Sign):
        expr = replace(expr, digest=rewrite_expr(expr.digest, change))
    return change(expr)


def rewrite_call(call: Call, change: Change) -> Call:
    arguments = tuple(rewrite_expr(e, change) for e in call.arguments)
    value = rewrite_expr(call.value, change)
    return Call(
        call.actor,
        call.target,
        call.function,
        arguments,
        value,
        call.label,
        call.joined,
        call.times,
        call.panics,
        call.in_control,
        call.excess,
    )


def rewrite(step: Step, change: Change) -> Step:
    if isinstance(step, Call):
        return rewrite_call(step, change)
    if isinstance(step, Deploy):
        arguments = tuple(rewrite_expr(e, change) for e in step.arguments)
        return replace(step, arguments=arguments, value=rewrite_expr(step.value, change))
    if isinstance(step, Callback):
        return replace(step, calls=tuple(rewrite_call(call, change) for call in step.calls))
    if isinstance(step, Force | Note):
        return replace(step, value=rewrite_expr(step.value, change))
    if isinstance(step, Adopt) and step.is_predicted:
        return replace(step, address=rewrite_expr(step.address, change))
    return step


def with_another(step: Step, old: Expr, new: Expr) -> Step:
    """Wherever the one expression stands in it."""
    return rewrite(step, lambda expr: new if expr == old else expr)


def scaled(steps: Steps, factor: Fraction) -> Steps:
    """The same steps with every amount multiplied."""

    def change(expr: Expr) -> Expr:
        return Num(int(expr.value * factor), expr.unit) if isinstance(expr, Num) and expr.unit else expr

    return tuple(rewrite(step, change) for step in steps)


def scaled_to(steps: Steps, value: int) -> Steps:
    """The same steps in proportion, so that the first amount in them is this."""
    amounts = (
        e.value for step in steps for e in expressions(step) if isinstance(e, Num) and e.unit and e.value
    )
    return scaled(steps, Fraction(value, next(amounts, value)))


def with_amounts(steps: Steps, value: int) -> Steps:
    """The same steps with every amount set to this many of its smallest units."""
    return tuple(
        rewrite(step, lambda e: Num(value, e.unit) if isinstance(e, Num) and e.unit else e) for step in steps
    )


def recast(steps: Steps, old: str, new: str) -> Steps:
    """The same steps with one actor in another's place, using her own results."""

    def name(who: str) -> str:
        return new if who == old else who

    def label(text: str) -> str:
        return new + text[len(old) :] if text.startswith(old + "_") else text

    def change(expr: Expr) -> Expr:
        if isinstance(expr, Ref):
            return Ref(name(expr.name))
        if isinstance(expr, Balance):
            return Balance(name(expr.of))
        if isinstance(expr, Recalled):
            return replace(expr, step=label(expr.step))
        if isinstance(expr, View) and expr.caller:
            return replace(expr, caller=name(expr.caller))
        return expr

    def signed(expr: Expr) -> Expr:
        return replace(expr, signer=name(expr.signer)) if isinstance(expr, Sign) else expr

    def moved(call: Call) -> Call:
        call = rewrite_call(call, signed) if any(isinstance(e, Sign) for e in expressions(call)) else call
        return replace(call, actor=name(call.actor), label=call.label and label(call.label))

    def one(step: Step) -> Step:
        step = rewrite(step, change)
        if isinstance(step, Call):
            return moved(step)
        if isinstance(step, Callback):
            return Callback(name(step.actor), tuple(map(moved, step.calls)), step.times)
        if isinstance(step, Note):
            return Note(name(step.actor), label(step.label), step.value)
        return replace(step, actor=name(step.actor)) if isinstance(step, Force | Reject) else step

    return tuple(map(one, steps))


def control_of(scenario: Scenario) -> Scenario:
    """The story without its attacker; with none, by the route that `control_in_words` tells."""
    if scenario.attack or detours(scenario):
        return scenario.with_steps(tuple(filter(scenario.is_in_control, scenario.steps)))
    if call := overpayment(scenario):
        exact = replace(call, value=Math("sub", call.value, Num(call.excess, ETHER)), excess=0)
        return scenario.with_steps(tuple(exact if step == call else step for step in scenario.steps))
    if blames_a_fee(scenario):
        return scenario.with_steps(tuple(step for step in scenario.steps if not _starts_fee(step, scenario)))
    if refuser(scenario):
        return scenario.with_steps(tuple(step for step in scenario.steps if not isinstance(step, Reject)))
    return scenario.with_steps(scaled(scenario.steps, Fraction(1, 2)))


def unmarked(scenario: Scenario) -> Scenario:
    """With no word on what the control holds: that is for the prover to say."""
    steps = (
        replace(step, in_control=None, excess=0) if isinstance(step, Call) else step
        for step in scenario.steps
    )
    return scenario.with_steps(tuple(steps))


def detours(scenario: Scenario) -> list[Call]:
    """The honest calls that the control leaves out."""
    return [step for step in scenario.steps if isinstance(step, Call) and step.in_control is False]


def overpayment(scenario: Scenario) -> Call | None:
    """The honest call that sends less ether in the control."""
    return next((step for step in scenario.steps if isinstance(step, Call) and step.excess), None)


def offers(scenario: Scenario) -> list[Call]:
    """The attacker's calls that the control keeps, since an honest party buys from her."""
    return [step for step in scenario.steps if isinstance(step, Call) and step.in_control]


def control_in_words(scenario: Scenario) -> str:
    """How the control differs, to follow "the same story"."""
    if offers(scenario):
        return "with only the attacker's offer"
    if scenario.attack:
        return "without the attacker's steps" + " and what is done for her" * bool(detours(scenario))
    if calls := detours(scenario):
        first = [call for call in calls if call.actor == calls[0].actor]
        made = " and ".join(dict.fromkeys(call.name for call in first))
        made += " and what follows from it" * (first != calls)
        return f"without {person(calls[0].actor)}'s call{'s' * (len(first) > 1)} to {made}"
    if call := overpayment(scenario):
        return f"with a smaller payment to {call.name}"
    if refuser(scenario) and not blames_a_fee(scenario):
        return "with no payment refused"
    return "with a token that takes no fee" if blames_a_fee(scenario) else "with every amount halved"


def is_halved(scenario: Scenario) -> bool:
    """Whether the control is the story at half its size, for want of any other."""
    others = (scenario.attack, detours(scenario), overpayment(scenario), refuser(scenario))
    return not (any(others) or blames_a_fee(scenario))


def blames_a_fee(scenario: Scenario) -> bool:
    """Whether the story has no attacker, and a stand-in token starts to take a fee in it."""
    if scenario.attack or FEE_TOKEN not in scenario.assumes:
        return False
    return any(_starts_fee(step, scenario) for step in scenario.steps)


def refuser(scenario: Scenario) -> str | None:
    """The user's contract that refuses ether, in a story with no attacker."""
    refusing = (step.actor for step in scenario.steps if isinstance(step, Reject))
    return None if scenario.attack else next(refusing, None)


def moves_a_price(scenario: Scenario, step: Step) -> bool:
    return isinstance(step, Call) and step.function == MOVE_PRICE and scenario.is_stand_in(step.target)


def pushes_a_price(scenario: Scenario, step: Step) -> bool:
    calls = step.calls if isinstance(step, Callback) else (step,)
    pushes = (c for c in calls if isinstance(c, Call) and c.function in (PUSH_PRICE, PUSH_ROUTED))
    return any(scenario.is_stand_in(call.target) for call in pushes)


def reserve_of(push: Call, side: int) -> Expr:
    """What the pool that it pushes holds of one of its two tokens."""
    if push.function == PUSH_ROUTED:
        return View(push.target, ROUTED_RESERVES, push.arguments[:2], word=side)
    return View(push.target, "getReserves()", word=side)


def _starts_fee(step: Step, scenario: Scenario) -> bool:
    return isinstance(step, Call) and step.function == START_FEE and scenario.is_stand_in(step.target)
