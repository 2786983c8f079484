// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract PerpetualLongBook {
    using SafeTransfer for IERC20;

    struct Position {
        uint256 margin;
        uint256 notional;
        uint256 entry;
    }

    struct Order {
        uint256 margin;
        uint256 notional;
        bool close;
        uint256 placedAt;
    }
    IERC20 public immutable usd;
    uint256 public liquidity;
    mapping(address => Position) public positions;
    mapping(address => Order) public orders;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(IERC20 u) {
        usd = u;
    }

    function fund(uint256 amount) external onlyOwner {
        usd.safeTransferFrom(msg.sender, address(this), amount);
        liquidity += amount;
    }

    function defund(uint256 amount) external onlyOwner {
        liquidity -= amount;
        usd.safeTransfer(msg.sender, amount);
    }

    function place(uint256 margin, uint256 notional, bool close) external {
        require(orders[msg.sender].placedAt == 0, "pending");
        require(close ? margin == 0 : notional > 0 && notional <= margin * 10, "bad order");
        orders[msg.sender] = Order(margin, notional, close, block.timestamp);
        usd.safeTransferFrom(msg.sender, address(this), margin);
    }

    function cancel() external {
        Order memory o = orders[msg.sender];
        require(block.timestamp > o.placedAt + 1 days, "too early");
        delete orders[msg.sender];
        usd.safeTransfer(msg.sender, o.margin);
    }

    /// The keeper supplies the first 18-decimal index price published after the order.
    function execute(address user, uint256 price) external onlyOwner {
        Order memory o = orders[user];
        require(o.placedAt != 0 && price > 0, "no order");
        delete orders[user];
        if (o.close) {
            _close(user, price);
            return;
        }
        Position storage p = positions[user];
        if (p.notional == 0) {
            p.entry = price;
        } else {
            uint256 units = (p.notional * 1e18) / p.entry + (o.notional * 1e18) / price;
            p.entry = ((p.notional + o.notional) * 1e18) / units + 1;
        }
        p.margin += o.margin;
        p.notional += o.notional;
    }

    function liquidate(address user, uint256 price) external onlyOwner {
        require(equity(user, price) < positions[user].notional / 20, "healthy");
        _close(user, price);
    }

    function equity(address user, uint256 price) public view returns (uint256) {
        Position memory p = positions[user];
        if (p.notional == 0) return 0;
        uint256 gross = p.margin + (p.notional * price) / p.entry;
        return gross > p.notional ? gross - p.notional : 0;
    }

    function _close(address user, uint256 price) internal {
        uint256 payout = equity(user, price);
        liquidity = liquidity + positions[user].margin - payout;
        delete positions[user];
        usd.safeTransfer(user, payout);
    }
}
