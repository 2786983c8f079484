// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// All-pay fundraiser. Every bid is an irrevocable gift to a trusted charity, win or lose.
// Taking the lead needs a total 5% above the leader's; the final leader gains the sponsor's prize.
contract AllPayCharityGala {
    address public immutable sponsor;
    address public immutable charity;
    uint256 public immutable prize;
    uint256 public endsAt;
    uint256 public raised;
    address public leader;
    bool public awarded;
    mapping(address => uint256) public given;
    mapping(address => uint256) public credit;

    constructor(address charity_) payable {
        require(charity_ != address(0) && msg.value > 0, "bad terms");
        sponsor = msg.sender;
        charity = charity_;
        prize = msg.value;
        endsAt = block.timestamp + 7 days;
    }

    function give() external payable {
        require(block.timestamp < endsAt && msg.value >= 0.001 ether, "bad gift");
        given[msg.sender] += msg.value;
        uint256 toBeat = given[leader];
        if (msg.sender != leader && given[msg.sender] > toBeat + toBeat / 20) {
            leader = msg.sender;
            if (endsAt < block.timestamp + 10 minutes) endsAt = block.timestamp + 10 minutes;
        }
        raised += msg.value;
    }

    function award() external {
        require(block.timestamp >= endsAt && !awarded, "cannot award");
        awarded = true;
        credit[charity] += raised;
        credit[leader == address(0) ? sponsor : leader] += prize;
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
