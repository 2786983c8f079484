"""What an audit asked of models, as a table that every format shows."""

from collections.abc import Sequence

from evmassay.base.tables import Table
from evmassay.findings import Spend
from evmassay.models.plan import HEADINGS, row_of


def table(spend: Sequence[Spend]) -> Table:
    """Each stage; then the judges apart from the rest, and the total, where those say anything more."""
    judges, others = ([each for each in spend if each.judge == judge] for judge in (True, False))
    sums = [
        *([("All but judges", others), ("Judges", judges)] if judges and others else []),
        *([("Total", spend)] if len(spend) > 1 else []),
    ]
    totals = (sum(group, Spend(label)) for label, group in sums)
    return Table("Spending", HEADINGS, list(map(row_of, (*spend, *totals))), " ".join(remarks(spend)))


def remarks(spend: Sequence[Spend]) -> list[str]:
    cached, saved = sum(each.cached for each in spend), sum(each.saved_dollars for each in spend)
    unconfirmed = sum(each.unconfirmed_dollars for each in spend)
    reread = sum(each.cache_read_tokens for each in spend)
    said = []
    if cached:
        worth = f", worth ${saved:,.4f}" if saved else ""
        said.append(f"Saved replies used: {cached:,}{worth}.")
    if reread:
        said.append(f"Of the tokens in, {reread:,} came from the provider's cache.")
    if unconfirmed:
        said.append(f"Requests that got no bill may have cost up to ${unconfirmed:,.4f} more.")
    if any(each.dollars is None for each in spend):
        said.append("--price gives a model its price.")
    return said
