// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract FeePool {
    IERC20[2] public tokens;
    uint256[2] public protocolFees;
    address public immutable treasury;
    uint256 public totalShares;
    mapping(address => uint256) public shares;

    constructor(IERC20 a, IERC20 b, address treasury_) {
        require(a != b, "same token");
        tokens = [a, b];
        treasury = treasury_;
    }

    function reserve(uint256 i) public view returns (uint256) {
        return tokens[i].balanceOf(address(this)) - protocolFees[i];
    }

    function addLiquidity(uint256 minted, uint256[2] calldata maxIn) external {
        uint256 supply = totalShares;
        require(supply > 0 || (msg.sender == treasury && minted >= 1e18), "not seeded");
        for (uint256 i; i < 2; i++) {
            uint256 amount = supply == 0 ? maxIn[i] : (reserve(i) * minted + supply - 1) / supply;
            require(amount > 0 && amount <= maxIn[i], "slippage");
            require(tokens[i].transferFrom(msg.sender, address(this), amount), "transfer failed");
        }
        totalShares += minted;
        shares[msg.sender] += minted;
    }

    function removeLiquidity(uint256 burned, uint256[2] calldata minOut) external {
        uint256 supply = totalShares;
        shares[msg.sender] -= burned;
        totalShares -= burned;
        for (uint256 i; i < 2; i++) {
            uint256 amount = reserve(i) * burned / supply;
            require(amount >= minOut[i], "slippage");
            require(tokens[i].transfer(msg.sender, amount), "transfer failed");
        }
    }

    function swap(uint256 i, uint256 amountIn, uint256 minOut) external returns (uint256 out) {
        require(i < 2 && totalShares > 0, "bad swap");
        uint256 net = amountIn * 9940 / 10_000;
        out = reserve(1 - i) * net / (reserve(i) + net);
        require(out >= minOut, "slippage");
        require(tokens[i].transferFrom(msg.sender, address(this), amountIn), "transfer failed");
        protocolFees[i] += amountIn * 30 / 10_000;
        require(tokens[1 - i].transfer(msg.sender, out), "transfer failed");
    }

    function collectFees(uint256 i) external {
        uint256 amount = protocolFees[i];
        protocolFees[i] = 0;
        require(tokens[i].transfer(treasury, amount), "transfer failed");
    }
}
