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

contract PeerLoans is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Pool {
        address lender;
        IERC20 loanToken;
        IERC20 collateralToken;
        uint256 balance;
        uint256 maxRatio; // loan units per 1e18 collateral units
        uint256 aprBps;
    }

    struct Loan {
        address borrower;
        uint256 poolId;
        uint256 principal;
        uint256 collateral;
        uint256 since;
        uint256 calledAt;
    }

    uint256 public constant NOTICE = 3 days;
    mapping(IERC20 => bool) public listed;
    Pool[] public pools;
    Loan[] public loans;

    constructor(IERC20[] memory tokens) {
        for (uint256 i; i < tokens.length; ++i) listed[tokens[i]] = true;
    }

    function createPool(IERC20 loanToken, IERC20 collateralToken, uint256 maxRatio, uint256 aprBps) external {
        require(listed[loanToken] && listed[collateralToken] && aprBps <= 10_000, "params");
        pools.push(Pool(msg.sender, loanToken, collateralToken, 0, maxRatio, aprBps));
    }

    function fund(uint256 poolId, uint256 amount) external nonReentrant {
        Pool storage p = _own(poolId);
        p.balance += amount;
        p.loanToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function defund(uint256 poolId, uint256 amount) external nonReentrant {
        Pool storage p = _own(poolId);
        p.balance -= amount;
        p.loanToken.safeTransfer(msg.sender, amount);
    }

    function borrow(uint256 poolId, uint256 amount, uint256 collateral) external nonReentrant {
        Pool storage p = pools[poolId];
        require(amount > 0 && amount * 1e18 <= collateral * p.maxRatio, "ratio");
        p.balance -= amount;
        loans.push(Loan(msg.sender, poolId, amount, collateral, block.timestamp, 0));
        p.collateralToken.safeTransferFrom(msg.sender, address(this), collateral);
        p.loanToken.safeTransfer(msg.sender, amount);
    }

    function owed(uint256 loanId) public view returns (uint256) {
        Loan storage l = loans[loanId];
        uint256 interest = l.principal * pools[l.poolId].aprBps * (block.timestamp - l.since);
        return l.principal + interest / (10_000 * 365 days);
    }

    function repay(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        require(msg.sender == l.borrower, "not borrower");
        Pool storage p = pools[l.poolId];
        uint256 amount = owed(loanId);
        delete loans[loanId];
        p.balance += amount;
        p.loanToken.safeTransferFrom(msg.sender, address(this), amount);
        p.collateralToken.safeTransfer(msg.sender, l.collateral);
    }

    function callLoan(uint256 loanId) external {
        Loan storage l = loans[loanId];
        _own(l.poolId);
        require(l.principal > 0 && l.calledAt == 0, "state");
        l.calledAt = block.timestamp;
    }

    function takeOver(uint256 loanId, uint256 poolId) external nonReentrant {
        Loan storage l = loans[loanId];
        require(l.calledAt != 0 && l.poolId != poolId, "state");
        Pool storage from = pools[l.poolId];
        Pool storage to = _own(poolId);
        require(to.collateralToken == from.collateralToken && to.aprBps <= from.aprBps, "terms");
        uint256 amount = owed(loanId);
        to.balance -= amount;
        from.balance += amount;
        l.poolId = poolId;
        l.principal = amount;
        l.since = block.timestamp;
        l.calledAt = 0;
    }

    function seize(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        Pool storage p = _own(l.poolId);
        require(l.calledAt != 0 && block.timestamp > l.calledAt + NOTICE, "notice");
        delete loans[loanId];
        p.collateralToken.safeTransfer(msg.sender, l.collateral);
    }

    function _own(uint256 poolId) internal view returns (Pool storage p) {
        p = pools[poolId];
        require(p.lender == msg.sender, "not lender");
    }
}
