"""Reports with every part filled in: one as a project would give it, one as a hostile project would."""

from dataclasses import replace
from pathlib import Path

from samples import FINDING

from evmassay.findings import (
    Accepted,
    ContractReport,
    FileCoverage,
    Outcome,
    Reading,
    Refused,
    RefusedAttack,
    Spend,
    Stake,
    StoryReport,
    SystemReport,
    Unreached,
)
from evmassay.report.model import Report
from evmassay.solidity.project import Source

HOSTILE = "\x1b[2J\u202e[red]<img src=x> [a](b) | `\n# forged {0} \\"
VAULT = """// déjà vu
contract Vault {
    mapping(address => uint256) held;
    function withdraw() external {
        uint256 amount = held[msg.sender];
        msg.sender.call{value: amount}("");
        held[msg.sender] = 0;
    }
    /* Two
       lines. */
    function open(bytes32 word) external { require(word == "sesame", "wrong word"); }
}
"""


SYSTEM = SystemReport(
    source="test/Vault.t.sol:VaultTest",
    contracts=("Vault", "Heir"),
    stand_ins=("usdc",),
    recorded=2,
    setup=("The deployer deploys Vault as vault.",),
    stories=(
        StoryReport(None, (), ()),
        StoryReport(
            "VaultTest.testLeaving",
            ("Alice calls vault.deposit", "Alice calls vault.withdraw"),
            (Stake("Alice", ("5 ETH",), ("4 ETH",)),),
        ),
    ),
    attacks=1234,
    refused=(
        RefusedAttack("theft", ("Mallory calls vault.bid().",), "ordinary path", "it is a won auction", 3),
        RefusedAttack("lock", ("Mallory calls vault.fill().",), "conservation", "it costs her as much"),
    ),
)


def ether(label, attack, control):
    return Reading(label, *(str((100 + change) * 10**18) for change in (0, attack, control)), "ETH", 18)


def full_report():
    file, top = "src/Vault.sol", Path("/repository")
    finding = replace(
        FINDING,
        line=6,
        proof=Path("proofs/Vault"),
        roles=("honest", "attacker"),
        readings=(
            ether("Alice's ETH", -5, 0),
            ether("Mallory's ETH", 2, 1),
            Reading("It works", "1", "0", "1"),
        ),
    )
    shut = Unreached("open(bytes32)", 1200, "wrong word", "Give the word in a set-up.")

    def searched(name, run, missed, unreached=()):
        lines = (FileCoverage(file, frozenset(run), frozenset(missed)),)
        return ContractReport(name, file, "searched", None, 0.5, 9000, unreached, lines)

    outcome = Outcome(
        findings=(finding,),
        contracts=(
            searched("Vault", {5, 6}, {7, 11}, (shut,)),
            searched("Heir", {5, 7}, {6, 11}),
            ContractReport("Pool", "src/Pool.sol", "skipped", "Its constructor always reverts."),
        ),
        accepted=(
            Accepted(replace(FINDING, id="01dbeef0", severity="medium"), "baseline"),
            Accepted(replace(FINDING, id="5afe5afe"), "comment", "only the owner is paid"),
        ),
        notes=("Left out: 2 files of tests.",),
        systems=(SYSTEM,),
    )
    sources = {file: Source(file, top / "my app" / file, VAULT, True)}
    return Report(outcome, sources, top, {finding.proof: "contract ProofTest {}"})


def hostile_report(text=HOSTILE):
    named = ("id", "title", "bug_class", "harm", "contract", "function", "file", "outcome", "loss", "advice")
    finding = replace(
        FINDING,
        **dict.fromkeys(named, text),
        **dict.fromkeys(("story", "assumes", "notes"), (text,)),
        line=1,
        proof=Path(text),
        readings=(Reading(text, "0", "1", "2", text),),
    )
    lines = (FileCoverage(text, frozenset({1}), frozenset()),)
    contract = ContractReport(text, text, "skipped", text, None, 0, (Unreached(text, 2, text, text),), lines)
    story = StoryReport(text, (text,), (Stake(text, (text,), (text,)),))
    attack = RefusedAttack(text, (text,), text, text)
    outcome = Outcome(
        systems=(SystemReport(text, (text,), (text,), 1, (text,), (story,), 1, (attack,)),),
        findings=(finding, replace(finding, detector=text, evidence="claimed")),
        contracts=(contract,),
        refused=(Refused(text, text, "live", text),),
        faults=(text,),
        accepted=(Accepted(finding, "comment", text), Accepted(finding, "baseline", text)),
        notes=(text,),
        suspicions=(replace(finding, detector=text, evidence="claimed"),),
        spend=(Spend(text, text, dollars=None),),
    )
    return Report(outcome, {text: Source(text, Path(text), text, True)}, tests={finding.proof: text})
