"""How an outside contract whose code is unknown is taken to behave, judged by the calls that it gets."""

from collections.abc import Sequence
from enum import IntEnum

from evmassay.plan.guesses import says
from evmassay.plan.pool import kind_by_name
from evmassay.scenario.abi import Function, is_uint, is_word, selector, word_mask
from evmassay.scenario.expressions import MAX_WORD, ZERO, Expr, Items, Num, Text
from evmassay.scenario.rewrite import walk

KNOWS = "standInKnows(address)"

_ITSELF = Num(MAX_WORD)
_ONE = 10**18
_EACH = 100 * _ONE
"""What each account has, be it votes or shares."""
_IN_ALL = 10 * _EACH

_TAKING = "deposit stake supply invest lock migrate"
_GIVING = "withdraw unstake redeem exit divest unlock recall"
_REWARDING = "reward harvest"
_TELLING = "notify update sync poke checkpoint record accrue on before after"
_EARNINGS = "earned pending reward claimable"
_HOLDINGS = "balance asset invested staked supplied deposited"
_TOKENS = "token asset underlying want"


class _Duty(IntEnum):
    """As `StandInOutside.sol` has them."""

    ANSWERS = 1
    CONVERTS = 2
    SHOWS = 3
    TAKES = 4
    GIVES = 5
    REWARDS = 6


def settings(asked: Sequence[Function]) -> tuple[Expr, ...]:
    """The stand-in's. A `Text` among them names a token. Empty if one of the functions has no safe answer."""
    keeps = any(not each.is_view and says(each.name, _TAKING) for each in asked)
    counts = any(_places(each, "person", "contract") for each in asked)
    rules = [_view(each, keeps=keeps, counts=counts) if each.is_view else _action(each) for each in asked]
    known = [(function, *rule) for function, rule in zip(asked, rules, strict=True) if rule]
    if not asked or len(known) < len(asked):
        return ()
    duties = Items(tuple(_packed(function, duty) for function, duty, _ in known))
    return duties, Items(tuple(answer for *_, answer in known))


def keeps_assets(given: tuple[Expr, ...]) -> bool:
    """Of a stand-in with these settings."""
    duties = (each.value >> 216 & 0xFF for each in walk(given[0]) if isinstance(each, Num))
    return _Duty.TAKES in duties


def pays_rewards(given: tuple[Expr, ...], function: Function) -> bool:
    """Whether a stand-in with these settings does so by this function."""
    return _packed(function, _Duty.REWARDS) in walk(given[0])


def _places(function: Function, *kinds: str) -> list[int]:
    """Counted from one."""
    return [at for at, each in enumerate(function.inputs, 1) if kind_by_name(each) in kinds]


def _packed(function: Function, duty: _Duty) -> Num:
    places = (next(iter(_places(function, kind)), 0) for kind in ("amount", "person", "contract"))
    return Num(int.from_bytes(selector(function.signature) + bytes((duty, *places))) << 192)


def _view(function: Function, *, keeps: bool, counts: bool) -> tuple[_Duty, Expr] | None:
    """A yes would vouch for the attacker's forged proof, or give her a role, so a flag is never set."""
    if len(function.outputs) != 1:
        return None
    name, kind = function.name, function.outputs[0].type
    if kind == "address":
        return _Duty.ANSWERS, Text(name) if keeps and says(name, _TOKENS) else _ITSELF
    if kind == "bool" or (keeps and is_uint(kind) and says(name, _EARNINGS)):
        return _Duty.ANSWERS, ZERO
    if function.signature == "decimals()":
        return _Duty.ANSWERS, Num(18)
    if not is_uint(kind):
        return None
    if keeps and (_places(function, "person") or says(name, _HOLDINGS)):
        return _Duty.SHOWS, ZERO
    if len(_places(function, "amount")) == 1 and not _places(function, "person") and _is_plain(function):
        return _Duty.CONVERTS, ZERO
    number = _EACH if _places(function, "person", "contract") else _IN_ALL if counts else _ONE
    return (_Duty.ANSWERS, Num(number)) if number <= word_mask(kind) else None


def _action(function: Function) -> tuple[_Duty, Expr] | None:
    """An unknown one may move assets, and a stand-in that did not would make sound code look broken."""
    name, results = function.name, [each.type for each in function.outputs]
    if len(results) > 1 or not all(is_uint(kind) or kind == "bool" for kind in results):
        return None
    answer = Num(int(results == ["bool"]))
    is_a_question = bool(function.inputs and results) and all(p.type.endswith(")") for p in function.inputs)
    if not function.payable and (says(name, _TELLING) or (is_a_question and results != ["bool"])):
        # A word about rewards mostly comes with a payment.
        return None if says(name, _REWARDING) else (_Duty.ANSWERS, answer)
    if not _is_plain(function):
        return None
    if says(name, _GIVING):
        return _Duty.GIVES, answer
    if says(name, _REWARDING) and not _places(function, "amount"):
        return _Duty.REWARDS, answer
    if says(name, _TAKING) and (function.payable or _places(function, "amount")):
        return _Duty.TAKES, answer
    return None


def _is_plain(function: Function) -> bool:
    """Whether there is no doubt which argument is the amount, the account and the token."""
    has_doubts = any(len(_places(function, kind)) > 1 for kind in ("amount", "person", "contract"))
    return not has_doubts and all(is_word(each.type) for each in function.inputs)
