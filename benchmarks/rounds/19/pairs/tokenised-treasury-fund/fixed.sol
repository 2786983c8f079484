// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20Metadata {
    function decimals() external view returns (uint8);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @notice Shares of a bill fund, dealt at net asset value in a dollar coin such as USDC.
contract TreasuryFund {
    uint256 public constant EXIT_FEE_BPS = 10;
    uint256 public constant MAX_NAV_STEP_BPS = 5;
    IERC20Metadata public immutable cash;
    uint256 public immutable unit;
    address public immutable manager;
    address public immutable custodian;
    uint256 public nav = 1e18;
    uint256 public navUpdatedAt;
    uint256 public totalShares;
    mapping(address => bool) public approved;
    mapping(address => uint256) public sharesOf;

    event Subscribed(address indexed investor, uint256 paid, uint256 shares);
    event Redeemed(address indexed investor, uint256 shares, uint256 paid);

    modifier onlyManager() {
        require(msg.sender == manager, "not manager");
        _;
    }

    modifier dealing() {
        require(approved[msg.sender], "not approved");
        require(block.timestamp <= navUpdatedAt + 4 days, "valuation out of date");
        _;
    }

    constructor(IERC20Metadata cash_, address custodian_) {
        require(custodian_ != address(0), "zero custodian");
        cash = cash_;
        unit = 10 ** cash_.decimals();
        custodian = custodian_;
        manager = msg.sender;
        navUpdatedAt = block.timestamp;
    }

    function setApproved(address investor, bool value) external onlyManager {
        approved[investor] = value;
    }

    function publishNav(uint256 next) external onlyManager {
        require(block.timestamp >= navUpdatedAt + 20 hours, "too soon");
        uint256 step = next > nav ? next - nav : nav - next;
        require(step * 10_000 <= nav * MAX_NAV_STEP_BPS, "step too large");
        nav = next;
        navUpdatedAt = block.timestamp;
    }

    function invest(uint256 amount) external onlyManager {
        require(cash.transfer(custodian, amount), "transfer failed");
    }

    function subscribe(uint256 amount, uint256 minShares) external dealing returns (uint256 shares) {
        uint256 value = amount * 1e18 / unit;
        shares = value * 1e18 / nav;
        require(shares > 0 && shares >= minShares, "too few shares");
        require(cash.transferFrom(msg.sender, address(this), amount), "transfer failed");
        sharesOf[msg.sender] += shares;
        totalShares += shares;
        emit Subscribed(msg.sender, amount, shares);
    }

    function redeem(uint256 shares, uint256 minAmount) external dealing returns (uint256 amount) {
        uint256 value = shares * nav / 1e18;
        amount = value * unit * (10_000 - EXIT_FEE_BPS) / (10_000 * 1e18);
        require(amount > 0 && amount >= minAmount, "too little cash");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        require(cash.transfer(msg.sender, amount), "transfer failed");
        emit Redeemed(msg.sender, shares, amount);
    }
}
