// Intended: savers who leave before maturity lose 10%, and those penalties are shared by the savers who stay to the end.
// Intended: deposits close before early exits open, and the last saver to leave early pays no penalty and takes the pot.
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

contract PatienceSavings {
    IERC20 public immutable token;
    uint256 public immutable depositsEnd;
    uint256 public immutable maturity;
    uint256 public totalSaved;
    uint256 public pot;
    mapping(address => uint256) public saved;

    event Saved(address indexed saver, uint256 amount);
    event Left(address indexed saver, uint256 principal, uint256 paid);

    constructor(IERC20 token_, uint256 window, uint256 term) {
        require(window > 0 && term > 0, "terms");
        token = token_;
        depositsEnd = block.timestamp + window;
        maturity = block.timestamp + window + term;
    }

    function save(uint256 amount) external {
        require(block.timestamp < depositsEnd, "closed");
        saved[msg.sender] += amount;
        totalSaved += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
        emit Saved(msg.sender, amount);
    }

    function quote(address saver) public view returns (uint256) {
        uint256 amount = saved[saver];
        if (amount == 0 || block.timestamp < depositsEnd) return amount;
        if (block.timestamp >= maturity || amount == totalSaved) return amount + pot * amount / totalSaved;
        return amount - amount / 10;
    }

    function leave(uint256 minOut) external {
        uint256 amount = saved[msg.sender];
        uint256 out = quote(msg.sender);
        require(amount > 0 && out >= minOut, "not allowed");
        saved[msg.sender] = 0;
        totalSaved -= amount;
        pot = pot + amount - out;
        token.safeTransfer(msg.sender, out);
        emit Left(msg.sender, amount, out);
    }
}
