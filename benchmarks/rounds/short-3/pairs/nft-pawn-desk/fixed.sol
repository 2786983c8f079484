// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

contract PawnDesk {
    enum Status { Closed, Listed, Active }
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
    IERC721 public immutable nft;
    Loan[] public loans;

    constructor(IERC20 c, IERC721 n) { currency = c; nft = n; }

    function list(uint256 tokenId, uint256 principal, uint256 interest) external returns (uint256) {
        nft.transferFrom(msg.sender, address(this), tokenId);
        loans.push(Loan(msg.sender, address(0), tokenId, principal, interest, 0, Status.Listed));
        return loans.length - 1;
    }

    function delist(uint256 id) external {
        Loan storage l = loans[id];
        require(l.status == Status.Listed && msg.sender == l.borrower, "state");
        l.status = Status.Closed;
        nft.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function fund(uint256 id) external {
        Loan storage l = loans[id];
        require(l.status == Status.Listed, "state");
        l.status = Status.Active;
        l.lender = msg.sender;
        l.due = block.timestamp + 30 days;
        require(currency.transferFrom(msg.sender, l.borrower, l.principal), "transfer");
    }

    function repay(uint256 id) external {
        Loan storage l = loans[id];
        require(l.status == Status.Active && msg.sender == l.borrower, "state");
        l.status = Status.Closed;
        require(currency.transferFrom(msg.sender, l.lender, l.principal + l.interest), "transfer");
        nft.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external {
        Loan storage l = loans[id];
        require(l.status == Status.Active && msg.sender == l.lender, "state");
        require(block.timestamp > l.due, "early");
        l.status = Status.Closed;
        nft.transferFrom(address(this), l.lender, l.tokenId);
    }
}
