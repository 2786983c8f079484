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

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

interface IMarkPrice {
    /// @return Cash units per collateral unit, scaled by 1e18. Reverts when stale.
    function mark() external view returns (uint256);
}

contract MarginAccounts is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Account {
        address owner;
        uint256 collateral;
        uint256 debt;
    }

    uint256 public constant INITIAL_BPS = 7500;
    uint256 public constant MAINTENANCE_BPS = 8500;
    uint256 public constant DRAW_FEE_BPS = 50;
    IERC20 public immutable asset;
    IERC20 public immutable cash;
    IMarkPrice public immutable oracle;
    address public immutable broker;
    Account[] public accounts;

    constructor(IERC20 asset_, IERC20 cash_, IMarkPrice oracle_) {
        require(asset_ != cash_, "same token");
        asset = asset_;
        cash = cash_;
        oracle = oracle_;
        broker = msg.sender;
    }

    function withdrawCash(uint256 amount) external nonReentrant {
        require(msg.sender == broker, "broker");
        cash.safeTransfer(broker, amount);
    }

    function open() external returns (uint256 id) {
        id = accounts.length;
        accounts.push(Account(msg.sender, 0, 0));
    }

    function deposit(uint256 id, uint256 amount) external nonReentrant {
        _owned(id).collateral += amount;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 id, uint256 amount) external nonReentrant {
        Account storage a = _owned(id);
        a.collateral -= amount;
        require(_covered(a, INITIAL_BPS), "margin");
        asset.safeTransfer(msg.sender, amount);
    }

    function moveCollateral(uint256 fromId, uint256 toId, uint256 amount) external nonReentrant {
        Account storage from = _owned(fromId);
        Account storage to = _owned(toId);
        from.collateral -= amount;
        to.collateral += amount;
        require(_covered(to, INITIAL_BPS), "margin");
    }

    function borrow(uint256 id, uint256 amount) external nonReentrant {
        Account storage a = _owned(id);
        a.debt += amount + (amount * DRAW_FEE_BPS + 9_999) / 10_000;
        require(_covered(a, INITIAL_BPS), "margin");
        cash.safeTransfer(msg.sender, amount);
    }

    function repay(uint256 id, uint256 amount) external nonReentrant {
        _owned(id).debt -= amount;
        cash.safeTransferFrom(msg.sender, address(this), amount);
    }

    function liquidate(uint256 id, uint256 amount, uint256 minSeized) external nonReentrant {
        Account storage a = accounts[id];
        require(!_covered(a, MAINTENANCE_BPS), "healthy");
        if (amount > a.debt) amount = a.debt;
        uint256 seized = (amount * 1.05e18) / oracle.mark();
        if (seized > a.collateral) seized = a.collateral;
        require(seized >= minSeized, "slippage");
        a.debt -= amount;
        a.collateral -= seized;
        cash.safeTransferFrom(msg.sender, address(this), amount);
        asset.safeTransfer(msg.sender, seized);
    }

    function _owned(uint256 id) internal view returns (Account storage a) {
        a = accounts[id];
        require(a.owner == msg.sender, "not owner");
    }

    function _covered(Account storage a, uint256 bps) internal view returns (bool) {
        return a.debt == 0 || a.debt * 10_000 <= ((a.collateral * oracle.mark()) / 1e18) * bps;
    }
}
