"""Attacks that rest on an assumption or on many transactions. Each is built on purpose, and not by chance."""

from collections.abc import Callable, Iterator

from evmassay.search.arena import Arena
from evmassay.search.gambits import bets, copying, denial, lure, markets, refusal, tokens, vouchers
from evmassay.search.gambits.proposal import Proposal

Gambit = Callable[[Arena], Iterator[Proposal]]

GAMBITS: tuple[Gambit, ...] = (
    lure.lured_owner,
    bets.taken_back,
    denial.spoiled,
    denial.flooded,
    vouchers.replayed,
    copying.copied,
    markets.sandwiched,
    markets.outdated,
    tokens.unpaid,
    tokens.taxed,
    refusal.forfeited,
)
