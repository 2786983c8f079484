"""Learning how a user gets in: the calls by which she pays into the audited contracts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

from evmassay.plan import guesses, knowledge
from evmassay.plan.examples import as_hers, examples_of, with_known_structs
from evmassay.plan.filling import diagonal, options
from evmassay.plan.sizing import in_its_unit, with_bounded_terms, without_floors
from evmassay.scenario.abi import Function, Parameter, selector
from evmassay.scenario.assets import TRANSFER, Holdings, is_bare_transfer, minus, usual_amount
from evmassay.scenario.expressions import ETHER, ZERO, Expr, Hash, Math, Num, Ref, Text
from evmassay.scenario.model import Call
from evmassay.scenario.stage import Stage

_TRIES = 160
_PREFIXES = 8
_REFUSALS = 24
_HURRIED_TRIES = 4


@dataclass(frozen=True)
class WayIn:
    calls: tuple[Call, ...]
    paid: Holdings
    """What it takes from her; negative for what it gives her."""

    @property
    def pays(self) -> bool:
        return max(self.paid) > 0

    @property
    def key(self) -> tuple[str, str]:
        return self.calls[-1].target, self.calls[-1].function


class Newcomer:
    """Tries each function as a well-meaning user would, on the stage's present state."""

    def __init__(
        self, stage: Stage, actor: str, numbers: Sequence[int] = (), label: str = "in", tries: int = _TRIES
    ) -> None:
        """`tries` is how many sets of arguments she tries for each function."""
        self.tries = tries
        self.stage = stage
        self.actor = actor
        self.numbers = numbers
        self.label = f"{actor}_{label}"
        self._refusals: dict[tuple[str, str], set[bytes]] = {}
        """Why each function that never worked failed, when it was first tried."""

    def uses(self) -> list[WayIn]:
        """For each function that she can call, the most natural call: one that pays in, if any does."""
        direct = self._direct(())
        found = {entry.key: entry for entry in direct}
        for entry in self._pushed([e for e in direct if e.pays]):
            if not (entry.key in found and found[entry.key].pays):
                found[entry.key] = entry
        return list(found.values())

    def entries(self, *, deep: bool = True) -> list[WayIn]:
        """The ways in, with those that need one call before them, such as joining or buying a token."""
        uses = self.uses()
        found = {entry.key: entry for entry in uses if entry.pays}
        for first in sorted(uses, key=lambda entry: entry.pays)[: _PREFIXES * deep]:
            # What a paying call gives her may open a second door; without that it is no prefix.
            if (first.pays and min(first.paid) >= 0) or self.stage.is_hurried():
                continue
            with self.stage.trial():
                self.stage.play(first.calls)
                for entry in self._direct(first.calls, skip=[*found, first.key]):
                    paid = tuple(map(sum, zip(first.paid, entry.paid, strict=True)))
                    if entry.pays and (not first.pays or min(entry.paid) >= 0) and max(paid) > 0:
                        found[entry.key] = WayIn(first.calls + entry.calls, paid)
        return list(found.values())

    def calls(self, contract: str, function: Function) -> Iterator[Call]:
        """Her calls of one function, the most natural first."""
        known = _Known(self.stage, self.actor, self.stage.holdings(self.actor), self.numbers, ())
        return known.calls(contract, function, self.label)

    def entry(self, contract: str, function: Function) -> WayIn | None:
        """Her way in by one function, if it has one."""
        calls = islice(self.calls(contract, function), self.tries)
        found = self._first_that_works(calls, self.stage.holdings(self.actor))
        return found if found and found.pays else None

    def _direct(self, before: tuple[Call, ...], skip: Sequence[tuple[str, str]] = ()) -> list[WayIn]:
        stage = self.stage
        held = stage.holdings(self.actor)
        known = _Known(stage, self.actor, held, self.numbers, before)
        label = self.label + str(len(before) + 1) * bool(before)
        found: list[WayIn] = []
        for contract, function in stage.services():
            if (contract, function.signature) not in skip:
                tries = _HURRIED_TRIES if stage.is_hurried() else self.tries
                calls = islice(known.calls(contract, function, label), tries)
                with stage.chain.thrifty():
                    found += filter(None, [self._first_that_works(calls, held)])
        return found

    def _first_that_works(self, calls: Iterator[Call], held: Holdings) -> WayIn | None:
        stage, free, crumb, tolerated = self.stage, None, None, 12
        others = [*stage.holders, *(name for name in stage.scenario.honest if name != self.actor)]
        theirs = stage.total(others)
        mark = stage.mark()
        refusals: list[bytes] = []
        for call in calls:
            receipt = stage.do(call)
            if not receipt.ok:
                refusals.append(_reason(receipt.output))
                if len(refusals) == _REFUSALS and not free and self._is_hopeless(call, set(refusals)):
                    break
            else:
                entry = WayIn((call,), minus(held, stage.holdings(self.actor)))
                # Burning her own tokens for nothing is no way in.
                arrived = entry.pays and max(minus(stage.total(others), theirs)) > 0
                if arrived and not self._is_crumb(entry):
                    stage.back(mark, keep=False)
                    sized = without_floors(stage, in_its_unit(stage, call))
                    return WayIn((sized,), minus((0,) * len(held), stage.flow((sized,), self.actor)))
                crumb = crumb or (entry if arrived else None)
                free = free or replace(entry, paid=tuple(min(amount, 0) for amount in entry.paid))
                tolerated -= 1
            stage.back(mark)
            if not tolerated:
                break
        stage.back(mark, keep=False)
        if len(refusals) >= _REFUSALS and not free:
            self._refusals.setdefault((call.target, call.function), set(refusals))
        if free and not crumb:
            return replace(free, calls=(with_bounded_terms(stage, free.calls[0]),))
        return crumb

    def _is_crumb(self, entry: WayIn) -> bool:
        """An amount that was taken for a fee or a count gives a deposit that is too small to lose."""
        paid = zip(self.stage.assets, entry.paid, strict=True)
        return all(amount * 10**9 < asset.whole for asset, amount in paid)

    def _is_hopeless(self, call: Call, reasons: set[bytes]) -> bool:
        """Whether she always gets one reason, which no arguments got past before or the owner escapes."""
        stage, deployer = self.stage, self.stage.scenario.deployer
        if len(reasons) > 1 or b"" in reasons:
            return False
        if self._refusals.get((call.target, call.function)) == reasons:
            return True
        with stage.trial():
            his = stage.do(replace(call, actor=deployer))
        # She may only lack a token that he has more of.
        more = zip(stage.assets, minus(stage.holdings(deployer), stage.holdings(call.actor)), strict=True)
        is_richer = any(amount > 0 for asset, amount in more if asset.name in stage.audited)
        return not is_richer and (his.ok or _reason(his.output) not in reasons)

    def _pushed(self, direct: list[WayIn]) -> Iterator[WayIn]:
        """Ways in by which she sends tokens and then, in one indivisible step, has them credited."""
        stage = self.stage
        held = stage.holdings(self.actor)
        tokens = [
            (asset, usual_amount(asset, held[at]))
            for at, asset in enumerate(stage.assets)
            if at and held[at] and not asset.is_nft and not any(entry.paid[at] > 0 for entry in direct)
        ]
        for contract in stage.audited:
            usable = [token for token in tokens if token[0].name != contract]
            elsewhere = [
                (name, function.signature) for name, function in stage.services() if name != contract
            ]
            for bundle in (*combinations(usable, 1), *combinations(usable, 2)):
                if stage.is_hurried():
                    return
                pushes = tuple(
                    Call(self.actor, asset.name, TRANSFER, (Ref(contract), Num(n, asset.name)), joined=at > 0)
                    for at, (asset, n) in enumerate(bundle)
                )
                with stage.trial():
                    crediting = self._direct(pushes, elsewhere) if stage.succeeds(pushes) else []
                    sent = minus(held, stage.holdings(self.actor))
                for entry in crediting:
                    paid = tuple(map(sum, zip(sent, entry.paid, strict=True)))
                    # What the call gives her anyway is not bought with the tokens.
                    is_free = stage.flow(entry.calls, self.actor) == tuple(-n for n in entry.paid)
                    if min(paid) < 0 < max(paid) and not is_free:
                        yield WayIn((*pushes, replace(entry.calls[0], joined=True)), paid)


