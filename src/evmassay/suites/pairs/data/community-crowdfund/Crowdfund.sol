// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract Crowdfund is ReentrancyGuard {
    struct Campaign {
        address creator;
        uint64 deadline;
        bool cancelled;
        bool paidOut;
        uint256 goal;
        uint256 raised;
    }

    Campaign[] public campaigns;
    mapping(uint256 => mapping(address => uint256)) public pledged;

    event Launched(uint256 indexed id, address indexed creator, uint256 goal, uint64 deadline);
    event Pledged(uint256 indexed id, address indexed backer, uint256 amount);
    event Assigned(uint256 indexed id, address indexed from, address indexed to, uint256 amount);
    event Refunded(uint256 indexed id, address indexed backer, uint256 amount);

    function launch(uint256 goal, uint64 duration) external returns (uint256 id) {
        require(goal > 0 && duration >= 1 days && duration <= 60 days, "params");
        id = campaigns.length;
        uint64 deadline = uint64(block.timestamp) + duration;
        campaigns.push(Campaign(msg.sender, deadline, false, false, goal, 0));
        emit Launched(id, msg.sender, goal, deadline);
    }

    function pledge(uint256 id) external payable nonReentrant {
        Campaign storage c = campaigns[id];
        require(!c.cancelled && block.timestamp < c.deadline, "closed");
        c.raised += msg.value;
        pledged[id][msg.sender] += msg.value;
        emit Pledged(id, msg.sender, msg.value);
    }

    function assignPledge(uint256 id, address to, uint256 amount) external {
        require(to != address(0), "zero address");
        pledged[id][msg.sender] -= amount;
        pledged[id][to] += amount;
        emit Assigned(id, msg.sender, to, amount);
    }

    function cancel(uint256 id) external {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.creator && !c.paidOut, "denied");
        c.cancelled = true;
    }

    function failed(uint256 id) public view returns (bool) {
        Campaign storage c = campaigns[id];
        return c.cancelled || (block.timestamp >= c.deadline && c.raised < c.goal);
    }

    function payout(uint256 id, address to) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.creator && !c.paidOut, "denied");
        require(block.timestamp >= c.deadline && !failed(id), "not funded");
        c.paidOut = true;
        _send(to, c.raised);
    }

    function refund(uint256 id) external nonReentrant {
        require(failed(id), "not failed");
        uint256 amount = pledged[id][msg.sender];
        require(amount > 0, "nothing");
        _send(msg.sender, amount);
        pledged[id][msg.sender] = 0;
        emit Refunded(id, msg.sender, amount);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
