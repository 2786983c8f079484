// SPDX-License-Identifier: MIT
// Optimistic assertions backed by a bond. In a dispute the loser's bond goes 80% to the winner
// and 20% to the named judge. If the judge stays silent, both bonds are returned.

pragma solidity ^0.8.20;

contract BondedFactAssertions {
    enum State { Open, Disputed, Upheld, Rejected, Void }
    struct Claim { address asserter; address disputer; bytes32 fact; uint256 deadline; State state; }
    uint256 public constant BOND = 1 ether;
    address public immutable judge;
    Claim[] public claims;
    mapping(address => uint256) public owed;

    constructor(address j) {
        require(j != address(0), "zero judge");
        judge = j;
    }

    function assertFact(bytes32 fact) external payable returns (uint256) {
        require(msg.value == BOND, "wrong bond");
        claims.push(Claim(msg.sender, address(0), fact, block.timestamp + 2 days, State.Open));
        return claims.length - 1;
    }

    function dispute(uint256 id, bytes32 fact) external payable {
        Claim storage c = claims[id];
        require(c.state == State.Open && block.timestamp < c.deadline, "not open");
        require(msg.value == BOND && c.fact == fact, "bad dispute");
        c.state = State.Disputed;
        c.disputer = msg.sender;
        c.deadline = block.timestamp + 14 days;
    }

    function rule(uint256 id, bool upheld) external {
        Claim storage c = claims[id];
        require(msg.sender == judge && c.state == State.Disputed && block.timestamp < c.deadline, "cannot rule");
        c.state = upheld ? State.Upheld : State.Rejected;
        owed[judge] += BOND / 5;
        owed[upheld ? c.asserter : c.disputer] += 2 * BOND - BOND / 5;
    }

    function lapse(uint256 id) external {
        Claim storage c = claims[id];
        require(block.timestamp >= c.deadline && c.state <= State.Disputed, "cannot lapse");
        if (c.state == State.Disputed) owed[c.disputer] += BOND;
        c.state = c.state == State.Open ? State.Upheld : State.Void;
        owed[c.asserter] += BOND;
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
