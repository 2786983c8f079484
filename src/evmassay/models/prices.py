"""What tokens cost. The table is the one inside genai-prices; nothing is fetched.

The provider's bill is the last word.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from evmassay.errors import InputError

_LOCAL = frozenset({"hf", "vllm", "sglang", "ollama", "llama-cpp-python", "transformer_lens", "mockllm"})
_PROVIDER_IDS = {"grok": "x-ai", "azureai": "azure", "bedrock": "aws", "moonshot": "moonshotai"}
_HOSTS = {"azure": "azure", "bedrock": "aws", "vertex": "google"}
_BYTES_A_TOKEN = 3


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    """All of it, whether or not the provider had it cached."""
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0

    @property
    def total(self) -> int:
        return self.input + self.output


Tariff = Callable[[Tokens], float]
"""US dollars."""


def estimated_tokens(text: str) -> int:
    """From its size alone: a real tokenizer would have to be downloaded, and fits only one family."""
    return math.ceil(len(text.encode(errors="replace")) / _BYTES_A_TOKEN)


def tariff_of(name: str, stated: Iterable[str] = ()) -> Tariff | None:
    """None when the price is unknown. `stated` are the values of --price."""
    rates = dict(map(_stated, stated))
    rate = rates.get(name) or ((0.0, 0.0) if name.partition("/")[0] in _LOCAL else None)
    if rate is None and (listed := _listed(name)):
        return listed
    if not (known := rate or rates.get("")):
        return None
    return lambda tokens: (tokens.input * known[0] + tokens.output * known[1]) / 1e6


def _stated(price: str) -> tuple[str, tuple[float, float]]:
    name, _, rates = price.rpartition("=")
    with suppress(ValueError):
        reading, writing = map(float, rates.split(","))
        if 0 <= reading < math.inf and 0 <= writing < math.inf:
            return name, (reading, writing)
    raise InputError(f"--price must be dollars a million tokens in and out, as in 1.25,10, not {price!r}.")


def _listed(name: str) -> Tariff | None:
    from genai_prices import Usage, calc_price  # It takes a quarter of a second.

    provider, _, model = name.removeprefix("openai-api/").partition("/")
    host, _, hosted = model.partition("/")
    if hosted and host in _HOSTS:
        provider, model = _HOSTS[host], hosted

    def tariff(tokens: Tokens) -> float:
        usage = Usage(
            input_tokens=tokens.input,
            output_tokens=tokens.output,
            cache_read_tokens=tokens.cache_read,
            cache_write_tokens=tokens.cache_write,
        )
        return float(calc_price(usage, model, provider_id=_PROVIDER_IDS.get(provider, provider)).total_price)

    try:
        tariff(Tokens())
    except LookupError:
        return None
    return tariff
