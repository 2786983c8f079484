// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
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

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IOracle {
    /// @return Loan units per collateral unit, scaled by 1e36. Reverts when stale.
    function price() external view returns (uint256);
}

/// @title Single-collateral lending market with share-based accounting
contract IsolatedMarket is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Position {
        uint256 supplyShares;
        uint256 borrowShares;
        uint256 collateral;
    }

    uint256 public constant LLTV = 0.8e18;
    uint256 public constant INCENTIVE = 1.06e18;
    uint256 private constant VIRTUAL_SHARES = 1e6;

    IERC20 public immutable loanToken;
    IERC20 public immutable collateralToken;
    IOracle public immutable oracle;

    uint256 public totalSupplyAssets;
    uint256 public totalSupplyShares;
    uint256 public totalBorrowAssets;
    uint256 public totalBorrowShares;
    uint256 public lastUpdate;
    mapping(address => Position) public positions;

    event Liquidated(address indexed borrower, uint256 repaid, uint256 seized);

    constructor(IERC20 loan_, IERC20 collateral_, IOracle oracle_) {
        loanToken = loan_;
        collateralToken = collateral_;
        oracle = oracle_;
        lastUpdate = block.timestamp;
    }

    function supply(uint256 assets) external nonReentrant returns (uint256 shares) {
        _accrue();
        shares = assets * (totalSupplyShares + VIRTUAL_SHARES) / (totalSupplyAssets + 1);
        require(shares > 0, "zero shares");
        positions[msg.sender].supplyShares += shares;
        totalSupplyShares += shares;
        totalSupplyAssets += assets;
        loanToken.safeTransferFrom(msg.sender, address(this), assets);
    }

    function withdraw(uint256 shares) external nonReentrant returns (uint256 assets) {
        _accrue();
        assets = shares * (totalSupplyAssets + 1) / (totalSupplyShares + VIRTUAL_SHARES);
        positions[msg.sender].supplyShares -= shares;
        totalSupplyShares -= shares;
        totalSupplyAssets -= assets;
        require(totalBorrowAssets <= totalSupplyAssets, "insufficient liquidity");
        loanToken.safeTransfer(msg.sender, assets);
    }

    function addCollateral(uint256 amount) external nonReentrant {
        positions[msg.sender].collateral += amount;
        collateralToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function removeCollateral(uint256 amount) external nonReentrant {
        _accrue();
        positions[msg.sender].collateral -= amount;
        require(_healthy(msg.sender), "unhealthy");
        collateralToken.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 assets) external nonReentrant {
        _accrue();
        uint256 shares = _divUp(assets * (totalBorrowShares + VIRTUAL_SHARES), totalBorrowAssets + 1);
        positions[msg.sender].borrowShares += shares;
        totalBorrowShares += shares;
        totalBorrowAssets += assets;
        require(_healthy(msg.sender), "unhealthy");
        require(totalBorrowAssets <= totalSupplyAssets, "insufficient liquidity");
        loanToken.safeTransfer(msg.sender, assets);
    }

    function repay(uint256 shares) external nonReentrant {
        _accrue();
        loanToken.safeTransferFrom(msg.sender, address(this), _burnDebt(positions[msg.sender], shares));
    }

    function liquidate(address borrower, uint256 seized) external nonReentrant {
        _accrue();
        require(seized > 0 && !_healthy(borrower), "not liquidatable");
        Position storage p = positions[borrower];
        uint256 value = _divUp(_divUp(seized * oracle.price(), 1e36) * 1e18, INCENTIVE);
        uint256 repaid = _burnDebt(p, _divUp(value * (totalBorrowShares + VIRTUAL_SHARES), totalBorrowAssets + 1));
        p.collateral -= seized;
        if (p.collateral == 0) {
            uint256 loss = _burnDebt(p, p.borrowShares);
            totalSupplyAssets -= loss < totalSupplyAssets ? loss : totalSupplyAssets;
        }
        loanToken.safeTransferFrom(msg.sender, address(this), repaid);
        collateralToken.safeTransfer(msg.sender, seized);
        emit Liquidated(borrower, repaid, seized);
    }

    function _burnDebt(Position storage p, uint256 shares) private returns (uint256 assets) {
        assets = _debt(shares);
        p.borrowShares -= shares;
        totalBorrowShares -= shares;
        totalBorrowAssets -= assets < totalBorrowAssets ? assets : totalBorrowAssets;
    }

    function _accrue() private {
        if (totalBorrowAssets > 0) {
            uint256 rate = 0.02e18 + 0.2e18 * totalBorrowAssets / (totalSupplyAssets + 1);
            uint256 interest = totalBorrowAssets * rate * (block.timestamp - lastUpdate) / (365 days * 1e18);
            totalBorrowAssets += interest;
            totalSupplyAssets += interest;
        }
        lastUpdate = block.timestamp;
    }

    function _healthy(address user) private view returns (bool) {
        Position storage p = positions[user];
        return p.borrowShares == 0 || (p.collateral * oracle.price() / 1e36) * LLTV / 1e18 >= _debt(p.borrowShares);
    }

    function _debt(uint256 shares) private view returns (uint256) {
        return _divUp(shares * (totalBorrowAssets + 1), totalBorrowShares + VIRTUAL_SHARES);
    }

    function _divUp(uint256 a, uint256 b) private pure returns (uint256) {
        return (a + b - 1) / b;
    }
}
