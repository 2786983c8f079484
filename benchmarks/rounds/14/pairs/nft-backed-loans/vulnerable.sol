// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function decimals() external view returns (uint8);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev Fee-on-transfer and rebasing tokens are not supported.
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
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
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

/// @title Peer-to-peer NFT loans with competitive lender buyouts
contract NftLoans is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Loan {
        address borrower;
        address lender;
        uint256 tokenId;
        uint256 principal;
        uint256 aprBps;
        uint256 duration;
        uint256 since;
        uint256 carried;
    }

    uint256 public constant MIN_DURATION = 1 hours;
    uint256 public constant MAX_DURATION = 365 days;

    IERC20 public immutable currency;
    IERC721 public immutable collection;
    uint256 public loanCount;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public balances;

    event Funded(uint256 indexed id, address indexed lender, uint256 aprBps, uint256 maturity);
    event Closed(uint256 indexed id, address collateralTo);

    constructor(IERC20 currency_, IERC721 collection_) {
        currency = currency_;
        collection = collection_;
    }

    function owed(uint256 id) public view returns (uint256) {
        Loan storage l = loans[id];
        return l.principal + l.carried + l.principal * l.aprBps * (block.timestamp - l.since) / (10_000 * 365 days);
    }

    function maturity(uint256 id) public view returns (uint256) {
        return loans[id].since + loans[id].duration;
    }

    function request(uint256 tokenId, uint256 principal, uint256 aprBps, uint256 duration)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(principal > 0 && aprBps <= 50_000, "bad terms");
        require(duration >= MIN_DURATION && duration <= MAX_DURATION, "bad duration");
        id = ++loanCount;
        loans[id] = Loan(msg.sender, address(0), tokenId, principal, aprBps, duration, 0, 0);
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function cancel(uint256 id) external nonReentrant {
        require(msg.sender == loans[id].borrower && loans[id].lender == address(0), "cannot cancel");
        _close(id, msg.sender);
    }

    function fund(uint256 id) external nonReentrant {
        Loan storage l = loans[id];
        require(l.borrower != address(0) && l.lender == address(0), "not open");
        l.lender = msg.sender;
        l.since = block.timestamp;
        currency.safeTransferFrom(msg.sender, l.borrower, l.principal);
        emit Funded(id, msg.sender, l.aprBps, maturity(id));
    }

    /// @notice Take over a running loan by offering the borrower better terms.
    function buyout(uint256 id, uint256 aprBps, uint256 duration) external nonReentrant {
        Loan storage l = loans[id];
        require(l.lender != address(0) && block.timestamp <= maturity(id), "not running");
        require(aprBps < l.aprBps && aprBps * 100 <= l.aprBps * 95, "rate not improved");
        require(duration >= MIN_DURATION && duration <= MAX_DURATION, "bad duration");
        uint256 amount = owed(id);
        balances[l.lender] += amount;
        l.carried = amount - l.principal;
        l.lender = msg.sender;
        l.aprBps = aprBps;
        l.since = block.timestamp;
        l.duration = duration;
        currency.safeTransferFrom(msg.sender, address(this), amount);
        emit Funded(id, msg.sender, aprBps, maturity(id));
    }

    function repay(uint256 id) external nonReentrant {
        Loan storage l = loans[id];
        require(l.lender != address(0) && block.timestamp <= maturity(id), "not running");
        require(msg.sender == l.borrower, "not borrower");
        uint256 amount = owed(id);
        balances[l.lender] += amount;
        currency.safeTransferFrom(msg.sender, address(this), amount);
        _close(id, msg.sender);
    }

    function foreclose(uint256 id) external nonReentrant {
        require(msg.sender == loans[id].lender && block.timestamp > maturity(id), "cannot foreclose");
        _close(id, msg.sender);
    }

    function withdraw() external nonReentrant {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        currency.safeTransfer(msg.sender, amount);
    }

    function _close(uint256 id, address to) private {
        uint256 tokenId = loans[id].tokenId;
        delete loans[id];
        collection.transferFrom(address(this), to, tokenId);
        emit Closed(id, to);
    }
}
