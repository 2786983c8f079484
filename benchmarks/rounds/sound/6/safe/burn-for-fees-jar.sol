// Intended: anyone may take all the protocol fees in the jar by burning the current asking amount of the governance token.
// Intended: the ask falls over a week to a floor and resets to twice the last payment; the taker keeps any surplus value.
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

contract BurnForFeesJar {
    address public constant DEAD = address(0xdead);
    uint256 public constant PERIOD = 7 days;
    IERC20 public immutable gov;
    uint256 public immutable floor;
    uint256 public round;
    uint256 public startAsk;
    uint256 public startedAt;
    uint256 public totalBurned;

    event Emptied(uint256 indexed round, address indexed taker, uint256 burned);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 gov_, uint256 floor_) {
        require(floor_ > 0, "floor");
        gov = gov_;
        floor = floor_;
        startAsk = floor_ * 10;
        startedAt = block.timestamp;
    }

    function ask() public view returns (uint256) {
        uint256 elapsed = block.timestamp - startedAt;
        if (elapsed >= PERIOD) return floor;
        return startAsk - (startAsk - floor) * elapsed / PERIOD;
    }

    function empty(uint256 expectedRound, uint256 maxBurn, IERC20[] calldata assets, address to) external nonReentrant {
        require(expectedRound == round, "round over");
        require(assets.length > 0 && to != address(0), "input");
        uint256 amount = ask();
        require(amount <= maxBurn, "ask");
        round += 1;
        startAsk = amount * 2;
        startedAt = block.timestamp;
        totalBurned += amount;
        gov.safeTransferFrom(msg.sender, DEAD, amount);
        for (uint256 i; i < assets.length; ++i) {
            assets[i].safeTransfer(to, assets[i].balanceOf(address(this)));
        }
        emit Emptied(expectedRound, msg.sender, amount);
    }
}
