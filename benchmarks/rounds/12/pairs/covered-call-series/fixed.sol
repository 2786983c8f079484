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

/// @notice Calls with an exercise window, physically settled. Assignment is shared pro rata among writers.
contract CallSeries is Token {
    string public constant name = "Covered Call";
    string public constant symbol = "CALL";
    IERC20 public immutable underlying;
    IERC20 public immutable quote;
    uint256 public immutable strike;
    uint256 public immutable exerciseFrom;
    uint256 public immutable expiry;
    uint256 public totalWritten;
    uint256 public underlyingHeld;
    uint256 public quoteHeld;
    mapping(address => uint256) public written;

    constructor(IERC20 underlying_, IERC20 quote_, uint256 strike_, uint256 exerciseFrom_, uint256 expiry_) {
        require(strike_ > 0 && block.timestamp < exerciseFrom_ && exerciseFrom_ < expiry_, "terms");
        underlying = underlying_;
        quote = quote_;
        strike = strike_;
        exerciseFrom = exerciseFrom_;
        expiry = expiry_;
    }

    function write(uint256 amount) external {
        require(block.timestamp < exerciseFrom, "closed");
        underlying.safeTransferFrom(msg.sender, address(this), amount);
        written[msg.sender] += amount;
        totalWritten += amount;
        underlyingHeld += amount;
        _update(address(0), msg.sender, amount);
    }

    function unwind(uint256 amount) external {
        require(block.timestamp < exerciseFrom, "closed");
        _update(msg.sender, address(0), amount);
        written[msg.sender] -= amount;
        totalWritten -= amount;
        underlyingHeld -= amount;
        underlying.safeTransfer(msg.sender, amount);
    }

    function exercise(uint256 amount) external {
        require(block.timestamp >= exerciseFrom && block.timestamp <= expiry, "window");
        uint256 cost = (amount * strike + 1e18 - 1) / 1e18;
        _update(msg.sender, address(0), amount);
        underlyingHeld -= amount;
        quoteHeld += cost;
        quote.safeTransferFrom(msg.sender, address(this), cost);
        underlying.safeTransfer(msg.sender, amount);
    }

    function settle() external {
        require(block.timestamp > expiry, "not expired");
        uint256 amount = written[msg.sender];
        require(amount > 0, "nothing");
        uint256 u = underlyingHeld * amount / totalWritten;
        uint256 q = quoteHeld * amount / totalWritten;
        written[msg.sender] = 0;
        totalWritten -= amount;
        underlyingHeld -= u;
        quoteHeld -= q;
        underlying.safeTransfer(msg.sender, u);
        quote.safeTransfer(msg.sender, q);
    }
}
