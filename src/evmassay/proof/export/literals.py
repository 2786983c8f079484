"""Numbers as a person would write them in Solidity, and conversions between its word types."""

from evmassay.scenario import abi
from evmassay.scenario.player import narrowed, signed

_TIME_UNITS = (("days", 86_400), ("hours", 3_600), ("minutes", 60))


def number(value: int, decimals: int = 0, suffix: str = "") -> str:
    """Exact. An amount is given in whole units, as `1.5e18` or with a suffix, if that is short."""
    whole, fraction = divmod(value, 10**decimals)
    digits = f"{fraction:0{decimals}}".rstrip("0")
    if decimals and value and len(digits) <= 6 and whole < 10**12:
        return f"{_grouped(whole)}{'.' * bool(digits)}{digits}{suffix or f'e{decimals}'}"
    significant = str(value).rstrip("0")
    zeros = len(str(value)) - len(significant)
    if value and zeros >= 6:
        return f"{significant}e{zeros}"
    if value >= 2**64 and value & (value - 1) == 0:
        return f"2 ** {value.bit_length() - 1}"
    return f"0x{value:064x}" if value >= 2**160 else _grouped(value)


def _grouped(value: int) -> str:
    return f"{value:_}" if value >= 10_000 else str(value)


def ether(value: int) -> str:
    return number(value, 18, " ether")


def seconds(value: int) -> str:
    name, size = next((unit for unit in _TIME_UNITS if value % unit[1] == 0), ("seconds", 1))
    return f"{_grouped(value // size)} {name}"


def literal(abi_type: str, value: int, decimals: int = 0, suffix: str = "") -> str:
    word = narrowed(abi_type, value)
    if abi_type == "bool":
        return "true" if word else "false"
    if abi_type == "address":
        # Forty digits alone would need a checksum.
        return f"address({word})" if word < 2**16 else f"address(uint160(0x00{word:040x}))"
    if "int" not in abi_type:
        width = abi.byte_width(abi_type)
        return f'bytes{width}(hex"{word.to_bytes(32)[:width].hex()}")' if word else f"bytes{width}(0)"
    if abi_type.startswith("int") and signed(word) < 0:
        size = number(-signed(word), decimals, suffix)
        # In Solidity a minus binds more tightly than a power.
        return f"-({size})" if "**" in size else f"-{size}"
    if word == abi.word_mask(abi_type) and word >= 2**32 - 1:
        return f"type({abi_type}).max"
    return number(word, decimals, suffix)


def converted(code: str, source: str, target: str) -> str:
    """The same word in another type, cut to fit as the player cuts it."""
    target = "bytes24" if target == "function" else target
    if source == target:
        return code
    word = _as_word(code, source)
    if target == "address":
        return f"address(uint160({word}))"
    if target == "bool":
        return f"({word} & 1 == 1)"
    widest = "int256" if target.startswith("int") else "bytes32" if target.startswith("bytes") else "uint256"
    wide = word if widest == "uint256" else f"{widest}({word})"
    return wide if target == widest else f"{target}({wide})"


def _as_word(code: str, source: str) -> str:
    if source == "uint256":
        return code
    if source == "bool":
        return f"oneIf({code})"
    if source == "address":
        return f"uint256(uint160({code}))"
    if source.startswith("uint") or source in ("int256", "bytes32"):
        return f"uint256({code})"
    return f"uint256({'int256' if source.startswith('int') else 'bytes32'}({code}))"
