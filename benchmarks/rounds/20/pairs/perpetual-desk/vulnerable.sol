// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract PerpetualDesk {
    struct Position { uint256 units; uint256 entry; uint256 margin; bool isLong; }
    struct Order { uint256 units; uint256 margin; uint256 limit; uint256 placedAt; bool isLong; }

    IERC20 public immutable usd;
    address public immutable keeper;
    uint256 public constant MAX_LEVERAGE = 10;
    uint256 public liquidity;
    mapping(address => Position) public positions;
    mapping(address => Order) public orders;
    mapping(address => bool) public closing;
    mapping(address => uint256) public cash;

    modifier onlyKeeper() {
        require(msg.sender == keeper, "not keeper");
        _;
    }

    constructor(IERC20 usd_, address keeper_) {
        usd = usd_;
        keeper = keeper_;
    }

    function addLiquidity(uint256 amount) external onlyKeeper {
        liquidity += amount;
        require(usd.transferFrom(msg.sender, address(this), amount), "transfer");
    }

    function removeLiquidity(uint256 amount) external onlyKeeper {
        liquidity -= amount;
        require(usd.transfer(msg.sender, amount), "transfer");
    }

    function place(uint256 units, uint256 margin, uint256 limit, bool isLong) external {
        require(orders[msg.sender].units == 0 && !closing[msg.sender], "pending");
        require(units > 0 && units <= 1e24 && margin >= 10e18, "size");
        orders[msg.sender] = Order(units, margin, limit, block.timestamp, isLong);
        require(usd.transferFrom(msg.sender, address(this), margin), "transfer");
    }

    function cancel() external {
        Order memory o = orders[msg.sender];
        require(block.timestamp > o.placedAt + 1 hours, "too early");
        delete orders[msg.sender];
        cash[msg.sender] += o.margin;
    }

    function execute(address trader, uint256 price, uint256 pricedAt) external onlyKeeper {
        Order memory o = orders[trader];
        Position storage p = positions[trader];
        require(o.units > 0 && pricedAt > o.placedAt, "no order");
        require(o.isLong ? price <= o.limit : price >= o.limit, "limit");
        require(p.units == 0 || p.isLong == o.isLong, "side");
        delete orders[trader];
        p.entry = p.units == 0 ? price : (p.entry * p.margin + price * o.margin) / (p.margin + o.margin);
        p.units += o.units;
        p.margin += o.margin;
        p.isLong = o.isLong;
        require(equity(trader, price) * MAX_LEVERAGE >= p.units * price / 1e18, "leverage");
    }

    function requestClose() external {
        require(positions[msg.sender].units > 0 && orders[msg.sender].units == 0, "state");
        closing[msg.sender] = true;
    }

    function close(address trader, uint256 price) external onlyKeeper {
        Position memory p = positions[trader];
        uint256 value = equity(trader, price);
        require(closing[trader] || value * 20 < p.units * price / 1e18, "healthy");
        delete positions[trader];
        delete closing[trader];
        liquidity = liquidity + p.margin - value;
        cash[trader] += value;
    }

    function withdraw(uint256 amount) external {
        cash[msg.sender] -= amount;
        require(usd.transfer(msg.sender, amount), "transfer");
    }

    function equity(address trader, uint256 price) public view returns (uint256) {
        Position memory p = positions[trader];
        int256 pnl = (int256(price) - int256(p.entry)) * int256(p.units) / 1e18;
        int256 value = int256(p.margin) + (p.isLong ? pnl : -pnl);
        return value > 0 ? uint256(value) : 0;
    }
}
