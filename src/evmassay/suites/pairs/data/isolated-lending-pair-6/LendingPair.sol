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

interface IOracle {
    /// @return Loan-token units per collateral unit, scaled by 1e18. Reverts when stale.
    function price() external view returns (uint256);
}

contract LendingPair is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant RATE_PER_SECOND = 2e9;
    IERC20 public immutable loanToken;
    IERC20 public immutable collateralToken;
    IOracle public immutable oracle;

    uint256 public cash;
    uint256 public totalShares;
    uint256 public totalScaledDebt;
    uint256 public index = 1e18;
    uint256 public lastAccrual = block.timestamp;
    mapping(address => uint256) public sharesOf;
    mapping(address => uint256) public scaledDebt;
    mapping(address => uint256) public collateralOf;

    constructor(IERC20 loan, IERC20 collateral, IOracle oracle_) {
        loanToken = loan;
        collateralToken = collateral;
        oracle = oracle_;
    }

    modifier accrues() {
        index += (index * RATE_PER_SECOND * (block.timestamp - lastAccrual)) / 1e18;
        lastAccrual = block.timestamp;
        _;
    }

    function supply(uint256 amount) external nonReentrant accrues {
        uint256 shares = (amount * (totalShares + 1e6)) / (totalAssets() + 1);
        sharesOf[msg.sender] += shares;
        totalShares += shares;
        cash += amount;
        loanToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function redeem(uint256 shares) external nonReentrant accrues {
        uint256 amount = (shares * (totalAssets() + 1)) / (totalShares + 1e6);
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        cash -= amount;
        loanToken.safeTransfer(msg.sender, amount);
    }

    function addCollateral(uint256 amount) external nonReentrant {
        collateralOf[msg.sender] += amount;
        collateralToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function removeCollateral(uint256 amount) external nonReentrant accrues {
        collateralOf[msg.sender] -= amount;
        require(_within(msg.sender, 65), "ltv");
        collateralToken.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 amount) external nonReentrant accrues {
        uint256 scaled = (amount * 1e18 + index - 1) / index;
        scaledDebt[msg.sender] += scaled;
        totalScaledDebt += scaled;
        cash -= amount;
        require(_within(msg.sender, 65), "ltv");
        loanToken.safeTransfer(msg.sender, amount);
    }

    function repay(uint256 amount) external nonReentrant accrues {
        _repay(msg.sender, amount);
    }

    function liquidate(address user, uint256 amount, uint256 minSeized) external nonReentrant accrues {
        require(!_within(user, 70), "healthy");
        _repay(user, amount);
        uint256 seized = (amount * 1.05e18) / oracle.price();
        if (seized >= collateralOf[user]) {
            seized = collateralOf[user];
            totalScaledDebt -= scaledDebt[user];
            scaledDebt[user] = 0;
        }
        require(seized >= minSeized, "slippage");
        collateralOf[user] -= seized;
        collateralToken.safeTransfer(msg.sender, seized);
    }

    function totalAssets() public view returns (uint256) {
        return cash + (totalScaledDebt * index) / 1e18;
    }

    function debtOf(address user) public view returns (uint256) {
        return (scaledDebt[user] * index + 1e18 - 1) / 1e18;
    }

    function _repay(address user, uint256 amount) internal returns (uint256 paid) {
        uint256 debt = debtOf(user);
        paid = amount > debt ? debt : amount;
        uint256 scaled = paid == debt ? scaledDebt[user] : (paid * 1e18) / index;
        scaledDebt[user] -= scaled;
        totalScaledDebt -= scaled;
        cash += paid;
        loanToken.safeTransferFrom(msg.sender, address(this), paid);
    }

    function _within(address user, uint256 percent) internal view returns (bool) {
        uint256 debt = debtOf(user);
        return debt == 0 || debt * 100 <= ((collateralOf[user] * oracle.price()) / 1e18) * percent;
    }
}
