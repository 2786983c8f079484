// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

/// Peer-to-peer loans against an NFT. After the due date the lender keeps it, whatever it is worth.
contract NftPawnshop {
    enum State { Requested, Active, Closed }
    struct Loan { address borrower; address lender; uint256 tokenId; uint256 principal; uint256 repayment; uint256 term; uint256 due; State state; }

    IERC721 public immutable collection;
    Loan[] public loans;
    mapping(address => uint256) public credit;

    constructor(IERC721 collection_) {
        collection = collection_;
    }

    function pawn(uint256 tokenId, uint256 principal, uint256 repayment, uint256 term) external returns (uint256) {
        require(principal > 0 && repayment >= principal && term >= 1 days && term <= 365 days, "terms");
        collection.transferFrom(msg.sender, address(this), tokenId);
        loans.push(Loan(msg.sender, address(0), tokenId, principal, repayment, term, 0, State.Requested));
        return loans.length - 1;
    }

    function cancel(uint256 id) external {
        Loan storage l = loans[id];
        require(msg.sender == l.borrower && l.state == State.Requested, "denied");
        l.state = State.Closed;
        collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function lend(uint256 id) external payable {
        Loan storage l = loans[id];
        require(l.state == State.Requested && msg.value == l.principal, "bad loan");
        l.state = State.Active;
        l.lender = msg.sender;
        l.due = block.timestamp + l.term;
        credit[l.borrower] += msg.value;
    }

    function redeem(uint256 id) external payable {
        Loan storage l = loans[id];
        require(msg.sender == l.borrower && l.state == State.Active, "denied");
        require(block.timestamp <= l.due && msg.value == l.repayment, "late or inexact");
        l.state = State.Closed;
        credit[l.lender] += msg.value;
        collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function foreclose(uint256 id) external {
        Loan storage l = loans[id];
        require(msg.sender == l.lender && l.state == State.Active && block.timestamp > l.due, "denied");
        l.state = State.Closed;
        collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
