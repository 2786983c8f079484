// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 held = token.balanceOf(address(this));
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length != 0 : abi.decode(ret, (bool))), "token call");
    }
}

/// @notice Equal-weight constant-product pool of two to eight tokens.
contract BasketPool {
    using SafeToken for IERC20;

    uint256 public constant FEE_BPS = 30;
    uint256 private constant INITIAL_SHARES = 100e18;
    uint256 private constant LOCKED_SHARES = 1e12;

    address public immutable creator;
    IERC20[] public tokens;
    mapping(IERC20 => uint256) public reserves;
    uint256 public totalShares;
    mapping(address => uint256) public shares;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    modifier before(uint256 deadline) {
        require(block.timestamp <= deadline, "expired");
        _;
    }

    constructor() {
        creator = msg.sender;
    }

    function seed(IERC20[] calldata list, uint256[] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalShares == 0, "cannot seed");
        require(list.length >= 2 && list.length <= 8 && list.length == amounts.length, "length");
        totalShares = INITIAL_SHARES;
        shares[msg.sender] = INITIAL_SHARES - LOCKED_SHARES;
        for (uint256 i; i < list.length; ++i) {
            require(reserves[list[i]] == 0 && amounts[i] >= 1e6, "token");
            tokens.push(list[i]);
            reserves[list[i]] = amounts[i];
            list[i].pull(msg.sender, amounts[i]);
        }
    }

    function join(uint256 minted, uint256[] calldata maxIn, uint256 deadline) external nonReentrant before(deadline) {
        uint256 supply = totalShares;
        require(supply != 0 && minted != 0 && maxIn.length == tokens.length, "bad join");
        totalShares = supply + minted;
        shares[msg.sender] += minted;
        for (uint256 i; i < maxIn.length; ++i) {
            IERC20 token = tokens[i];
            uint256 amount = (reserves[token] * minted + supply - 1) / supply;
            require(amount <= maxIn[i], "slippage");
            reserves[token] += amount;
            token.pull(msg.sender, amount);
        }
    }

    function exit(uint256 burned, uint256[] calldata minOut, uint256 deadline) external nonReentrant before(deadline) {
        uint256 supply = totalShares;
        require(burned != 0 && minOut.length == tokens.length, "bad exit");
        shares[msg.sender] -= burned;
        totalShares = supply - burned;
        for (uint256 i; i < minOut.length; ++i) {
            IERC20 token = tokens[i];
            uint256 amount = reserves[token] * burned / supply;
            require(amount >= minOut[i], "slippage");
            reserves[token] -= amount;
            token.push(msg.sender, amount);
        }
    }

    function swap(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 minOut, uint256 deadline)
        external nonReentrant before(deadline) returns (uint256 out)
    {
        uint256 reserveIn = reserves[tokenIn];
        uint256 reserveOut = reserves[tokenOut];
        require(reserveIn != 0 && reserveOut != 0, "unknown token");
        out = quote(amountIn, reserveIn, reserveOut);
        require(out != 0 && out >= minOut, "slippage");
        reserves[tokenIn] = reserveIn + amountIn;
        reserves[tokenOut] = reserveOut - out;
        tokenIn.pull(msg.sender, amountIn);
        tokenOut.push(msg.sender, out);
    }

    function quote(uint256 amountIn, uint256 reserveIn, uint256 reserveOut) public pure returns (uint256) {
        uint256 net = amountIn * (10_000 - FEE_BPS);
        return net * reserveOut / (reserveIn * 10_000 + net);
    }
}
