// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

interface IFlashLender {
    function flashLoan(address receiver, address token, uint256 amount, bytes calldata data) external returns (bool);
}

interface IMoneyMarket {
    function repayFor(address user, uint256 amount) external;
    /// The caller must be a manager approved by the user.
    function withdrawFor(address user, uint256 amount, address to) external;
}

interface ISwapper {
    function swap(address tokenIn, address tokenOut, uint256 amountIn, uint256 minOut) external returns (uint256);
}

/// Repays debt out of collateral in one transaction using an ERC-3156 loan.
contract Deleverager is ReentrancyGuard {
    struct Job {
        address user;
        address receiver;
        uint256 collateralOut;
        uint256 minProceeds;
    }

    IFlashLender public immutable lender;
    IMoneyMarket public immutable market;
    ISwapper public immutable swapper;
    IERC20 public immutable collateral;
    IERC20 public immutable debtToken;

    event Unwound(address indexed user, address initiator, uint256 repaid, uint256 sold);

    constructor(IFlashLender lender_, IMoneyMarket market_, ISwapper swapper_, IERC20 collateral_, IERC20 debt_) {
        lender = lender_;
        market = market_;
        swapper = swapper_;
        collateral = collateral_;
        debtToken = debt_;
    }

    function unwind(uint256 repay, uint256 collateralOut, uint256 minProceeds, address receiver, uint256 deadline) external nonReentrant {
        require(block.timestamp <= deadline, "expired");
        require(receiver != address(0), "no receiver");
        bytes memory data = abi.encode(Job(msg.sender, receiver, collateralOut, minProceeds));
        require(lender.flashLoan(address(this), address(debtToken), repay, data), "loan failed");
    }

    function onFlashLoan(address initiator, address token, uint256 amount, uint256 fee, bytes calldata data) external returns (bytes32) {
        require(msg.sender == address(lender), "not lender");
        require(token == address(debtToken), "wrong token");
        Job memory job = abi.decode(data, (Job));
        require(debtToken.approve(address(market), amount), "approve");
        market.repayFor(job.user, amount);
        uint256 proceeds = _sell(job);
        require(proceeds >= amount + fee, "shortfall");
        require(debtToken.transfer(job.receiver, proceeds - amount - fee), "transfer");
        require(debtToken.approve(address(lender), amount + fee), "approve");
        emit Unwound(job.user, initiator, amount, job.collateralOut);
        return keccak256("ERC3156FlashBorrower.onFlashLoan");
    }

    function _sell(Job memory job) private returns (uint256) {
        market.withdrawFor(job.user, job.collateralOut, address(this));
        require(collateral.approve(address(swapper), job.collateralOut), "approve");
        return swapper.swap(address(collateral), address(debtToken), job.collateralOut, job.minProceeds);
    }
}
