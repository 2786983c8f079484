// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    /// @dev Only tokens that deliver the exact amount are supported.
    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

/// @notice Peer-to-peer fixed-term USDC loans against individual NFTs.
contract PawnShop {
    using SafeERC20 for IERC20;

    enum Status { None, Requested, Active, Closed }

    struct Loan {
        address borrower;
        address lender;
        uint256 tokenId;
        uint256 principal;
        uint256 repayment;
        uint256 duration;
        uint256 dueAt;
        Status status;
    }

    uint256 public constant GRACE = 12 hours;

    IERC721 public immutable collection;
    IERC20 public immutable currency;
    uint256 public loanCount;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public claimable;

    event StatusChanged(uint256 indexed id, Status status);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC721 collection_, IERC20 currency_) {
        collection = collection_;
        currency = currency_;
    }

    function request(uint256 tokenId, uint256 principal, uint256 repayment, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(principal > 0 && repayment >= principal, "bad amounts");
        require(duration >= 1 days && duration <= 365 days, "bad duration");
        id = ++loanCount;
        loans[id] = Loan(msg.sender, address(0), tokenId, principal, repayment, duration, 0, Status.Requested);
        collection.transferFrom(msg.sender, address(this), tokenId);
        emit StatusChanged(id, Status.Requested);
    }

    function cancel(uint256 id) external nonReentrant {
        Loan storage l = loans[id];
        require(l.status == Status.Requested && msg.sender == l.borrower, "cannot cancel");
        _close(id, msg.sender);
    }

    function fund(uint256 id, uint256 deadline) external nonReentrant {
        Loan storage l = loans[id];
        require(l.status == Status.Requested, "not requested");
        require(block.timestamp <= deadline, "expired");
        l.status = Status.Active;
        l.lender = msg.sender;
        l.dueAt = block.timestamp + l.duration;
        claimable[l.borrower] += l.principal;
        currency.pull(msg.sender, l.principal);
        emit StatusChanged(id, Status.Active);
    }

    function transferNote(uint256 id, address to) external nonReentrant {
        Loan storage l = loans[id];
        require(l.status == Status.Active && msg.sender == l.lender, "not lender");
        require(to != address(0), "zero address");
        l.lender = to;
    }

    function repay(uint256 id) external nonReentrant {
        Loan storage l = loans[id];
        require(l.status == Status.Active, "not active");
        require(msg.sender == l.borrower, "not borrower");
        currency.pull(msg.sender, l.repayment);
        currency.safeTransfer(l.lender, l.repayment);
        _close(id, msg.sender);
    }

    function foreclose(uint256 id, address to) external nonReentrant {
        Loan storage l = loans[id];
        require(l.status == Status.Active && msg.sender == l.lender, "not lender");
        require(block.timestamp > l.dueAt + GRACE, "not overdue");
        _close(id, to);
    }

    function withdraw(address to) external nonReentrant {
        require(to != address(0), "zero address");
        uint256 amount = claimable[msg.sender];
        claimable[msg.sender] = 0;
        currency.safeTransfer(to, amount);
    }

    function _close(uint256 id, address to) private {
        loans[id].status = Status.Closed;
        collection.transferFrom(address(this), to, loans[id].tokenId);
        emit StatusChanged(id, Status.Closed);
    }
}
