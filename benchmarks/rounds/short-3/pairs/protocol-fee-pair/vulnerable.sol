// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract ProtocolFeePair {
    IERC20[2] public tokens;
    uint256[2] public reserves;
    uint256[2] public protocolFees;
    address public immutable treasury = msg.sender;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;

    constructor(IERC20 a, IERC20 b) { require(a != b, "tokens"); tokens = [a, b]; }

    function add(uint256 shares, uint256[2] calldata maxIn) external {
        uint256 supply = totalShares;
        require(supply > 0 || (msg.sender == treasury && shares >= 1e18), "seed");
        for (uint256 i; i < 2; i++) {
            uint256 amount = supply == 0 ? maxIn[i] : (reserves[i] * shares + supply - 1) / supply;
            require(amount > 0 && amount <= maxIn[i], "amount");
            reserves[i] += amount;
            require(tokens[i].transferFrom(msg.sender, address(this), amount), "transfer");
        }
        totalShares += shares;
        sharesOf[msg.sender] += supply == 0 ? shares - 1000 : shares;
    }

    function remove(uint256 shares, uint256[2] calldata minOut) external {
        sharesOf[msg.sender] -= shares;
        for (uint256 i; i < 2; i++) {
            uint256 amount = reserves[i] * shares / totalShares;
            require(amount >= minOut[i], "slippage");
            reserves[i] -= amount;
            require(tokens[i].transfer(msg.sender, amount), "transfer");
        }
        totalShares -= shares;
    }

    function swap(uint256 i, uint256 amountIn, uint256 minOut) external returns (uint256 out) {
        require(totalShares > 0, "empty");
        uint256 cut = amountIn / 500;
        uint256 net = (amountIn - cut) * 997 / 1000;
        out = reserves[1 - i] * net / (reserves[i] + net);
        require(out >= minOut, "slippage");
        protocolFees[i] += cut;
        reserves[i] += amountIn - cut;
        reserves[1 - i] -= out;
        require(tokens[i].transferFrom(msg.sender, address(this), amountIn), "transfer");
        require(tokens[1 - i].transfer(msg.sender, out), "transfer");
    }

    function collect(uint256 i) external {
        uint256 amount = protocolFees[i];
        protocolFees[i] = 0;
        require(tokens[i].transfer(treasury, amount), "transfer");
    }

    function skim(uint256 i, address to) external {
        uint256 booked = reserves[i];
        require(tokens[i].transfer(to, tokens[i].balanceOf(address(this)) - booked), "transfer");
    }
}
