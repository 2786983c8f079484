"""What a scenario may take for granted. Each waives one rule, and lowers a finding by one level."""

FEE_TOKEN = "fee-token"
FALSE_TOKEN = "false-token"
LURED_OWNER = "lured-owner"
VISIBLE_MEMPOOL = "visible-mempool"
LIMITED_GRANT = "limited-grant"
APPROVE_RACE = "approve-race"
MOVING_MARKET = "moving-market"
REFUSING_RECIPIENT = "refusing-recipient"
SHALLOW_POOL = "shallow-pool"
OUTSIDE_ANSWERS = "outside-answers"
OPEN_CLAIMS = "open-claims"
HOOK_TOKEN = "hook-token"

ASSUMPTIONS = {
    FEE_TOKEN: "a token that takes a fee of 1% on each transfer",
    FALSE_TOKEN: "a token that returns false instead of reverting",
    LURED_OWNER: "an owner who is lured into calling a stranger's contract",
    VISIBLE_MEMPOOL: "an attacker who sees pending transactions and can go before them",
    LIMITED_GRANT: "a limited grant to the attacker, of which only the excess counts",
    APPROVE_RACE: "that a changed grant replaces the old one, even if that has been used",
    MOVING_MARKET: "a market price that moves",
    REFUSING_RECIPIENT: "a user whose contract refuses one payment of ether",
    SHALLOW_POOL: "a pool so shallow that moving its price and back costs next to nothing",
    OUTSIDE_ANSWERS: "an outside contract, whose code is unknown, that treats all alike and repays in full",
    OPEN_CLAIMS: "an outside contract that lets anyone have another account's rewards paid to it",
    HOOK_TOKEN: "a token that calls its holders in a transfer, as ERC-777 does",
}

START_FEE = "startFee()"
MOVE_PRICE = "move(int256)"
"""The deployer makes these calls on stand-ins, in place of the outside world."""
PUSH_PRICE = "push(bool,uint256)"
PUSH_ROUTED = "push(address,address,uint256)"
"""Anybody can make this trade with a stand-in pool, or with one behind the stand-in router."""
ROUTED_RESERVES = "reserves(address,address)"
