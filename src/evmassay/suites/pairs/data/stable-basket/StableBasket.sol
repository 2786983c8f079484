// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

interface IERC20Metadata {
    function decimals() external view returns (uint8);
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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice Dollar accounts (18 decimals) backed by a basket of listed stablecoins. Feeds use 8 decimals.
contract StableBasket {
    using SafeERC20 for IERC20;

    struct Coin {
        IAggregator feed;
        uint256 scale;
        uint256 cap;
        uint256 held;
    }

    uint256 public constant FEE_BPS = 30;
    uint256 private constant PEG = 1e8;

    address public immutable admin;
    mapping(IERC20 => Coin) public coins;
    mapping(address => uint256) public balanceOf;

    constructor() {
        admin = msg.sender;
    }

    function list(IERC20 token, IAggregator feed, uint256 cap) external {
        require(msg.sender == admin, "not admin");
        require(coins[token].scale == 0, "listed");
        coins[token] = Coin(feed, 10 ** (18 - IERC20Metadata(address(token)).decimals()), cap, 0);
    }

    function mint(IERC20 token, uint256 amount, uint256 minOut) external returns (uint256 dollars) {
        Coin storage c = _coin(token);
        dollars = amount * c.scale * _bid(c) / PEG;
        require(dollars >= minOut, "slippage");
        _receive(token, c, amount);
        balanceOf[msg.sender] += dollars;
    }

    function redeem(IERC20 token, uint256 dollars, uint256 minOut) external returns (uint256 amount) {
        Coin storage c = _coin(token);
        balanceOf[msg.sender] -= dollars;
        amount = _charge(dollars) * PEG / _ask(c) / c.scale;
        require(amount >= minOut, "slippage");
        c.held -= amount;
        token.safeTransfer(msg.sender, amount);
    }

    function swap(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 minOut) external returns (uint256 amountOut) {
        require(tokenIn != tokenOut, "same coin");
        Coin storage a = _coin(tokenIn);
        Coin storage b = _coin(tokenOut);
        uint256 dollars = amountIn * a.scale * _bid(a) / PEG;
        amountOut = _charge(dollars) * PEG / _ask(b) / a.scale;
        require(amountOut >= minOut, "slippage");
        _receive(tokenIn, a, amountIn);
        b.held -= amountOut;
        tokenOut.safeTransfer(msg.sender, amountOut);
    }

    function _receive(IERC20 token, Coin storage c, uint256 amount) private {
        token.safeTransferFrom(msg.sender, address(this), amount);
        c.held += amount;
        require(c.held <= c.cap, "cap reached");
    }

    function _charge(uint256 dollars) private returns (uint256) {
        uint256 fee = dollars * FEE_BPS / 10_000;
        balanceOf[admin] += fee;
        return dollars - fee;
    }

    function _coin(IERC20 token) private view returns (Coin storage c) {
        c = coins[token];
        require(c.scale != 0, "not listed");
    }

    function _bid(Coin storage c) private view returns (uint256) {
        uint256 p = _price(c);
        return p < PEG ? p : PEG;
    }

    function _ask(Coin storage c) private view returns (uint256) {
        uint256 p = _price(c);
        return p > PEG ? p : PEG;
    }

    function _price(Coin storage c) private view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = c.feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 days, "bad price");
        return uint256(answer);
    }
}
