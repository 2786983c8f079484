// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract YieldFarm {
    struct Position {
        uint256 amount;
        uint256 index;
    }

    IERC20 public immutable lpToken;
    IERC20 public immutable rewardToken;
    uint256 public immutable perSecond;
    uint256 public immutable finish;
    uint256 public totalStaked;
    uint256 public index;
    uint256 public updatedAt;
    mapping(address => Position) public positions;

    constructor(IERC20 lpToken_, IERC20 rewardToken_, uint256 perSecond_, uint256 duration) {
        require(lpToken_ != rewardToken_, "tokens");
        lpToken = lpToken_;
        rewardToken = rewardToken_;
        perSecond = perSecond_;
        finish = block.timestamp + duration;
    }

    function deposit(uint256 amount) external {
        _harvest();
        positions[msg.sender].amount += amount;
        totalStaked += amount;
        require(lpToken.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function withdraw(uint256 amount) external {
        _harvest();
        positions[msg.sender].amount -= amount;
        totalStaked -= amount;
        require(lpToken.transfer(msg.sender, amount), "transfer");
    }

    function exitNow() external {
        _update();
        uint256 amount = positions[msg.sender].amount;
        delete positions[msg.sender];
        totalStaked -= amount;
        require(lpToken.transfer(msg.sender, amount), "transfer");
    }

    function _update() internal {
        uint256 time = block.timestamp < finish ? block.timestamp : finish;
        if (totalStaked > 0) index += (time - updatedAt) * perSecond * 1e30 / totalStaked;
        updatedAt = time;
    }

    function _harvest() internal {
        _update();
        Position storage p = positions[msg.sender];
        uint256 reward = p.amount * (index - p.index) / 1e30;
        p.index = index;
        if (reward > 0) require(rewardToken.transfer(msg.sender, reward), "transfer");
    }
}
