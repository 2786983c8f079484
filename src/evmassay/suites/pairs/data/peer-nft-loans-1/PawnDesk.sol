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
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
    }
}

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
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

contract PawnDesk is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Offer {
        address lender;
        IERC721 collection;
        uint256 principal;
        uint256 repayment;
        uint256 term;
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
    uint256 public lastId;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public repaid;

    constructor(IERC20 currency_) {
        currency = currency_;
    }

    function makeOffer(IERC721 collection, uint256 principal, uint256 repayment, uint256 term)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(principal > 0 && repayment >= principal && term >= 1 days && term <= 365 days, "bad terms");
        id = ++lastId;
        offers[id] = Offer(msg.sender, collection, principal, repayment, term);
        currency.safeTransferFrom(msg.sender, address(this), principal);
    }

    function cancelOffer(uint256 id) external nonReentrant {
        Offer memory o = offers[id];
        require(o.lender == msg.sender, "not lender");
        delete offers[id];
        currency.safeTransfer(msg.sender, o.principal);
    }

    function takeOffer(uint256 id, IERC721 collection, uint256 tokenId) external nonReentrant {
        Offer memory o = offers[id];
        require(o.lender != address(0), "no offer");
        delete offers[id];
        loans[id] = Loan(o.lender, msg.sender, collection, tokenId, o.repayment, block.timestamp + o.term);
        collection.transferFrom(msg.sender, address(this), tokenId);
        require(collection.ownerOf(tokenId) == address(this), "not received");
        currency.safeTransfer(msg.sender, o.principal);
    }

    function repay(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.borrower == msg.sender, "not borrower");
        delete loans[id];
        repaid[l.lender] += l.repayment;
        currency.safeTransferFrom(msg.sender, address(this), l.repayment);
        l.collection.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.lender == msg.sender && block.timestamp > l.dueAt, "not allowed");
        delete loans[id];
        l.collection.transferFrom(address(this), l.lender, l.tokenId);
    }

    function collect() external nonReentrant {
        uint256 amount = repaid[msg.sender];
        repaid[msg.sender] = 0;
        currency.safeTransfer(msg.sender, amount);
    }
}
