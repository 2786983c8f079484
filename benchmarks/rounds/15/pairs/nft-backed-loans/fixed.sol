// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Peer-to-peer fixed-term loans against any token of a collection chosen by the lender.
contract PawnDesk is ReentrancyGuard {
    using TokenOps for IERC20;

    struct Offer {
        address lender;
        IERC721 collection;
        uint64 expiry;
        uint32 duration;
        uint256 principal;
        uint256 repayment;
    }

    struct Loan {
        address lender;
        address borrower;
        IERC721 collection;
        uint256 tokenId;
        uint256 repayment;
        uint256 dueAt;
    }

    IERC20 public immutable currency;
    uint256 public nextOfferId = 1;
    uint256 public nextLoanId = 1;
    mapping(IERC721 => bool) public isSupported;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;

    event Offered(uint256 indexed offerId, address indexed lender, IERC721 indexed collection);
    event Borrowed(uint256 indexed loanId, uint256 indexed offerId, uint256 tokenId);
    event Refinanced(uint256 indexed loanId, uint256 indexed offerId);
    event Ended(uint256 indexed loanId, bool repaid);

    constructor(IERC20 currency_, IERC721[] memory collections) {
        for (uint256 i; i < collections.length; ++i) {
            isSupported[collections[i]] = true;
        }
        currency = currency_;
    }

    function makeOffer(IERC721 collection, uint256 principal, uint256 repayment, uint32 duration, uint64 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(isSupported[collection], "unsupported collection");
        require(principal > 0 && repayment >= principal, "bad amounts");
        require(duration >= 1 days && expiry > block.timestamp, "bad dates");
        currency.pull(msg.sender, principal);
        id = nextOfferId++;
        offers[id] = Offer(msg.sender, collection, expiry, duration, principal, repayment);
        emit Offered(id, msg.sender, collection);
    }

    function cancelOffer(uint256 id) external nonReentrant {
        require(offers[id].lender == msg.sender, "not lender");
        credit[msg.sender] += offers[id].principal;
        delete offers[id];
    }

    function borrow(uint256 offerId, uint256 tokenId) external nonReentrant returns (uint256 id) {
        Offer memory o = _take(offerId);
        id = nextLoanId++;
        loans[id] = Loan(o.lender, msg.sender, o.collection, tokenId, o.repayment, block.timestamp + o.duration);
        o.collection.transferFrom(msg.sender, address(this), tokenId);
        currency.push(msg.sender, o.principal);
        emit Borrowed(id, offerId, tokenId);
    }

    /// @notice Pays off a loan with a new offer, settling the difference with the borrower.
    function refinance(uint256 id, uint256 offerId) external nonReentrant {
        Loan storage l = loans[id];
        require(l.borrower == msg.sender, "not borrower");
        require(block.timestamp <= l.dueAt, "overdue");
        Offer memory o = _take(offerId);
        require(o.collection == l.collection, "wrong collection");
        uint256 payoff = l.repayment;
        credit[l.lender] += payoff;
        l.lender = o.lender;
        l.repayment = o.repayment;
        l.dueAt = block.timestamp + o.duration;
        if (o.principal >= payoff) currency.push(msg.sender, o.principal - payoff);
        else currency.pull(msg.sender, payoff - o.principal);
        emit Refinanced(id, offerId);
    }

    function repay(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.borrower == msg.sender, "not borrower");
        delete loans[id];
        currency.pull(msg.sender, l.repayment);
        credit[l.lender] += l.repayment;
        l.collection.transferFrom(address(this), msg.sender, l.tokenId);
        emit Ended(id, true);
    }

    function foreclose(uint256 id, address to) external nonReentrant {
        Loan memory l = loans[id];
        require(l.lender == msg.sender, "not lender");
        require(block.timestamp > l.dueAt, "not due");
        delete loans[id];
        l.collection.safeTransferFrom(address(this), to, l.tokenId);
        emit Ended(id, false);
    }

    function withdraw(address to) external nonReentrant {
        require(to != address(0), "zero recipient");
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        currency.push(to, amount);
    }

    function _take(uint256 offerId) private returns (Offer memory o) {
        o = offers[offerId];
        require(o.lender != address(0) && block.timestamp <= o.expiry, "offer unavailable");
        delete offers[offerId];
    }
}
