// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IFlashBorrower {
    function onFlashLoan(uint256 amount, bytes calldata data) external;
}

contract LiquidityReserve {
    IERC20 public immutable token;
    uint256 public totalDeposits;
    bool private lending;
    mapping(address => uint256) public deposits;

    event Loan(address indexed borrower, uint256 amount);

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint256 amount) external {
        deposits[msg.sender] += amount;
        totalDeposits += amount;
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
    }

    function withdraw(uint256 amount) external {
        require(!lending, "loan open");
        deposits[msg.sender] -= amount;
        totalDeposits -= amount;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function flashLoan(uint256 amount, bytes calldata data) external {
        require(!lending, "loan open");
        lending = true;
        uint256 held = token.balanceOf(address(this));
        require(token.transfer(msg.sender, amount), "transfer failed");
        IFlashBorrower(msg.sender).onFlashLoan(amount, data);
        require(token.balanceOf(address(this)) >= held, "not repaid");
        lending = false;
        emit Loan(msg.sender, amount);
    }
}
