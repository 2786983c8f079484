// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
}

interface IFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract PartialLiquidationMarket {
    struct Account { uint256 collateral; uint256 debt; }
    IERC20 public immutable weth;
    IERC20 public immutable usdc;
    IFeed public immutable feed;
    address public immutable lender = msg.sender;
    mapping(address => Account) public accounts;

    constructor(IERC20 w, IERC20 u, IFeed f) {
        require(w.decimals() == 18 && u.decimals() == 6 && f.decimals() == 8, "decimals");
        (weth, usdc, feed) = (w, u, f);
    }

    function fund(uint256 amount) external { require(msg.sender == lender, "auth"); require(usdc.transferFrom(msg.sender, address(this), amount), "transfer"); }

    function defund(uint256 amount) external { require(msg.sender == lender, "auth"); require(usdc.transfer(lender, amount), "transfer"); }

    function borrow(uint256 pledged, uint256 amount) external {
        Account storage a = accounts[msg.sender];
        a.collateral += pledged;
        a.debt += amount;
        require(amount == 0 || a.debt * 100 <= _value(a.collateral) * 65, "ltv");
        require(weth.transferFrom(msg.sender, address(this), pledged), "transfer");
        require(usdc.transfer(msg.sender, amount), "transfer");
    }

    function repay(uint256 amount, uint256 released) external {
        Account storage a = accounts[msg.sender];
        a.debt -= amount;
        a.collateral -= released;
        require(released == 0 || a.debt == 0 || a.debt * 100 <= _value(a.collateral) * 65, "ltv");
        require(usdc.transferFrom(msg.sender, address(this), amount), "transfer");
        require(weth.transfer(msg.sender, released), "transfer");
    }

    function liquidate(address user, uint256 amount) external {
        Account storage a = accounts[user];
        require(a.debt * 100 > _value(a.collateral) * 75, "healthy");
        uint256 limit = (a.debt + 1) / 2;
        uint256 repaid = amount < limit ? amount : limit;
        uint256 seized = amount * 1.08e20 / _price();
        if (seized > a.collateral) seized = a.collateral;
        a.debt -= repaid;
        a.collateral -= seized;
        require(usdc.transferFrom(msg.sender, address(this), repaid), "transfer");
        require(weth.transfer(msg.sender, seized), "transfer");
    }

    function _value(uint256 amount) internal view returns (uint256) {
        return amount * _price() / 1e20;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "feed");
        return uint256(answer);
    }
}
