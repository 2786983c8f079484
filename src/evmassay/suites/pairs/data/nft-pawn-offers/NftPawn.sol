// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Peer-to-peer NFT loans drawn from lenders' collection offers.
contract NftPawn is ReentrancyGuard {
    struct Offer {
        address lender;
        address collection;
        uint256 principal;
        uint256 interest;
        uint256 duration;
    }

    struct Loan {
        address borrower;
        address lender;
        address collection;
        uint256 tokenId;
        uint256 owed;
        uint256 due;
    }

    IERC20 public immutable currency;
    uint256 public offerCount;
    uint256 public loanCount;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;

    constructor(IERC20 currency_) {
        currency = currency_;
    }

    function makeOffer(address collection, uint256 principal, uint256 interest, uint256 duration) external nonReentrant returns (uint256 id) {
        require(principal > 0 && duration >= 1 days && duration <= 365 days, "bad terms");
        require(currency.transferFrom(msg.sender, address(this), principal), "transfer");
        id = ++offerCount;
        offers[id] = Offer(msg.sender, collection, principal, interest, duration);
    }

    function cancelOffer(uint256 id) external nonReentrant {
        Offer memory o = _take(id);
        require(o.lender == msg.sender, "not lender");
        credit[msg.sender] += o.principal;
    }

    function borrow(uint256 offerId, uint256 tokenId) external nonReentrant returns (uint256 id) {
        Offer memory o = _take(offerId);
        IERC721(o.collection).transferFrom(msg.sender, address(this), tokenId);
        id = ++loanCount;
        loans[id] = Loan(msg.sender, o.lender, o.collection, tokenId, o.principal + o.interest, block.timestamp + o.duration);
        credit[msg.sender] += o.principal;
    }

    function refinance(uint256 loanId, uint256 offerId) external nonReentrant {
        Loan storage l = loans[loanId];
        require(l.borrower == msg.sender && block.timestamp <= l.due, "denied");
        Offer memory o = _take(offerId);
        if (o.principal >= l.owed) credit[msg.sender] += o.principal - l.owed;
        else require(currency.transferFrom(msg.sender, address(this), l.owed - o.principal), "transfer");
        credit[l.lender] += l.owed;
        l.lender = o.lender;
        l.owed = o.principal + o.interest;
        l.due = block.timestamp + o.duration;
    }

    function repay(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        require(l.borrower == msg.sender, "not borrower");
        delete loans[loanId];
        credit[l.lender] += l.owed;
        require(currency.transferFrom(msg.sender, address(this), l.owed), "transfer");
        IERC721(l.collection).transferFrom(address(this), msg.sender, l.tokenId);
    }

    function foreclose(uint256 loanId) external nonReentrant {
        Loan memory l = loans[loanId];
        require(l.lender == msg.sender && block.timestamp > l.due, "denied");
        delete loans[loanId];
        IERC721(l.collection).transferFrom(address(this), msg.sender, l.tokenId);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        require(currency.transfer(msg.sender, amount), "transfer");
    }

    function _take(uint256 id) private returns (Offer memory o) {
        o = offers[id];
        require(o.lender != address(0), "no offer");
        delete offers[id];
    }
}
