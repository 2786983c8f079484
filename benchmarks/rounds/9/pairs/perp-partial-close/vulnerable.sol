// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IMarkPrice {
    /// @return Settlement token units per 1e18 of base. Reverts when stale.
    function price() external view returns (uint256);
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
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer");
    }
}

contract PerpMarket {
    using SafeTransfer for IERC20;

    struct Position {
        uint256 size;
        uint256 openNotional;
        uint256 margin;
        bool isLong;
    }

    uint256 public constant FEE_BPS = 30;
    IERC20 public immutable usdc;
    IMarkPrice public immutable oracle;
    address public immutable house;
    uint256 public pool;
    uint256 public openInterest;
    mapping(address => Position) public positions;

    constructor(IERC20 usdc_, IMarkPrice oracle_) {
        usdc = usdc_;
        oracle = oracle_;
        house = msg.sender;
    }

    function fund(uint256 amount) external {
        require(msg.sender == house, "not house");
        usdc.safeTransferFrom(msg.sender, address(this), amount);
        pool += amount;
    }

    function defund(uint256 amount) external {
        require(msg.sender == house && openInterest == 0, "not allowed");
        pool -= amount;
        usdc.safeTransfer(house, amount);
    }

    function open(bool isLong, uint256 size, uint256 margin, uint256 limit) external {
        require(positions[msg.sender].size == 0, "already open");
        uint256 price = oracle.price();
        require(isLong ? price <= limit : price >= limit, "price");
        uint256 notional = size * price / 1e18;
        require(notional >= 100e6 && margin * 10 >= notional, "margin");
        require((openInterest + size) * price / 1e18 <= pool / 2, "capacity");
        uint256 fee = notional * FEE_BPS / 10_000;
        usdc.safeTransferFrom(msg.sender, address(this), margin + fee);
        pool += fee;
        openInterest += size;
        positions[msg.sender] = Position(size, notional, margin, isLong);
    }

    function decrease(uint256 size, uint256 limit) external {
        Position storage p = positions[msg.sender];
        require(size > 0 && size <= p.size, "size");
        uint256 price = oracle.price();
        require(p.isLong ? price >= limit : price <= limit, "price");
        require(!_liquidatable(p, price), "below maintenance");
        uint256 basis = p.openNotional * size / p.size;
        uint256 released = p.margin * size / p.size;
        int256 pnl = _pnl(p.isLong, size * price / 1e18, basis);
        uint256 payout = _floor(int256(released) + pnl);

        p.size -= size;
        p.margin -= released;
        openInterest -= size;
        if (p.size == 0) delete positions[msg.sender];
        else require(p.size * price / 1e18 >= 100e6, "remainder");
        pool = pool + released - payout;
        usdc.safeTransfer(msg.sender, payout);
    }

    function liquidate(address trader) external {
        Position memory p = positions[trader];
        require(p.size > 0 && _liquidatable(p, oracle.price()), "healthy");
        delete positions[trader];
        openInterest -= p.size;
        uint256 bounty = p.margin / 100;
        pool += p.margin - bounty;
        usdc.safeTransfer(msg.sender, bounty);
    }

    function _liquidatable(Position memory p, uint256 price) internal pure returns (bool) {
        uint256 value = p.size * price / 1e18;
        return _floor(int256(p.margin) + _pnl(p.isLong, value, p.openNotional)) * 20 < value;
    }

    function _pnl(bool isLong, uint256 value, uint256 basis) internal pure returns (int256) {
        return isLong ? int256(value) - int256(basis) : int256(basis) - int256(value);
    }

    function _floor(int256 x) internal pure returns (uint256) {
        return x > 0 ? uint256(x) : 0;
    }
}
