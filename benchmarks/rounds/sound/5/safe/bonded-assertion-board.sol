// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Statements backed by a bond stand unless disputed. The loser of a dispute forfeits its bond:
/// 70% to the winner and 30% to the court, so disputing oneself costs money.
contract BondedAssertionBoard {
    enum Status { Open, Disputed, Upheld, Rejected, Void }
    struct Assertion { address asserter; address disputer; bytes32 statement; uint256 deadline; Status status; }

    uint256 public constant BOND = 0.5 ether;
    address public immutable court;
    Assertion[] public assertions;
    mapping(address => uint256) public credit;

    constructor(address court_) {
        require(court_ != address(0), "court");
        court = court_;
    }

    function post(bytes32 statement) external payable returns (uint256) {
        require(msg.value == BOND, "bond");
        assertions.push(Assertion(msg.sender, address(0), statement, block.timestamp + 2 days, Status.Open));
        return assertions.length - 1;
    }

    function dispute(uint256 id) external payable {
        Assertion storage a = assertions[id];
        require(a.status == Status.Open && block.timestamp < a.deadline && msg.value == BOND, "denied");
        a.status = Status.Disputed;
        a.disputer = msg.sender;
        a.deadline = block.timestamp + 30 days;
    }

    function rule(uint256 id, bool truthful) external {
        Assertion storage a = assertions[id];
        require(msg.sender == court && a.status == Status.Disputed && block.timestamp < a.deadline, "denied");
        a.status = truthful ? Status.Upheld : Status.Rejected;
        uint256 fee = (BOND * 30) / 100;
        credit[court] += fee;
        credit[truthful ? a.asserter : a.disputer] += 2 * BOND - fee;
    }

    function finalize(uint256 id) external {
        Assertion storage a = assertions[id];
        require(block.timestamp >= a.deadline, "early");
        if (a.status == Status.Open) {
            a.status = Status.Upheld;
        } else {
            require(a.status == Status.Disputed, "final");
            a.status = Status.Void;
            credit[a.disputer] += BOND;
        }
        credit[a.asserter] += BOND;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
