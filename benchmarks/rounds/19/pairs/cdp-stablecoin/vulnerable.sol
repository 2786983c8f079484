// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IStablecoin {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IPriceFeed {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice Mints an 18-decimal stablecoin against 18-decimal collateral, priced by an 8-decimal feed.
contract VaultEngine {
    enum Kind { Deposit, Withdraw, Mint, Repay }

    struct Action {
        Kind kind;
        uint256 amount;
    }

    struct Vault {
        uint256 collateral;
        uint256 debt;
    }

    uint256 public constant MINT_RATIO = 160;
    uint256 public constant LIQUIDATION_RATIO = 135;
    uint256 public constant BONUS = 108;
    IERC20 public immutable gem;
    IStablecoin public immutable stable;
    IPriceFeed public immutable feed;
    mapping(address => Vault) public vaults;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 gem_, IStablecoin stable_, IPriceFeed feed_) {
        gem = gem_;
        stable = stable_;
        feed = feed_;
    }

    function batch(Action[] calldata actions) external nonReentrant {
        Vault storage v = vaults[msg.sender];
        bool review;
        for (uint256 i; i < actions.length; ++i) {
            review = _apply(v, actions[i]);
        }
        if (review) require(_covered(v, MINT_RATIO), "undercollateralised");
    }

    function liquidate(address account, uint256 amount) external nonReentrant {
        Vault storage v = vaults[account];
        require(!_covered(v, LIQUIDATION_RATIO), "vault is healthy");
        uint256 seized = amount * BONUS * 1e8 / (price() * 100);
        if (seized > v.collateral) seized = v.collateral;
        v.debt -= amount;
        v.collateral -= seized;
        stable.burn(msg.sender, amount);
        require(gem.transfer(msg.sender, seized), "transfer failed");
    }

    function price() public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 1 hours, "bad price");
        return uint256(answer);
    }

    function _apply(Vault storage v, Action calldata a) private returns (bool) {
        require(a.amount > 0, "zero amount");
        if (a.kind == Kind.Deposit) {
            require(gem.transferFrom(msg.sender, address(this), a.amount), "transfer failed");
            v.collateral += a.amount;
        } else if (a.kind == Kind.Withdraw) {
            v.collateral -= a.amount;
            require(gem.transfer(msg.sender, a.amount), "transfer failed");
        } else if (a.kind == Kind.Mint) {
            v.debt += a.amount;
            stable.mint(msg.sender, a.amount);
        } else {
            v.debt -= a.amount;
            stable.burn(msg.sender, a.amount);
        }
        return a.kind == Kind.Withdraw || a.kind == Kind.Mint;
    }

    function _covered(Vault storage v, uint256 ratio) private view returns (bool) {
        return v.debt == 0 || v.collateral * price() * 100 >= v.debt * ratio * 1e8;
    }
}
