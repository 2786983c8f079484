// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 held = token.balanceOf(address(this));
        if (amount != 0) _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length != 0 : abi.decode(ret, (bool))), "token call");
    }
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
}

/// @notice Fixed-term peer-to-peer loans against any token of a collection chosen by the lender.
contract PawnDesk {
    using SafeToken for IERC20;

    struct Offer { address lender; IERC721 collection; uint256 principal; uint256 repayment; uint256 duration; }
    struct Loan { address borrower; address lender; IERC721 collection; uint256 tokenId; uint256 owed; uint256 due; }

    IERC20 public immutable currency;
    uint256 public offerCount;
    uint256 public loanCount;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 currency_) {
        currency = currency_;
    }

    function offer(IERC721 collection, uint256 principal, uint256 repayment, uint256 duration)
        external nonReentrant returns (uint256 id)
    {
        require(address(collection) != address(currency), "collection");
        require(principal != 0 && repayment >= principal, "amounts");
        require(duration >= 1 days && duration <= 365 days, "duration");
        id = ++offerCount;
        offers[id] = Offer(msg.sender, collection, principal, repayment, duration);
        currency.pull(msg.sender, principal);
    }

    function cancelOffer(uint256 id) external nonReentrant {
        Offer memory o = _take(id);
        require(o.lender == msg.sender, "not lender");
        credit[msg.sender] += o.principal;
    }

    function borrow(uint256 offerId, uint256 tokenId) external nonReentrant returns (uint256 id) {
        Offer memory o = _take(offerId);
        id = ++loanCount;
        loans[id] = Loan(msg.sender, o.lender, o.collection, tokenId, o.repayment, block.timestamp + o.duration);
        o.collection.transferFrom(msg.sender, address(this), tokenId);
        currency.push(msg.sender, o.principal);
    }

    function refinance(uint256 id, uint256 offerId) external nonReentrant {
        Loan storage l = loans[id];
        require(l.borrower == msg.sender && block.timestamp <= l.due, "not open");
        Offer memory o = _take(offerId);
        uint256 payoff = l.owed;
        credit[l.lender] += payoff;
        l.lender = o.lender;
        l.owed = o.repayment;
        l.due = block.timestamp + o.duration;
        if (o.principal >= payoff) currency.push(msg.sender, o.principal - payoff);
        else currency.pull(msg.sender, payoff - o.principal);
    }

    function repay(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.borrower == msg.sender && block.timestamp <= l.due, "not open");
        delete loans[id];
        credit[l.lender] += l.owed;
        currency.pull(msg.sender, l.owed);
        l.collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function foreclose(uint256 id, address to) external nonReentrant {
        Loan memory l = loans[id];
        require(l.lender == msg.sender && block.timestamp > l.due, "not in default");
        delete loans[id];
        l.collection.transferFrom(address(this), to, l.tokenId);
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        currency.push(to, amount);
    }

    function _take(uint256 id) private returns (Offer memory o) {
        o = offers[id];
        require(o.lender != address(0), "no offer");
        delete offers[id];
    }
}
