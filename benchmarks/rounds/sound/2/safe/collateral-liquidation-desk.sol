// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPriceFeed {
    // Debt-token units per 1e18 collateral units, from a trusted off-chain source.
    function latest() external view returns (uint256 price, uint256 updatedAt);
}

// Single-lender credit desk. Borrowers above 80% loan-to-value can be liquidated by any outsider,
// who gains an 8% collateral bonus that the borrower loses. The lender bears any bad debt.
contract CollateralLiquidationDesk {
    IERC20 public immutable collateral;
    IERC20 public immutable cash;
    IPriceFeed public immutable feed;
    address public immutable lender;
    uint256 public liquidity;
    mapping(address => uint256) public locked;
    mapping(address => uint256) public debt;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 collateral_, IERC20 cash_, IPriceFeed feed_) {
        require(collateral_ != cash_, "same token");
        collateral = collateral_;
        cash = cash_;
        feed = feed_;
        lender = msg.sender;
    }

    function supply(uint256 amount) external nonReentrant {
        require(msg.sender == lender, "not lender");
        liquidity += amount;
        _pull(cash, amount);
    }

    function recall(uint256 amount) external nonReentrant {
        require(msg.sender == lender, "not lender");
        liquidity -= amount;
        _push(cash, lender, amount);
    }

    function lock(uint256 amount) external nonReentrant {
        locked[msg.sender] += amount;
        _pull(collateral, amount);
    }

    function unlock(uint256 amount) external nonReentrant {
        locked[msg.sender] -= amount;
        _requireSafe();
        _push(collateral, msg.sender, amount);
    }

    function borrow(uint256 amount) external nonReentrant {
        liquidity -= amount;
        debt[msg.sender] += amount + (amount + 99) / 100; // 1% origination fee
        _requireSafe();
        _push(cash, msg.sender, amount);
    }

    function repay(uint256 amount) external nonReentrant {
        if (amount > debt[msg.sender]) amount = debt[msg.sender];
        debt[msg.sender] -= amount;
        liquidity += amount;
        _pull(cash, amount);
    }

    function liquidate(address who, uint256 amount, uint256 minSeized) external nonReentrant {
        uint256 price = _price();
        require(debt[who] * 100e18 > locked[who] * price * 80, "healthy");
        if (amount > debt[who]) amount = debt[who];
        uint256 seized = amount * 108e16 / price;
        if (seized > locked[who]) seized = locked[who];
        require(seized > 0 && seized >= minSeized, "slippage");
        debt[who] -= amount;
        locked[who] -= seized;
        liquidity += amount;
        _pull(cash, amount);
        _push(collateral, msg.sender, seized);
    }

    function _requireSafe() private view {
        if (debt[msg.sender] == 0) return;
        require(debt[msg.sender] * 100e18 <= locked[msg.sender] * _price() * 65, "undercollateralised");
    }

    function _price() private view returns (uint256) {
        (uint256 price, uint256 at) = feed.latest();
        require(price > 0 && at <= block.timestamp && block.timestamp - at <= 1 hours, "bad price");
        return price;
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
