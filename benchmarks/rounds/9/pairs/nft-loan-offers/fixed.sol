// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 id) external;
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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract PawnDesk {
    using SafeTransfer for IERC20;

    struct Offer {
        address lender;
        address collection;
        uint256 principal;
        uint256 repayment;
        uint256 duration;
        uint256 nonce;
        uint256 expiry;
    }

    struct Loan {
        address lender;
        address borrower;
        address collection;
        uint256 tokenId;
        uint256 repayment;
        uint256 dueAt;
    }

    bytes32 private constant OFFER_TYPEHASH = keccak256(
        "Offer(address lender,address collection,uint256 principal,uint256 repayment,uint256 duration,uint256 nonce,uint256 expiry)"
    );

    IERC20 public immutable currency;
    address public immutable curator;
    uint256 public loanCount;
    mapping(address => bool) public listed;
    mapping(address => mapping(uint256 => bool)) public nonceUsed;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;

    constructor(IERC20 currency_) {
        currency = currency_;
        curator = msg.sender;
    }

    function setListed(address collection, bool value) external {
        require(msg.sender == curator, "not curator");
        listed[collection] = value;
    }

    function cancelOffer(uint256 nonce) external {
        nonceUsed[msg.sender][nonce] = true;
    }

    function borrow(Offer calldata o, uint256 tokenId, uint8 v, bytes32 r, bytes32 s) external returns (uint256 id) {
        require(listed[o.collection], "collection");
        require(block.timestamp <= o.expiry && !nonceUsed[o.lender][o.nonce], "offer closed");
        address signer = ecrecover(_hashOffer(o), v, r, s);
        require(signer != address(0) && signer == o.lender, "signature");
        nonceUsed[o.lender][o.nonce] = true;
        id = ++loanCount;
        loans[id] = Loan(o.lender, msg.sender, o.collection, tokenId, o.repayment, block.timestamp + o.duration);
        IERC721(o.collection).transferFrom(msg.sender, address(this), tokenId);
        currency.safeTransferFrom(o.lender, msg.sender, o.principal);
    }

    function repay(uint256 id) external {
        Loan memory l = loans[id];
        require(msg.sender == l.borrower, "not borrower");
        delete loans[id];
        currency.safeTransferFrom(msg.sender, address(this), l.repayment);
        credit[l.lender] += l.repayment;
        IERC721(l.collection).transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external {
        Loan memory l = loans[id];
        require(msg.sender == l.lender && block.timestamp > l.dueAt, "not due");
        delete loans[id];
        IERC721(l.collection).transferFrom(address(this), l.lender, l.tokenId);
    }

    function collect() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        currency.safeTransfer(msg.sender, amount);
    }

    function _hashOffer(Offer calldata o) internal view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(
            keccak256("EIP712Domain(string name,uint256 chainId,address verifyingContract)"),
            keccak256("PawnDesk"), block.chainid, address(this)
        ));
        bytes32 body = keccak256(
            abi.encode(OFFER_TYPEHASH, o.lender, o.collection, o.principal, o.repayment, o.duration, o.nonce, o.expiry)
        );
        return keccak256(abi.encodePacked("\x19\x01", domain, body));
    }
}
