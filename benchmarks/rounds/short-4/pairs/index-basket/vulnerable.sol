// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract IndexBasket {
    IERC20[] public components;
    uint256[] public unitsPerShare;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    event Issued(address indexed account, uint256 shares);
    event Redeemed(address indexed account, uint256 shares);

    constructor(IERC20[] memory components_, uint256[] memory units_) {
        require(components_.length > 0 && components_.length == units_.length, "bad basket");
        components = components_;
        unitsPerShare = units_;
    }

    function issue(uint256 shares) external {
        for (uint256 i; i < components.length; i++) {
            uint256 amount = (shares * unitsPerShare[i] + 1e18 - 1) / 1e18;
            require(components[i].transferFrom(msg.sender, address(this), amount), "transfer failed");
        }
        balanceOf[msg.sender] += shares;
        totalSupply += shares;
        emit Issued(msg.sender, shares);
    }

    function transfer(address to, uint256 shares) external returns (bool) {
        balanceOf[msg.sender] -= shares;
        balanceOf[to] += shares;
        return true;
    }

    function redeem(uint256 shares, uint256[] calldata wanted) external {
        require(wanted.length > 0 && wanted.length <= components.length, "bad selection");
        balanceOf[msg.sender] -= shares;
        totalSupply -= shares;
        for (uint256 i; i < wanted.length; i++) {
            uint256 k = wanted[i];
            require(components[k].transfer(msg.sender, shares * unitsPerShare[k] / 1e18), "transfer failed");
        }
        emit Redeemed(msg.sender, shares);
    }
}
