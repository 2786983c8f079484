// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IFeed {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract FixedRateFeed {
    int256 public immutable answer;

    constructor(int256 answer_) {
        answer = answer_;
    }

    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80) {
        return (1, answer, block.timestamp, block.timestamp, 1);
    }
}

/// Interest-free ether loans to holders of a token, funded by its foundation.
contract MarginPool {
    IERC20 public immutable collateral;
    address public immutable foundation;
    IFeed public feed;
    mapping(address => uint256) public posted;
    mapping(address => uint256) public debt;

    constructor(IERC20 collateral_, IFeed feed_) {
        collateral = collateral_;
        feed = feed_;
        foundation = msg.sender;
    }

    modifier onlyFoundation() {
        require(msg.sender == foundation, "not foundation");
        _;
    }

    function fund() external payable onlyFoundation {}

    function defund(uint256 amount) external onlyFoundation {
        _pay(foundation, amount);
    }

    function setFeed(IFeed next) external {
        require(address(next).code.length > 0, "not a contract");
        feed = next;
    }

    function worth(address who) public view returns (uint256) {
        (, int256 price, , uint256 updatedAt, ) = feed.latestRoundData();
        require(price > 0 && block.timestamp - updatedAt <= 1 days, "stale");
        return posted[who] * uint256(price) / 1e8;
    }

    function borrow(uint256 post, uint256 amount) external {
        require(collateral.transferFrom(msg.sender, address(this), post), "pull failed");
        posted[msg.sender] += post;
        debt[msg.sender] += amount;
        require(debt[msg.sender] * 2 <= worth(msg.sender), "unsafe");
        _pay(msg.sender, amount);
    }

    function repay() external payable {
        _close(msg.sender);
    }

    function liquidate(address who) external payable {
        require(debt[who] * 10 > worth(who) * 8, "healthy");
        _close(who);
    }

    function _close(address who) private {
        require(msg.value == debt[who], "wrong amount");
        uint256 amount = posted[who];
        delete debt[who];
        delete posted[who];
        require(collateral.transfer(msg.sender, amount), "push failed");
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "payment failed");
    }
}
