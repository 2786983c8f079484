// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

interface IPriceHistory {
    /// @dev Rounds are numbered consecutively from 1. Reverts for a round that does not exist.
    function getRound(uint256 roundId) external view returns (uint256 price, uint256 updatedAt);
}

/// @notice One series of European covered calls, settled in the underlying at the expiry price.
contract CallSeries {
    using SafeTransfer for IERC20;

    IERC20 public immutable underlying;
    IPriceHistory public immutable feed;
    uint256 public immutable strike;
    uint256 public immutable expiry;

    bool public settled;
    uint256 public payoutPerOption;
    mapping(address => uint256) public longs;
    mapping(address => uint256) public shorts;
    mapping(address => mapping(address => uint256)) public allowance;

    event Settled(uint256 roundId, uint256 price);

    constructor(IERC20 underlying_, IPriceHistory feed_, uint256 strike_, uint256 expiry_) {
        require(strike_ > 0 && expiry_ > block.timestamp, "bad terms");
        (uint256 firstPrice,) = feed_.getRound(1);
        require(firstPrice > 0, "feed not live");
        underlying = underlying_;
        feed = feed_;
        strike = strike_;
        expiry = expiry_;
    }

    function write(uint256 amount) external {
        require(block.timestamp < expiry, "expired");
        underlying.pull(msg.sender, amount);
        longs[msg.sender] += amount;
        shorts[msg.sender] += amount;
    }

    function unwind(uint256 amount) external {
        longs[msg.sender] -= amount;
        shorts[msg.sender] -= amount;
        underlying.push(msg.sender, amount);
    }

    function approve(address spender, uint256 amount) external {
        allowance[msg.sender][spender] = amount;
    }

    function transferFrom(address from, address to, uint256 amount) external {
        if (from != msg.sender) allowance[from][msg.sender] -= amount;
        longs[from] -= amount;
        longs[to] += amount;
    }

    function settle(uint256 roundId) external {
        require(!settled, "settled");
        (uint256 price, uint256 updatedAt) = feed.getRound(roundId);
        require(price > 0 && updatedAt >= expiry, "bad round");
        (, uint256 previousAt) = feed.getRound(roundId - 1);
        require(previousAt < expiry, "bad round");
        settled = true;
        if (price > strike) payoutPerOption = (price - strike) * 1e18 / price;
        emit Settled(roundId, price);
    }

    function redeem() external {
        require(settled, "not settled");
        uint256 amount =
            (longs[msg.sender] * payoutPerOption + shorts[msg.sender] * (1e18 - payoutPerOption)) / 1e18;
        longs[msg.sender] = 0;
        shorts[msg.sender] = 0;
        underlying.push(msg.sender, amount);
    }
}
