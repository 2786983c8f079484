// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Equal-weight constant-product pool of two to eight tokens.
contract MultiPool {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 30;
    uint256 public constant INITIAL_SHARES = 100e18;
    uint256 public constant LOCKED_SHARES = 1e12;

    address public immutable creator;
    IERC20[] public tokens;
    mapping(IERC20 => bool) public listed;
    mapping(IERC20 => uint256) public reserves;
    mapping(address => uint256) public sharesOf;
    uint256 public totalShares;

    event Joined(address indexed user, uint256 shares);
    event Exited(address indexed user, uint256 shares);
    event Swapped(address indexed user, IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 amountOut);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    modifier live(uint256 deadline) {
        require(totalShares > 0, "not seeded");
        require(block.timestamp <= deadline, "expired");
        _;
    }

    constructor(IERC20[] memory tokens_) {
        require(tokens_.length >= 2 && tokens_.length <= 8, "bad length");
        for (uint256 i; i < tokens_.length; ++i) {
            require(!listed[tokens_[i]], "duplicate token");
            listed[tokens_[i]] = true;
        }
        tokens = tokens_;
        creator = msg.sender;
    }

    function seed(uint256[] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalShares == 0, "cannot seed");
        require(amounts.length == tokens.length, "bad length");
        totalShares = INITIAL_SHARES;
        sharesOf[msg.sender] = INITIAL_SHARES - LOCKED_SHARES;
        for (uint256 i; i < amounts.length; ++i) {
            require(amounts[i] >= 1e6, "seed too small");
            reserves[tokens[i]] = amounts[i];
            tokens[i].pull(msg.sender, amounts[i]);
        }
    }

    function join(uint256 shares, uint256[] calldata maxIn, uint256 deadline) external nonReentrant live(deadline) {
        uint256 supply = totalShares;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        for (uint256 i; i < tokens.length; ++i) {
            uint256 amount = (reserves[tokens[i]] * shares + supply - 1) / supply;
            require(amount <= maxIn[i], "slippage");
            reserves[tokens[i]] += amount;
            tokens[i].pull(msg.sender, amount);
        }
        emit Joined(msg.sender, shares);
    }

    function exit(uint256 shares, uint256[] calldata minOut, uint256 deadline) external nonReentrant live(deadline) {
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        for (uint256 i; i < tokens.length; ++i) {
            uint256 amount = reserves[tokens[i]] * shares / supply;
            require(amount >= minOut[i], "slippage");
            reserves[tokens[i]] -= amount;
            tokens[i].safeTransfer(msg.sender, amount);
        }
        emit Exited(msg.sender, shares);
    }

    function swap(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        live(deadline)
        returns (uint256 amountOut)
    {
        require(listed[tokenIn] && listed[tokenOut], "unknown token");
        require(tokenIn != tokenOut, "same token");
        uint256 reserveIn = reserves[tokenIn];
        uint256 reserveOut = reserves[tokenOut];
        uint256 net = amountIn * (10_000 - FEE_BPS);
        amountOut = net * reserveOut / (reserveIn * 10_000 + net);
        require(amountOut > 0 && amountOut >= minOut, "slippage");

        reserves[tokenIn] = reserveIn + amountIn;
        reserves[tokenOut] = reserveOut - amountOut;
        tokenIn.pull(msg.sender, amountIn);
        tokenOut.safeTransfer(msg.sender, amountOut);
        emit Swapped(msg.sender, tokenIn, tokenOut, amountIn, amountOut);
    }
}
