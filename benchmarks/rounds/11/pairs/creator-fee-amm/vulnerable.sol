// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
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
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract CreatorFeeAmm {
    using SafeTransfer for IERC20;

    IERC20[2] public tokens;
    uint256[2] public reserves;
    uint256[2] public creatorFees;
    uint256 public constant LP_FEE = 25;
    uint256 public constant CREATOR_FEE = 50;
    uint256 public totalLiquidity;
    mapping(address => uint256) public liquidity;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 a, IERC20 b) {
        require(a != b, "same token");
        tokens = [a, b];
    }

    function seed(uint256 a, uint256 b) external onlyOwner nonReentrant {
        require(totalLiquidity == 0 && a >= 1e6 && b >= 1e6, "bad seed");
        tokens[0].safeTransferFrom(msg.sender, address(this), a);
        tokens[1].safeTransferFrom(msg.sender, address(this), b);
        reserves = [a, b];
        totalLiquidity = 1e24;
        liquidity[msg.sender] = 1e24 - 1e18;
    }

    function add(uint256 minted, uint256[2] calldata maxIn) external nonReentrant {
        for (uint256 i; i < 2; i++) {
            uint256 amount = (reserves[i] * minted + totalLiquidity - 1) / totalLiquidity;
            require(amount <= maxIn[i], "slippage");
            reserves[i] += amount;
            tokens[i].safeTransferFrom(msg.sender, address(this), amount);
        }
        totalLiquidity += minted;
        liquidity[msg.sender] += minted;
    }

    function remove(uint256 burned, uint256[2] calldata minOut) external nonReentrant {
        uint256 supply = totalLiquidity;
        liquidity[msg.sender] -= burned;
        totalLiquidity -= burned;
        for (uint256 i; i < 2; i++) {
            uint256 amount = (reserves[i] * burned) / supply;
            require(amount >= minOut[i], "slippage");
            reserves[i] -= amount;
            tokens[i].safeTransfer(msg.sender, amount);
        }
    }

    function swap(
        uint256 side,
        uint256 amountIn,
        uint256 minOut,
        uint256 deadline
    ) external nonReentrant returns (uint256 out) {
        require(side < 2 && totalLiquidity > 0 && block.timestamp <= deadline, "bad swap");
        uint256 fee = (amountIn * CREATOR_FEE) / 10000;
        uint256 net = ((amountIn - fee) * (10000 - LP_FEE)) / 10000;
        out = (reserves[1 - side] * net) / (reserves[side] + net);
        require(out >= minOut, "slippage");
        creatorFees[side] += fee;
        reserves[side] += amountIn;
        reserves[1 - side] -= out;
        tokens[side].safeTransferFrom(msg.sender, address(this), amountIn);
        tokens[1 - side].safeTransfer(msg.sender, out);
    }

    function collect(uint256 side) external onlyOwner nonReentrant {
        uint256 amount = creatorFees[side];
        creatorFees[side] = 0;
        tokens[side].safeTransfer(msg.sender, amount);
    }
}
