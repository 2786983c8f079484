// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

/// @notice Redemption desk for a tokenised bill fund: shares queue in batches that the issuer buys back.
contract BatchRedemptions {
    enum Stage { Open, Closed, Filled }
    struct Batch { uint256 shares; uint256 cash; uint256 closedAt; Stage stage; }

    IERC20 public immutable fundShare;
    IERC20 public immutable cash;
    address public immutable issuer;
    uint256 public immutable floorPrice;
    uint256 public current;
    mapping(uint256 => Batch) public batches;
    mapping(uint256 => mapping(address => uint256)) public queued;

    event Queued(uint256 indexed id, address indexed holder, uint256 shares);
    event Filled(uint256 indexed id, uint256 shares, uint256 cash);
    event Claimed(uint256 indexed id, address indexed holder, uint256 cash);

    modifier onlyIssuer() {
        require(msg.sender == issuer, "not issuer");
        _;
    }

    constructor(IERC20 fundShare_, IERC20 cash_, uint256 floorPrice_) {
        fundShare = fundShare_;
        cash = cash_;
        floorPrice = floorPrice_;
        issuer = msg.sender;
    }

    function queue(uint256 shares) external {
        fundShare.safeTransferFrom(msg.sender, address(this), shares);
        batches[current].shares += shares;
        queued[current][msg.sender] += shares;
        emit Queued(current, msg.sender, shares);
    }

    function cancel(uint256 id, uint256 shares) external {
        Batch storage b = batches[id];
        bool overdue = b.stage == Stage.Closed && block.timestamp > b.closedAt + 14 days;
        require(b.stage == Stage.Open || overdue, "stage");
        queued[id][msg.sender] -= shares;
        b.shares -= shares;
        fundShare.safeTransfer(msg.sender, shares);
    }

    function close() external onlyIssuer {
        Batch storage b = batches[current++];
        b.stage = Stage.Closed;
        b.closedAt = block.timestamp;
    }

    function fill(uint256 id, uint256 price) external onlyIssuer {
        Batch storage b = batches[id];
        require(b.stage == Stage.Closed && price >= floorPrice, "not allowed");
        b.stage = Stage.Filled;
        b.cash = b.shares * price / 1e18;
        cash.safeTransferFrom(msg.sender, address(this), b.cash);
        fundShare.safeTransfer(msg.sender, b.shares);
        emit Filled(id, b.shares, b.cash);
    }

    function claim(uint256 id) external {
        Batch storage b = batches[id];
        uint256 shares = queued[id][msg.sender];
        require(b.stage == Stage.Filled && shares > 0, "nothing");
        uint256 amount = b.cash * shares / b.shares;
        queued[id][msg.sender] = 0;
        b.cash -= amount;
        cash.safeTransfer(msg.sender, amount);
        emit Claimed(id, msg.sender, amount);
    }
}