def _reason(revert_data: bytes) -> bytes:
    """A custom error without its arguments, which differ from call to call."""
    return revert_data if revert_data[:4] == selector("Error(string)") else revert_data[:4]


class _Known:
    """The values that a user would try, given what she holds and can read."""

    def __init__(
        self, stage: Stage, actor: str, held: Holdings, numbers: Sequence[int], before: tuple[Call, ...]
    ) -> None:
        self.stage, self.actor = stage, actor
        self.results = list(knowledge.distinct(stage, knowledge.results(stage, before)).values())[:4]
        self.ids = knowledge.owned_ids(stage, actor)[:2]
        self.public = knowledge.distinct(stage, knowledge.public_views(stage))
        self.numbers = numbers
        fungible = [(asset, n) for asset, n in zip(stage.assets, held, strict=True) if n and not asset.is_nft]
        self.amounts: list[Expr] = [Num(usual_amount(asset, n), asset.name) for asset, n in fungible[::-1]]

    def calls(self, contract: str, function: Function, label: str) -> Iterator[Call]:
        for example in examples_of(self.stage, contract, function.signature):
            yield replace(as_hers(self.stage, example, self.actor), label=label)
        lists = [options(parameter, self.choices) for parameter in function.inputs]
        values = self._values() if function.payable else [ZERO]
        for *arguments, value in diagonal([*lists, values]):
            yield Call(
                self.actor,
                contract,
                function.signature,
                with_known_structs(self.stage, function, tuple(arguments)),
                value,
                label,
            )

    def _values(self) -> list[Expr]:
        prices = [(n, view) for n, view in self.public.items() if 10**12 <= n <= 10**23]
        fixed = sorted((n for n in self.numbers if 10**12 <= n <= 10**22), reverse=True)
        found: list[Expr] = [Num(5 * 10**18, ETHER), *(view for _, view in prices[:4])]
        found += [Num(n, ETHER) for n in (*fixed[:5], 10**18, 10**17, 100 * 10**18)]
        found += [Math("mul", view, Num(2)) for _, view in prices[:2]]
        return [*dict.fromkeys(found), ZERO]

    def choices(self, parameter: Parameter) -> list[Expr]:
        stage = self.stage
        if parameter.type == "address":
            people = [Ref(self.actor), *(Ref(name) for name in stage.scenario.honest if name != self.actor)]
            tokens = [Ref(asset.name) for asset in stage.assets[1:]]
            if parameter.declared.startswith("contract") or guesses.says(parameter.name, "token asset nft"):
                return [*tokens, *map(Ref, stage.audited), ZERO]
            return [*people[:2], *tokens, ZERO, people[-1]]
        if parameter.type == "string":
            return [Text(self.actor), Text(self.actor * 3)]
        if parameter.type.startswith("bytes") or parameter.type == "function":
            return [Hash(("string",), (Text(self.actor),)), *self.results, ZERO]
        if hinted := guesses.for_a_user(parameter):
            is_id = guesses.says(parameter.name, "id")
            return [*self.results, *self.ids, *hinted] if is_id else [*hinted, *self.amounts[:1]]
        caps = [view for n, view in self.public.items() if n >= 10**6][:3]
        rest = [*self.results, Num(1), *self.ids, Num(2), *caps, guesses.from_now(7 * guesses.DAY), ZERO]
        return guesses.fitting(parameter, [*self.amounts, *rest, Num(7 * guesses.DAY)])


def has_explicit_entry(stage: Stage, asset: int) -> bool:
    """Whether users can pay this asset in by some call that credits it, and not just by sending it."""
    return any(
        entry.paid[asset] > 0 and not is_bare_transfer(entry.calls[-1], stage.contracts)
        for entry in Newcomer(stage, stage.scenario.honest[0]).entries(deep=False)
    )
