// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

contract PawnDesk {
    struct Offer { address lender; IERC721 collection; uint256 principal; uint256 owed; uint256 term; }
    struct Loan { address borrower; address lender; IERC721 collection; uint256 tokenId; uint256 owed; uint256 dueAt; }

    IERC20 public immutable currency;
    bool private entered;
    Offer[] public offers;
    Loan[] public loans;
    mapping(address => uint256) public balances;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 currency_) {
        currency = currency_;
    }

    function makeOffer(IERC721 collection, uint256 principal, uint256 owed, uint256 term) external nonReentrant {
        require(principal > 0 && owed >= principal && term >= 1 days && term <= 365 days, "terms");
        offers.push(Offer(msg.sender, collection, principal, owed, term));
        require(currency.transferFrom(msg.sender, address(this), principal), "transfer");
    }

    function cancelOffer(uint256 offerId) external nonReentrant {
        Offer memory o = _take(offerId);
        require(o.lender == msg.sender, "not lender");
        balances[msg.sender] += o.principal;
    }

    function borrow(uint256 offerId, uint256 tokenId) external nonReentrant {
        Offer memory o = _take(offerId);
        loans.push(Loan(msg.sender, o.lender, o.collection, tokenId, o.owed, block.timestamp + o.term));
        balances[msg.sender] += o.principal;
        o.collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function refinance(uint256 loanId, uint256 offerId) external nonReentrant {
        Loan storage l = loans[loanId];
        require(l.borrower == msg.sender && block.timestamp <= l.dueAt, "not active");
        Offer memory o = _take(offerId);
        require(o.collection == l.collection, "collection");
        require(o.principal >= l.owed, "shortfall");
        balances[l.lender] += l.owed;
        balances[msg.sender] += o.principal - l.owed;
        l.lender = o.lender;
        l.owed = o.owed;
        l.dueAt = block.timestamp + o.term;
    }

    function repay(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        require(l.borrower == msg.sender && block.timestamp <= l.dueAt, "not active");
        delete loans[loanId];
        balances[l.lender] += l.owed;
        require(currency.transferFrom(msg.sender, address(this), l.owed), "transfer");
        l.collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function foreclose(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        require(l.lender == msg.sender && block.timestamp > l.dueAt, "not overdue");
        delete loans[loanId];
        l.collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function withdraw(uint256 amount) external nonReentrant {
        balances[msg.sender] -= amount;
        require(currency.transfer(msg.sender, amount), "transfer");
    }

    function _take(uint256 offerId) private returns (Offer memory o) {
        o = offers[offerId];
        require(o.lender != address(0), "no offer");
        delete offers[offerId];
    }
}
