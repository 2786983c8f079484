// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// A constant-product market between ether and the protocol's token, with liquidity that the protocol owns.
contract ReservePool {
    uint256 public constant FEE_BPS = 30;
    uint256 public constant AVERAGING_TIME = 7 days;

    IERC20 public immutable token;
    address public immutable treasury;
    uint256 public etherReserve;
    uint256 public tokenReserve;
    uint256 private storedAverage;
    uint256 private storedAt;

    event Swapped(address indexed trader, bool bought, uint256 amountIn, uint256 amountOut);

    constructor(IERC20 token_) {
        token = token_;
        treasury = msg.sender;
    }

    function seed(uint256 tokens) external payable {
        require(msg.sender == treasury && tokenReserve == 0, "cannot seed");
        (etherReserve, tokenReserve) = (msg.value, tokens);
        (storedAverage, storedAt) = (currentPrice(), block.timestamp);
        require(token.transferFrom(msg.sender, address(this), tokens), "transfer failed");
    }

    function retire() external {
        require(msg.sender == treasury, "not the treasury");
        (uint256 ethers, uint256 tokens) = (etherReserve, tokenReserve);
        (etherReserve, tokenReserve) = (0, 0);
        require(token.transfer(msg.sender, tokens), "transfer failed");
        _send(ethers);
    }

    /// Wei for one whole token.
    function currentPrice() public view returns (uint256) {
        return etherReserve * 1e18 / tokenReserve;
    }

    function averagePrice() public view returns (uint256) {
        uint256 elapsed = block.timestamp - storedAt;
        return (storedAverage * AVERAGING_TIME + currentPrice() * elapsed) / (AVERAGING_TIME + elapsed);
    }

    function buy(uint256 minOut) external payable returns (uint256 out) {
        out = _trade(msg.value, etherReserve, tokenReserve, minOut);
        etherReserve += msg.value;
        tokenReserve -= out;
        require(token.transfer(msg.sender, out), "transfer failed");
        emit Swapped(msg.sender, true, msg.value, out);
    }

    function sell(uint256 tokens, uint256 minOut) external returns (uint256 out) {
        out = _trade(tokens, tokenReserve, etherReserve, minOut);
        tokenReserve += tokens;
        etherReserve -= out;
        require(token.transferFrom(msg.sender, address(this), tokens), "transfer failed");
        emit Swapped(msg.sender, false, tokens, out);
        _send(out);
    }

    function _trade(uint256 amountIn, uint256 reserveIn, uint256 reserveOut, uint256 minOut)
        private
        returns (uint256 out)
    {
        (storedAverage, storedAt) = (averagePrice(), block.timestamp);
        uint256 net = amountIn * (10_000 - FEE_BPS) / 10_000;
        out = net * reserveOut / (reserveIn + net);
        require(out >= minOut, "price moved");
    }

    function _send(uint256 amount) private {
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}
