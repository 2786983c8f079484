// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IPriceFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// Dollars minted against ETH at 175%. Below 140% anybody may repay debt for collateral plus 8%.
contract EtherBackedDollar {
    IPriceFeed public immutable feed;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public collateral;
    mapping(address => uint256) public debt;

    event Transfer(address indexed from, address indexed to, uint256 amount);

    constructor(IPriceFeed feed_) {
        require(feed_.decimals() == 8, "feed decimals");
        feed = feed_;
    }

    function price() public view returns (uint256) {
        (, int256 answer, , uint256 updatedAt, ) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 2 hours, "stale price");
        return uint256(answer);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(to != address(0), "zero address");
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        emit Transfer(msg.sender, to, amount);
        return true;
    }

    function lock() external payable {
        collateral[msg.sender] += msg.value;
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] >= 100e18 && _covered(msg.sender, 175), "bad position");
        totalSupply += amount;
        balanceOf[msg.sender] += amount;
        emit Transfer(address(0), msg.sender, amount);
    }

    function repay(uint256 amount) external {
        _repay(msg.sender, amount);
    }

    function free(uint256 amount) external {
        collateral[msg.sender] -= amount;
        require(_covered(msg.sender, 175), "undercollateralised");
        _send(msg.sender, amount);
    }

    function liquidate(address who, uint256 amount, uint256 minSeized) external {
        require(!_covered(who, 140), "healthy");
        if (amount > debt[who]) amount = debt[who];
        uint256 seized = (amount * 108 * 1e8) / (100 * price());
        if (seized > collateral[who]) seized = collateral[who];
        require(seized > 0 && seized >= minSeized, "slippage");
        collateral[who] -= seized;
        _repay(who, amount);
        _send(msg.sender, seized);
    }

    function _repay(address who, uint256 amount) private {
        balanceOf[msg.sender] -= amount;
        totalSupply -= amount;
        debt[who] -= amount;
        require(debt[who] == 0 || debt[who] >= 100e18 || collateral[who] == 0, "dust debt");
        emit Transfer(msg.sender, address(0), amount);
    }

    function _covered(address who, uint256 percent) private view returns (bool) {
        return debt[who] == 0 || collateral[who] * price() * 100 >= debt[who] * percent * 1e8;
    }

    function _send(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
