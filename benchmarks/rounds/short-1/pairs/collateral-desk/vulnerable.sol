// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function decimals() external view returns (uint8);
}

interface IFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract CollateralDesk {
    IERC20 public immutable collateral;
    IERC20 public immutable stable;
    IFeed public immutable feed;
    address public immutable lender;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debt;

    constructor(IERC20 collateral_, IERC20 stable_, IFeed feed_) {
        require(collateral_ != stable_ && feed_.decimals() == 8, "config");
        require(collateral_.decimals() == 18 && stable_.decimals() == 18, "config");
        (collateral, stable, feed, lender) = (collateral_, stable_, feed_, msg.sender);
    }

    function withdrawLiquidity(uint256 amount) external {
        require(msg.sender == lender, "lender");
        require(stable.transfer(lender, amount), "transfer");
    }

    function pledge(uint256 amount) external {
        pledged[msg.sender] += amount;
        require(collateral.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function draw(uint256 loan, uint256 released) external {
        debt[msg.sender] += loan;
        pledged[msg.sender] -= released;
        require(debt[msg.sender] == 0 || debt[msg.sender] <= _value(msg.sender) * 70 / 100, "health");
        require(stable.transfer(msg.sender, loan), "transfer");
        require(collateral.transfer(msg.sender, released), "transfer");
    }

    function repay(uint256 amount) external {
        debt[msg.sender] -= amount;
        require(stable.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function liquidate(address user, uint256 amount) external {
        require(amount > 0 && debt[user] > _value(user) * 80 / 100, "health");
        uint256 seized = amount * 105 * 1e8 / (_price() * 100);
        if (seized < pledged[user]) seized = pledged[user];
        debt[user] -= amount;
        pledged[user] -= seized;
        require(stable.transferFrom(msg.sender, address(this), amount), "transfer");
        require(collateral.transfer(msg.sender, seized), "transfer");
    }

    function _value(address user) internal view returns (uint256) {
        return pledged[user] * _price() / 1e8;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "price");
        return uint256(answer);
    }
}
