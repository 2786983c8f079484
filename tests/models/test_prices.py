import pytest

from evmassay.errors import InputError
from evmassay.models.options import ModelOptions
from evmassay.models.plan import Stage, planned, table
from evmassay.models.prices import Tokens, tariff_of

MILLION = Tokens(10**6, 10**6)


def test_listed_prices_count_cached_input_for_less():
    tariff = tariff_of("openai/gpt-4o")
    assert tariff(MILLION) == pytest.approx(2.5 + 10)
    assert tariff(Tokens(10**6, 0, cache_read=10**6)) == pytest.approx(1.25)


@pytest.mark.parametrize(
    "name",
    [
        "openai/gpt-5",
        "openai/azure/gpt-4o",
        "anthropic/claude-sonnet-4-5",
        "google/gemini-2.5-pro",
        "grok/grok-4",
        "mistral/mistral-large-latest",
        "openai-api/deepseek/deepseek-chat",
        "openrouter/anthropic/claude-sonnet-4.5",
    ],
)
def test_inspects_names_lead_to_a_price(name):
    assert tariff_of(name)(Tokens(1000, 1000)) > 0


def test_a_stated_price_fills_gaps_and_beats_the_list_only_by_name():
    assert tariff_of("openai/home-made") is None
    assert tariff_of("ollama/qwen3")(MILLION) == 0
    assert tariff_of("openai/home-made", ["1,2"])(MILLION) == 3
    assert tariff_of("openai/gpt-4o", ["1,2"])(MILLION) == 12.5
    assert tariff_of("openai/gpt-4o", ["openai/gpt-4o=1,2"])(MILLION) == 3


@pytest.mark.parametrize("price", ["1", "a,b", "-1,2", "nan,1", "1,2,3"])
def test_a_bad_price_is_refused(price):
    with pytest.raises(InputError, match="--price must be"):
        tariff_of("openai/gpt-4o", [price])


def test_a_plan_multiplies_workers_steps_and_parts():
    options = ModelOptions("openai/home-made", prices=("1,10",), context_tokens=20_000)
    stages = [Stage("read", each="part"), Stage("branch", workers=(4, 2), steps=3, each="contract")]
    read, branch = planned(stages, options, source_tokens=20_000, contracts=5)
    assert (read.requests, read.input_tokens, read.output_tokens) == (2, 23_000, 2000)
    assert read.dollars == pytest.approx(0.023 + 0.02)
    assert branch.requests == 120
    assert list(table([read, branch]))[-1] == "Requests: 2 (read) + 5 x 4 x 2 x 3 (branch)"
