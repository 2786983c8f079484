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

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

interface IPoints {
    function mint(address to, uint256 amount) external;
}

contract TermSavings is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Account {
        uint256 balance;
        uint256 maturity;
        uint256 accruedAt;
        uint256 points;
    }

    uint256 public constant MIN_TERM = 7 days;
    uint256 public constant MAX_TERM = 4 * 365 days;
    uint256 public constant MIN_DEPOSIT = 1e18;
    IERC20 public immutable token;
    IPoints public immutable pointsToken;

    uint256 public totalDeposits;
    mapping(address => Account) public accounts;
    mapping(address => mapping(address => bool)) public isOperator;

    event Deposited(address indexed payer, address indexed owner, uint256 amount, uint256 maturity);

    constructor(IERC20 token_, IPoints pointsToken_) {
        token = token_;
        pointsToken = pointsToken_;
    }

    function setOperator(address operator, bool approved) external {
        isOperator[msg.sender][operator] = approved;
    }

    function depositFor(address owner, uint256 amount, uint256 term) external nonReentrant {
        require(owner != address(0) && amount >= MIN_DEPOSIT, "params");
        Account storage a = _accrue(owner);
        a.balance += amount;
        totalDeposits += amount;
        _commit(a, term);
        token.safeTransferFrom(msg.sender, address(this), amount);
        emit Deposited(msg.sender, owner, amount, a.maturity);
    }

    function renew(address owner, uint256 term) external {
        require(_canManage(owner), "not allowed");
        _commit(_accrue(owner), term);
    }

    function withdraw(uint256 amount) external nonReentrant {
        Account storage a = _accrue(msg.sender);
        require(block.timestamp >= a.maturity, "not mature");
        a.balance -= amount;
        totalDeposits -= amount;
        token.safeTransfer(msg.sender, amount);
    }

    function claimPoints(address owner) external nonReentrant {
        require(_canManage(owner), "not allowed");
        Account storage a = _accrue(owner);
        uint256 amount = a.points;
        a.points = 0;
        pointsToken.mint(owner, amount);
    }

    function _commit(Account storage a, uint256 term) internal {
        require(term >= MIN_TERM && term <= MAX_TERM, "term");
        if (block.timestamp + term > a.maturity) a.maturity = block.timestamp + term;
    }

    function _accrue(address owner) internal returns (Account storage a) {
        a = accounts[owner];
        uint256 upTo = block.timestamp < a.maturity ? block.timestamp : a.maturity;
        if (upTo > a.accruedAt) a.points += (a.balance * (upTo - a.accruedAt)) / 365 days;
        a.accruedAt = block.timestamp;
    }

    function _canManage(address owner) internal view returns (bool) {
        return msg.sender == owner || isOperator[owner][msg.sender];
    }
}
