// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract DelegatedVault {
    IERC20 public immutable asset;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Approval(address indexed owner, address indexed spender, uint256 amount);
    event Withdraw(address indexed caller, address indexed receiver, address indexed owner, uint256 amount);

    constructor(IERC20 asset_) {
        asset = asset_;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function deposit(uint256 amount, address receiver) external {
        require(receiver != address(0), "receiver");
        balanceOf[receiver] += amount;
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function transferFrom(address owner, address to, uint256 amount) external returns (bool) {
        require(to != address(0), "receiver");
        _spend(owner, msg.sender, amount);
        balanceOf[owner] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function withdraw(uint256 amount, address receiver, address owner) external {
        _spend(msg.sender, owner, amount);
        balanceOf[owner] -= amount;
        require(asset.transfer(receiver, amount), "transfer");
        emit Withdraw(msg.sender, receiver, owner, amount);
    }

    function _spend(address a, address b, uint256 amount) internal {
        if (a != b && allowance[a][b] != type(uint256).max) allowance[a][b] -= amount;
    }
}
