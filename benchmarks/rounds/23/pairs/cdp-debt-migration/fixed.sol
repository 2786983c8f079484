// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IFeed {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

interface IStable {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

/// The collateral and the stablecoin have 18 decimals; the feed has 8.
contract VaultEngine {
    using SafeToken for IERC20;

    struct Vault {
        address owner;
        uint256 collateral;
        uint256 debt;
    }

    uint256 public constant MIN_DEBT = 500e18;
    IERC20 public immutable collateral;
    IStable public immutable stable;
    IFeed public immutable feed;
    uint256 public vaultCount;
    mapping(uint256 => Vault) public vaults;

    modifier onlyOwner(uint256 id) {
        require(vaults[id].owner == msg.sender, "not owner");
        _;
    }

    constructor(IERC20 collateral_, IStable stable_, IFeed feed_) {
        collateral = collateral_;
        stable = stable_;
        feed = feed_;
    }

    function open() external returns (uint256 id) {
        id = ++vaultCount;
        vaults[id].owner = msg.sender;
    }

    function deposit(uint256 id, uint256 amount) external onlyOwner(id) {
        collateral.pull(msg.sender, amount);
        vaults[id].collateral += amount;
    }

    function withdraw(uint256 id, uint256 amount) external onlyOwner(id) {
        vaults[id].collateral -= amount;
        _check(id);
        collateral.push(msg.sender, amount);
    }

    function borrow(uint256 id, uint256 amount) external onlyOwner(id) {
        vaults[id].debt += amount;
        _check(id);
        stable.mint(msg.sender, amount);
    }

    function repay(uint256 id, uint256 amount) external onlyOwner(id) {
        vaults[id].debt -= amount;
        require(vaults[id].debt == 0 || vaults[id].debt >= MIN_DEBT, "dust");
        stable.burn(msg.sender, amount);
    }

    function move(uint256 from, uint256 to, uint256 amount, uint256 debt) external onlyOwner(from) {
        require(from != to && vaults[to].owner != address(0), "bad target");
        require(debt == 0 || vaults[to].owner == msg.sender, "not owner");
        vaults[from].collateral -= amount;
        vaults[from].debt -= debt;
        vaults[to].collateral += amount;
        vaults[to].debt += debt;
        _check(from);
        _check(to);
    }

    function liquidate(uint256 id, uint256 minOut) external {
        Vault storage v = vaults[id];
        uint256 p = price();
        uint256 debt = v.debt;
        require(v.collateral * p / 1e8 * 100 < debt * 130, "healthy");
        uint256 seized = debt * 110 * 1e8 / (100 * p);
        if (seized > v.collateral) seized = v.collateral;
        require(seized >= minOut, "slippage");
        v.debt = 0;
        v.collateral -= seized;
        stable.burn(msg.sender, debt);
        collateral.push(msg.sender, seized);
    }

    function price() public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 2 hours, "bad price");
        return uint256(answer);
    }

    function _check(uint256 id) private view {
        Vault storage v = vaults[id];
        if (v.debt == 0) return;
        require(v.debt >= MIN_DEBT, "dust");
        require(v.collateral * price() / 1e8 * 100 >= v.debt * 150, "unsafe");
    }
}
