from command import write

import evmassay

SOURCE = """pragma solidity ^0.8.20;
contract Gated {
    address private owner = msg.sender;
    uint256 private opens = block.timestamp + 30 days;
    uint256 public level;
    error Closed(uint256 guess);
    function kill() external { selfdestruct(payable(owner)); }
    function byAnyone() external { level = 1; }
    function byTheOwner() external { require(msg.sender == owner, "not the owner"); level = 2; }
    function later() external { require(msg.sender == owner && block.timestamp > opens); level = 3; }
    function guess(uint256 x) external { if (keccak256(abi.encode(x)) != 0) revert Closed(x); level = 4; }
    function claim(bytes32[] memory p) public { require(keccak256(abi.encode(p)) == 0, "no"); level = 5; }
    function sweep(uint256 x) external {
        require(msg.sender == owner, "not the owner");
        require(keccak256(abi.encode(x)) == 0, "nothing to sweep");
        level = 7;
    }
    function outer() external { this.nested(); }
    function nested() external { require(msg.sender == address(this), "not itself"); level = 8; }
    function attempt() external { try this.undone() {} catch {} }
    function undone() external { this.inner(); revert("undone"); }
    function inner() external { require(msg.sender == address(this), "not itself"); level = 6; }
}
"""


def test_only_functions_that_nobody_could_call_are_listed_with_the_cause(tmp_path):
    write(tmp_path, {"Gated.sol": SOURCE})
    [contract] = evmassay.audit(tmp_path / "Gated.sol", calls=3_000, out=tmp_path / "out").contracts
    found = {each.function: each for each in contract.unreached}
    assert {name: each.reason for name, each in found.items()} == {
        "claim(bytes32[])": '"no"',
        "guess(uint256)": "Closed(uint256)",
        "inner()": '"not itself"',
        "sweep(uint256)": '"nothing to sweep"',
        "undone()": '"undone"',
    }
    assert found["sweep(uint256)"].caller == "the deployer"
    assert all(each.tries > 20 for each in found.values())
    assert found["guess(uint256)"].advice.startswith("The check is in Gated.sol:11.")
    assert "signature or a proof" in found["claim(bytes32[])"].advice
    assert found["inner()"].advice.startswith("Only gated may call it")
