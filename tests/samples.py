"""Data that the tests of reports and of the command line share."""

from evmassay.findings import Finding

FINDING = Finding(
    id="0badcafe",
    title="Vault.withdraw can be re-entered",
    bug_class="reentrancy",
    severity="high",
    contract="Vault",
    function="withdraw",
    file="src/Vault.sol",
    line=2,
    evidence="live",
    harm="theft",
    story=("Alice deposits 5 ETH.", "Mallory re-enters withdraw."),
    outcome="Alice gets back 0 ETH; without Mallory she gets 5 ETH.",
    loss="5 ETH",
)
