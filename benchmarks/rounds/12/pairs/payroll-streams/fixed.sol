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

contract PayrollStreams {
    struct Stream { address payer; address payee; uint256 rate; uint256 since; uint256 funded; uint256 banked; }

    IERC20 public immutable token;
    Stream[] public streams;

    event Opened(uint256 indexed id, address indexed payer, address indexed payee, uint256 rate);
    event RateChanged(uint256 indexed id, uint256 rate);

    modifier onlyPayer(uint256 id) {
        require(msg.sender == streams[id].payer, "not payer");
        _;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function open(address payee, uint128 rate, uint256 amount) external returns (uint256 id) {
        require(payee != address(0), "zero address");
        token.safeTransferFrom(msg.sender, address(this), amount);
        id = streams.length;
        streams.push(Stream(msg.sender, payee, rate, block.timestamp, amount, 0));
        emit Opened(id, msg.sender, payee, rate);
    }

    /// @notice A stream pauses while it is out of funds.
    function accrued(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        uint256 amount = (block.timestamp - s.since) * s.rate;
        return amount > s.funded ? s.funded : amount;
    }

    function topUp(uint256 id, uint256 amount) external onlyPayer(id) {
        _checkpoint(id);
        token.safeTransferFrom(msg.sender, address(this), amount);
        streams[id].funded += amount;
    }

    function changeRate(uint256 id, uint128 rate) external onlyPayer(id) {
        Stream storage s = streams[id];
        _checkpoint(id);
        s.rate = rate;
        emit RateChanged(id, rate);
    }

    function reclaim(uint256 id, uint256 amount) external onlyPayer(id) {
        _checkpoint(id);
        streams[id].funded -= amount;
        token.safeTransfer(msg.sender, amount);
    }

    function redirect(uint256 id, address payee) external {
        require(msg.sender == streams[id].payee && payee != address(0), "not allowed");
        streams[id].payee = payee;
    }

    function withdraw(uint256 id) external {
        Stream storage s = streams[id];
        require(msg.sender == s.payee, "not payee");
        _checkpoint(id);
        uint256 amount = s.banked;
        s.banked = 0;
        token.safeTransfer(msg.sender, amount);
    }

    function _checkpoint(uint256 id) private {
        Stream storage s = streams[id];
        uint256 amount = accrued(id);
        s.funded -= amount;
        s.banked += amount;
        s.since = block.timestamp;
    }
}
