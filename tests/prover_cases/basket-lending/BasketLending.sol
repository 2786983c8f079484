// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFeed {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract BasketLending {
    uint256 public constant LTV_BPS = 7000;
    address public immutable admin = msg.sender;
    mapping(address => IFeed) public feeds;
    mapping(address => uint256) public supplied;
    mapping(address => uint256) public debt;
    mapping(address => address[]) public entered;
    mapping(address => mapping(address => uint256)) public collateral;

    function listMarket(address token, IFeed feed) external {
        require(msg.sender == admin, "not admin");
        feeds[token] = feed;
    }

    function supply() external payable {
        supplied[msg.sender] += msg.value;
    }

    function redeem(uint256 amount) external {
        supplied[msg.sender] -= amount;
        _pay(msg.sender, amount);
    }

    function enterMarket(address token) external {
        require(address(feeds[token]) != address(0), "not listed");
        address[] storage list = entered[msg.sender];
        require(list.length < 8, "too many markets");
        list.push(token);
    }

    function addCollateral(address token, uint256 amount) external {
        require(address(feeds[token]) != address(0), "not listed");
        require(IERC20(token).transferFrom(msg.sender, address(this), amount), "pull failed");
        collateral[msg.sender][token] += amount;
    }

    function removeCollateral(address token, uint256 amount) external {
        collateral[msg.sender][token] -= amount;
        require(debt[msg.sender] <= borrowLimit(msg.sender), "over limit");
        require(IERC20(token).transfer(msg.sender, amount), "push failed");
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= borrowLimit(msg.sender), "over limit");
        _pay(msg.sender, amount);
    }

    function repay() external payable {
        debt[msg.sender] -= msg.value;
    }

    function liquidate(address account, address token) external payable {
        require(debt[account] > borrowLimit(account), "healthy");
        uint256 seized = (msg.value * 1.05e8) / _price(token);
        debt[account] -= msg.value;
        collateral[account][token] -= seized;
        collateral[msg.sender][token] += seized;
    }

    function borrowLimit(address account) public view returns (uint256) {
        uint256 value;
        address[] storage list = entered[account];
        for (uint256 i; i < list.length; i++) {
            value += (collateral[account][list[i]] * _price(list[i])) / 1e8;
        }
        return (value * LTV_BPS) / 10_000;
    }

    function _price(address token) internal view returns (uint256) {
        (, int256 answer, , , ) = feeds[token].latestRoundData();
        require(answer > 0, "bad price");
        return uint256(answer);
    }

    function _pay(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "ether transfer failed");
    }
}
