import pytest
from prover_stories import REENTRY, REFUSED_REFUND
from support_prover import CONTRACTS, proof

from evmassay.errors import InputError
from evmassay.proof.fix import FixCheck, check_fix
from evmassay.solidity.load import load_project

THEFT = "Alice gets back 0 ETH; without Mallory, 5 ETH. Mallory gains 5 ETH."
LOCKED = """
bool private busy;
function withdraw() public override {
    require(!busy, "busy"); busy = true; super.withdraw(); busy = false;
}"""
STILL_REENTRANT = """
function withdraw() public override { pay(msg.sender, credit[msg.sender]); delete credit[msg.sender]; }"""


@pytest.fixture
def checked(tmp_path):
    def check(source, against=None):
        (tmp_path / "Fix.sol").write_text(f"{(CONTRACTS / 'Common.sol').read_text()}\n{source}")
        return check_fix(against or proof(REENTRY, Bank="ReentrantBank"), load_project([tmp_path]))

    return check


def bank(body):
    return f"contract ReentrantBank is Bank {{ {body} }}"


def test_a_fix_that_takes_away_the_gain_stops_the_attack(checked):
    assert checked(bank(LOCKED)) == FixCheck("stopped", "nobody is worse off than in the control run")


def test_a_fix_that_makes_a_step_fail_says_which(checked):
    body = """error OnlyKeys();
    function deposit() public payable override {
        if (msg.sender != tx.origin) revert OnlyKeys();
        super.deposit();
    }"""
    assert checked(bank(body)) == FixCheck(
        "stopped", "Mallory's contract's call to bank.deposit now fails: OnlyKeys()"
    )


def test_a_change_that_mends_nothing_gives_a_proof_on_the_new_code(checked):
    old, check = proof(REENTRY, Bank="ReentrantBank"), checked(bank(STILL_REENTRANT))
    assert (check.outcome, check.reason) == ("still works", THEFT)
    assert check.proof.scenario.codes[0].creation != old.scenario.codes[0].creation


def test_stopping_a_step_that_the_attack_does_not_need_is_no_fix(checked):
    padded = REENTRY.replace("way out:", "mallory: bank.deposit{value: 1 wei}()\nway out:")
    body = "function deposit() public payable override { require(msg.value > 1); super.deposit(); }"
    check = checked(bank(STILL_REENTRANT + body), proof(padded, Bank="ReentrantBank"))
    assert (check.outcome, check.reason) == ("still works", THEFT)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (
            'function deposit() public payable override { revert("closed"); }',
            'Alice\'s call to bank.deposit now fails: "closed"',
        ),
        (
            "function withdraw() public override { pay(msg.sender, release(msg.sender) / 2); }",
            "with no attacker, the honest parties now get back 2.5 ETH less than before",
        ),
        ('constructor() { revert("no"); }', 'the set-up fails at the deployment of bank: "no"'),
    ],
    ids=["no way in", "half a way out", "no deployment"],
)
def test_a_change_that_breaks_honest_use_is_no_fix(checked, body, reason):
    assert checked(bank(body)) == FixCheck("honest use broken", reason)


def test_a_renamed_contract_is_known_by_its_functions(tmp_path):
    source = (CONTRACTS / "Common.sol").read_text().replace("contract Bank", "contract Savings")
    (tmp_path / "Fix.sol").write_text(source)
    assert check_fix(proof(REENTRY, Bank="ReentrantBank"), load_project([tmp_path])).outcome == "stopped"


def test_two_contracts_that_could_each_be_the_fix_are_an_error(checked):
    with pytest.raises(
        InputError, match=r"Fix\.sol:Bank and Fix\.sol:Savings could each be the new ReentrantBank"
    ):
        checked("contract Savings is Bank {}")


def test_another_constructor_is_an_error(checked):
    with pytest.raises(InputError, match="The new ReentrantBank takes other constructor arguments, so the"):
        checked(bank("constructor(uint256) {}"))


def test_a_fix_that_does_not_compile_is_an_error(checked):
    with pytest.raises(InputError, match="Undeclared identifier"):
        checked(bank("function f() external { missing(); }"))


def test_sources_without_the_contract_are_an_error(checked):
    with pytest.raises(InputError, match="The new sources have no contract named PushAuction"):
        checked("", proof(REFUSED_REFUND, Auction="PushAuction"))


@pytest.mark.parametrize(
    ("rule", "outcome"),
    [
        ("msg.value > highest", "stopped"),
        ("msg.value > highest && leader == address(0)", "honest use broken"),
    ],
    ids=["refunds are pulled", "nobody can be outbid"],
)
def test_a_fix_of_a_denial_must_let_the_denied_call_work(checked, rule, outcome):
    source = f"""contract PushAuction is Bank {{
        address leader;
        uint256 highest;
        function bid() external payable {{
            require({rule}, "refused");
            credit[leader] += highest;
            (leader, highest) = (msg.sender, msg.value);
        }}
    }}"""
    assert checked(source, proof(REFUSED_REFUND, Auction="PushAuction")).outcome == outcome
