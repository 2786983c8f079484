// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPriceFeed {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

contract OracleSwapDesk {
    struct Market {
        IPriceFeed feed;
        uint256 unit;
        uint256 maxAge;
    }

    uint256 public constant FEE_BPS = 100;
    address public immutable owner = msg.sender;
    mapping(address => Market) public markets;

    function list(address token, uint8 tokenDecimals, IPriceFeed feed, uint256 maxAge) external {
        require(msg.sender == owner, "not owner");
        require(tokenDecimals <= 18 && feed.decimals() <= 18, "decimals");
        markets[token] = Market(feed, 10 ** tokenDecimals, maxAge);
    }

    function withdraw(IERC20 token, uint256 amount) external {
        require(msg.sender == owner, "not owner");
        require(token.transfer(owner, amount), "transfer");
    }

    function quote(address tokenIn, address tokenOut, uint256 amountIn) public view returns (uint256) {
        Market memory a = markets[tokenIn];
        Market memory b = markets[tokenOut];
        require(a.unit != 0 && b.unit != 0 && tokenIn != tokenOut, "pair");
        uint256 gross = (amountIn * _price(a) * b.unit) / (_price(b) * a.unit);
        return (gross * (10_000 - FEE_BPS)) / 10_000;
    }

    function swap(address tokenIn, address tokenOut, uint256 amountIn, uint256 minOut) external {
        uint256 amountOut = quote(tokenIn, tokenOut, amountIn);
        require(amountOut > 0 && amountOut >= minOut, "slippage");
        require(IERC20(tokenIn).transferFrom(msg.sender, address(this), amountIn), "transfer");
        require(IERC20(tokenOut).transfer(msg.sender, amountOut), "transfer");
    }

    function _price(Market memory m) private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = m.feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= m.maxAge, "price");
        return uint256(answer) * 10 ** (18 - m.feed.decimals());
    }
}
