// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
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

interface IMarketOracle {
    /// @return Loan token units per collateral unit, scaled by 1e36. Reverts unless the price is fresh.
    function price() external view returns (uint256);
}

/// @notice Fixed-rate lending market for one loan token and one collateral token.
contract IsolatedMarket is ReentrancyGuard {
    using TokenOps for IERC20;

    uint256 public constant LLTV_BPS = 8000;
    uint256 public constant BORROW_LTV_BPS = 7500;
    uint256 public constant INCENTIVE_BPS = 10_500;
    uint256 private constant RAY = 1e27;
    uint256 private constant VIRTUAL_SHARES = 1e6;

    IERC20 public immutable loanToken;
    IERC20 public immutable collateralToken;
    IMarketOracle public immutable oracle;
    uint256 public immutable ratePerSecond;

    uint256 public cash;
    uint256 public totalShares;
    uint256 public totalScaledDebt;
    uint256 public borrowIndex = RAY;
    uint256 public lastAccrual = block.timestamp;

    mapping(address => uint256) public sharesOf;
    mapping(address => uint256) public collateralOf;
    mapping(address => uint256) public scaledDebtOf;
    mapping(address => mapping(address => bool)) public isAuthorized;

    event Liquidated(address indexed account, uint256 repaid, uint256 seized);

    constructor(IERC20 loan_, IERC20 collateral_, IMarketOracle oracle_, uint256 rate_) {
        require(rate_ <= RAY / 365 days, "rate too high");
        loanToken = loan_;
        collateralToken = collateral_;
        oracle = oracle_;
        ratePerSecond = rate_;
    }

    modifier accrues() {
        borrowIndex += (borrowIndex * ratePerSecond * (block.timestamp - lastAccrual)) / RAY;
        lastAccrual = block.timestamp;
        _;
    }

    function setAuthorization(address manager, bool allowed) external {
        isAuthorized[msg.sender][manager] = allowed;
    }

    function supply(uint256 assets, uint256 minShares) external nonReentrant accrues {
        uint256 shares = (assets * (totalShares + VIRTUAL_SHARES)) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "too few shares");
        loanToken.pull(msg.sender, assets);
        cash += assets;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    function redeem(uint256 shares, address account, address to) external nonReentrant accrues {
        _requireManager(msg.sender, account);
        uint256 assets = (shares * (totalAssets() + 1)) / (totalShares + VIRTUAL_SHARES);
        sharesOf[account] -= shares;
        totalShares -= shares;
        cash -= assets;
        loanToken.push(to, assets);
    }

    function addCollateral(uint256 amount, address account) external nonReentrant {
        collateralToken.pull(msg.sender, amount);
        collateralOf[account] += amount;
    }

    function removeCollateral(uint256 amount, address account, address to) external nonReentrant accrues {
        _requireManager(msg.sender, account);
        collateralOf[account] -= amount;
        require(_within(account, BORROW_LTV_BPS), "undercollateralised");
        collateralToken.push(to, amount);
    }

    function borrow(uint256 assets, address account, address to) external nonReentrant accrues {
        _requireManager(msg.sender, account);
        uint256 scaled = _divUp(assets * RAY, borrowIndex);
        scaledDebtOf[account] += scaled;
        totalScaledDebt += scaled;
        cash -= assets;
        require(_within(account, BORROW_LTV_BPS), "undercollateralised");
        loanToken.push(to, assets);
    }

    function repay(uint256 scaled, address account) external nonReentrant accrues {
        _repay(account, scaled);
    }

    function liquidate(address account, uint256 scaled, uint256 minSeized) external nonReentrant accrues {
        require(!_within(account, LLTV_BPS), "healthy");
        uint256 repaid = _repay(account, scaled);
        uint256 seized = (repaid * INCENTIVE_BPS * 1e32) / oracle.price();
        if (seized > collateralOf[account]) seized = collateralOf[account];
        require(seized >= minSeized, "slippage");
        collateralOf[account] -= seized;
        if (collateralOf[account] == 0) {
            totalScaledDebt -= scaledDebtOf[account];
            scaledDebtOf[account] = 0;
        }
        collateralToken.push(msg.sender, seized);
        emit Liquidated(account, repaid, seized);
    }

    function totalAssets() public view returns (uint256) {
        return cash + (totalScaledDebt * borrowIndex) / RAY;
    }

    function _repay(address account, uint256 scaled) private returns (uint256 assets) {
        if (scaled > scaledDebtOf[account]) scaled = scaledDebtOf[account];
        assets = _divUp(scaled * borrowIndex, RAY);
        loanToken.pull(msg.sender, assets);
        scaledDebtOf[account] -= scaled;
        totalScaledDebt -= scaled;
        cash += assets;
    }

    function _within(address account, uint256 ltvBps) private view returns (bool) {
        uint256 debt = _divUp(scaledDebtOf[account] * borrowIndex, RAY);
        return debt == 0 || debt * 10_000 <= ((collateralOf[account] * oracle.price()) / 1e36) * ltvBps;
    }

    function _requireManager(address caller, address account) private view {
        require(caller == account || isAuthorized[account][caller], "unauthorized");
    }

    function _divUp(uint256 a, uint256 b) private pure returns (uint256) {
        return (a + b - 1) / b;
    }
}
