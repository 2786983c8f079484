"""What a parameter's name suggests. Names only order what is tried: the chain says what works."""

import re
from functools import cache

from evmassay.scenario.abi import Parameter, word_mask
from evmassay.scenario.expressions import MAX_WORD, Expr, Math, Now, Num

DAY = 86_400
_E18 = 10**18


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name))


@cache
def says(name: str, hints: str) -> bool:
    """Whether a word of the name is one of the hints, or its plural."""
    return any(word in words(name) or word + "s" in words(name) for word in hints.split())


def from_now(seconds: int) -> Expr:
    return Math("add", Now(), Num(seconds))


_SPANS = (
    "duration period delay interval window cooldown timeout term second length lockup grace cliff epoch span"
)
_MOMENTS = (
    "deadline end stop expiry expiration expire until maturity closing close closes unlock release at "
    "due date"
)
_STARTS = "start begin opening open opens launch"
_SMALL = "id index idx nonce type kind side choice option number pid slot round"

STOCKING = "fund reward notify stock top refill bankroll donate distribute"
COUNTS = "count quantity qty lot unit ticket"
IDS = "index idx pid slot round epoch proposal"
SIDES = "side outcome choice option team"
THRESHOLDS = "threshold required quorum confirmation"
RATIOS = "bps percent fee rate ltv lltv"
CONTRACTS = "token asset nft collection currency collateral market"

_PRICES = (10**17, _E18, 10**15, 100, 1)
_RULES: tuple[tuple[str, tuple[int | Expr, ...]], ...] = (
    ("decimal", (18, 6)),
    ("offset", (6,)),
    ("block", (100, 1000, 10)),
    ("day hour minute week month", (7, 1, 30)),
    (_SPANS, (7 * DAY, DAY, 30 * DAY, 3_600, 365 * DAY, 60)),
    ("ltv lltv factor", (_E18 * 7 // 10, 7_000, 70)),
    ("bps bp basis bip permille", (100, 10, 10_000)),
    ("percent percentage pct tax", (2, 10, 100)),
    ("price", _PRICES),
    (_STARTS, (from_now(60), from_now(2), Now(), 0)),
    (_MOMENTS + " time timestamp lock", (from_now(7 * DAY), 7 * DAY, from_now(60 * DAY), from_now(3_600))),
    ("fee penalty commission", (3, 100, 10**15, 0)),
    (THRESHOLDS, (2, 1, 50)),
    ("cost ticket", _PRICES),
    ("supply", (10**24, 10**6, 1_000)),
    ("cap max maximum limit", (10**27, 10**21, 1_000, 10)),
    ("goal target", (1_000 * _E18, 100)),
    ("min minimum", (0, 1, 10**15)),
    ("rate ratio multiplier", (100, 10, 1, _E18, 10**15)),
    ("weight share count quantity qty", (1, 100, 10_000, 3)),
    (_SMALL, (0, 1, 2)),
)
_OTHERWISE = (_E18, 100, 1, 10_000, 7 * DAY, from_now(7 * DAY), 0, 10**24)


def is_named(name: str) -> bool:
    """Whether the name says what kind of number it is."""
    return any(says(name, hints) for hints, _ in _RULES)


def settings(parameter: Parameter, unnamed: tuple[int, ...] = ()) -> list[Expr]:
    """Values that an owner might give a numeric setting. `unnamed` goes first if its name says nothing."""
    named = next((values for hints, values in _RULES if says(parameter.name, hints)), unnamed)
    if says(parameter.name, "max maximum") and says(parameter.name, _STARTS):
        named = (10**27,)
    if (says(parameter.name, "reward emission drip yield") and says(parameter.name, "rate per")) or (
        says(parameter.name, "per") and says(parameter.name, "second day week")
    ):
        # So much that a week's worth can be told from nothing.
        named = (10 * _E18 if says(parameter.name, "day week epoch") else _E18 // 10**4, *named)
    return fitting(parameter, [Num(v) if isinstance(v, int) else v for v in (*named, *_OTHERWISE)])


def for_a_user(parameter: Parameter) -> list[Expr]:
    """Values for a user's parameter that by its name is no amount. Empty if it may be one."""
    name = parameter.name
    if says(name, "min minimum slippage"):
        return [Num(0), Num(1)]
    if says(name, "max maximum"):
        return [Num(MAX_WORD & word_mask(parameter.type))]
    if says(name, f"{_SPANS} {_MOMENTS} {_STARTS} time lock day block {RATIOS}"):
        return settings(parameter)[:4]
    if says(name, _SMALL) or parameter.type == "uint8":
        return [Num(0), Num(1), Num(2)]
    return []


def fitting(parameter: Parameter, values: list[Expr]) -> list[Expr]:
    """The values that the type can hold, once each."""
    largest = word_mask(parameter.type) if parameter.type.startswith("u") else 2 ** (_bits(parameter) - 1) - 1
    return [
        value
        for value in dict.fromkeys(values)
        if (value.value <= largest if isinstance(value, Num) else largest >= 2**31)
    ]


def _bits(parameter: Parameter) -> int:
    return int(parameter.type.removeprefix("int") or 256)
