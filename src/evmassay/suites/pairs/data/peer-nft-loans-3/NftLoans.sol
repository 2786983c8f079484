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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

/// @notice Fixed-term peer-to-peer loans against NFTs. Only a hash of each live loan is stored.
contract NftLoans {
    using SafeERC20 for IERC20;

    struct Offer {
        address lender;
        uint256 principal;
        uint256 repayment;
        uint256 duration;
    }

    struct Loan {
        uint256 id;
        address lender;
        address borrower;
        uint256 tokenId;
        uint256 repayment;
        uint256 dueAt;
    }

    IERC20 public immutable currency;
    IERC721 public immutable collection;
    uint256 public nextId = 1;
    mapping(uint256 => Offer) public offers;
    mapping(uint256 => bytes32) public loanHash;
    mapping(address => uint256) public proceeds;

    event LoanUpdated(Loan loan);

    constructor(IERC20 currency_, IERC721 collection_) {
        currency = currency_;
        collection = collection_;
    }

    modifier live(Loan memory loan) {
        require(loanHash[loan.id] == keccak256(abi.encode(loan)), "loan");
        _;
    }

    function makeOffer(uint256 principal, uint256 repayment, uint256 duration) external returns (uint256 id) {
        require(principal > 0 && repayment >= principal && duration >= 1 days && duration <= 365 days, "terms");
        currency.safeTransferFrom(msg.sender, address(this), principal);
        id = nextId++;
        offers[id] = Offer(msg.sender, principal, repayment, duration);
    }

    function cancelOffer(uint256 id) external {
        Offer memory o = _consume(id);
        require(o.lender == msg.sender, "lender");
        currency.safeTransfer(msg.sender, o.principal);
    }

    function borrow(uint256 offerId, uint256 tokenId) external returns (Loan memory loan) {
        Offer memory o = _consume(offerId);
        loan = Loan(offerId, o.lender, msg.sender, tokenId, o.repayment, block.timestamp + o.duration);
        _store(loan);
        collection.transferFrom(msg.sender, address(this), tokenId);
        currency.safeTransfer(msg.sender, o.principal);
    }

    function repay(Loan memory loan) external live(loan) {
        require(msg.sender == loan.borrower, "borrower");
        delete loanHash[loan.id];
        proceeds[loan.lender] += loan.repayment;
        currency.safeTransferFrom(msg.sender, address(this), loan.repayment);
        collection.transferFrom(address(this), loan.borrower, loan.tokenId);
    }

    function refinance(Loan memory loan, uint256 offerId) external live(loan) returns (Loan memory next) {
        require(msg.sender == loan.borrower, "borrower");
        require(block.timestamp <= loan.dueAt, "overdue");
        Offer memory o = _consume(offerId);
        next = Loan(offerId, o.lender, loan.borrower, loan.tokenId, o.repayment, block.timestamp + o.duration);
        _store(next);
        proceeds[loan.lender] += loan.repayment;
        if (o.principal >= loan.repayment) proceeds[msg.sender] += o.principal - loan.repayment;
        else currency.safeTransferFrom(msg.sender, address(this), loan.repayment - o.principal);
    }

    function foreclose(Loan memory loan) external live(loan) {
        require(msg.sender == loan.lender, "lender");
        require(block.timestamp > loan.dueAt, "not due");
        delete loanHash[loan.id];
        collection.transferFrom(address(this), loan.lender, loan.tokenId);
    }

    function withdraw() external {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        currency.safeTransfer(msg.sender, amount);
    }

    function _consume(uint256 id) internal returns (Offer memory o) {
        o = offers[id];
        require(o.lender != address(0), "offer");
        delete offers[id];
    }

    function _store(Loan memory loan) internal {
        loanHash[loan.id] = keccak256(abi.encode(loan));
        emit LoanUpdated(loan);
    }
}
