// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract TriPool {
    using SafeTransfer for IERC20;

    uint256 public constant FEE_BPS = 30;
    uint256 private constant MINIMUM_SHARES = 1e6;
    address public immutable creator;
    IERC20[3] public coins;
    uint256[3] public reserves;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    event Swapped(address indexed trader, uint256 i, uint256 j, uint256 amountIn, uint256 amountOut);

    constructor(IERC20[3] memory coins_) {
        require(coins_[0] != coins_[1] && coins_[1] != coins_[2] && coins_[0] != coins_[2], "coins");
        coins = coins_;
        creator = msg.sender;
    }

    function seed(uint256[3] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalShares == 0, "not allowed");
        totalShares = 1e24;
        sharesOf[msg.sender] = 1e24 - MINIMUM_SHARES;
        for (uint256 k; k < 3; k++) {
            require(amounts[k] > 0, "zero");
            reserves[k] = amounts[k];
            coins[k].safeTransferFrom(msg.sender, address(this), amounts[k]);
        }
    }

    function join(uint256 shares, uint256[3] calldata maxIn) external nonReentrant {
        uint256 supply = totalShares;
        require(supply > 0 && shares > 0, "zero");
        totalShares = supply + shares;
        sharesOf[msg.sender] += shares;
        for (uint256 k; k < 3; k++) {
            uint256 amount = (reserves[k] * shares + supply - 1) / supply;
            require(amount <= maxIn[k], "slippage");
            reserves[k] += amount;
            coins[k].safeTransferFrom(msg.sender, address(this), amount);
        }
    }

    function exit(uint256 shares, uint256[3] calldata minOut) external nonReentrant {
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares = supply - shares;
        for (uint256 k; k < 3; k++) {
            uint256 amount = reserves[k] * shares / supply;
            require(amount >= minOut[k], "slippage");
            reserves[k] -= amount;
            coins[k].safeTransfer(msg.sender, amount);
        }
    }

    function swap(uint256 i, uint256 j, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        returns (uint256 out)
    {
        require(block.timestamp <= deadline && totalShares > 0, "closed");
        require(i < 3 && j < 3, "index");
        uint256 x = reserves[i];
        uint256 y = reserves[j];
        uint256 net = amountIn * (10_000 - FEE_BPS) / 10_000;
        out = y * net / (x + net);
        require(out > 0 && out >= minOut, "slippage");
        reserves[i] = x + amountIn;
        reserves[j] = y - out;
        coins[i].safeTransferFrom(msg.sender, address(this), amountIn);
        coins[j].safeTransfer(msg.sender, out);
        emit Swapped(msg.sender, i, j, amountIn, out);
    }
}
