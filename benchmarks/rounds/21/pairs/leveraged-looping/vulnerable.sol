// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFlashLender {
    function flashLoan(address receiver, address token, uint256 amount, bytes calldata data) external returns (bool);
}

interface IMoneyMarket {
    function supply(address asset, uint256 amount, address onBehalfOf) external;
    /// Sends the funds to the caller, who must be an approved manager of `onBehalfOf`.
    function borrow(address asset, uint256 amount, address onBehalfOf) external;
}

interface ISwapRouter {
    function swapExactIn(address tokenIn, address tokenOut, uint256 amountIn, uint256 minOut) external returns (uint256);
}

contract LoopManager {
    bytes32 internal constant CALLBACK_SUCCESS = keccak256("ERC3156FlashBorrower.onFlashLoan");
    uint256 public constant MAX_FLASH_FEE_BPS = 10;
    IFlashLender public immutable lender;
    IMoneyMarket public immutable market;
    ISwapRouter public immutable router;
    IERC20 public immutable collateralToken;
    IERC20 public immutable debtToken;

    event Levered(address indexed user, uint256 collateralAdded, uint256 debtAdded);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IFlashLender lender_, IMoneyMarket market_, ISwapRouter router_, IERC20 collateral_, IERC20 debt_) {
        require(collateral_ != debt_, "same token");
        lender = lender_;
        market = market_;
        router = router_;
        collateralToken = collateral_;
        debtToken = debt_;
    }

    function lever(uint256 margin, uint256 loan, uint256 minOut, uint256 deadline) external nonReentrant {
        require(block.timestamp <= deadline, "expired");
        require(loan != 0 && minOut != 0, "bad amounts");
        if (margin != 0) {
            require(collateralToken.transferFrom(msg.sender, address(this), margin), "transfer failed");
            _supply(msg.sender, margin);
        }
        require(lender.flashLoan(address(this), address(debtToken), loan, abi.encode(msg.sender, minOut)), "loan failed");
    }

    function onFlashLoan(address initiator, address token, uint256 amount, uint256 fee, bytes calldata data)
        external
        returns (bytes32)
    {
        require(msg.sender == address(lender), "not lender");
        require(token == address(debtToken), "wrong token");
        require(fee <= amount * MAX_FLASH_FEE_BPS / 10_000, "fee too high");
        (address user, uint256 minOut) = abi.decode(data, (address, uint256));

        require(debtToken.approve(address(router), amount), "approve failed");
        uint256 bought = router.swapExactIn(token, address(collateralToken), amount, minOut);
        _supply(user, bought);

        market.borrow(token, amount + fee, user);
        require(debtToken.approve(address(lender), amount + fee), "approve failed");
        emit Levered(user, bought, amount + fee);
        return CALLBACK_SUCCESS;
    }

    function _supply(address user, uint256 amount) internal {
        require(collateralToken.approve(address(market), amount), "approve failed");
        market.supply(address(collateralToken), amount, user);
    }
}
