// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IMetadata {
    function decimals() external view returns (uint8);
}

interface IStablecoin {
    function mint(address to, uint256 amount) external;
    function burnFrom(address from, uint256 amount) external;
}

interface IAggregatorV3 {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice Mainnet peg stability module: swaps an 18-decimal stablecoin against one USD reserve asset, such as USDC.
contract PegModule {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 30;
    uint256 public constant MIN_PRICE_BPS = 9_975;

    IStablecoin public immutable stable;
    IERC20 public immutable reserve;
    IAggregatorV3 public immutable feed;
    address public immutable governor;
    uint256 public immutable maxPriceAge;
    uint256 public immutable scale;

    uint256 public ceiling;
    uint256 public backing;
    uint256 public fees;

    event Minted(address indexed user, uint256 reserveIn, uint256 stableOut);
    event Redeemed(address indexed user, uint256 stableIn, uint256 reserveOut);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    modifier onlyGovernor() {
        require(msg.sender == governor, "not governor");
        _;
    }

    constructor(IStablecoin stable_, IERC20 reserve_, IAggregatorV3 feed_, uint256 maxPriceAge_, uint256 ceiling_) {
        stable = stable_;
        reserve = reserve_;
        feed = feed_;
        maxPriceAge = maxPriceAge_;
        ceiling = ceiling_;
        scale = 10 ** (18 - IMetadata(address(reserve_)).decimals());
        governor = msg.sender;
    }

    function mint(uint256 reserveIn) external nonReentrant returns (uint256 stableOut) {
        require(reserveOnPeg(), "reserve off peg");
        uint256 fee = _fee(reserveIn);
        backing += reserveIn - fee;
        fees += fee;
        require(backing <= ceiling, "ceiling reached");
        stableOut = (reserveIn - fee) * scale;
        reserve.pull(msg.sender, reserveIn);
        stable.mint(msg.sender, stableOut);
        emit Minted(msg.sender, reserveIn, stableOut);
    }

    function redeem(uint256 stableIn) external nonReentrant returns (uint256 reserveOut) {
        uint256 gross = stableIn / scale;
        uint256 fee = _fee(gross);
        reserveOut = gross - fee;
        _payOut(gross * scale, reserveOut, fee);
    }

    function redeemExactOut(uint256 reserveOut) external nonReentrant returns (uint256 stableIn) {
        uint256 fee = (reserveOut * FEE_BPS + (10_000 - FEE_BPS) - 1) / (10_000 - FEE_BPS);
        stableIn = reserveOut + fee * scale;
        _payOut(stableIn, reserveOut, fee);
    }

    function setCeiling(uint256 ceiling_) external onlyGovernor {
        ceiling = ceiling_;
    }

    function collectFees(address to) external nonReentrant onlyGovernor {
        uint256 amount = fees;
        fees = 0;
        reserve.safeTransfer(to, amount);
    }

    function reserveOnPeg() public view returns (bool) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        if (answer <= 0 || block.timestamp - updatedAt > maxPriceAge) return false;
        return uint256(answer) * 10_000 >= MIN_PRICE_BPS * 10 ** feed.decimals();
    }

    function _payOut(uint256 stableIn, uint256 reserveOut, uint256 fee) private {
        require(reserveOut > 0, "zero output");
        backing -= reserveOut + fee;
        fees += fee;
        stable.burnFrom(msg.sender, stableIn);
        reserve.safeTransfer(msg.sender, reserveOut);
        emit Redeemed(msg.sender, stableIn, reserveOut);
    }

    function _fee(uint256 amount) private pure returns (uint256) {
        return (amount * FEE_BPS + 9_999) / 10_000;
    }
}
