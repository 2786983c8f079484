// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPriceFeed {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice Parametric cover that pays out if a stablecoin trades below its trigger price.
contract DepegCover {
    struct Policy {
        address holder;
        uint256 amount;
        uint256 startsAt;
        uint256 endsAt;
    }

    uint256 public constant TRIGGER = 0.9e8;
    uint256 public constant PREMIUM_BPS = 150;
    uint256 public constant TERM = 90 days;
    IERC20 public immutable asset;
    IPriceFeed public immutable feed;
    address public immutable underwriter;
    uint256 public freeCapital;
    uint256 public policyCount;
    mapping(uint256 => Policy) public policies;

    event CoverBought(uint256 indexed id, address indexed holder, uint256 amount);

    constructor(IERC20 asset_, IPriceFeed feed_) {
        asset = asset_;
        feed = feed_;
        underwriter = msg.sender;
    }

    function addCapital(uint256 amount) external {
        require(msg.sender == underwriter, "not underwriter");
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer failed");
        freeCapital += amount;
    }

    function removeCapital(uint256 amount) external {
        require(msg.sender == underwriter, "not underwriter");
        freeCapital -= amount;
        require(asset.transfer(underwriter, amount), "transfer failed");
    }

    function buyCover(uint256 amount) external returns (uint256 id) {
        require(amount > 0 && amount <= freeCapital, "no capacity");
        uint256 premium = (amount * PREMIUM_BPS + 9_999) / 10_000;
        freeCapital = freeCapital + premium - amount;
        id = ++policyCount;
        uint256 start = block.timestamp;
        policies[id] = Policy(msg.sender, amount, start, start + TERM);
        require(asset.transferFrom(msg.sender, address(this), premium), "transfer failed");
        emit CoverBought(id, msg.sender, amount);
    }

    function claim(uint256 id) external {
        Policy memory p = policies[id];
        require(msg.sender == p.holder, "not holder");
        require(block.timestamp >= p.startsAt && block.timestamp <= p.endsAt, "not in force");
        require(price() < TRIGGER, "not triggered");
        delete policies[id];
        require(asset.transfer(p.holder, p.amount), "transfer failed");
    }

    function expire(uint256 id) external {
        Policy memory p = policies[id];
        require(p.amount > 0 && block.timestamp > p.endsAt, "not expired");
        delete policies[id];
        freeCapital += p.amount;
    }

    function price() public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 days, "bad price");
        return uint256(answer);
    }
}
