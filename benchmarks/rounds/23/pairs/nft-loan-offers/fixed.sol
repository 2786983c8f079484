// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeToken {
    function pull(IERC20 token, address from, uint256 amount) internal {
        uint256 before = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == before + amount, "inexact transfer");
    }

    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

contract NftLoans {
    using SafeToken for IERC20;

    struct Offer {
        address lender;
        address collection;
        uint256 principal;
        uint256 interest;
        uint256 duration;
        uint256 expiry;
    }

    struct Loan {
        address lender;
        address borrower;
        address collection;
        uint256 tokenId;
        uint256 owed;
        uint256 due;
    }

    IERC20 public immutable currency;
    uint256 public offerCount;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 currency_) {
        currency = currency_;
    }

    function offer(address collection, uint256 principal, uint256 interest, uint256 duration, uint256 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(principal > 0 && interest <= principal, "bad terms");
        require(duration >= 1 days && duration <= 365 days, "bad duration");
        currency.pull(msg.sender, principal);
        id = ++offerCount;
        offers[id] = Offer(msg.sender, collection, principal, interest, duration, expiry);
    }

    function cancel(uint256 id) external nonReentrant {
        require(offers[id].lender == msg.sender, "not lender");
        credit[msg.sender] += offers[id].principal;
        delete offers[id];
    }

    function borrow(uint256 id, address collection, uint256 tokenId) external nonReentrant {
        Offer memory o = offers[id];
        require(o.lender != address(0) && block.timestamp <= o.expiry, "no offer");
        require(collection == o.collection, "wrong collection");
        delete offers[id];
        loans[id] = Loan(o.lender, msg.sender, collection, tokenId, o.principal + o.interest, block.timestamp + o.duration);
        IERC721(collection).transferFrom(msg.sender, address(this), tokenId);
        require(IERC721(collection).ownerOf(tokenId) == address(this), "not received");
        currency.push(msg.sender, o.principal);
    }

    function repay(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.borrower == msg.sender, "not borrower");
        delete loans[id];
        currency.pull(msg.sender, l.owed);
        credit[l.lender] += l.owed;
        IERC721(l.collection).transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.lender == msg.sender && block.timestamp > l.due, "not allowed");
        delete loans[id];
        IERC721(l.collection).transferFrom(address(this), l.lender, l.tokenId);
    }

    function collect(address to) external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        currency.push(to, amount);
    }
}
