"""The budget of an audit, before anything is spent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evmassay.models.options import ModelOptions
from evmassay.models.prices import Tokens, tariff_of

PROMPT_TOKENS = 1500
REPLY_TOKENS = 1000
"""What the estimate takes instructions and one reply to be."""


@dataclass(frozen=True)
class Stage:
    name: str
    model: str | None = None
    """None for --model."""
    workers: tuple[int, ...] = (1,)
    """Its conversations, as factors: (roles, branches)."""
    steps: int = 1
    """The most replies in each."""
    judge: bool = False


@dataclass(frozen=True)
class Planned:
    stage: str
    model: str
    judge: bool
    formula: str
    requests: int
    input_tokens: int
    output_tokens: int
    dollars: float | None


def planned(stages: Sequence[Stage], options: ModelOptions, source_tokens: int) -> tuple[Planned, ...]:
    """As if every conversation held the whole source and took all its steps, with nothing cached."""
    return tuple(_planned(stage, options, source_tokens) for stage in stages)


def table(plan: Sequence[Planned]) -> Iterator[str]:
    prices = [each.dollars for each in plan]
    total = None if None in prices else sum(price or 0.0 for price in prices)
    rows = [
        ("Stage", "Model", "Requests", "Tokens in", "Tokens out", "Dollars"),
        *((each.stage, each.model, *_figures([each], each.dollars)) for each in plan),
        ("Total", "", *_figures(plan, total)),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        yield "  ".join(cell.ljust(width) if n < 2 else cell.rjust(width) for n, (cell, width) in cells)
    yield f"Requests: {' + '.join(f'{each.formula} ({each.stage})' for each in plan)}"


def _figures(plan: Sequence[Planned], dollars: float | None) -> tuple[str, ...]:
    counts = zip(*((each.requests, each.input_tokens, each.output_tokens) for each in plan), strict=True)
    return *(f"{sum(column):,}" for column in counts), "unknown" if dollars is None else f"{dollars:,.2f}"


def _planned(stage: Stage, options: ModelOptions, source_tokens: int) -> Planned:
    model = stage.model or options.model or ""
    tariff = tariff_of(model, options.prices)
    workers = 1
    for factor in stage.workers:
        workers *= factor
    first = PROMPT_TOKENS + source_tokens
    steps = [Tokens(first + step * REPLY_TOKENS, REPLY_TOKENS) for step in range(stage.steps)]
    factors = [factor for factor in (*stage.workers, stage.steps) if factor != 1]
    return Planned(
        stage.name,
        model,
        stage.judge,
        " x ".join(map(str, factors or [1])),
        workers * stage.steps,
        workers * sum(step.input for step in steps),
        workers * sum(step.output for step in steps),
        round(workers * sum(map(tariff, steps)), 6) if tariff else None,
    )
