"""One proof of each kind that the prover gives, run under forge and replayed on anvil."""

import prover_stories as stories
import pytest
from support_prover import proof

from evmassay.proof.ladder import Climb, climb
from evmassay.proof.store import load_proof

MEMPOOL = "assume visible-mempool"
KINDS = {
    "a refused refund": (stories.REFUSED_REFUND, {"Auction": "PushAuction"}, "denial"),
    "a crowded loop": (stories.CROWDED_LOOP, {"Bank": "NoisyBank", "count": 50}, "denial"),
    "a granted signature": (
        stories.GRANTED_CHEQUE,
        {"assume": "assume limited-grant", "Bank": "Cheques", "count": 5},
        "theft",
    ),
    "a pending signature": (stories.PENDING_CHEQUE, {"assume": MEMPOOL, "first": ""}, "theft"),
    "a pending secret": (stories.PENDING_SECRET, {"Box": "HastyCommitReveal"}, "theft"),
    "a lured owner": (
        stories.LURE,
        {
            "assume": "assume lured-owner",
            "Wallet": "OriginWallet",
            "lure": "deployer: send 0 to malloryContract",
        },
        "theft",
    ),
    "a false answer": (
        stories.UNPAID_DEPOSIT,
        {"assume": "assume false-token", "Vault": "TrustingVault"},
        "theft",
    ),
    "another's fees": (
        stories.OTHERS_FEES,
        {"assume": "assume fee-token", "Vault": "TrustingVault", "large": "500e18"},
        "lock",
    ),
    "a sandwich": (
        stories.SANDWICH,
        {"assume": MEMPOOL, "Pool": "PoolWithNoLimit", "size": 100, "limit": ""},
        "theft",
    ),
    "a stale price": (
        stories.STALE_PRICE,
        {"assume": "assume moving-market", "Desk": "StaleDesk", "price": "2e8"},
        "theft",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("story", "blanks", "kind"), KINDS.values(), ids=KINDS)
def test_the_proof_reaches_live_and_is_saved_whole(tmp_path, story, blanks, kind):
    proved = proof(story, **blanks)
    assert proved.harm.kind == kind
    assert climb(proved, tmp_path, title=kind, sources={}) == Climb("live")
    assert load_proof(tmp_path).proof == proved
