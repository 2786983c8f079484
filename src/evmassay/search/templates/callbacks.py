"""Her contract poses as a pool or a lender, and calls back with data that names a victim."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from evmassay.plan.tracing.solver import trace_of
from evmassay.scenario import abi
from evmassay.scenario.expressions import ZERO, Encode, Expr, Num, Ref
from evmassay.scenario.model import Call
from evmassay.scenario.player import ANSWER_TO
from evmassay.scenario.rewrite import placed
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end, filled

_WORDS = 4
"""Of the tuple in `bytes`. Solidity lets a longer one pass for a shorter."""
_MOST_QUESTIONS = 4
_MOST_CONTRACTS = 3
_ONE: Expr = Num(1)


def impersonated_contracts(mutators: Mutators) -> Iterator[Plan]:
    """Of each function that takes `bytes`, a call that pays her. The stage must stand after the story."""
    stage, puppet, victim = mutators.stage, mutators.puppet, mutators.words.victims[0]
    tokens = [token for token in mutators.words.tokens if not token.is_nft][:1]
    for (target, function), token in product(stage.services(), tokens):
        types = abi.input_types(function.signature)
        if "bytes" not in types or not function.name:
            continue
        amount = Num(100 * token.whole, token.name)
        blank = filled(puppet, target, function, Ref(token.name), amount)

        def carrying(words: tuple[Expr, ...], blank: Call = blank) -> Call:
            kinds = ",".join("address" if isinstance(word, Ref) else "uint256" for word in words)
            at = abi.input_types(blank.function).index("bytes")
            return replace(blank, arguments=placed(blank.arguments, (at,), Encode(f"({kinds})", words)))

        # Zero passes for a word of any type, and a token may be needed to get further.
        probes = (carrying((word,) * _WORDS) for word in (Ref(token.name), ZERO))
        answers = max((_best_answers(mutators, each, Ref(token.name)) for each in probes), key=len)
        with stage.trial():
            stage.play(answers)
            values: list[Expr] = [Ref(token.name), victim, Ref(puppet), amount, ZERO]
            tuples = product(values, repeat=_WORDS)
            calls = (carrying(words) for words in tuples if victim in words)
            paying = next((call for call in calls if max(stage.flow((call,), puppet)) > 0), None)
        if paying:
            yield at_the_end(*answers, paying)


def _best_answers(mutators: Mutators, call: Call, token: Expr) -> list[Call]:
    """What her contract must answer, a token or another of the contracts, for the call to get furthest."""
    stage, account, puppet = mutators.stage, mutators.account, mutators.puppet
    others = [Ref(name) for name in stage.contracts if not stage.asset(name)][:_MOST_CONTRACTS]

    def instructions(answers: dict[bytes, Expr]) -> list[Call]:
        given = ((Num(int.from_bytes(question) << 224), answer) for question, answer in answers.items())
        return [Call(account, puppet, ANSWER_TO, each) for each in given]

    def gas(answers: dict[bytes, Expr]) -> int:
        with stage.trial():
            return stage.play((*instructions(answers), call))[-1].gas

    told: dict[bytes, Expr] = {}
    for _ in range(_MOST_QUESTIONS):
        with stage.trial():
            stage.play(instructions(told))
            asked = list(dict.fromkeys(trace_of(stage, call).asked.get(stage.addresses[puppet], ())))
        # What it says by default, but by the same path as any other answer, so that the gas compares.
        told = dict.fromkeys(asked, _ONE) | told
        subsets = (
            each
            for size in range(_MOST_QUESTIONS + 1)
            for each in combinations(asked[:_MOST_QUESTIONS], size)
        )
        tries = (told | dict.fromkeys(each, answer) for each in subsets for answer in (token, *others))
        if (best := max(tries, key=gas)) == told:
            break
        told = best
    return instructions({question: answer for question, answer in told.items() if answer != _ONE})
