// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract TriAssetPool {
    IERC20[3] public tokens;
    uint256[3] public reserves;
    uint256 public totalShares;
    address public immutable creator = msg.sender;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 a, IERC20 b, IERC20 c) {
        require(a != b && b != c && a != c, "tokens");
        tokens = [a, b, c];
    }

    function seed(uint256[3] calldata amounts) external {
        require(msg.sender == creator && totalShares == 0, "seeded");
        totalShares = 100e18;
        sharesOf[msg.sender] = 100e18 - 1e6;
        for (uint256 i; i < 3; i++) {
            require(amounts[i] > 0, "zero");
            reserves[i] = amounts[i];
            require(tokens[i].transferFrom(msg.sender, address(this), amounts[i]), "transfer");
        }
    }

    function join(uint256 shares, uint256[3] calldata maxIn) external {
        for (uint256 i; i < 3; i++) {
            uint256 amount = (reserves[i] * shares + totalShares - 1) / totalShares;
            require(amount <= maxIn[i], "slippage");
            reserves[i] += amount;
            require(tokens[i].transferFrom(msg.sender, address(this), amount), "transfer");
        }
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function exit(uint256 shares, uint256[3] calldata minOut) external {
        sharesOf[msg.sender] -= shares;
        for (uint256 i; i < 3; i++) {
            uint256 amount = reserves[i] * shares / totalShares;
            require(amount >= minOut[i], "slippage");
            reserves[i] -= amount;
            require(tokens[i].transfer(msg.sender, amount), "transfer");
        }
        totalShares -= shares;
    }

    function swap(uint256 i, uint256 j, uint256 amountIn, uint256 minOut) external returns (uint256 out) {
        require(i < 3 && j < 3, "index");
        (uint256 x, uint256 y) = (reserves[i], reserves[j]);
        require(x > 0, "empty");
        out = y * amountIn * 997 / (x * 1000 + amountIn * 997);
        require(out >= minOut, "slippage");
        reserves[i] = x + amountIn;
        reserves[j] = y - out;
        require(tokens[i].transferFrom(msg.sender, address(this), amountIn), "transfer");
        require(tokens[j].transfer(msg.sender, out), "transfer");
    }
}
