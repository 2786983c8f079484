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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

interface IMetadata {
    function decimals() external view returns (uint8);
}

interface IDollar {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

/// @notice Issues an 18-decimal dollar at par against approved stablecoins such as USDC and DAI.
contract PegModule {
    using SafeERC20 for IERC20;

    struct Reserve {
        uint256 scale;
        uint256 cap;
        uint256 held;
        uint256 fees;
    }

    uint256 public constant FEE_BPS = 10;

    IDollar public immutable dollar;
    address public immutable governor;
    mapping(IERC20 => Reserve) public reserves;

    constructor(IDollar dollar_) {
        dollar = dollar_;
        governor = msg.sender;
    }

    modifier onlyGovernor() {
        require(msg.sender == governor, "governor");
        _;
    }

    function configure(IERC20 token, uint256 cap) external onlyGovernor {
        Reserve storage r = reserves[token];
        if (r.scale == 0) r.scale = 10 ** (18 - IMetadata(address(token)).decimals());
        r.cap = cap;
    }

    function collectFees(IERC20 token, address to) external onlyGovernor {
        uint256 amount = reserves[token].fees;
        reserves[token].fees = 0;
        token.safeTransfer(to, amount);
    }

    function mint(IERC20 token, uint256 amount) external {
        Reserve storage r = _take(token, amount);
        dollar.mint(msg.sender, amount * r.scale);
    }

    function redeem(IERC20 token, uint256 dollars) external returns (uint256) {
        Reserve storage r = _reserve(token);
        uint256 amount = dollars / r.scale;
        dollar.burn(msg.sender, amount * r.scale);
        return _give(token, amount);
    }

    function exchange(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 minOut) external returns (uint256 out) {
        require(tokenIn != tokenOut, "same token");
        Reserve storage src = _take(tokenIn, amountIn);
        Reserve storage dst = _reserve(tokenOut);
        out = _give(tokenOut, amountIn * dst.scale / src.scale);
        require(out >= minOut, "slippage");
    }

    function _take(IERC20 token, uint256 amount) internal returns (Reserve storage r) {
        r = _reserve(token);
        r.held += amount;
        require(r.held <= r.cap, "cap");
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function _give(IERC20 token, uint256 amount) internal returns (uint256 net) {
        Reserve storage r = reserves[token];
        uint256 fee = (amount * FEE_BPS + 9999) / 10000;
        net = amount - fee;
        r.held -= amount;
        r.fees += fee;
        token.safeTransfer(msg.sender, net);
    }

    function _reserve(IERC20 token) internal view returns (Reserve storage r) {
        r = reserves[token];
        require(r.scale != 0, "unsupported");
    }
}
