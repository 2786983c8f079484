// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract NftPawnShop {
    using SafeTransfer for IERC20;

    struct Offer {
        address lender;
        IERC721 collection;
        uint256 principal;
        uint256 interest;
        uint256 duration;
    }

    struct Loan {
        address lender;
        address borrower;
        IERC721 collection;
        uint256 tokenId;
        uint256 owed;
        uint256 due;
    }
    IERC20 public immutable weth;
    uint256 public nextId;
    mapping(IERC721 => bool) public listed;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => Loan) public loans;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 w) {
        weth = w;
    }

    function setListed(IERC721 c, bool on) external onlyOwner {
        listed[c] = on;
    }

    function offer(
        IERC721 c,
        uint256 principal,
        uint256 interest,
        uint256 duration
    ) external nonReentrant returns (uint256 id) {
        require(listed[c] && duration >= 1 days, "bad terms");
        weth.safeTransferFrom(msg.sender, address(this), principal);
        id = nextId++;
        offers[id] = Offer(msg.sender, c, principal, interest, duration);
    }

    function revoke(uint256 id) external nonReentrant {
        Offer memory o = offers[id];
        require(o.lender == msg.sender, "not lender");
        delete offers[id];
        weth.safeTransfer(msg.sender, o.principal);
    }

    function borrow(uint256 id, IERC721 c, uint256 tokenId) external nonReentrant {
        Offer memory o = offers[id];
        require(o.lender != address(0), "no offer");
        require(listed[c], "bad collection");
        delete offers[id];
        loans[id] = Loan(
            o.lender,
            msg.sender,
            c,
            tokenId,
            o.principal + o.interest,
            block.timestamp + o.duration
        );
        c.transferFrom(msg.sender, address(this), tokenId);
        weth.safeTransfer(msg.sender, o.principal);
    }

    function repay(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.borrower == msg.sender && block.timestamp <= l.due, "cannot repay");
        delete loans[id];
        weth.safeTransferFrom(msg.sender, address(this), l.owed);
        weth.safeTransfer(l.lender, l.owed);
        l.collection.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external nonReentrant {
        Loan memory l = loans[id];
        require(l.lender == msg.sender && block.timestamp > l.due, "cannot foreclose");
        delete loans[id];
        l.collection.transferFrom(address(this), l.lender, l.tokenId);
    }
}
