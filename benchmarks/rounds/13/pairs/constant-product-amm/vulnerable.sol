// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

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

/// @notice Two-token pool for standard ERC-20s, with a protocol share of swap fees.
contract FeePair is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant MINIMUM_LIQUIDITY = 1_000;
    uint256 public constant FEE_BPS = 30;
    IERC20[2] public tokens;
    address public immutable treasury;

    uint256[2] public reserves;
    uint256[2] public protocolFees;
    uint256 public totalLiquidity;
    mapping(address => uint256) public liquidityOf;

    modifier until(uint256 deadline) {
        require(block.timestamp <= deadline, "expired");
        _;
    }

    constructor(IERC20 token0, IERC20 token1, address treasury_) {
        require(token0 != token1, "same token");
        tokens[0] = token0;
        tokens[1] = token1;
        treasury = treasury_;
    }

    function add(uint256 amount0, uint256 amount1, uint256 minLiquidity, uint256 deadline)
        external
        nonReentrant
        until(deadline)
        returns (uint256 minted)
    {
        uint256 supply = totalLiquidity;
        if (supply == 0) {
            minted = _sqrt(amount0 * amount1) - MINIMUM_LIQUIDITY;
            totalLiquidity = MINIMUM_LIQUIDITY;
        } else {
            minted = amount0 * supply / reserves[0];
            uint256 other = amount1 * supply / reserves[1];
            if (other < minted) minted = other;
            amount0 = (minted * reserves[0] + supply - 1) / supply;
            amount1 = (minted * reserves[1] + supply - 1) / supply;
        }
        require(minted > 0 && minted >= minLiquidity, "slippage");
        totalLiquidity += minted;
        liquidityOf[msg.sender] += minted;
        reserves[0] += amount0;
        reserves[1] += amount1;
        tokens[0].safeTransferFrom(msg.sender, address(this), amount0);
        tokens[1].safeTransferFrom(msg.sender, address(this), amount1);
    }

    function remove(uint256 amount, uint256[2] calldata minOut, uint256 deadline) external nonReentrant until(deadline) {
        uint256 supply = totalLiquidity;
        liquidityOf[msg.sender] -= amount;
        totalLiquidity = supply - amount;
        for (uint256 i; i < 2; ++i) {
            uint256 out = amount * tokens[i].balanceOf(address(this)) / supply;
            require(out >= minOut[i], "slippage");
            reserves[i] -= out;
            tokens[i].safeTransfer(msg.sender, out);
        }
    }

    function swap(uint256 i, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        until(deadline)
        returns (uint256 out)
    {
        require(i < 2 && totalLiquidity > 0, "bad swap");
        uint256 fee = (amountIn * FEE_BPS + 9_999) / 10_000;
        out = reserves[1 - i] * (amountIn - fee) / (reserves[i] + amountIn - fee);
        require(out > 0 && out >= minOut, "slippage");
        protocolFees[i] += fee / 3;
        reserves[i] += amountIn - fee / 3;
        reserves[1 - i] -= out;
        tokens[i].safeTransferFrom(msg.sender, address(this), amountIn);
        tokens[1 - i].safeTransfer(msg.sender, out);
    }

    function collect(uint256 i) external nonReentrant {
        require(msg.sender == treasury, "not treasury");
        uint256 amount = protocolFees[i];
        protocolFees[i] = 0;
        tokens[i].safeTransfer(treasury, amount);
    }

    function _sqrt(uint256 y) internal pure returns (uint256 z) {
        z = y;
        uint256 x = y / 2 + 1;
        while (x < z) {
            z = x;
            x = (y / x + x) / 2;
        }
    }
}
