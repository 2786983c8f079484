// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IPair {
    function getReserves() external view returns (uint112, uint112, uint32);
    function totalSupply() external view returns (uint256);
    function sync() external;
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFeed {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IStable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

/// @notice Mints a stablecoin against Uniswap V2 LP tokens of two 18-decimal assets with 8-decimal USD feeds.
contract LpVaults {
    struct Vault { uint256 lp; uint256 debt; }

    uint256 public constant MINT_PCT = 70;
    uint256 public constant LIQUIDATE_PCT = 80;
    IPair public immutable pair;
    IFeed public immutable feed0;
    IFeed public immutable feed1;
    IStable public immutable stable;
    mapping(address => Vault) public vaults;

    constructor(IPair pair_, IFeed feed0_, IFeed feed1_, IStable stable_) {
        pair = pair_;
        feed0 = feed0_;
        feed1 = feed1_;
        stable = stable_;
    }

    function lpPrice() public view returns (uint256) {
        (uint112 r0, uint112 r1,) = pair.getReserves();
        uint256 value0 = uint256(r0) * _usd(feed0) / 1e8;
        uint256 value1 = uint256(r1) * _usd(feed1) / 1e8;
        return 2 * _sqrt(value0 * value1) * 1e18 / pair.totalSupply();
    }

    function lockAndMint(uint256 lp, uint256 amount) external {
        require(pair.transferFrom(msg.sender, address(this), lp), "transfer");
        Vault storage v = vaults[msg.sender];
        v.lp += lp;
        v.debt += amount;
        if (amount > 0) {
            require(_safe(v, MINT_PCT), "unsafe");
            stable.mint(msg.sender, amount);
        }
    }

    function burnAndFree(uint256 amount, uint256 lp) external {
        Vault storage v = vaults[msg.sender];
        v.debt -= amount;
        v.lp -= lp;
        require(lp == 0 || _safe(v, MINT_PCT), "unsafe");
        stable.burn(msg.sender, amount);
        require(pair.transfer(msg.sender, lp), "transfer");
    }

    function liquidate(address owner, uint256 amount, uint256 minLp) external {
        Vault storage v = vaults[owner];
        require(!_safe(v, LIQUIDATE_PCT), "safe");
        uint256 seized = amount * 1.08e18 / lpPrice();
        if (seized > v.lp) seized = v.lp;
        require(seized >= minLp, "slippage");
        v.debt -= amount;
        v.lp -= seized;
        stable.burn(msg.sender, amount);
        require(pair.transfer(msg.sender, seized), "transfer");
    }

    function _safe(Vault storage v, uint256 pct) internal returns (bool) {
        if (v.debt == 0) return true;
        pair.sync();
        return v.debt * 100 <= v.lp * lpPrice() / 1e18 * pct;
    }

    function _usd(IFeed feed) internal view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 70 minutes, "stale");
        return uint256(answer);
    }

    function _sqrt(uint256 x) internal pure returns (uint256 y) {
        y = x;
        for (uint256 z = (x + 1) / 2; z < y; z = (x / z + z) / 2) y = z;
    }
}
