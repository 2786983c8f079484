"""Names, amounts and times as a reader would say them."""

import re
from decimal import Decimal, localcontext


def person(actor: str) -> str:
    """`alice` is Alice, `deployer` the deployer, and `malloryContract` Mallory's contract."""
    if actor == "deployer":
        return "the deployer"
    if actor.endswith("Contract"):
        return person(actor.removesuffix("Contract")) + "'s contract"
    return actor[:1].upper() + actor[1:]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def amount(value: int, unit: str, decimals: int) -> str:
    if 0 < abs(value) < 10 ** (decimals - 6):
        return f"{value:,} wei" + ("" if unit == "ETH" else f" of {unit}")
    with localcontext(prec=100):
        whole = Decimal(value).scaleb(-decimals)
    if abs(whole) >= 10**15:
        return f"{whole:.2e} {unit}".replace("e+", "e")
    return re.sub(r"\.?0*$", "", f"{whole:,.6f}") + f" {unit}"


def duration(seconds: int) -> str:
    parts = []
    for name, size in (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count:,} {name}{'s' * (count != 1)}")
    return " and ".join(parts) or "no time"
