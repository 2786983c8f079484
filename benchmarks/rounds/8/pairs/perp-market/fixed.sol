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

/// @notice Isolated-margin perpetuals, filled by a keeper at the index price.
contract PerpMarket {
    using SafeTransfer for IERC20;

    struct Position { uint256 margin; uint256 notional; uint256 entryPrice; }
    struct Order { address trader; bool isLong; uint256 margin; uint256 notional; uint256 placedAt; }

    uint256 public constant MAX_LEVERAGE = 10;
    IERC20 public immutable usdc;
    address public immutable house;
    address public immutable keeper;
    uint256 public houseBalance;
    uint256 public reserved;
    uint256 public orderCount;
    mapping(uint256 => Order) public orders;
    mapping(address => mapping(bool => Position)) public positions;
    mapping(address => uint256) public credit;

    constructor(IERC20 usdc_, address keeper_) {
        usdc = usdc_;
        keeper = keeper_;
        house = msg.sender;
    }

    function fund(uint256 amount) external {
        require(msg.sender == house, "not house");
        usdc.pull(msg.sender, amount);
        houseBalance += amount;
    }

    function defund(uint256 amount) external {
        require(msg.sender == house, "not house");
        require(houseBalance - reserved >= amount, "reserved");
        houseBalance -= amount;
        usdc.push(house, amount);
    }

    /// @dev A notional of zero closes the position.
    function place(bool isLong, uint256 margin, uint256 notional) external returns (uint256 id) {
        require(notional == 0 ? margin == 0 : margin >= 10e6, "margin");
        require(notional <= margin * MAX_LEVERAGE, "leverage");
        if (margin > 0) usdc.pull(msg.sender, margin);
        id = ++orderCount;
        orders[id] = Order(msg.sender, isLong, margin, notional, block.timestamp);
    }

    function cancel(uint256 id) external {
        Order memory o = orders[id];
        require(o.trader == msg.sender && block.timestamp > o.placedAt + 10 minutes, "cannot cancel");
        delete orders[id];
        credit[msg.sender] += o.margin;
    }

    function execute(uint256 id, uint256 price) external {
        require(msg.sender == keeper && price > 0, "not keeper");
        Order memory o = orders[id];
        require(o.trader != address(0) && block.timestamp <= o.placedAt + 2 minutes, "no order");
        delete orders[id];
        if (o.notional == 0) _close(o.trader, o.isLong, price);
        else _increase(o, price);
    }

    function liquidate(address trader, bool isLong, uint256 price) external {
        require(msg.sender == keeper && price > 0, "not keeper");
        Position memory p = positions[trader][isLong];
        require(equity(p, isLong, price) < p.notional / 20, "healthy");
        _close(trader, isLong, price);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        usdc.push(msg.sender, amount);
    }

    /// @dev Profit is capped at the notional.
    function equity(Position memory p, bool isLong, uint256 price) public pure returns (uint256) {
        bool up = price > p.entryPrice;
        uint256 delta = p.notional * (up ? price - p.entryPrice : p.entryPrice - price) / p.entryPrice;
        if (up == isLong) return p.margin + (delta > p.notional ? p.notional : delta);
        return delta >= p.margin ? 0 : p.margin - delta;
    }

    function _increase(Order memory o, uint256 price) internal {
        Position storage p = positions[o.trader][o.isLong];
        uint256 total = p.notional + o.notional;
        if (p.notional == 0) {
            p.entryPrice = price;
        } else {
            p.entryPrice = total * p.entryPrice * price / (p.notional * price + o.notional * p.entryPrice);
        }
        p.notional = total;
        p.margin += o.margin;
        reserved += o.notional;
        require(reserved <= houseBalance, "open interest");
        require(equity(p, o.isLong, price) >= total / 20, "undermargined");
    }

    function _close(address trader, bool isLong, uint256 price) internal {
        Position memory p = positions[trader][isLong];
        require(p.notional > 0, "no position");
        delete positions[trader][isLong];
        uint256 payout = equity(p, isLong, price);
        reserved -= p.notional;
        houseBalance = houseBalance + p.margin - payout;
        credit[trader] += payout;
    }
}
