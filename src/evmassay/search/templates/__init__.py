"""Attacks that rest on an assumption or on many transactions. Each is built on purpose, and not by chance."""

from collections.abc import Callable, Iterator

from evmassay.search.executor import Executor
from evmassay.search.templates import (
    accounts,
    bets,
    caps,
    copying,
    denial,
    earnings,
    forestalling,
    guards,
    lure,
    markets,
    orders,
    refusal,
    resales,
    signers,
    tokens,
    trees,
    vouchers,
)
from evmassay.search.templates.proposal import Proposal

Template = Callable[[Executor], Iterator[Proposal]]

TEMPLATES: list[Template] = [
    lure.lured_owner,
    guards.unguarded,
    bets.taken_back,
    denial.spoiled,
    denial.flooded,
    vouchers.replayed,
    trees.overclaimed,
    copying.copied,
    markets.sandwiched,
    markets.outdated,
    tokens.unpaid,
    tokens.taxed,
    refusal.forfeited,
]
FROM_PROCEDURES: list[Template] = [
    bets.drawn_again,
    orders.tampered,
    signers.left_unset,
    resales.taken_back,
    accounts.squatted,
    earnings.minted_again,
    forestalling.blocked,
    denial.obstructed,
]
"""These start from the planner's procedures, whatever the story, so they are played once in a system."""
IN_EACH_STORY: list[Template] = [caps.overasked, forestalling.diverted]
"""These need the planner's calls, and a state that any story may have."""
