// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
}

/// @notice Fixed-term peer-to-peer ether loans secured by NFTs.
contract LienBook {
    enum Status { None, Requested, Active, Closed }

    struct Loan {
        address borrower;
        address lender;
        IERC721 collection;
        uint256 tokenId;
        uint256 principal;
        uint256 repayment;
        uint256 duration;
        uint256 dueAt;
        Status status;
    }

    uint256 public loanCount;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public proceeds;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    function request(IERC721 collection, uint256 tokenId, uint256 principal, uint256 repayment, uint256 duration)
        external nonReentrant returns (uint256 id)
    {
        require(principal > 0 && repayment >= principal, "bad amounts");
        require(duration >= 1 days && duration <= 365 days, "bad duration");
        id = ++loanCount;
        loans[id] = Loan(msg.sender, address(0), collection, tokenId, principal, repayment, duration, 0, Status.Requested);
        collection.transferFrom(msg.sender, address(this), tokenId);
        require(collection.ownerOf(tokenId) == address(this), "not received");
    }

    function cancel(uint256 id) external nonReentrant {
        Loan storage l = loans[id];
        require(l.status == Status.Requested && msg.sender == l.borrower, "cannot cancel");
        l.status = Status.Closed;
        l.collection.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function fund(uint256 id) external payable nonReentrant {
        Loan storage l = loans[id];
        require(l.status == Status.Requested, "not open");
        require(msg.value == l.principal, "wrong amount");
        l.status = Status.Active;
        l.lender = msg.sender;
        l.dueAt = block.timestamp + l.duration;
        proceeds[l.borrower] += msg.value;
    }

    function repay(uint256 id) external payable nonReentrant {
        Loan storage l = loans[id];
        require(l.status == Status.Active, "not active");
        require(msg.value == l.repayment, "wrong amount");
        l.status = Status.Closed;
        proceeds[l.lender] += msg.value;
        l.collection.transferFrom(address(this), l.borrower, l.tokenId);
    }

    function foreclose(uint256 id) external nonReentrant {
        Loan storage l = loans[id];
        require(l.status == Status.Active && msg.sender == l.lender, "cannot foreclose");
        require(block.timestamp > l.dueAt, "not due");
        l.status = Status.Closed;
        l.collection.transferFrom(address(this), l.lender, l.tokenId);
    }

    function withdraw() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
