// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IFlashLender {
    function flashLoan(address receiver, address token, uint256 amount, bytes calldata data) external returns (bool);
}

interface IMoneyMarket {
    function supplyFor(address account, uint256 amount) external;
    function withdrawFor(address account, uint256 amount) external;
    function borrowFor(address account, uint256 amount) external;
    function repayFor(address account, uint256 amount) external;
}

interface ISwapper {
    function swap(address tokenIn, address tokenOut, uint256 amountIn, uint256 minOut) external returns (uint256);
}

contract LeverageRouter {
    struct Job {
        bool opening;
        address account;
        uint256 collateralAmount;
        uint256 minOut;
    }

    IERC20 public immutable collateral;
    IERC20 public immutable debtToken;
    IFlashLender public immutable lender;
    IMoneyMarket public immutable market;
    ISwapper public immutable swapper;

    event Adjusted(address indexed account, bool opening, uint256 debtAmount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 collateral_, IERC20 debtToken_, IFlashLender lender_, IMoneyMarket market_, ISwapper swapper_) {
        collateral = collateral_;
        debtToken = debtToken_;
        lender = lender_;
        market = market_;
        swapper = swapper_;
    }

    function open(uint256 margin, uint256 debtAmount, uint256 minOut, uint256 deadline) external nonReentrant {
        require(block.timestamp <= deadline, "deadline");
        _pull(collateral, msg.sender, margin);
        _start(debtAmount, Job(true, msg.sender, margin, minOut));
    }

    function close(uint256 sellAmount, uint256 debtAmount, uint256 minOut, uint256 deadline) external nonReentrant {
        require(block.timestamp <= deadline, "deadline");
        _start(debtAmount, Job(false, msg.sender, sellAmount, minOut));
    }

    function onFlashLoan(address initiator, address token, uint256 amount, uint256 fee, bytes calldata data)
        external
        returns (bytes32)
    {
        require(msg.sender == address(lender) && token == address(debtToken), "lender");
        require(initiator == address(this), "initiator");
        Job memory job = abi.decode(data, (Job));
        if (job.opening) {
            uint256 total = job.collateralAmount + _swap(debtToken, collateral, amount, job.minOut);
            _approve(collateral, address(market), total);
            market.supplyFor(job.account, total);
            market.borrowFor(job.account, amount + fee);
        } else {
            _approve(debtToken, address(market), amount);
            market.repayFor(job.account, amount);
            market.withdrawFor(job.account, job.collateralAmount);
            uint256 proceeds = _swap(collateral, debtToken, job.collateralAmount, job.minOut);
            _push(debtToken, job.account, proceeds - amount - fee);
        }
        _approve(debtToken, address(lender), amount + fee);
        emit Adjusted(job.account, job.opening, amount);
        return keccak256("ERC3156FlashBorrower.onFlashLoan");
    }

    function _start(uint256 amount, Job memory job) private {
        require(amount > 0, "amount");
        require(lender.flashLoan(address(this), address(debtToken), amount, abi.encode(job)), "loan");
    }

    function _swap(IERC20 from, IERC20 to, uint256 amount, uint256 minOut) private returns (uint256 out) {
        _approve(from, address(swapper), amount);
        out = swapper.swap(address(from), address(to), amount, minOut);
        require(out >= minOut, "slippage");
    }

    function _approve(IERC20 asset, address spender, uint256 amount) private {
        _call(asset, abi.encodeWithSignature("approve(address,uint256)", spender, 0));
        _call(asset, abi.encodeWithSignature("approve(address,uint256)", spender, amount));
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
