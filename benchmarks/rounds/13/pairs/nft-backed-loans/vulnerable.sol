// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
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

/// @notice Peer-to-peer fixed-term loans against NFTs from one collection.
contract NftLoans is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Offer {
        address lender;
        uint256 available;
        uint256 maxPrincipal;
        uint256 feeBps;
        uint256 duration;
    }

    struct Loan {
        address borrower;
        address lender;
        uint256 tokenId;
        uint256 owed;
        uint256 due;
    }

    IERC20 public immutable currency;
    IERC721 public immutable collection;
    uint256 public offerCount;
    uint256 public loanCount;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;

    constructor(IERC20 currency_, IERC721 collection_) {
        currency = currency_;
        collection = collection_;
    }

    function makeOffer(uint256 amount, uint256 maxPrincipal, uint256 feeBps, uint256 duration) external nonReentrant {
        require(feeBps <= 5_000 && duration >= 1 days && duration <= 365 days, "bad terms");
        offers[++offerCount] = Offer(msg.sender, amount, maxPrincipal, feeBps, duration);
        currency.safeTransferFrom(msg.sender, address(this), amount);
    }

    function cancelOffer(uint256 id) external nonReentrant {
        require(offers[id].lender == msg.sender, "not lender");
        credit[msg.sender] += offers[id].available;
        delete offers[id];
    }

    function borrow(uint256 offerId, uint256 tokenId, uint256 principal) external nonReentrant returns (uint256 id) {
        id = ++loanCount;
        loans[id].borrower = msg.sender;
        loans[id].tokenId = tokenId;
        _draw(loans[id], offerId, principal);
        collection.transferFrom(msg.sender, address(this), tokenId);
        currency.safeTransfer(msg.sender, principal);
    }

    function refinance(uint256 id, uint256 offerId) external nonReentrant {
        Loan storage l = loans[id];
        require(msg.sender == l.borrower || msg.sender == l.lender, "not authorized");
        require(block.timestamp <= l.due, "overdue");
        credit[l.lender] += l.owed;
        _draw(l, offerId, l.owed);
    }

    function repay(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(msg.sender == l.borrower, "not borrower");
        delete loans[id];
        credit[l.lender] += l.owed;
        currency.safeTransferFrom(msg.sender, address(this), l.owed);
        collection.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(msg.sender == l.lender && block.timestamp > l.due, "cannot foreclose");
        delete loans[id];
        collection.transferFrom(address(this), l.lender, l.tokenId);
    }

    function withdraw(uint256 amount) external nonReentrant {
        credit[msg.sender] -= amount;
        currency.safeTransfer(msg.sender, amount);
    }

    function _draw(Loan storage l, uint256 offerId, uint256 principal) internal {
        Offer storage o = offers[offerId];
        require(principal > 0 && principal <= o.maxPrincipal, "bad principal");
        o.available -= principal;
        l.lender = o.lender;
        l.owed = principal + principal * o.feeBps / 10_000;
        l.due = block.timestamp + o.duration;
    }
}
