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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IAggregatorV3 {
    function decimals() external view returns (uint8);
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IStable {
    function mint(address to, uint256 amount) external;
    function burnFrom(address from, uint256 amount) external;
}

/// @notice Mints an 18-decimal stablecoin against a single collateral token.
contract VaultEngine is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Vault {
        uint256 collateral;
        uint256 debt;
    }

    uint256 public constant MIN_RATIO = 150;
    uint256 public constant LIQUIDATION_RATIO = 130;
    uint256 public constant MIN_DEBT = 500e18;
    IERC20 public immutable collateralToken;
    IStable public immutable stable;
    IAggregatorV3 public immutable feed;
    uint256 public immutable unit;

    mapping(address => Vault) public vaults;

    event Liquidated(address indexed owner, uint256 repaid, uint256 seized);

    constructor(IERC20 collateral_, uint8 collateralDecimals, IStable stable_, IAggregatorV3 feed_) {
        require(collateralDecimals <= 18, "bad decimals");
        collateralToken = collateral_;
        stable = stable_;
        feed = feed_;
        unit = 10 ** collateralDecimals;
    }

    function lockAndDraw(uint256 amount, uint256 draw) external nonReentrant {
        Vault storage v = vaults[msg.sender];
        v.collateral += amount;
        v.debt += draw;
        if (draw > 0) {
            require(v.debt >= MIN_DEBT && _above(v, MIN_RATIO), "cannot draw");
            stable.mint(msg.sender, draw);
        }
        if (amount > 0) collateralToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function repayAndFree(uint256 repay, uint256 amount) external nonReentrant {
        Vault storage v = vaults[msg.sender];
        v.debt -= repay;
        v.collateral -= amount;
        require(v.debt == 0 || v.debt >= MIN_DEBT, "dust");
        if (repay > 0) stable.burnFrom(msg.sender, repay);
        if (amount > 0) {
            require(_above(v, MIN_RATIO), "undercollateralized");
            collateralToken.safeTransfer(msg.sender, amount);
        }
    }

    function liquidate(address owner, uint256 repay, uint256 minSeized) external nonReentrant {
        Vault storage v = vaults[owner];
        require(!_above(v, LIQUIDATION_RATIO), "healthy");
        uint256 seized = repay * 110 * 1e18 / (100 * _price());
        if (seized > v.collateral) seized = v.collateral;
        require(seized >= minSeized, "slippage");
        v.debt -= repay;
        v.collateral -= seized;
        require(v.debt == 0 || v.debt >= MIN_DEBT, "dust");
        stable.burnFrom(msg.sender, repay);
        collateralToken.safeTransfer(msg.sender, seized);
        emit Liquidated(owner, repay, seized);
    }

    function _above(Vault storage v, uint256 ratio) internal view returns (bool) {
        return v.debt == 0 || v.collateral * _price() / unit * 100 >= v.debt * ratio;
    }

    function _price() internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer) * 1e18 / 10 ** feed.decimals();
    }
}
