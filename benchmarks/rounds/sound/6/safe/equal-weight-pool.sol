// Intended: three to eight tokens of equal weight are swapped by index, and traders pay 0.3% to the liquidity providers.
// Intended: joins and exits are proportional, rounding favours the pool, and the first 1e6 shares are locked for ever.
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

contract EqualWeightPool {
    IERC20[] public tokens;
    uint256[] public reserves;
    address public immutable creator;
    uint256 public totalShares;
    mapping(address => uint256) public shares;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20[] memory list) {
        require(list.length >= 3 && list.length <= 8, "count");
        for (uint256 i; i < list.length; ++i) {
            require(i == 0 || address(list[i]) > address(list[i - 1]), "order");
            tokens.push(list[i]);
            reserves.push(0);
        }
        creator = msg.sender;
    }

    function seed(uint256[] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalShares == 0 && amounts.length == tokens.length, "not allowed");
        totalShares = 100e18;
        shares[msg.sender] = 100e18 - 1e6;
        for (uint256 i; i < amounts.length; ++i) {
            require(amounts[i] >= 1e6, "too small");
            reserves[i] = amounts[i];
            tokens[i].safeTransferFrom(msg.sender, address(this), amounts[i]);
        }
    }

    function join(uint256 amount, uint256[] calldata maxIn) external nonReentrant {
        uint256 supply = totalShares;
        require(supply > 0 && amount > 0, "not allowed");
        totalShares += amount;
        shares[msg.sender] += amount;
        for (uint256 i; i < tokens.length; ++i) {
            uint256 due = (reserves[i] * amount + supply - 1) / supply;
            require(due <= maxIn[i], "slippage");
            reserves[i] += due;
            tokens[i].safeTransferFrom(msg.sender, address(this), due);
        }
    }

    function exit(uint256 amount, uint256[] calldata minOut) external nonReentrant {
        uint256 supply = totalShares;
        shares[msg.sender] -= amount;
        totalShares -= amount;
        for (uint256 i; i < tokens.length; ++i) {
            uint256 out = reserves[i] * amount / supply;
            require(out >= minOut[i], "slippage");
            reserves[i] -= out;
            tokens[i].safeTransfer(msg.sender, out);
        }
    }

    function swap(uint256 i, uint256 j, uint256 amountIn, uint256 minOut, uint256 deadline) external nonReentrant returns (uint256 out) {
        require(i != j && totalShares > 0 && block.timestamp <= deadline, "not allowed");
        out = reserves[j] * amountIn * 997 / (reserves[i] * 1000 + amountIn * 997);
        require(out > 0 && out >= minOut, "slippage");
        reserves[i] += amountIn;
        reserves[j] -= out;
        tokens[i].safeTransferFrom(msg.sender, address(this), amountIn);
        tokens[j].safeTransfer(msg.sender, out);
    }
}
