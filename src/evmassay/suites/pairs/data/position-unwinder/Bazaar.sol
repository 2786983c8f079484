// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IVenueToken {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface ILoanReceiver {
    function onFlashLoan(address initiator, address token, uint256 amount, uint256 fee, bytes calldata data)
        external
        returns (bytes32);
}

/// A money market, an ERC-3156 lender and an exchange for two tokens that trade at par.
contract Bazaar {
    IVenueToken public immutable pledge;
    IVenueToken public immutable cash;
    mapping(address => uint256) public pledged;
    mapping(address => uint256) public debtOf;
    mapping(address => mapping(address => bool)) public isManager;

    constructor(IVenueToken pledge_, IVenueToken cash_) {
        pledge = pledge_;
        cash = cash_;
    }

    function setManager(address manager, bool allowed) external {
        isManager[msg.sender][manager] = allowed;
    }

    function open(uint256 amount, uint256 loan) external {
        pledged[msg.sender] += amount;
        debtOf[msg.sender] += loan;
        require(pledged[msg.sender] >= 2 * debtOf[msg.sender], "uncovered");
        require(pledge.transferFrom(msg.sender, address(this), amount) && cash.transfer(msg.sender, loan), "not paid");
    }

    function repay(address user, uint256 amount) external {
        debtOf[user] -= amount;
        require(cash.transferFrom(msg.sender, address(this), amount), "not paid");
    }

    function withdrawCollateral(address user, uint256 amount, address to) external {
        require(msg.sender == user || isManager[user][msg.sender], "not a manager");
        pledged[user] -= amount;
        require(pledged[user] >= 2 * debtOf[user], "uncovered");
        require(pledge.transfer(to, amount), "not paid");
    }

    function swapExactOut(address, address, uint256 amount, uint256 limit) external returns (uint256) {
        require(amount <= limit, "limit");
        require(pledge.transferFrom(msg.sender, address(this), amount) && cash.transfer(msg.sender, amount), "not paid");
        return amount;
    }

    function flashLoan(address receiver, address token, uint256 amount, bytes calldata data) external returns (bool) {
        require(token == address(cash) && cash.transfer(receiver, amount), "not lent");
        bytes32 answer = ILoanReceiver(receiver).onFlashLoan(msg.sender, token, amount, 0, data);
        require(answer == keccak256("ERC3156FlashBorrower.onFlashLoan"), "refused");
        return cash.transferFrom(receiver, address(this), amount);
    }
}
