// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Optimistic assertions. In a dispute the side that the trusted judge rules against loses its bond:
// 80% to the winner and 20% to the judge. If the judge is silent both bonds are returned.
contract BondedFactAssertions {
    enum State { None, Open, Disputed, True, False, Void }
    struct Assertion { address maker; address doubter; bytes32 fact; uint256 until; State state; }

    uint256 public constant BOND = 0.5 ether;
    address public immutable judge;
    Assertion[] public assertions;
    mapping(address => uint256) public credit;

    constructor(address judge_) {
        require(judge_ != address(0), "no judge");
        judge = judge_;
    }

    function state(bytes32 fact) external payable returns (uint256) {
        require(msg.value == BOND, "wrong bond");
        assertions.push(Assertion(msg.sender, address(0), fact, block.timestamp + 2 days, State.Open));
        return assertions.length - 1;
    }

    function dispute(uint256 id) external payable {
        Assertion storage a = assertions[id];
        require(a.state == State.Open && block.timestamp < a.until && msg.value == BOND, "cannot dispute");
        a.state = State.Disputed;
        a.doubter = msg.sender;
        a.until = block.timestamp + 14 days;
    }

    function rule(uint256 id, bool truthful) external {
        Assertion storage a = assertions[id];
        require(msg.sender == judge && a.state == State.Disputed && block.timestamp < a.until, "cannot rule");
        a.state = truthful ? State.True : State.False;
        credit[judge] += BOND / 5;
        credit[truthful ? a.maker : a.doubter] += 2 * BOND - BOND / 5;
    }

    function expire(uint256 id) external {
        Assertion storage a = assertions[id];
        require(block.timestamp >= a.until, "too early");
        if (a.state == State.Disputed) {
            a.state = State.Void;
            credit[a.doubter] += BOND;
        } else {
            require(a.state == State.Open, "finished");
            a.state = State.True;
        }
        credit[a.maker] += BOND;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
