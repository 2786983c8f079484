// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Pool betting on a boat race. Losing bets go to the winners, less a 3% rake on losing bets
// for the trusted steward. Without a timely result or a winning bet, all bets are refunded.
contract RegattaParimutuel {
    address public immutable steward;
    uint256 public immutable closesAt;
    uint8 public immutable boats;
    uint8 public winner;
    bool public resolved;
    uint256 public total;
    uint256 public purse;
    mapping(uint8 => uint256) public pool;
    mapping(address => mapping(uint8 => uint256)) public bets;
    mapping(address => uint256) public credit;

    constructor(uint8 boats_, uint256 closesAt_) {
        require(boats_ >= 2 && closesAt_ > block.timestamp, "bad race");
        steward = msg.sender;
        boats = boats_;
        closesAt = closesAt_;
    }

    function bet(uint8 boat) external payable {
        require(block.timestamp < closesAt && boat < boats && msg.value > 0, "bad bet");
        bets[msg.sender][boat] += msg.value;
        pool[boat] += msg.value;
        total += msg.value;
    }

    function resolve(uint8 boat) external {
        require(msg.sender == steward && !resolved, "cannot resolve");
        require(block.timestamp >= closesAt && block.timestamp < closesAt + 7 days, "outside window");
        require(pool[boat] > 0, "no winning bets");
        resolved = true;
        winner = boat;
        uint256 rake = (total - pool[boat]) * 3 / 100;
        purse = total - rake;
        credit[steward] += rake;
    }

    function redeem(uint8 boat) external {
        uint256 amount = bets[msg.sender][boat];
        require(amount > 0, "no bet");
        bets[msg.sender][boat] = 0;
        if (resolved) {
            require(boat == winner, "lost");
            uint256 payout = purse * amount / pool[boat];
            purse -= payout;
            pool[boat] -= amount;
            credit[msg.sender] += payout;
        } else {
            require(block.timestamp >= closesAt + 7 days, "pending");
            credit[msg.sender] += amount;
        }
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
