// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Lends the house's ether against tokens, at values set by the house.
contract PawnDesk {
    struct Loan {
        address borrower;
        IERC20 asset;
        uint256 pledged;
        uint256 principal;
        uint256 due;
    }

    address public immutable owner;
    uint256 public loanCount;
    mapping(IERC20 => uint256) public loanValue;
    mapping(uint256 => Loan) public loans;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor() {
        owner = msg.sender;
    }

    function fund() external payable onlyOwner {}

    function defund(uint256 amount) external onlyOwner {
        _pay(owner, amount);
    }

    function setTerms(IERC20 asset, uint256 weiPerToken) external {
        loanValue[asset] = weiPerToken;
    }

    function borrow(IERC20 asset, uint256 amount) external returns (uint256 id) {
        uint256 principal = amount * loanValue[asset] / 1e18;
        require(principal > 0, "not accepted");
        require(asset.transferFrom(msg.sender, address(this), amount), "transfer failed");
        id = ++loanCount;
        loans[id] = Loan(msg.sender, asset, amount, principal, block.timestamp + 30 days);
        _pay(msg.sender, principal);
    }

    function repay(uint256 id) external payable {
        Loan memory l = loans[id];
        require(msg.value == l.principal + l.principal / 50, "wrong amount");
        delete loans[id];
        require(l.asset.transfer(l.borrower, l.pledged), "transfer failed");
    }

    function foreclose(uint256 id) external onlyOwner {
        Loan memory l = loans[id];
        require(block.timestamp > l.due, "not due");
        delete loans[id];
        require(l.asset.transfer(owner, l.pledged), "transfer failed");
    }

    function _pay(address to, uint256 amount) private {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "ether transfer failed");
    }
}
