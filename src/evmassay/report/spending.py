"""What an audit asked of models, as a table that every format shows."""

from collections.abc import Sequence

from evmassay.findings import Spend

HEADINGS = ("Stage", "Model", "Requests", "Tokens in", "Tokens out", "Dollars")


def rows(spend: Sequence[Spend]) -> list[tuple[str, ...]]:
    """Each stage; then the judges apart from the rest, and the total, where those say anything more."""
    judges, others = ([each for each in spend if each.judge == judge] for judge in (True, False))
    sums = [
        *([("All but judges", others), ("Judges", judges)] if judges and others else []),
        *([("Total", spend)] if len(spend) > 1 else []),
    ]
    return [
        *((each.stage, each.model, *_figures([each])) for each in spend),
        *((label, "", *_figures(group)) for label, group in sums),
    ]


def remarks(spend: Sequence[Spend]) -> list[str]:
    cached, saved = sum(each.cached for each in spend), sum(each.saved_dollars for each in spend)
    unconfirmed = sum(each.unconfirmed_dollars for each in spend)
    reread = sum(each.cache_read_tokens for each in spend)
    said = [
        f"Saved replies used: {cached:,}{f', worth ${saved:,.4f}' * bool(saved)}." * bool(cached),
        f"Of the tokens in, {reread:,} came from the provider's cache." * bool(reread),
        f"Requests that got no bill may have cost up to ${unconfirmed:,.4f} more." * bool(unconfirmed),
        "--price gives a model its price." * any(each.dollars is None for each in spend),
    ]
    return list(filter(None, said))


def _figures(group: Sequence[Spend]) -> tuple[str, ...]:
    counts = zip(*((each.requests, each.input_tokens, each.output_tokens) for each in group), strict=True)
    prices = [each.dollars for each in group]
    dollars = "unknown" if None in prices else f"{sum(price or 0 for price in prices):,.4f}"
    return *(f"{sum(column):,}" for column in counts), dollars
