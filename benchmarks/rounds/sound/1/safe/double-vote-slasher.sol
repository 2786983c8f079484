// SPDX-License-Identifier: MIT
// Bonded attesters vote on chain, once per height. Anyone who points at two conflicting votes
// takes 10% of the bond; the rest is burned. The first reporter wins, by design.

pragma solidity ^0.8.20;

contract DoubleVoteSlasher {
    struct Vote { address attester; uint256 height; bytes32 root; }
    enum Status { None, Active, Leaving, Gone }
    uint256 public constant BOND = 4 ether;
    Vote[] public votes;
    mapping(address => Status) public status;
    mapping(address => uint256) public freeAt;
    mapping(address => uint256) public owed;

    function enrol() external payable {
        require(msg.value == BOND && status[msg.sender] == Status.None, "cannot enrol");
        status[msg.sender] = Status.Active;
    }

    function attest(uint256 height, bytes32 root) external {
        require(status[msg.sender] == Status.Active, "not active");
        votes.push(Vote(msg.sender, height, root));
    }

    function beginExit() external {
        require(status[msg.sender] == Status.Active, "not active");
        status[msg.sender] = Status.Leaving;
        freeAt[msg.sender] = block.timestamp + 14 days;
    }

    function finishExit() external {
        require(status[msg.sender] == Status.Leaving && block.timestamp >= freeAt[msg.sender], "still bonded");
        status[msg.sender] = Status.Gone;
        owed[msg.sender] += BOND;
    }

    function slash(uint256 i, uint256 j) external {
        Vote memory x = votes[i];
        Vote memory y = votes[j];
        require(x.attester == y.attester && x.height == y.height && x.root != y.root, "no conflict");
        require(status[x.attester] == Status.Active || status[x.attester] == Status.Leaving, "no bond");
        status[x.attester] = Status.Gone;
        owed[msg.sender] += BOND / 10;
        (bool ok, ) = address(0xdEaD).call{value: BOND - BOND / 10}("");
        require(ok, "burn failed");
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
