// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract PawnShop {
    enum Status { Listed, Active, Closed }

    struct Loan {
        address borrower;
        address lender;
        uint256 tokenId;
        uint256 principal;
        uint256 interest;
        uint256 due;
        Status status;
    }

    IERC20 public immutable currency;
    IERC721 public immutable collection;
    Loan[] public loans;

    constructor(IERC20 currency_, IERC721 collection_) {
        currency = currency_;
        collection = collection_;
    }

    function list(uint256 tokenId, uint256 principal, uint256 interest) external returns (uint256 id) {
        id = loans.length;
        loans.push(Loan(msg.sender, address(0), tokenId, principal, interest, 0, Status.Listed));
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function delist(uint256 id) external {
        Loan storage l = loans[id];
        require(msg.sender == l.borrower && l.status == Status.Listed, "loan");
        l.status = Status.Closed;
        collection.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function lend(uint256 id) external {
        Loan storage l = loans[id];
        require(l.status == Status.Listed, "loan");
        l.status = Status.Active;
        l.lender = msg.sender;
        l.due = block.timestamp + 30 days;
        require(currency.transferFrom(msg.sender, l.borrower, l.principal), "transfer");
    }

    function repay(uint256 id) external {
        Loan storage l = loans[id];
        require(l.status == Status.Active, "loan");
        l.status = Status.Closed;
        require(currency.transferFrom(msg.sender, l.lender, l.principal + l.interest), "transfer");
        collection.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external {
        Loan storage l = loans[id];
        require(msg.sender == l.lender && block.timestamp > l.due, "loan");
        require(l.status == Status.Active, "loan");
        l.status = Status.Closed;
        collection.transferFrom(address(this), l.lender, l.tokenId);
    }
}
