// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function approve(address spender, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPool {
    function flashLoanSimple(address receiver, address asset, uint256 amount, bytes calldata params, uint16 ref) external;
    function supply(address asset, uint256 amount, address onBehalfOf, uint16 ref) external;
    function borrow(address asset, uint256 amount, uint256 rateMode, uint16 ref, address onBehalfOf) external;
}

interface IRouter {
    function swapExactTokensForTokens(uint256 amountIn, uint256 minOut, address[] calldata path, address to, uint256 deadline)
        external
        returns (uint256[] memory amounts);
}

/// @notice One-click WETH leverage on Aave. Users delegate USDC credit to this contract first.
contract Looper {
    struct Job { address user; uint256 minOut; uint256 deadline; }

    IPool public immutable pool;
    IRouter public immutable router;
    IERC20 public immutable weth;
    IERC20 public immutable usdc;

    event Levered(address indexed user, uint256 debt, uint256 collateral);

    constructor(IPool pool_, IRouter router_, IERC20 weth_, IERC20 usdc_) {
        pool = pool_;
        router = router_;
        weth = weth_;
        usdc = usdc_;
    }

    function leverUp(uint256 margin, uint256 loan, uint256 minOut, uint256 deadline) external {
        require(loan > 0 && minOut > 0, "bad order");
        if (margin > 0) {
            require(weth.transferFrom(msg.sender, address(this), margin), "transfer");
            _supply(msg.sender, margin);
        }
        pool.flashLoanSimple(address(this), address(usdc), loan, abi.encode(Job(msg.sender, minOut, deadline)), 0);
    }

    function executeOperation(address asset, uint256 amount, uint256 premium, address initiator, bytes calldata params)
        external
        returns (bool)
    {
        require(msg.sender == address(pool), "not pool");
        require(initiator == address(this), "not initiator");
        require(asset == address(usdc), "asset");
        Job memory job = abi.decode(params, (Job));

        uint256 bought = _swap(amount, job);
        _supply(job.user, bought);
        uint256 owed = amount + premium;
        pool.borrow(asset, owed, 2, 0, job.user);
        require(usdc.approve(address(pool), owed), "approve");
        emit Levered(job.user, owed, bought);
        return true;
    }

    function _swap(uint256 amount, Job memory job) internal returns (uint256) {
        address[] memory path = new address[](2);
        path[0] = address(usdc);
        path[1] = address(weth);
        require(usdc.approve(address(router), amount), "approve");
        return router.swapExactTokensForTokens(amount, job.minOut, path, address(this), job.deadline)[1];
    }

    function _supply(address user, uint256 amount) internal {
        require(weth.approve(address(pool), amount), "approve");
        pool.supply(address(weth), amount, user, 0);
    }
}
