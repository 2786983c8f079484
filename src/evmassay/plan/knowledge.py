"""The numbers that an actor can read off the chain and her own receipts, as late-bound expressions."""

from collections.abc import Iterable, Iterator

from evmassay.scenario import abi
from evmassay.scenario.assets import OWNER_OF
from evmassay.scenario.expressions import Expr, Items, Logged, Math, Num, Ref, Returned, Text, View
from evmassay.scenario.model import Call, Step
from evmassay.scenario.stage import Stage

_WORDS = 8
_IDS = 16
_LARGEST_ID = 10**6
_LARGEST_AMOUNT = 10**33
_DATES = 5 * 365 * 86_400


def answers(contract: str, function: abi.Function, *arguments: Expr, caller: str | None = None) -> list[Expr]:
    """The words of a view's answer that may be amounts or ids."""
    outputs = function.outputs
    if all(abi.is_word(p.type) for p in outputs):
        indexes = [at for at, p in enumerate(outputs) if p.type.startswith(("uint", "int", "bytes32"))]
    elif any(p.type in ("string", "bytes") for p in outputs) and len(outputs) == 1:
        indexes = []
    else:
        indexes = list(range(_WORDS))
    return [View(contract, function.signature, arguments, at, caller) for at in indexes[:_WORDS]]


def own_views(stage: Stage, actor: str) -> Iterator[Expr]:
    """What the contracts' books say about one actor."""
    me = Ref(actor)
    for name, function in stage.views("address"):
        yield from answers(name, function, me)
    for name, function in stage.views("address", "address"):
        if function.name != "allowance":
            tokens: list[Expr] = [*(Ref(asset.name) for asset in stage.assets[1:]), Num(0)]
            for other in dict.fromkeys((*tokens, me, *map(Ref, stage.scenario.honest[:2]))):
                yield from answers(name, function, me, other)
                yield from answers(name, function, other, me)
    for key in (Num(0), Num(1)):
        for name, function in stage.views("address", "uint256"):
            yield from answers(name, function, me, key)
        for name, function in stage.views("uint256", "address"):
            yield from answers(name, function, key, me)
    for name, function in stage.views():
        for hers in answers(name, function, caller=actor):
            if isinstance(hers, View) and stage.maybe(hers) != stage.maybe(
                View(name, hers.function, (), hers.word)
            ):
                yield hers


def surplus(stage: Stage, actor: str, asset: int) -> Expr:
    """What she has of an asset beyond what she started with."""
    held, start = stage.assets[asset].held_by(actor), stage.start[actor][asset]
    return Math("sub", held, Num(start)) if start else held


def public_views(stage: Stage) -> Iterator[Expr]:
    for name, function in stage.views():
        if function.name != "decimals":
            yield from answers(name, function)


def entry_amounts(stage: Stage, ids: Iterable[Expr]) -> list[Expr]:
    """The amounts that the books show for the latest two of these ids."""
    keys = [expr for value, expr in distinct(stage, ids).items() if value < _LARGEST_ID][-2:]
    views = (e for key in keys for name, f in stage.views("uint256") for e in answers(name, f, key))
    return [view for value, view in distinct(stage, views).items() if is_an_amount(stage, value)]


def is_an_amount(stage: Stage, value: int) -> bool:
    """Whether it is too large for a count, too small for an address, and no date."""
    return _LARGEST_ID <= value < _LARGEST_AMOUNT and abs(value - stage.chain.now()) > _DATES


def results(stage: Stage, calls: Iterable[Step]) -> Iterator[Expr]:
    """What labelled calls returned and logged, addresses aside."""
    addresses = set(stage.addresses.values())
    for call in calls:
        receipt = stage.receipts.get(call.label) if isinstance(call, Call) and call.label else None
        if not isinstance(call, Call) or not call.label or receipt is None or not receipt.ok:
            continue
        function, words = stage.function(call), range(len(receipt.output) // 32)
        # A list begins with its offset and its length.
        is_a_list = function and len(function.outputs) == 1 and function.outputs[0].type.endswith("[]")
        found: list[Expr] = [Returned(call.label, at) for at in words[2 * bool(is_a_list) :][:_WORDS]]
        for log in receipt.logs[-4:]:
            count = min(len(log.topics) - 1 + len(log.data) // 32, _WORDS) if log.topics else 0
            found += [Logged(call.label, log.topics[0], at) for at in range(count)]
        yield from (expr for expr in found if stage.maybe(expr) not in addresses)


def batch_ids(shown: Expr, call: Call, most: int) -> Iterator[Expr]:
    """A batch may hand out an id for each of its items, and show only the first or the last."""
    length = max((len(each.items) for each in call.arguments if isinstance(each, Items)), default=0)
    for distance in range(1, min(length, most)) if "[]" in call.function else ():
        yield from (Math("add", shown, Num(distance)), Math("sub", shown, Num(distance)))


def literals(calls: Iterable[Step]) -> Iterator[Expr]:
    """The numbers and names that calls were given."""

    def leaves(expr: Expr) -> Iterator[Expr]:
        if isinstance(expr, Items):
            for item in expr.items:
                yield from leaves(item)
        elif isinstance(expr, Num | Text):
            yield expr

    for call in calls:
        if isinstance(call, Call):
            for argument in (call.value, *call.arguments):
                yield from leaves(argument)


def owned_ids(stage: Stage, actor: str) -> list[Expr]:
    return [
        Num(number)
        for asset in stage.assets
        if asset.is_nft
        for number in range(_IDS)
        if stage.maybe(View(asset.name, OWNER_OF, (Num(number),))) == stage.addresses[actor]
    ]


def distinct(stage: Stage, expressions: Iterable[Expr]) -> dict[int, Expr]:
    """The first expression for each value that they have now."""
    found: dict[int, Expr] = {}
    for expr in expressions:
        value = None if isinstance(expr, Text) else stage.maybe(expr)
        if value is not None:
            found.setdefault(value, expr)
    return found
