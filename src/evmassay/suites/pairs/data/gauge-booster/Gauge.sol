// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IGaugeToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Holds stakes, and the rewards that its distributor allots to each staker.
contract Gauge {
    IGaugeToken public immutable stakeToken;
    IGaugeToken public immutable payToken;
    address public immutable distributor = msg.sender;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public earned;

    constructor(IGaugeToken stakeToken_, IGaugeToken payToken_) {
        stakeToken = stakeToken_;
        payToken = payToken_;
    }

    function allot(address account, uint256 amount) external {
        require(msg.sender == distributor, "not the distributor");
        earned[account] += amount;
        require(payToken.transferFrom(msg.sender, address(this), amount), "not paid");
    }

    function deposit(uint256 amount) external {
        balanceOf[msg.sender] += amount;
        require(stakeToken.transferFrom(msg.sender, address(this), amount), "not paid");
    }

    function withdraw(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        require(stakeToken.transfer(msg.sender, amount), "not paid");
    }

    function claimRewards(address account) external {
        uint256 amount = earned[account];
        earned[account] = 0;
        require(payToken.transfer(account, amount), "not paid");
    }
}
