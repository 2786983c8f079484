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

interface IAggregator {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
}

/// @notice Isolated-margin perpetual positions against a house bankroll. Profit is capped and fully reserved.
contract PerpDesk {
    using SafeERC20 for IERC20;

    struct Position {
        bool isLong;
        uint256 size;
        uint256 margin;
        uint256 entryPrice;
    }

    uint256 public constant MAX_LEVERAGE = 10;
    uint256 public constant FEE_BPS = 100;
    uint256 public constant MAINTENANCE_BPS = 300;
    uint256 public constant MIN_HOLD = 1 hours;

    IERC20 public immutable usd;
    IAggregator public immutable feed;
    address public immutable house;

    uint256 public bankroll;
    uint256 public openInterest;
    mapping(address => Position) public positions;
    mapping(address => uint256) public openedAt;

    constructor(IERC20 usd_, IAggregator feed_, address house_) {
        usd = usd_;
        feed = feed_;
        house = house_;
    }

    function fundHouse(uint256 amount) external {
        require(msg.sender == house, "not house");
        usd.safeTransferFrom(msg.sender, address(this), amount);
        bankroll += amount;
    }

    function drawHouse(uint256 amount) external {
        require(msg.sender == house, "not house");
        require(bankroll >= openInterest + amount, "reserved");
        bankroll -= amount;
        usd.safeTransfer(house, amount);
    }

    function open(bool isLong, uint256 size, uint256 margin, uint256 limitPrice) external {
        require(positions[msg.sender].size == 0, "position exists");
        require(size > 0 && margin <= size && size <= margin * MAX_LEVERAGE, "bad leverage");
        require(openInterest + size <= bankroll, "no capacity");
        uint256 mark = price();
        require(isLong ? mark <= limitPrice : mark >= limitPrice, "price moved");
        uint256 fee = (size * FEE_BPS + 9_999) / 10_000;
        usd.safeTransferFrom(msg.sender, address(this), margin + fee);
        bankroll += fee;
        openInterest += size;
        positions[msg.sender] = Position(isLong, size, margin, mark);
        openedAt[msg.sender] = block.timestamp;
    }

    function reduce(uint256 sizeDelta, uint256 minPayout) external returns (uint256 payout) {
        Position storage p = positions[msg.sender];
        require(sizeDelta > 0 && sizeDelta <= p.size, "bad size");
        require(block.timestamp >= openedAt[msg.sender] + MIN_HOLD, "too soon");
        uint256 freed = p.margin * sizeDelta / p.size;
        payout = _equity(freed, _pnl(p, p.size));
        require(payout >= minPayout, "payout too low");
        p.size -= sizeDelta;
        p.margin -= freed;
        openInterest -= sizeDelta;
        bankroll = bankroll + freed - payout;
        usd.safeTransfer(msg.sender, payout);
    }

    function liquidate(address trader) external {
        Position storage p = positions[trader];
        uint256 equity = _equity(p.margin, _pnl(p, p.size));
        require(equity * 10_000 < p.size * MAINTENANCE_BPS, "healthy");
        openInterest -= p.size;
        bankroll += p.margin - equity;
        delete positions[trader];
        usd.safeTransfer(msg.sender, equity);
    }

    function price() public view returns (uint256) {
        (, int256 answer,, uint256 updatedAt,) = feed.latestRoundData();
        require(answer > 0 && block.timestamp - updatedAt <= 10 minutes, "bad price");
        return uint256(answer);
    }

    function _pnl(Position storage p, uint256 size) private view returns (int256 pnl) {
        int256 move = int256(price()) - int256(p.entryPrice);
        pnl = int256(size) * (p.isLong ? move : -move) / int256(p.entryPrice);
        if (pnl > int256(size)) pnl = int256(size);
    }

    function _equity(uint256 margin, int256 pnl) private pure returns (uint256) {
        int256 value = int256(margin) + pnl;
        return value > 0 ? uint256(value) : 0;
    }
}
