// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

abstract contract Token {
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(to != address(0), "zero address");
        _update(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        require(from != address(0) && to != address(0), "zero address");
        allowance[from][msg.sender] -= amount;
        _update(from, to, amount);
        return true;
    }

    function _update(address from, address to, uint256 amount) internal virtual {
        if (from == address(0)) totalSupply += amount;
        else balanceOf[from] -= amount;
        if (to == address(0)) totalSupply -= amount;
        else balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}

contract RevenueShare is Token {
    string public constant name = "Catalogue Royalties";
    string public constant symbol = "ROY";
    uint256 private constant SCALE = 1e36;
    IERC20 public immutable currency;
    address public immutable collector;
    uint256 public index;
    mapping(address => uint256) public indexOf;
    mapping(address => uint256) public owed;

    event Distributed(uint256 amount);
    event Claimed(address indexed holder, uint256 amount);

    constructor(IERC20 currency_, address collector_, uint256 supply) {
        require(supply > 0, "supply");
        currency = currency_;
        collector = collector_;
        _update(address(0), msg.sender, supply);
    }

    function distribute(uint256 amount) external {
        require(msg.sender == collector, "not collector");
        currency.safeTransferFrom(msg.sender, address(this), amount);
        index += amount * SCALE / totalSupply;
        emit Distributed(amount);
    }

    function pending(address holder) public view returns (uint256) {
        return owed[holder] + balanceOf[holder] * (index - indexOf[holder]) / SCALE;
    }

    function claim() external {
        _settle(msg.sender);
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        currency.safeTransfer(msg.sender, amount);
        emit Claimed(msg.sender, amount);
    }

    function _settle(address holder) private {
        owed[holder] = pending(holder);
        indexOf[holder] = index;
    }

    function _update(address from, address to, uint256 amount) internal override {
        if (balanceOf[from] > 0) _settle(from);
        if (balanceOf[to] > 0) _settle(to);
        super._update(from, to, amount);
    }
}
