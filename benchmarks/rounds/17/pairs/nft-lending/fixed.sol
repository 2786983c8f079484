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

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// Peer-to-peer fixed-term loans against collection-wide offers.
contract PawnShop is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Offer {
        address lender;
        IERC721 collection;
        uint128 principal;
        uint128 interest;
        uint32 duration;
    }

    struct Loan {
        address borrower;
        address lender;
        IERC721 collection;
        uint256 tokenId;
        uint256 owed;
        uint256 due;
    }

    IERC20 public immutable currency;
    uint256 public nextId = 1;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;

    event LoanUpdated(uint256 indexed id, address indexed lender, uint256 owed, uint256 due);

    constructor(IERC20 currency_) {
        currency = currency_;
    }

    function makeOffer(IERC721 collection, uint128 principal, uint128 interest, uint32 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(principal > 0 && duration >= 1 days, "bad terms");
        id = nextId++;
        offers[id] = Offer(msg.sender, collection, principal, interest, duration);
        currency.safeTransferFrom(msg.sender, address(this), principal);
    }

    function cancelOffer(uint256 id) external nonReentrant {
        Offer memory o = _take(id);
        require(o.lender == msg.sender, "not lender");
        credit[msg.sender] += o.principal;
    }

    function borrow(uint256 offerId, uint256 tokenId) external nonReentrant returns (uint256 id) {
        Offer memory o = _take(offerId);
        id = nextId++;
        loans[id] = Loan(msg.sender, address(0), o.collection, tokenId, 0, 0);
        _applyTerms(id, o);
        o.collection.transferFrom(msg.sender, address(this), tokenId);
        currency.safeTransfer(msg.sender, o.principal);
    }

    function refinance(uint256 id, uint256 offerId) external nonReentrant {
        Loan memory l = loans[id];
        require(l.borrower == msg.sender && block.timestamp <= l.due, "not allowed");
        Offer memory o = _take(offerId);
        require(o.collection == l.collection, "collection");
        credit[l.lender] += l.owed;
        _applyTerms(id, o);
        if (o.principal >= l.owed) credit[msg.sender] += o.principal - l.owed;
        else currency.safeTransferFrom(msg.sender, address(this), l.owed - o.principal);
    }

    function repay(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.borrower == msg.sender, "not borrower");
        delete loans[id];
        credit[l.lender] += l.owed;
        currency.safeTransferFrom(msg.sender, address(this), l.owed);
        l.collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function seize(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.lender == msg.sender && block.timestamp > l.due, "not allowed");
        delete loans[id];
        l.collection.transferFrom(address(this), msg.sender, l.tokenId);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        currency.safeTransfer(msg.sender, amount);
    }

    function _take(uint256 id) private returns (Offer memory o) {
        o = offers[id];
        require(o.lender != address(0), "no offer");
        delete offers[id];
    }

    function _applyTerms(uint256 id, Offer memory o) private {
        Loan storage l = loans[id];
        l.lender = o.lender;
        l.owed = uint256(o.principal) + o.interest;
        l.due = block.timestamp + o.duration;
        emit LoanUpdated(id, o.lender, l.owed, l.due);
    }
}
