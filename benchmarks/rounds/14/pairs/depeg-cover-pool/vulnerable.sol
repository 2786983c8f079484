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

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IIncidentRegistry {
    /// @notice Whether a confirmed incident for the product began within the interval.
    function incidentBetween(bytes32 product, uint256 from, uint256 to) external view returns (bool);
}

/// @title Parametric cover, fully backed by individual underwriters
contract CoverPool is ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum Status { None, Active, Paid, Expired }

    struct Book {
        uint256 capital;
        uint256 reserved;
    }

    struct Cover {
        address holder;
        address underwriter;
        bytes32 product;
        uint256 amount;
        uint256 start;
        uint256 end;
        Status status;
    }

    uint256 public constant WAITING_PERIOD = 2 days;
    uint256 public constant GRACE_PERIOD = 14 days;

    IERC20 public immutable asset;
    IIncidentRegistry public immutable registry;
    uint256 public coverCount;
    mapping(address => Book) public books;
    mapping(address => mapping(bytes32 => uint256)) public annualRateBps;
    mapping(uint256 => Cover) public covers;

    event CoverBought(uint256 indexed id, address indexed holder, uint256 premium);
    event CoverClosed(uint256 indexed id, Status status);

    constructor(IERC20 asset_, IIncidentRegistry registry_) {
        asset = asset_;
        registry = registry_;
    }

    function deposit(uint256 amount) external nonReentrant {
        books[msg.sender].capital += amount;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 amount) external nonReentrant {
        Book storage b = books[msg.sender];
        require(amount <= b.capital - b.reserved, "capital in use");
        b.capital -= amount;
        asset.safeTransfer(msg.sender, amount);
    }

    function setRate(bytes32 product, uint256 rateBps) external {
        annualRateBps[msg.sender][product] = rateBps;
    }

    function buy(address underwriter, bytes32 product, uint256 amount, uint256 term, uint256 maxPremium)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(term >= 30 days && term <= 365 days, "bad term");
        uint256 premium = amount * annualRateBps[underwriter][product] * term / (10_000 * 365 days);
        require(premium > 0 && premium <= maxPremium, "bad premium");
        Book storage b = books[underwriter];
        require(b.reserved + amount <= b.capital, "no capacity");
        b.reserved += amount;
        b.capital += premium;
        id = ++coverCount;
        Cover storage c = covers[id];
        c.holder = msg.sender;
        c.underwriter = underwriter;
        c.product = product;
        c.amount = amount;
        c.start = block.timestamp + WAITING_PERIOD;
        c.end = c.start + term;
        c.status = Status.Active;
        asset.safeTransferFrom(msg.sender, address(this), premium);
        emit CoverBought(id, msg.sender, premium);
    }

    function claim(uint256 id, address to) external nonReentrant {
        Cover storage c = covers[id];
        require(msg.sender == c.holder && c.status == Status.Active, "not claimable");
        require(block.timestamp <= c.end + GRACE_PERIOD, "too late");
        require(registry.incidentBetween(c.product, c.start, c.end), "no incident");
        c.status = Status.Paid;
        books[c.underwriter].reserved -= c.amount;
        books[c.underwriter].capital -= c.amount;
        asset.safeTransfer(to, c.amount);
        emit CoverClosed(id, Status.Paid);
    }

    function expire(uint256 id) external nonReentrant {
        Cover storage c = covers[id];
        require(c.holder != address(0) && c.status != Status.Expired, "closed");
        require(block.timestamp > c.end + GRACE_PERIOD, "still running");
        c.status = Status.Expired;
        books[c.underwriter].reserved -= c.amount;
        emit CoverClosed(id, Status.Expired);
    }
}
