// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract TriPool {
    uint256 public constant FEE_BPS = 30;
    uint256 public constant INITIAL_SHARES = 1e24;
    uint256 public constant LOCKED_SHARES = 1e18;
    address public immutable creator;
    IERC20[3] public tokens;
    uint256[3] public reserves;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;

    event Swapped(address indexed trader, uint256 i, uint256 j, uint256 amountIn, uint256 amountOut);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20[3] memory tokens_) {
        require(address(tokens_[0]) < address(tokens_[1]) && address(tokens_[1]) < address(tokens_[2]), "unsorted");
        tokens = tokens_;
        creator = msg.sender;
    }

    function seed(uint256[3] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalShares == 0, "not allowed");
        totalShares = INITIAL_SHARES;
        sharesOf[msg.sender] = INITIAL_SHARES - LOCKED_SHARES;
        for (uint256 k; k < 3; ++k) {
            require(amounts[k] >= 1e6, "too small");
            reserves[k] = amounts[k];
            _pull(k, amounts[k]);
        }
    }

    function join(uint256 shares, uint256[3] calldata maxIn) external nonReentrant {
        uint256 supply = totalShares;
        require(supply != 0 && shares != 0, "cannot join");
        totalShares = supply + shares;
        sharesOf[msg.sender] += shares;
        for (uint256 k; k < 3; ++k) {
            uint256 amount = (reserves[k] * shares + supply - 1) / supply;
            require(amount <= maxIn[k], "slippage");
            reserves[k] += amount;
            _pull(k, amount);
        }
    }

    function exit(uint256 shares, uint256[3] calldata minOut) external nonReentrant {
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares = supply - shares;
        for (uint256 k; k < 3; ++k) {
            uint256 amount = reserves[k] * shares / supply;
            require(amount >= minOut[k], "slippage");
            reserves[k] -= amount;
            require(tokens[k].transfer(msg.sender, amount), "transfer failed");
        }
    }

    function swap(uint256 i, uint256 j, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        returns (uint256 amountOut)
    {
        require(block.timestamp <= deadline, "expired");
        require(i < 3 && j < 3 && i != j, "bad index");
        uint256 reserveIn = reserves[i];
        uint256 reserveOut = reserves[j];
        require(amountIn <= reserveIn / 10, "trade too large");
        uint256 net = amountIn * (10_000 - FEE_BPS) / 10_000;
        amountOut = reserveOut * net / (reserveIn + net);
        require(amountOut != 0 && amountOut >= minOut, "slippage");
        reserves[i] = reserveIn + amountIn;
        reserves[j] = reserveOut - amountOut;
        _pull(i, amountIn);
        require(tokens[j].transfer(msg.sender, amountOut), "transfer failed");
        emit Swapped(msg.sender, i, j, amountIn, amountOut);
    }

    function _pull(uint256 k, uint256 amount) internal {
        uint256 held = tokens[k].balanceOf(address(this));
        require(tokens[k].transferFrom(msg.sender, address(this), amount), "transfer failed");
        require(tokens[k].balanceOf(address(this)) - held == amount, "unsupported token");
    }
}
