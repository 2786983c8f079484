// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function approve(address spender, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IFlashLender {
    function flashLoan(address receiver, address token, uint256 amount, bytes calldata data) external returns (bool);
}

interface IMoneyMarket {
    function supply(address asset, uint256 amount, address onBehalfOf) external;
    function borrow(address asset, uint256 amount, address onBehalfOf) external;
}

interface ISwapper {
    function swapExactIn(address tokenIn, address tokenOut, uint256 amountIn, uint256 minOut) external returns (uint256);
}

/// @notice Opens leveraged positions for users who have delegated credit to it in the money market.
contract LoopManager {
    bytes32 private constant CALLBACK_OK = keccak256("ERC3156FlashBorrower.onFlashLoan");
    uint256 public constant MAX_FEE_BPS = 10;
    address public immutable collateral;
    address public immutable debtAsset;
    IFlashLender public immutable lender;
    IMoneyMarket public immutable market;
    ISwapper public immutable swapper;

    event Levered(address indexed account, uint256 borrowed, uint256 supplied);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(address collateral_, address debtAsset_, IFlashLender lender_, IMoneyMarket market_, ISwapper swapper_) {
        require(collateral_ != debtAsset_, "same asset");
        collateral = collateral_;
        debtAsset = debtAsset_;
        lender = lender_;
        market = market_;
        swapper = swapper_;
    }

    function lever(uint256 principal, uint256 debt, uint256 minOut, uint256 deadline) external nonReentrant {
        require(block.timestamp <= deadline, "expired");
        require(debt > 0 && minOut > 0, "bad amounts");
        if (principal > 0) {
            require(IERC20(collateral).transferFrom(msg.sender, address(this), principal), "transfer failed");
            _supply(msg.sender, principal);
        }
        require(lender.flashLoan(address(this), debtAsset, debt, abi.encode(msg.sender, minOut)), "loan failed");
    }

    function onFlashLoan(address, address token, uint256 amount, uint256 fee, bytes calldata data)
        external returns (bytes32)
    {
        require(msg.sender == address(lender), "unknown lender");
        require(token == debtAsset, "wrong token");
        require(fee * 10_000 <= amount * MAX_FEE_BPS, "fee too high");
        (address account, uint256 minOut) = abi.decode(data, (address, uint256));
        uint256 bought = _buy(amount, minOut);
        _supply(account, bought);
        market.borrow(debtAsset, amount + fee, account);
        require(IERC20(debtAsset).approve(address(lender), amount + fee), "approve failed");
        emit Levered(account, amount + fee, bought);
        return CALLBACK_OK;
    }

    function _buy(uint256 amount, uint256 minOut) private returns (uint256 bought) {
        require(IERC20(debtAsset).approve(address(swapper), amount), "approve failed");
        bought = swapper.swapExactIn(debtAsset, collateral, amount, minOut);
        require(bought >= minOut, "slippage");
    }

    function _supply(address account, uint256 amount) private {
        require(IERC20(collateral).approve(address(market), amount), "approve failed");
        market.supply(collateral, amount, account);
    }
}
