// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

/// @notice Savings vault whose yield is streamed in over a day. Exits wait out a cooldown.
contract SavingsVault {
    using SafeERC20 for IERC20;

    struct Ticket {
        address owner;
        uint64 readyAt;
        uint256 assets;
    }

    uint256 public constant COOLDOWN = 7 days;
    uint256 public constant VESTING = 1 days;
    uint256 private constant OFFSET = 1e6;

    IERC20 public immutable asset;
    address public immutable distributor;

    uint256 public totalShares;
    uint256 public queuedAssets;
    uint256 public lastYield;
    uint256 public lastYieldAt;
    mapping(address => uint256) public sharesOf;
    Ticket[] public tickets;

    event Deposited(address indexed account, uint256 assets, uint256 shares);
    event Requested(uint256 indexed id, address indexed account, uint256 assets);

    constructor(IERC20 asset_, address distributor_) {
        asset = asset_;
        distributor = distributor_;
    }

    function unvested() public view returns (uint256) {
        uint256 elapsed = block.timestamp - lastYieldAt;
        return elapsed >= VESTING ? 0 : lastYield * (VESTING - elapsed) / VESTING;
    }

    function totalAssets() public view returns (uint256) {
        return asset.balanceOf(address(this)) - unvested();
    }

    function deposit(uint256 assets, uint256 minShares) external returns (uint256 shares) {
        shares = assets * (totalShares + OFFSET) / (totalAssets() + 1);
        require(shares > 0 && shares >= minShares, "too few shares");
        asset.safeTransferFrom(msg.sender, address(this), assets);
        totalShares += shares;
        sharesOf[msg.sender] += shares;
        emit Deposited(msg.sender, assets, shares);
    }

    function requestRedeem(uint256 shares) external returns (uint256 id) {
        uint256 assets = shares * (totalAssets() + 1) / (totalShares + OFFSET);
        require(assets > 0, "nothing to redeem");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        queuedAssets += assets;
        id = tickets.length;
        tickets.push(Ticket(msg.sender, uint64(block.timestamp + COOLDOWN), assets));
        emit Requested(id, msg.sender, assets);
    }

    function claim(uint256 id) external {
        Ticket memory t = tickets[id];
        require(t.owner == msg.sender, "not owner");
        require(block.timestamp >= t.readyAt, "cooling down");
        delete tickets[id];
        queuedAssets -= t.assets;
        asset.safeTransfer(msg.sender, t.assets);
    }

    function addYield(uint256 amount) external {
        require(msg.sender == distributor, "not distributor");
        require(totalShares > 0, "no savers");
        asset.safeTransferFrom(msg.sender, address(this), amount);
        lastYield = unvested() + amount;
        lastYieldAt = block.timestamp;
    }
}
