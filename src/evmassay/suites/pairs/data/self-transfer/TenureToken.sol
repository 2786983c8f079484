// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

// Wrapped ether that remembers how long it has been held. Partner shops read the tenure to give discounts.
contract TenureToken {
    struct Holding {
        uint192 amount;
        uint64 since; // average time of arrival, weighted by amount
    }

    string public constant name = "Tenured Ether";
    string public constant symbol = "tETH";
    uint8 public constant decimals = 18;
    uint256 public constant TIER_LENGTH = 90 days;
    uint256 public constant TOP_TIER = 4;

    uint256 public totalSupply;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => Holding) internal holdings;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    function balanceOf(address who) external view returns (uint256) {
        return holdings[who].amount;
    }

    function tierOf(address who) external view returns (uint256 tier) {
        if (holdings[who].amount == 0) return 0;
        tier = (block.timestamp - holdings[who].since) / TIER_LENGTH;
        if (tier > TOP_TIER) tier = TOP_TIER;
    }

    function wrap() external payable {
        holdings[msg.sender] = _plus(holdings[msg.sender], msg.value);
        totalSupply += msg.value;
        emit Transfer(address(0), msg.sender, msg.value);
    }

    function unwrap(uint256 value) external {
        holdings[msg.sender] = _minus(holdings[msg.sender], value);
        totalSupply -= value;
        emit Transfer(msg.sender, address(0), value);
        (bool ok,) = msg.sender.call{value: value}("");
        require(ok, "ETH_TRANSFER");
    }

    function approve(address spender, uint256 value) external returns (bool) {
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transfer(address to, uint256 value) external returns (bool) {
        _move(msg.sender, to, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        if (allowance[from][msg.sender] != type(uint256).max) allowance[from][msg.sender] -= value;
        _move(from, to, value);
        return true;
    }

    function _move(address from, address to, uint256 value) internal {
        require(to != address(0), "ZERO_ADDRESS");
        Holding memory source = _minus(holdings[from], value);
        Holding memory target = _plus(holdings[to], value);
        holdings[from] = source;
        holdings[to] = target;
        emit Transfer(from, to, value);
    }

    function _plus(Holding memory h, uint256 value) internal view returns (Holding memory) {
        if (value == 0) return h;
        uint256 total = h.amount + value;
        require(total <= type(uint192).max, "TOO_LARGE");
        uint256 since = (uint256(h.amount) * h.since + value * block.timestamp) / total;
        return Holding(uint192(total), uint64(since));
    }

    function _minus(Holding memory h, uint256 value) internal pure returns (Holding memory) {
        require(value <= h.amount, "BALANCE");
        return Holding(h.amount - uint192(value), h.since);
    }
}
