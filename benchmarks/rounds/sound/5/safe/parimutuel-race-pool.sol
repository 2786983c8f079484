// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// Pool betting on one race. Winners share the losing stakes, less a 4% rake on those.
/// Without a result in a week, or without a winning bet, all stakes come back.
contract ParimutuelRacePool {
    address public immutable steward;
    address public immutable house = msg.sender;
    uint256 public immutable runners;
    uint256 public immutable betsClose;
    uint256 public total;
    uint256 public prize;
    uint256 public winner;
    bool public resolved;
    mapping(uint256 => uint256) public pool;
    mapping(address => mapping(uint256 => uint256)) public stakes;
    mapping(address => uint256) public credit;

    constructor(address steward_, uint256 runners_, uint256 secondsOpen) {
        require(steward_ != address(0) && runners_ >= 2 && secondsOpen > 0, "terms");
        steward = steward_;
        runners = runners_;
        betsClose = block.timestamp + secondsOpen;
    }

    function bet(uint256 runner) external payable {
        require(block.timestamp < betsClose && runner < runners && msg.value > 0, "bad bet");
        stakes[msg.sender][runner] += msg.value;
        pool[runner] += msg.value;
        total += msg.value;
    }

    function declare(uint256 runner) external {
        require(msg.sender == steward && !resolved, "denied");
        require(block.timestamp >= betsClose && block.timestamp < betsClose + 7 days, "window");
        require(pool[runner] > 0, "no winning bet");
        resolved = true;
        winner = runner;
        uint256 rake = (total - pool[runner]) / 25;
        prize = total - rake;
        credit[house] += rake;
    }

    function settle(uint256 runner) external {
        uint256 stake = stakes[msg.sender][runner];
        stakes[msg.sender][runner] = 0;
        if (resolved) {
            require(runner == winner, "lost");
            credit[msg.sender] += (stake * prize) / pool[winner];
        } else {
            require(block.timestamp >= betsClose + 7 days, "pending");
            credit[msg.sender] += stake;
        }
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
