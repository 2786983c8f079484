// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract CrowdfundingHub {
    struct Campaign {
        address creator;
        uint256 goal;
        uint256 deadline;
        uint256 pledged;
        bool collected;
    }
    Campaign[] public campaigns;
    mapping(uint256 => mapping(address => uint256)) public pledges;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Launched(uint256 indexed id, address indexed creator, uint256 goal);
    event Pledged(uint256 indexed id, address indexed backer, uint256 amount);

    function multicall(bytes[] calldata calls) external payable returns (bytes[] memory results) {
        results = new bytes[](calls.length);
        for (uint256 i; i < calls.length; i++) {
            (bool ok, bytes memory ret) = address(this).delegatecall(calls[i]);
            require(ok, "call failed");
            results[i] = ret;
        }
    }

    function launch(uint256 goal, uint256 duration) external returns (uint256 id) {
        require(goal > 0 && duration >= 1 days && duration <= 90 days, "bad campaign");
        id = campaigns.length;
        campaigns.push(Campaign(msg.sender, goal, block.timestamp + duration, 0, false));
        emit Launched(id, msg.sender, goal);
    }

    function pledge(uint256 id) external payable {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.deadline, "ended");
        c.pledged += msg.value;
        pledges[id][msg.sender] += msg.value;
        emit Pledged(id, msg.sender, msg.value);
    }

    function campaignCount() external view returns (uint256) {
        return campaigns.length;
    }

    function unpledge(uint256 id, uint256 amount) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(block.timestamp < c.deadline, "ended");
        pledges[id][msg.sender] -= amount;
        c.pledged -= amount;
        _sendEth(msg.sender, amount);
    }

    function collect(uint256 id, address to) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(msg.sender == c.creator && !c.collected, "cannot collect");
        require(block.timestamp >= c.deadline && c.pledged >= c.goal, "not funded");
        c.collected = true;
        _sendEth(to, c.pledged);
    }

    function refund(uint256 id) external nonReentrant {
        Campaign storage c = campaigns[id];
        require(block.timestamp >= c.deadline && c.pledged < c.goal, "no refund");
        uint256 amount = pledges[id][msg.sender];
        pledges[id][msg.sender] = 0;
        _sendEth(msg.sender, amount);
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
