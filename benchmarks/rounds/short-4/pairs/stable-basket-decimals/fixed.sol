// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function decimals() external view returns (uint8);
}

contract StableBasket {
    address public immutable admin;
    uint256 public totalSupply;
    mapping(IERC20 => uint256) public scale;
    mapping(IERC20 => uint256) public reserves;
    mapping(address => uint256) public balanceOf;

    constructor() {
        admin = msg.sender;
    }

    function addCoin(IERC20 coin) external {
        require(msg.sender == admin && scale[coin] == 0, "not allowed");
        scale[coin] = 10 ** (18 - uint256(coin.decimals()));
    }

    function mint(IERC20 coin, uint256 amount) external returns (uint256 minted) {
        require(scale[coin] != 0, "unknown coin");
        require(coin.transferFrom(msg.sender, address(this), amount), "transfer failed");
        minted = amount * scale[coin];
        reserves[coin] += amount;
        balanceOf[msg.sender] += minted;
        totalSupply += minted;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function redeem(IERC20 coin, uint256 amount) external returns (uint256 burned) {
        require(scale[coin] != 0, "unknown coin");
        burned = amount * scale[coin];
        balanceOf[msg.sender] -= burned;
        totalSupply -= burned;
        reserves[coin] -= amount;
        require(coin.transfer(msg.sender, amount), "transfer failed");
    }
}
