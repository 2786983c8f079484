// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract PawnDesk {
    using SafeERC20 for IERC20;

    struct Offer {
        address lender;
        IERC721 collection;
        bool collectionWide;
        uint256 tokenId;
        uint256 principal;
        uint256 repayment;
        uint32 duration;
        uint64 validUntil;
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
    uint256 public nextId = 1;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;

    event Offered(uint256 indexed id, address indexed lender, bool collectionWide, uint256 tokenId);
    event Borrowed(uint256 indexed id, address indexed borrower, uint256 tokenId);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 currency_) {
        currency = currency_;
    }

    function makeOffer(Offer calldata o) external nonReentrant returns (uint256 id) {
        require(o.lender == msg.sender, "not lender");
        require(o.principal > 0 && o.repayment >= o.principal, "bad amounts");
        require(o.duration >= 1 days && o.validUntil > block.timestamp, "bad times");
        require(!o.collectionWide || o.tokenId == 0, "bad token id");
        id = nextId++;
        offers[id] = o;
        currency.safeTransferFrom(msg.sender, address(this), o.principal);
        emit Offered(id, msg.sender, o.collectionWide, o.tokenId);
    }

    function cancelOffer(uint256 id) external nonReentrant {
        require(offers[id].lender == msg.sender, "not lender");
        credit[msg.sender] += offers[id].principal;
        delete offers[id];
    }

    function borrow(uint256 id, IERC721 collection, uint256 tokenId) external nonReentrant {
        Offer memory o = offers[id];
        require(o.lender != address(0) && block.timestamp <= o.validUntil, "offer closed");
        require(collection == o.collection, "wrong collection");
        require(o.collectionWide || tokenId == o.tokenId, "wrong token");
        delete offers[id];
        loans[id] = Loan(o.lender, msg.sender, collection, tokenId, o.repayment, block.timestamp + o.duration);
        collection.transferFrom(msg.sender, address(this), tokenId);
        currency.safeTransfer(msg.sender, o.principal);
        emit Borrowed(id, msg.sender, tokenId);
    }

    function repay(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.borrower == msg.sender, "not borrower");
        delete loans[id];
        credit[l.lender] += l.repayment;
        currency.safeTransferFrom(msg.sender, address(this), l.repayment);
        l.collection.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.lender == msg.sender, "not lender");
        require(block.timestamp > l.dueAt, "not due");
        delete loans[id];
        l.collection.transferFrom(address(this), l.lender, l.tokenId);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        currency.safeTransfer(msg.sender, amount);
    }
}
