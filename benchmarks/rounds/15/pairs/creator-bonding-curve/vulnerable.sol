// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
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

/// @notice Creator membership passes bought from and sold to a linear bonding curve.
contract CreatorPasses is ReentrancyGuard {
    using TokenOps for IERC20;

    uint256 public constant CREATOR_FEE_BPS = 200;
    uint256 public constant PROTOCOL_FEE_BPS = 100;
    uint256 public constant MAX_SUPPLY = 100_000;

    IERC20 public immutable token;
    address public immutable treasury;
    uint256 public immutable basePrice;
    uint256 public immutable slope;

    mapping(address => bool) public registered;
    mapping(address => uint256) public supplyOf;
    mapping(address => mapping(address => uint256)) public passesOf;
    mapping(address => uint256) public feesOwed;

    event Registered(address indexed creator);
    event Traded(address indexed creator, address indexed trader, bool isBuy, uint256 count, uint256 value);
    event Gifted(address indexed creator, address indexed from, address indexed to, uint256 count);

    constructor(IERC20 token_, address treasury_, uint256 basePrice_, uint256 slope_) {
        require(treasury_ != address(0) && basePrice_ > 0 && slope_ > 0, "bad config");
        token = token_;
        treasury = treasury_;
        basePrice = basePrice_;
        slope = slope_;
    }

    function register() external {
        require(!registered[msg.sender], "registered");
        registered[msg.sender] = true;
        emit Registered(msg.sender);
    }

    function buy(address creator, uint256 count, uint256 maxCost, uint256 deadline) external nonReentrant {
        require(block.timestamp <= deadline, "expired");
        require(registered[creator], "unknown creator");
        require(count > 0 && supplyOf[creator] + count <= MAX_SUPPLY, "bad count");
        uint256 value = buyValue(creator, count);
        uint256 cost = value + _bookFees(creator, value);
        require(cost <= maxCost, "slippage");
        token.pull(msg.sender, cost);
        supplyOf[creator] += count;
        passesOf[creator][msg.sender] += count;
        emit Traded(creator, msg.sender, true, count, value);
    }

    function sell(address creator, uint256 count, uint256 minProceeds, uint256 deadline) external nonReentrant {
        require(block.timestamp <= deadline, "expired");
        require(count > 0 && count <= passesOf[creator][msg.sender], "bad count");
        uint256 value = sellValue(creator, count);
        uint256 proceeds = value - _bookFees(creator, value);
        require(proceeds >= minProceeds, "slippage");
        supplyOf[creator] -= count;
        passesOf[creator][msg.sender] -= count;
        token.push(msg.sender, proceeds);
        emit Traded(creator, msg.sender, false, count, value);
    }

    function gift(address creator, address to, uint256 count) external nonReentrant {
        require(to != address(0), "zero recipient");
        passesOf[creator][msg.sender] -= count;
        passesOf[creator][to] += count;
        emit Gifted(creator, msg.sender, to, count);
    }

    function collectFees(address to) external nonReentrant {
        require(to != address(0), "zero recipient");
        uint256 amount = feesOwed[msg.sender];
        feesOwed[msg.sender] = 0;
        token.push(to, amount);
    }

    function buyValue(address creator, uint256 count) public view returns (uint256) {
        return _area(supplyOf[creator], count);
    }

    function sellValue(address creator, uint256 count) public view returns (uint256) {
        return _area(supplyOf[creator] - 1, count);
    }

    /// @dev Sum of the prices of `count` consecutive passes starting at index `first`.
    function _area(uint256 first, uint256 count) private view returns (uint256) {
        if (count == 0) return 0;
        return count * basePrice + slope * (count * first + (count * (count - 1)) / 2);
    }

    function _bookFees(address creator, uint256 value) private returns (uint256) {
        uint256 creatorFee = (value * CREATOR_FEE_BPS) / 10_000;
        uint256 protocolFee = (value * PROTOCOL_FEE_BPS) / 10_000;
        feesOwed[creator] += creatorFee;
        feesOwed[treasury] += protocolFee;
        return creatorFee + protocolFee;
    }
}
