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

contract DelegatedCreditMarket {
    IERC20 public immutable weth;
    IERC20 public immutable usd;
    IFeed public immutable feed;
    address public immutable lender = msg.sender;
    mapping(address => uint256) public collateral;
    mapping(address => uint256) public debt;
    mapping(address => mapping(address => uint256)) public creditLine;

    constructor(IERC20 w, IERC20 u, IFeed f) {
        require(w.decimals() == 18 && u.decimals() == 18 && f.decimals() == 8, "decimals");
        (weth, usd, feed) = (w, u, f);
    }

    function fund(uint256 amount) external { require(msg.sender == lender, "auth"); require(usd.transferFrom(msg.sender, address(this), amount), "transfer"); }

    function defund(uint256 amount) external { require(msg.sender == lender, "auth"); require(usd.transfer(lender, amount), "transfer"); }

    function pledge(uint256 amount) external {
        require(weth.transferFrom(msg.sender, address(this), amount), "transfer");
        collateral[msg.sender] += amount;
    }

    function release(uint256 amount) external {
        collateral[msg.sender] -= amount;
        require(within(msg.sender, 70), "ltv");
        require(weth.transfer(msg.sender, amount), "transfer");
    }

    function delegate(address to, uint256 amount) external { creditLine[msg.sender][to] = amount; }

    function borrowFor(address account, uint256 amount) external {
        if (account != msg.sender) creditLine[account][msg.sender] -= amount;
        debt[account] += amount + (amount + 199) / 200;
        require(within(msg.sender, 70), "ltv");
        require(usd.transfer(msg.sender, amount), "transfer");
    }

    function repay(address account, uint256 amount) public {
        debt[account] -= amount;
        require(usd.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function liquidate(address account, uint256 amount) external {
        require(!within(account, 80), "healthy");
        repay(account, amount);
        uint256 seized = amount * 1.05e8 / _price();
        if (seized > collateral[account]) seized = collateral[account];
        collateral[account] -= seized;
        require(weth.transfer(msg.sender, seized), "transfer");
    }

    function within(address account, uint256 ltv) public view returns (bool) {
        return debt[account] == 0 || debt[account] * 100e8 <= collateral[account] * _price() * ltv;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "feed");
        return uint256(answer);
    }
}
