"""How an outside contract whose code is unknown is taken to behave, judged by the calls that it gets."""

from collections.abc import Sequence
from enum import IntEnum

from evmassay.plan.guesses import says
from evmassay.plan.pool import kind_by_name
from evmassay.scenario.abi import Function, Parameter, is_uint, is_word, selector, word_mask
from evmassay.scenario.expressions import MAX_WORD, ZERO, Expr, Items, Num, Text
from evmassay.scenario.rewrite import walk

KNOWS = "standInKnows(address)"

_ITSELF = Num(MAX_WORD)
_NOW = Num(MAX_WORD - 1)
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
_MOMENTS = "at time timestamp updated"
_TOKENS = "token asset underlying want"


class _Duty(IntEnum):
    """As `StandInOutside.sol` has them."""

    ANSWERS = 1
    CONVERTS = 2
    SHOWS = 3
    TAKES = 4
    GIVES = 5
    REWARDS = 6


_Rule = tuple[_Duty, Expr] | None
"""A duty and an answer. None where there is no safe one."""


def settings(asked: Sequence[Function]) -> tuple[Expr, ...]:
    """The stand-in's. A `Text` among them names a token. Empty if one of the functions has no safe answer."""
    keeps = any(not each.is_view and says(each.name, _TAKING) for each in asked)
    counts = any(_places(each, "person", "contract") for each in asked)
    rules = [(each, rule) for each in asked for rule in _rules(each, keeps=keeps, counts=counts)]
    known = [(function, *rule) for function, rule in rules if rule]
    if not asked or len(known) < len(rules):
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


def _rules(function: Function, *, keeps: bool, counts: bool) -> list[_Rule]:
    """One for each word of its answer."""
    if not function.is_view:
        return [_action(function)]
    if len(function.outputs) < 2:
        return [_view(function, keeps=keeps, counts=counts)]
    # A record about an account would give each party a position that nobody has paid for.
    is_unclear = len(function.outputs) > 2 and not all(each.name for each in function.outputs)
    if keeps or is_unclear or _places(function, "person", "data"):
        return [None]
    return [_field(each, is_first=not at) for at, each in enumerate(function.outputs)]


def _field(field: Parameter, *, is_first: bool) -> _Rule:
    """Of a record, such as a report. A flag beside a value says that the value is there."""
    if field.type == "address" or not is_word(field.type):
        return None
    if says(field.name, _MOMENTS) and not is_first:
        return _Duty.ANSWERS, _NOW
    is_a_sum = "int" in field.type and word_mask(field.type) >= 2**96
    return _Duty.ANSWERS, Num(_ONE if is_a_sum else 1)


def _view(function: Function, *, keeps: bool, counts: bool) -> _Rule:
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
    # A narrow number is mostly a choice, such as an outcome.
    return _Duty.ANSWERS, Num(number if number <= word_mask(kind) else 1)


def _action(function: Function) -> _Rule:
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
