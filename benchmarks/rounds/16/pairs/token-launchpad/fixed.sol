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

/// @notice Fixed-supply sale. Oversubscription is refunded pro rata; a missed soft cap is refunded in full.
contract OverflowSale {
    using SafeERC20 for IERC20;

    IERC20 public immutable saleToken;
    IERC20 public immutable payToken;
    address public immutable project;
    uint256 public immutable supply;
    uint256 public immutable softCap;
    uint256 public immutable hardCap;

    uint256 public end;
    uint256 public totalCommitted;
    bool public projectSettled;
    mapping(address => uint256) public committed;

    event Opened(uint256 end);
    event Committed(address indexed user, uint256 amount);
    event Claimed(address indexed user, uint256 tokens, uint256 refund);
    event ProjectSettled(uint256 raised, uint256 unsold);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    modifier ended() {
        require(end != 0 && block.timestamp >= end, "not ended");
        _;
    }

    constructor(IERC20 saleToken_, IERC20 payToken_, uint256 supply_, uint256 softCap_, uint256 hardCap_) {
        require(saleToken_ != payToken_, "same token");
        require(supply_ > 0 && softCap_ > 0 && softCap_ <= hardCap_, "bad terms");
        saleToken = saleToken_;
        payToken = payToken_;
        supply = supply_;
        softCap = softCap_;
        hardCap = hardCap_;
        project = msg.sender;
    }

    function open(uint256 duration) external nonReentrant {
        require(msg.sender == project && end == 0, "cannot open");
        require(duration >= 1 days && duration <= 30 days, "bad duration");
        end = block.timestamp + duration;
        saleToken.pull(msg.sender, supply);
        emit Opened(end);
    }

    function commit(uint256 amount) external nonReentrant {
        require(block.timestamp < end, "not open");
        committed[msg.sender] += amount;
        totalCommitted += amount;
        payToken.pull(msg.sender, amount);
        emit Committed(msg.sender, amount);
    }

    function claim(address to) external nonReentrant ended {
        require(to != address(0), "zero address");
        require(committed[msg.sender] > 0, "nothing to claim");
        (uint256 tokens, uint256 refund) = allocation(msg.sender);
        committed[msg.sender] = 0;
        saleToken.safeTransfer(to, tokens);
        payToken.safeTransfer(to, refund);
        emit Claimed(msg.sender, tokens, refund);
    }

    function settleProject(address to) external nonReentrant ended {
        require(msg.sender == project && !projectSettled, "cannot settle");
        require(to != address(0), "zero address");
        projectSettled = true;
        uint256 amount = raised();
        uint256 unsold = supply * (hardCap - amount) / hardCap;
        payToken.safeTransfer(to, amount);
        saleToken.safeTransfer(to, unsold);
        emit ProjectSettled(amount, unsold);
    }

    function raised() public view returns (uint256) {
        if (totalCommitted < softCap) return 0;
        return totalCommitted < hardCap ? totalCommitted : hardCap;
    }

    function allocation(address user) public view returns (uint256 tokens, uint256 refund) {
        uint256 amount = committed[user];
        if (totalCommitted < softCap) return (0, amount);
        if (totalCommitted <= hardCap) return (amount * supply / hardCap, 0);
        tokens = amount * supply / totalCommitted;
        refund = amount * (totalCommitted - hardCap) / totalCommitted;
    }
}
