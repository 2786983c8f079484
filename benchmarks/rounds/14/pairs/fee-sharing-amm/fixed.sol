// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @title Constant-product pair whose swap fees are claimed apart from the reserves
contract FeePair is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 30;
    uint256 private constant MINIMUM_LIQUIDITY = 1_000;
    uint256 private constant PRECISION = 1e36;

    IERC20[2] public tokens;
    uint256[2] public reserves;
    uint256[2] public feeIndex;
    uint256[2] public feeBalance;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256[2]) public indexOf;
    mapping(address => uint256[2]) public feesOwed;

    event Transfer(address indexed from, address indexed to, uint256 shares);
    event Swap(address indexed trader, uint256 side, uint256 amountIn, uint256 amountOut);

    modifier before(uint256 deadline) {
        require(block.timestamp <= deadline, "expired");
        _;
    }

    constructor(IERC20 token0, IERC20 token1) {
        require(token0 != token1, "same token");
        tokens = [token0, token1];
    }

    function addLiquidity(uint256 amount0, uint256 amount1, uint256 minShares, uint256 deadline)
        external
        nonReentrant
        before(deadline)
        returns (uint256 shares)
    {
        _settle(msg.sender);
        if (totalSupply == 0) {
            shares = _sqrt(amount0 * amount1) - MINIMUM_LIQUIDITY;
            totalSupply = MINIMUM_LIQUIDITY;
        } else {
            shares = _min(amount0 * totalSupply / reserves[0], amount1 * totalSupply / reserves[1]);
            amount0 = (shares * reserves[0] + totalSupply - 1) / totalSupply;
            amount1 = (shares * reserves[1] + totalSupply - 1) / totalSupply;
        }
        require(shares > 0 && shares >= minShares, "slippage");
        totalSupply += shares;
        balanceOf[msg.sender] += shares;
        reserves[0] += amount0;
        reserves[1] += amount1;
        tokens[0].safeTransferFrom(msg.sender, address(this), amount0);
        tokens[1].safeTransferFrom(msg.sender, address(this), amount1);
        emit Transfer(address(0), msg.sender, shares);
    }

    function removeLiquidity(uint256 shares, uint256[2] calldata minOut, uint256 deadline) external nonReentrant before(deadline) {
        _settle(msg.sender);
        uint256 supply = totalSupply;
        balanceOf[msg.sender] -= shares;
        totalSupply = supply - shares;
        for (uint256 i; i < 2; ++i) {
            uint256 amount = reserves[i] * shares / supply;
            require(amount >= minOut[i], "slippage");
            reserves[i] -= amount;
            tokens[i].safeTransfer(msg.sender, amount);
        }
        emit Transfer(msg.sender, address(0), shares);
    }

    function swap(uint256 side, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        before(deadline)
        returns (uint256 out)
    {
        uint256 fee = (amountIn * FEE_BPS + 9_999) / 10_000;
        uint256 net = amountIn - fee;
        out = reserves[1 - side] * net / (reserves[side] + net);
        require(out > 0 && out >= minOut, "slippage");
        reserves[side] += net;
        reserves[1 - side] -= out;
        feeBalance[side] += fee;
        feeIndex[side] += fee * PRECISION / totalSupply;
        tokens[side].safeTransferFrom(msg.sender, address(this), amountIn);
        tokens[1 - side].safeTransfer(msg.sender, out);
        emit Swap(msg.sender, side, amountIn, out);
    }

    function claimFees() external nonReentrant {
        _settle(msg.sender);
        for (uint256 i; i < 2; ++i) {
            uint256 amount = feesOwed[msg.sender][i];
            feesOwed[msg.sender][i] = 0;
            feeBalance[i] -= amount;
            if (amount > 0) tokens[i].safeTransfer(msg.sender, amount);
        }
    }

    function transfer(address to, uint256 shares) external nonReentrant returns (bool) {
        _settle(msg.sender);
        _settle(to);
        balanceOf[msg.sender] -= shares;
        balanceOf[to] += shares;
        emit Transfer(msg.sender, to, shares);
        return true;
    }

    function _settle(address account) private {
        for (uint256 i; i < 2; ++i) {
            feesOwed[account][i] += balanceOf[account] * (feeIndex[i] - indexOf[account][i]) / PRECISION;
            indexOf[account][i] = feeIndex[i];
        }
    }

    function _min(uint256 a, uint256 b) private pure returns (uint256) {
        return a < b ? a : b;
    }

    function _sqrt(uint256 y) private pure returns (uint256 z) {
        z = y;
        for (uint256 x = (y + 1) / 2; x < z; x = (y / x + x) / 2) {
            z = x;
        }
    }
}
