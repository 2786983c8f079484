// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IOracle {
    /// @return Loan-token units per collateral unit, scaled by 1e36. Reverts when stale.
    function price() external view returns (uint256);
}

/// @notice One collateral, one loan token, with a flat origination fee paid to a single lender.
contract LendingPair {
    using SafeTransfer for IERC20;

    struct Account { uint256 collateral; uint256 debt; }

    uint256 public constant BORROW_LTV = 7_500;
    uint256 public constant LIQUIDATION_LTV = 8_000;
    uint256 public constant BONUS = 10_500;
    uint256 public constant ORIGINATION_FEE = 50;
    uint256 private constant BPS = 10_000;

    IERC20 public immutable collateralToken;
    IERC20 public immutable loanToken;
    IOracle public immutable oracle;
    address public immutable lender;
    mapping(address => Account) public accounts;

    constructor(IERC20 collateral_, IERC20 loan_, IOracle oracle_) {
        require(collateral_ != loan_, "same token");
        collateralToken = collateral_;
        loanToken = loan_;
        oracle = oracle_;
        lender = msg.sender;
    }

    function supply(uint256 amount) external {
        require(msg.sender == lender, "not lender");
        loanToken.pull(msg.sender, amount);
    }

    function redeem(uint256 amount) external {
        require(msg.sender == lender, "not lender");
        loanToken.push(lender, amount);
    }

    function addCollateral(uint256 amount) external {
        collateralToken.pull(msg.sender, amount);
        accounts[msg.sender].collateral += amount;
    }

    function removeCollateral(uint256 amount) external {
        accounts[msg.sender].collateral -= amount;
        require(_within(accounts[msg.sender], BORROW_LTV), "ltv");
        collateralToken.push(msg.sender, amount);
    }

    function borrow(uint256 amount) external {
        accounts[msg.sender].debt += amount + (amount * ORIGINATION_FEE + BPS - 1) / BPS;
        require(_within(accounts[msg.sender], BORROW_LTV), "ltv");
        loanToken.push(msg.sender, amount);
    }

    function repay(uint256 amount) external {
        accounts[msg.sender].debt -= amount;
        loanToken.pull(msg.sender, amount);
    }

    /// @notice Repays debt and credits the seized collateral to the receiver's account.
    function liquidate(address borrower, uint256 amount, address receiver) external {
        require(borrower != msg.sender, "own account");
        Account memory from = accounts[borrower];
        Account memory to = accounts[receiver];
        require(!_within(from, LIQUIDATION_LTV), "healthy");

        uint256 seized = amount * BONUS * 1e36 / (BPS * oracle.price());
        require(seized <= from.collateral, "too much");
        from.debt -= amount;
        from.collateral -= seized;
        to.collateral += seized;

        accounts[borrower] = from;
        accounts[receiver].collateral = to.collateral;
        loanToken.pull(msg.sender, amount);
    }

    function _within(Account memory a, uint256 ltv) internal view returns (bool) {
        if (a.debt == 0) return true;
        return a.debt * BPS <= a.collateral * oracle.price() / 1e36 * ltv;
    }
}
