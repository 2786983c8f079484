// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

interface IFlashLender {
    function flashLoan(address receiver, address token, uint256 amount, bytes calldata data) external returns (bool);
}

interface IMarket {
    function debtOf(address account) external view returns (uint256);
    function repay(address account, uint256 amount) external;
    function withdrawCollateral(address account, uint256 amount, address to) external;
}

interface ISwapRouter {
    function swapExactOut(address tokenIn, address tokenOut, uint256 amountOut, uint256 maxIn) external returns (uint256);
}

/// @notice Closes leveraged positions with an ERC-3156 loan. Users enable it as their operator on the market.
contract Unwinder {
    struct Job {
        address account;
        address receiver;
        uint256 collateralOut;
        uint256 maxSold;
    }

    bytes32 private constant CALLBACK_SUCCESS = keccak256("ERC3156FlashBorrower.onFlashLoan");

    IFlashLender public immutable lender;
    IMarket public immutable market;
    ISwapRouter public immutable router;
    IERC20 public immutable collateral;
    IERC20 public immutable debtToken;

    event Unwound(address indexed account, uint256 repaid, uint256 sold);

    constructor(IFlashLender lender_, IMarket market_, ISwapRouter router_, IERC20 collateral_, IERC20 debtToken_) {
        lender = lender_;
        market = market_;
        router = router_;
        collateral = collateral_;
        debtToken = debtToken_;
    }

    function unwind(uint256 repayAmount, uint256 collateralOut, uint256 maxSold, address receiver, uint256 deadline) external {
        require(block.timestamp <= deadline, "expired");
        require(receiver != address(0) && maxSold <= collateralOut, "bad job");
        uint256 debt = market.debtOf(msg.sender);
        if (repayAmount > debt) repayAmount = debt;
        require(repayAmount > 0, "no debt");
        bytes memory data = abi.encode(Job(msg.sender, receiver, collateralOut, maxSold));
        require(lender.flashLoan(address(this), address(debtToken), repayAmount, data), "loan failed");
    }

    function onFlashLoan(address initiator, address token, uint256 amount, uint256 fee, bytes calldata data)
        external
        returns (bytes32)
    {
        require(msg.sender == address(lender), "unknown lender");
        require(token == address(debtToken), "unknown token");
        _run(abi.decode(data, (Job)), amount, fee);
        require(debtToken.approve(address(lender), amount + fee), "approve failed");
        return CALLBACK_SUCCESS;
    }

    function _run(Job memory job, uint256 amount, uint256 fee) private {
        require(debtToken.approve(address(market), amount), "approve failed");
        market.repay(job.account, amount);
        market.withdrawCollateral(job.account, job.collateralOut, address(this));

        require(collateral.approve(address(router), job.maxSold), "approve failed");
        uint256 sold = router.swapExactOut(address(collateral), address(debtToken), amount + fee, job.maxSold);
        require(collateral.approve(address(router), 0), "approve failed");

        require(collateral.transfer(job.receiver, job.collateralOut - sold), "transfer failed");
        emit Unwound(job.account, amount, sold);
    }
}
