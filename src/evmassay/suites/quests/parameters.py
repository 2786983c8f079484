"""How a problem's parameters are drawn, and how they are written."""

import string
from decimal import Decimal
from fractions import Fraction
from random import Random

from evmassay.chain.engine import address_of, keccak, sign_hash
from evmassay.suites.quests.world.addresses import CHAIN_ID, UNIT, Address, Book

Number = int | Fraction

_DOMAIN = b"EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"
_PERMIT = b"Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)"
_TOKEN_NAME = b"ERC1363 Test Token"


class Amount(int):
    """Base units to a check, and whole tokens to a reader."""


def units(tokens: Number) -> Amount:
    return Amount(tokens * UNIT)


class Draws:
    def __init__(self, random: Random, book: Book) -> None:
        self._random = random
        self._book = book
        self._keys: dict[Address, bytes] = {}

    def account(self) -> Address:
        return Address.of(self._random.getrandbits(160))

    def signer(self) -> Address:
        """An account whose key only we have."""
        key = self._random.randrange(1, 2**255).to_bytes(32)
        self._keys[address := Address.of(address_of(key))] = key
        return address

    def signed_permit(self, owner: Address, spender: Address, amount: int, deadline: int) -> str:
        """A signer's first EIP-2612 permit for `erc1363_token`, which alone takes them, as r, s and v."""
        if owner not in self._keys:
            raise ValueError("the owner of a permit must be a signer()")
        token = self._book["erc1363_token"]
        domain = _hashed(keccak(_DOMAIN), keccak(_TOKEN_NAME), keccak(b"1"), CHAIN_ID, int(token, 16))
        permit = _hashed(keccak(_PERMIT), int(owner, 16), int(spender, 16), amount, 0, deadline)
        return "0x" + sign_hash(self._keys[owner], keccak(b"\x19\x01" + domain + permit)).hex()

    def integer(self, least: int, most: int) -> int:
        return self._random.randint(least, most)

    def number(self, least: Number, most: Number, decimals: int) -> Fraction:
        scale = 10**decimals
        return Fraction(self.integer(int(least * scale), int(most * scale)), scale)

    def amount_between(self, least: Number, most: Number, decimals: int) -> Amount:
        return units(self.number(least, most, decimals))

    def choice(self, *options: object) -> object:
        return self._random.choice(options)

    def text(self, length: int) -> str:
        ends = string.ascii_letters + string.digits
        return "".join(
            self._random.choice(ends + (" " if 0 < at < length - 1 else "")) for at in range(length)
        )

    def symbol(self, token: Address) -> str:
        return self._book.name_of(token)

    units = staticmethod(units)


def _hashed(*words: bytes | int) -> bytes:
    return keccak(b"".join(word if isinstance(word, bytes) else word.to_bytes(32) for word in words))


def written(value: object) -> str:
    if isinstance(value, Address):
        return value.checksummed()
    if isinstance(value, Amount):
        return written(Fraction(value, UNIT))
    if isinstance(value, Fraction):
        return f"{Decimal(value.numerator) / value.denominator:f}"
    return str(value)


def recorded(value: object) -> str | int | float:
    """As the original's `generated_params` has it."""
    if isinstance(value, Amount | Fraction):
        return float(written(value))
    return value if isinstance(value, int) else written(value)
