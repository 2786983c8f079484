// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @notice Equal-weight constant-product pool over several standard tokens.
contract BasketPool {
    uint256 public constant FEE_BPS = 25;
    uint256 private constant INITIAL_SHARES = 100e18;
    address[] public tokens;
    address public immutable creator;
    uint256 public totalShares;
    mapping(address => uint256) public reserves;
    mapping(address => uint256) public sharesOf;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(address[] memory tokens_) {
        require(tokens_.length >= 2 && tokens_.length <= 8, "bad token count");
        for (uint256 i = 1; i < tokens_.length; ++i) {
            require(tokens_[i - 1] < tokens_[i], "unsorted");
        }
        tokens = tokens_;
        creator = msg.sender;
    }

    function seed(uint256[] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalShares == 0, "cannot seed");
        totalShares = INITIAL_SHARES;
        sharesOf[msg.sender] = INITIAL_SHARES - 1e12;
        for (uint256 i; i < tokens.length; ++i) {
            require(amounts[i] >= 1e6, "seed too small");
            reserves[tokens[i]] = amounts[i];
            _pull(tokens[i], amounts[i]);
        }
    }

    function join(uint256 shares, uint256[] calldata maxIn) external nonReentrant {
        require(totalShares > 0 && shares > 0, "cannot join");
        for (uint256 i; i < tokens.length; ++i) {
            uint256 amount = (reserves[tokens[i]] * shares + totalShares - 1) / totalShares;
            require(amount <= maxIn[i], "slippage");
            reserves[tokens[i]] += amount;
            _pull(tokens[i], amount);
        }
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function exit(uint256 shares, uint256[] calldata minOut) external nonReentrant {
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares = supply - shares;
        for (uint256 i; i < tokens.length; ++i) {
            uint256 amount = reserves[tokens[i]] * shares / supply;
            require(amount >= minOut[i], "slippage");
            reserves[tokens[i]] -= amount;
            require(IERC20(tokens[i]).transfer(msg.sender, amount), "transfer failed");
        }
    }

    function swap(address tokenIn, address tokenOut, uint256 amountIn, uint256 minOut, uint256 deadline)
        external nonReentrant returns (uint256 out)
    {
        require(block.timestamp <= deadline, "expired");
        uint256 reserveIn = reserves[tokenIn];
        uint256 reserveOut = reserves[tokenOut];
        require(reserveIn > 0 && reserveOut > 0, "unknown token");
        uint256 net = amountIn * (10_000 - FEE_BPS) / 10_000;
        out = reserveOut * net / (reserveIn + net);
        require(out > 0 && out >= minOut, "slippage");
        reserves[tokenIn] = reserveIn + amountIn;
        reserves[tokenOut] = reserveOut - out;
        _pull(tokenIn, amountIn);
        require(IERC20(tokenOut).transfer(msg.sender, out), "transfer failed");
    }

    function _pull(address token, uint256 amount) private {
        require(IERC20(token).transferFrom(msg.sender, address(this), amount), "transfer failed");
    }
}
