// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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

/// @notice Oracle-free fixed-term loans. Each lender runs a pool with its own collateral token and terms.
contract PeerLoans is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Pool {
        address lender;
        IERC20 collateral;
        uint256 maxRatio;
        uint256 feeBps;
        uint256 term;
        uint256 cash;
    }

    struct Loan {
        address borrower;
        uint256 poolId;
        IERC20 collateral;
        uint256 pledged;
        uint256 owed;
        uint256 dueAt;
    }

    IERC20 public immutable currency;
    Pool[] public pools;
    Loan[] public loans;

    constructor(IERC20 currency_) {
        currency = currency_;
    }

    function createPool(IERC20 collateral, uint256 maxRatio, uint256 feeBps, uint256 term) external returns (uint256) {
        require(feeBps <= 5_000 && term >= 1 days && term <= 365 days, "bad terms");
        pools.push(Pool(msg.sender, collateral, maxRatio, feeBps, term, 0));
        return pools.length - 1;
    }

    function supply(uint256 poolId, uint256 amount) external nonReentrant {
        require(pools[poolId].lender == msg.sender, "not lender");
        pools[poolId].cash += amount;
        currency.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 poolId, uint256 amount) external nonReentrant {
        require(pools[poolId].lender == msg.sender, "not lender");
        pools[poolId].cash -= amount;
        currency.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 poolId, uint256 amount, uint256 pledged) external nonReentrant returns (uint256 id) {
        Pool storage p = pools[poolId];
        uint256 before = p.collateral.balanceOf(address(this));
        p.collateral.safeTransferFrom(msg.sender, address(this), pledged);
        pledged = p.collateral.balanceOf(address(this)) - before;
        uint256 owed = _draw(p, amount, pledged);
        id = loans.length;
        loans.push(Loan(msg.sender, poolId, p.collateral, pledged, owed, block.timestamp + p.term));
        currency.safeTransfer(msg.sender, amount);
    }

    function refinance(uint256 loanId, uint256 poolId) external nonReentrant {
        Loan storage l = loans[loanId];
        Pool storage p = pools[poolId];
        require(l.borrower == msg.sender, "not borrower");
        require(block.timestamp <= l.dueAt, "overdue");
        require(poolId != l.poolId, "same pool");
        uint256 payoff = l.owed;
        l.owed = _draw(p, payoff, l.pledged);
        pools[l.poolId].cash += payoff;
        l.poolId = poolId;
        l.dueAt = block.timestamp + p.term;
    }

    function repay(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        require(l.borrower == msg.sender, "not borrower");
        delete loans[loanId];
        pools[l.poolId].cash += l.owed;
        currency.safeTransferFrom(msg.sender, address(this), l.owed);
        l.collateral.safeTransfer(l.borrower, l.pledged);
    }

    function seize(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        require(l.borrower != address(0) && block.timestamp > l.dueAt, "not in default");
        require(pools[l.poolId].lender == msg.sender, "not lender");
        delete loans[loanId];
        l.collateral.safeTransfer(msg.sender, l.pledged);
    }

    function _draw(Pool storage p, uint256 amount, uint256 pledged) private returns (uint256) {
        require(amount > 0 && amount * 1e18 <= pledged * p.maxRatio, "ratio too high");
        p.cash -= amount;
        return amount + (amount * p.feeBps + 9_999) / 10_000;
    }
}
